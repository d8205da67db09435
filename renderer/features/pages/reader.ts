import type { BlockId, Place } from '../../../main/core/block.ts'
import { PERSON } from '../../../main/core/edit/origins.ts'
import type { Link } from '../../../main/docx/preview/types.ts'
import type { Card } from '../../../main/service/cards.ts'
import { call, onEvent, problemOf } from '../../api/index.ts'
import { reveal, useFocus } from '../../app/focus.ts'
import { attempt } from '../../app/notices.ts'
import { currentLanguage, useLanguage } from '../../i18n/index.ts'
import { isOpen, select, useSuggestions } from '../suggestions/store.ts'
import { Editor } from '../typing/editor.ts'
import { plainText } from '../typing/selection.ts'
import { endBeginning } from './Beginning.tsx'
import { PageColumn } from './column.ts'
import { element } from './dom.ts'
import { clearHighlights, paintHighlights, rectsOfPlace } from './highlights.ts'
import { messages } from './messages.ts'
import { liveRange, rectsOf } from './page-text.ts'
import { Page } from './page.ts'
import { paperStyles } from './paper-styles.ts'
import { find, loadLayout, loadSlice, stepZoom, usePages } from './store.ts'

/** A place this near an edge of the viewport is scrolled to, as if it were out of sight. */
const EDGE = 24
const READING_HEIGHT = 0.35

/** Connects the column of pages to the rest of the window: what to draw, where to go, and what the reader picked. */
export class Reader {
  readonly #session: string

  readonly #viewport: HTMLElement
  readonly #root: ShadowRoot
  readonly #column: PageColumn<Page>
  readonly #editor: Editor
  readonly #closing = new AbortController()
  #matches = new Map<BlockId, Place[]>()
  #paintIsDue = false
  #lastJump = 0
  #completing: Promise<void> | undefined

  /** The document's content lives in a shadow root of `host`, and no style crosses it either way. */
  constructor(session: string, viewport: HTMLElement, host: HTMLElement) {
    const track = element('div', 'track')
    this.#session = session

    this.#viewport = viewport
    this.#root = host.shadowRoot ?? host.attachShadow({ mode: 'open' })
    this.#root.adoptedStyleSheets = [paperStyles]
    this.#root.replaceChildren(track)
    this.#column = new PageColumn({
      viewport,
      track,
      papers: usePages.getState().layout!.papers,
      zoom: usePages.getState().zoom,
      load: (index) => this.#load(index),
      changed: (what) => {
        if (what === 'pages') endBeginning()
        if (what === 'pages') this.#editor.pagesChanged()
        if (what === 'pages') this.#paintSoon()
        if (what === 'pages') void this.#completeLayout()
        this.#publishPosition()
      },
    })
    this.#editor = new Editor({
      session,
      root: this.#root,
      viewport,
      track,
      column: this.#column,
      signal: this.#closing.signal,
      echoed: () => this.#paintSoon(),
    })
    this.#listen()
    const { revealed } = useFocus.getState()
    if (revealed) this.#reveal(revealed)
  }

  close(): void {
    this.#closing.abort()
    this.#column.close()
    clearHighlights()
  }

  #listen(): void {
    const { signal } = this.#closing
    const subscriptions = [
      onEvent('suggestions', ({ session, blocks, reshaped, drawn }) => {
        if (session !== this.#session || (blocks.length === 0 && !reshaped)) return
        this.#column.repaint(({ text }) => reshaped || blocks.some((block) => text.has(block)))
        if (!drawn) this.#editor.awaitPages()
        attempt(find(usePages.getState().search.query))
      }),
      useSuggestions.subscribe(() => this.#paintSoon()),
      useLanguage.subscribe((now, before) => now.language !== before.language && this.#column.repaint(() => true)),
      useFocus.subscribe(({ revealed }, before) => {
        if (revealed === before.revealed) return
        this.#paintSoon()
        if (revealed) this.#reveal(revealed)
      }),
      usePages.subscribe(({ layout, view, zoom, search, wantedPage, wantedMatch }, before) => {
        if (layout && layout !== before.layout) {
          this.#column.setPapers(layout.papers)
          // They may show the number of pages.
          this.#column.repaint(() => true)
        }
        if (zoom !== before.zoom) this.#column.setZoom(zoom)
        if (wantedPage && wantedPage !== before.wantedPage) this.#column.scrollToPage(wantedPage.page)
        if (search.matches !== before.search.matches) this.#matches = Map.groupBy(search.matches, ({ block }) => block)
        if (search !== before.search || view !== before.view) this.#paintSoon()
        if (wantedMatch && wantedMatch !== before.wantedMatch) {
          attempt(this.#jump(wantedMatch.block, ({ text }) => rectsOf(text.rangesOfReading(wantedMatch))))
        }
        if (view === before.view) return
        this.#editor.setEditable(view !== 'original')
        this.#column.repaint(() => true)
        attempt(find(search.query))
      }),
    ]
    for (const unsubscribe of subscriptions) signal.addEventListener('abort', unsubscribe)
    document.addEventListener('selectionchange', () => this.#publishSelection(), { signal })
    this.#viewport.addEventListener('click', (event) => this.#clicked(event), { signal })
    this.#viewport.addEventListener('contextmenu', (event) => this.#openMenu(event), { signal })
    this.#viewport.addEventListener('wheel', (event) => event.ctrlKey && stepZoom(event.deltaY < 0 ? 1 : -1), {
      signal,
      passive: true,
    })
  }

  async #load(index: number): Promise<Page> {
    // The column asks for its first pages while it is being made, before there is an editor.
    return this.#editor?.outOfTheWay(index, () => this.#draw(index)) ?? this.#draw(index)
  }

  async #draw(index: number): Promise<Page> {
    const language = currentLanguage()
    const page = new Page(messages[language])
    try {
      await page.draw(await loadSlice(this.#session, index))
    } catch (error) {
      page.showFailure(problemOf(error).message[language], () => this.#column.repaint((other) => other === page))
    }
    return page
  }

  #completeLayout(): Promise<void> {
    return (this.#completing ??= usePages.getState().layout?.pageOfBlock
      ? Promise.resolve()
      : loadLayout(this.#session))
  }

  #reveal(place: Place): void {
    attempt(this.#jump(place.block, (page) => rectsOfPlace(page, place)))
  }

  async #jump(block: BlockId, rectsOn: (page: Page) => DOMRect[]): Promise<void> {
    const jump = ++this.#lastJump
    const blockIndex = await call('preview.blockIndex', { session: this.#session, block })
    await this.#completeLayout()
    if (blockIndex === null || jump !== this.#lastJump) return
    // A header is on every page, and the one in sight will do.
    const index =
      this.#column.pageInSight(({ text }) => text.has(block)) ??
      usePages.getState().layout?.pageOfBlock?.[blockIndex] ??
      0
    await this.#column.visit(index, (page) => {
      const [rect] = rectsOn(page)
      if (rect) this.#bringIntoView(rect)
      else if (index !== this.#column.current()) this.#column.scrollToPage(index)
    })
  }

  #bringIntoView(rect: DOMRect): void {
    const viewport = this.#viewport
    const { top, left } = viewport.getBoundingClientRect()
    const [x, y] = [rect.left - left, rect.top - top]
    if (y < EDGE || y + rect.height > viewport.clientHeight - EDGE)
      viewport.scrollTop += y - viewport.clientHeight * READING_HEIGHT
    if (x < 0 || x + EDGE > viewport.clientWidth) viewport.scrollLeft += x - viewport.clientWidth / 2
  }

  /** The final view shows the text as it will read, so nothing is underlined in it. */
  #underlined(block: BlockId): Card[] {
    if (usePages.getState().view === 'final') return []
    return (
      useSuggestions
        .getState()
        .byBlock.get(block)
        ?.filter((card) => isOpen(card) && !card.revision && !card.thread) ?? []
    )
  }

  /** Before the next frame, so that a page is never seen without its highlights. */
  #paintSoon(): void {
    if (this.#paintIsDue) return
    this.#paintIsDue = true
    requestAnimationFrame(() => {
      this.#paintIsDue = false
      if (this.#closing.signal.aborted) return
      const { matches, current } = usePages.getState().search
      const emphasis = {
        cardsIn: (block: BlockId) => this.#underlined(block),
        focus: useFocus.getState().revealed,
        matchesIn: (block: BlockId) => this.#matches.get(block) ?? [],
        currentMatch: matches[current],
      }
      paintHighlights(this.#column.pages(), emphasis, messages[currentLanguage()])
    })
  }

  #publishPosition(): void {
    const [page, scale] = [this.#column.current(), this.#column.scale()]
    const known = usePages.getState()
    if (page !== known.page || scale !== known.scale) usePages.setState({ page, scale })
    const y = this.#viewport.getBoundingClientRect().top + this.#viewport.clientHeight * READING_HEIGHT
    const topIndex = this.#column
      .pages()
      .values()
      .map((drawn) => drawn.blockIndexBelow(y))
      .find((index) => index !== undefined)
    if (topIndex !== undefined && topIndex !== useFocus.getState().topIndex) useFocus.setState({ topIndex })
  }

  /** A selection outlives a click elsewhere in the window, since it is made in order to be used there. */
  #publishSelection(): void {
    const [range] = getSelection()?.getComposedRanges({ shadowRoots: [this.#root] }) ?? []
    if (!range || range.startContainer.getRootNode() !== this.#root) return
    const selection = range.collapsed ? [] : this.#column.pages().flatMap(({ text }) => text.placesIn(liveRange(range)))
    if (selection.length + useFocus.getState().selection.length > 0) useFocus.setState({ selection })
  }

  #openMenu(event: MouseEvent): void {
    const [selected] = getSelection()?.getComposedRanges({ shadowRoots: [this.#root] }) ?? []
    if (selected?.startContainer.getRootNode() !== this.#root) return
    const texts = this.#column.pages().map(({ text }) => text)
    const reading = texts.flatMap((text) => text.readingIn(selected))
    const original = selected.collapsed
      ? reading.map(({ paragraph, start }) => paragraph.originalAt(start))
      : texts.flatMap((text) => text.placesIn(liveRange(selected)))
    const places = reading.map(({ paragraph, start, end }) => ({ block: paragraph.block, start, end }))
    const [current, text] = [usePages.getState().view === 'original' ? [] : places, plainText(reading)]
    event.preventDefault()
    usePages.setState({ menu: { x: event.clientX, y: event.clientY, target: { original, current, text } } })
  }

  #clicked(event: MouseEvent): void {
    const path = event.composedPath()
    const page = this.#column.pages().find((drawn) => path.includes(drawn.element))
    if (!page || useFocus.getState().selection.length > 0) return
    const link = path.map((target) => page.links.get(target as Element)).find(Boolean)
    if (link && (event.ctrlKey || event.metaKey)) return attempt(this.#follow(link))
    const { clientX: x, clientY: y } = event
    const { byBlock, selected } = useSuggestions.getState()
    const { view } = usePages.getState()
    const hit = [...page.text.blocks()]
      .flatMap((block) => byBlock.get(block) ?? [])
      .filter(({ source }) => source !== PERSON)
      .filter((card) =>
        card.state === 'accepted' ? view !== 'original' : card.state === 'pending' && view !== 'final',
      )
      .filter(({ place }) =>
        rectsOfPlace(page, place).some(
          (rect) => rect.left <= x && x <= rect.right && rect.top <= y && y <= rect.bottom,
        ),
      )
      .sort((a, b) => a.place.end - a.place.start - (b.place.end - b.place.start))
    // Where several overlap, the narrowest comes first, and each further click takes the next.
    const next = hit[(hit.findIndex(({ id }) => id === selected) + 1) % hit.length]
    if (next) select(next.id)
  }

  async #follow(link: Link): Promise<void> {
    if ('url' in link) return call('desktop.openLink', link)
    const place = await call('preview.bookmark', { session: this.#session, name: link.bookmark })
    if (place) reveal(place)
  }
}
