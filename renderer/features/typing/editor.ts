import type { Bilingual } from '../../../main/core/wording.ts'
import { reachOf, type Unit } from '../../../main/core/text/erase.ts'
import type { Emphasis } from '../../../main/core/edit/emphasis.ts'
import type { Caret, SeenCaret } from '../../../main/features/typing/typist.ts'
import { call, problemOf } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { currentLanguage } from '../../i18n/index.ts'
import type { PageColumn } from '../pages/column.ts'
import { liveRange } from '../pages/page-text.ts'
import type { Page } from '../pages/page.ts'
import { usePages } from '../pages/store.ts'
import { echo } from './echo.ts'
import { connectKeyboard, type Intents } from './keyboard.ts'
import { HINTS, messages } from './messages.ts'
import { PageSelection, plainText, type Point } from './selection.ts'
import { showHint, useTyping } from './store.ts'

interface Surroundings {
  session: string
  root: ShadowRoot
  viewport: HTMLElement
  /** Holds every page, and so keeps the focus while one is replaced. */
  track: HTMLElement
  column: PageColumn<Page>
  signal: AbortSignal
  /** The text of a page has changed in place. */
  echoed(): void
}

type End = Required<Point>
/** A promise holds up the keys behind it. */
type Pending = Promise<unknown> | void

/** After this long, the next key starts a new undo step. */
const BURST_PAUSE_MS = 5000
/** A page is not redrawn under the fingers until they have rested for this long. */
const REST_MS = 300
const EDGE = 16
/** These change the layout, so they wait for the page to be drawn. */
const NOT_PLAIN = /[\t\n\u2029]/
const REFUSAL = /^(text-(moved|locked)|paragraph-deleted|selection-crosses|split-inside|cannot-join)$/

const seen = ({ block, offset, text }: End): SeenCaret => ({ block, offset, length: text.length })

/**
 * Typing on the pages. Plain text is echoed into the DOM at once and stored behind it. Anything else is stored first, and
 * the keys that follow wait in a queue until the page has been drawn again.
 */
export class Editor implements Intents {
  readonly #around: Surroundings
  readonly #selection: PageSelection
  readonly setEditable: (on: boolean) => void
  readonly #queue: (() => Pending)[] = []
  #isWaiting = false
  /** The caret's page. */
  #page: number | undefined
  #burst = Date.now()
  #lastKey = 0
  #clicks = 0
  #news = 0
  /** Counts the refusals of echoed keys. The keys that were sent behind one fail with it. */
  #setbacks = 0
  #toggled = new Set<Emphasis>()
  #composition: { at: End; length: number } | undefined

  constructor(around: Surroundings) {
    const { root, track, viewport, signal } = around
    this.#around = around
    this.#selection = new PageSelection(root, around.column)
    const connect = connectKeyboard(track, this, signal)
    this.setEditable = (on) => {
      connect(on)
      if (on) track.tabIndex = -1
      else track.removeAttribute('tabindex')
    }
    this.setEditable(usePages.getState().view !== 'original')
    track.ariaLabel = messages[currentLanguage()].text
    track.addEventListener('pointerdown', () => this.#clicked(), { signal })
    track.addEventListener('focus', () => this.#selection.putBack(), { signal })
    viewport.addEventListener('keydown', (event) => this.#pressedOutside(event), { signal })
    document.addEventListener('selectionchange', () => this.#holdPage(), { signal })
    useTyping.setState({ editor: this })
    signal.addEventListener('abort', () => useTyping.setState({ editor: null, hint: null }))
  }

  type(text: string): void {
    this.#withEnds((from, to) => this.#replace(from, to, text))
  }

  paste(text: string): void {
    this.#enqueue(() => this.#startAfresh())
    this.type(text)
    this.#enqueue(() => this.#startAfresh())
  }

  erase(step: 1 | -1, unit: Unit): void {
    this.#withEnds((from, to) => {
      if (from.block !== to.block || from.offset !== to.offset) return this.#replace(from, to, '')
      const hasAtom = !!this.#paragraphAt(from)?.atomsAt(from.offset).length
      if (hasAtom && from.pastAtoms === step < 0) return this.#hint(HINTS.atom)
      const offset = reachOf(from.text, from.offset, step, unit)
      if (offset === from.offset)
        return this.#store(from, call('typing.join', { session: this.#around.session, at: seen(from), step }))
      const other = { ...from, offset, pastAtoms: false }
      return step < 0 ? this.#replace(other, from, '') : this.#replace(from, other, '')
    })
  }

  emphasize(emphasis: Emphasis): void {
    this.#withEnds((from, to) => {
      this.#burst++
      if (from.block === to.block && from.offset === to.offset) {
        this.#toggled = this.#toggled.symmetricDifference(new Set([emphasis]))
        return undefined
      }
      const { session } = this.#around
      return this.#store(from, call('typing.emphasize', { session, from: seen(from), to: seen(to), emphasis }))
    })
  }

  compose(text: string, caret: number): void {
    if (!this.#composition) this.#withEnds((from, to) => (this.#composition ? undefined : this.#replace(from, to, '')))
    this.#enqueue(() => {
      const at = this.#composition?.at ?? this.#selection.ends()?.[0]
      if (!at) return
      this.#echo(at, at.offset + (this.#composition?.length ?? 0), text, true)
      this.#composition = { at, length: text.length }
      this.#place({ ...at, offset: at.offset + caret, pastAtoms: false, text: undefined })
    })
  }

  commit(text: string): void {
    this.#enqueue(() => {
      const { at, length = 0 } = this.#composition ?? {}
      this.#composition = undefined
      if (!at) return undefined
      this.#echo(at, at.offset + length, '')
      this.#selection.set(at)
      return this.#replace(at, at, text)
    })
  }

  travel(direction: 'undo' | 'redo'): void {
    this.#enqueue(async () => {
      this.#burst++
      await this.#shown(call(`suggestions.${direction}`, { session: this.#around.session }))
    })
  }

  move(...how: Parameters<Selection['modify']>): boolean {
    const isBehind = this.#isWaiting
    this.#enqueue(() => {
      this.#startAfresh()
      if (isBehind) getSelection()?.modify(...how)
    })
    return isBehind
  }

  take(cut: boolean): string {
    const text = plainText(this.#selection.selected())
    if (cut && text) this.paste('')
    return text
  }

  caretRect(): DOMRect {
    const range = this.#selection.range()
    if (!range) return this.#around.viewport.getBoundingClientRect()
    const { endContainer: node } = range
    const rect = [...liveRange(range).getClientRects()].at(-1)
    return rect ?? (node instanceof Element ? node : node.parentElement!).getBoundingClientRect()
  }

  leave(): void {
    this.#around.viewport.focus({ preventScroll: true })
  }

  focus(): void {
    this.#around.track.focus({ preventScroll: true })
  }

  /** The document has changed under the caret, so keys wait until its page shows that. */
  awaitPages(): void {
    this.#news++
    if (this.#hasFocus() && !this.#composition) this.#enqueue(() => this.#redrawn())
  }

  pagesChanged(): void {
    if (this.#hasFocus()) this.#selection.putBack()
  }

  /** Draws a page so that it misses no key: in a pause, and again if one came meanwhile. */
  async outOfTheWay(index: number, draw: () => Promise<Page>): Promise<Page> {
    const isBusy = (): boolean =>
      index === this.#page &&
      !this.#around.signal.aborted &&
      (!!this.#composition || (!this.#isWaiting && performance.now() - this.#lastKey < REST_MS))
    for (;;) {
      while (isBusy()) await new Promise((resume) => setTimeout(resume, 10))
      const lastKey = this.#lastKey
      const page = await draw()
      if (index !== this.#page || lastKey === this.#lastKey) {
        if (this.#around.column.pageAt(index)) this.#selection.keep()
        return page
      }
      page.dispose()
    }
  }

  #enqueue(work: () => Pending): void {
    this.#queue.push(work)
    this.#drain()
  }

  #drain(): void {
    while (!this.#isWaiting && this.#queue.length > 0 && !this.#around.signal.aborted) {
      const pending = this.#queue.shift()!()
      if (!pending) continue
      this.#isWaiting = true
      attempt(
        pending.finally(() => {
          this.#isWaiting = false
          this.#drain()
        }),
      )
    }
  }

  #withEnds(work: (from: End, to: End) => Pending): void {
    this.#enqueue(() => {
      const ends = this.#selection.ends()
      return ends && usePages.getState().view !== 'original' ? work(...ends) : undefined
    })
  }

  #replace(from: End, to: End, text: string): Promise<void> | undefined {
    const isOneBlock = from.block === to.block && from.page === to.page
    if (isOneBlock && from.offset === to.offset && text === '') return undefined
    if (performance.now() - this.#lastKey > BURST_PAUSE_MS) this.#burst++
    const toggled = text ? [...this.#toggled] : []
    if (text) this.#toggled.clear()
    const drawn = isOneBlock && toggled.length === 0 && !NOT_PLAIN.test(text + from.text.slice(from.offset, to.offset))
    const { session } = this.#around
    const pastAtoms = from.pastAtoms && isOneBlock && from.offset === to.offset
    const typed = { from: seen(from), to: seen(to), text, burst: this.#burst, toggled, pastAtoms }
    const storing = call('typing.type', { session, ...typed, drawn })
    this.#lastKey = performance.now()
    if (!drawn) return this.#store(from, storing)

    const setbacks = this.#setbacks
    this.#echo({ ...from, pastAtoms }, to.offset, text)
    this.#place({ ...from, offset: from.offset + text.length, pastAtoms: from.pastAtoms && !text, text: undefined })
    storing.catch((error: unknown) => {
      if (setbacks !== this.#setbacks) return
      this.#setbacks++
      this.#explain(error)
      this.#redraw(from.page)
      this.awaitPages()
    })
    return undefined
  }

  #echo(from: End, end: number, text: string, composing = false): void {
    const paragraph = this.#paragraphAt(from)
    const marked = usePages.getState().view === 'markup'
    const pieces = paragraph?.stretches.length
    if (paragraph) echo(paragraph, { start: from.offset, end, text, pastAtoms: from.pastAtoms, marked, composing })
    // Painting the highlights anew repaints every page, so it waits for a text node to be cut.
    if (paragraph?.stretches.length !== pieces) this.#around.echoed()
    this.#page = from.page
    this.#lastKey = performance.now()
  }

  /** Waits for an edit that was not echoed, then for its page, and sets the caret where the edit says. */
  async #store(from: End, storing: Promise<Caret | void>): Promise<void> {
    const [clicks, setbacks] = [this.#clicks, this.#setbacks]
    const caret = await this.#shown(storing).catch((error: unknown) => {
      if (setbacks === this.#setbacks) this.#explain(error)
    })
    if (!caret || clicks !== this.#clicks || !this.#hasFocus()) return
    for (const page of [from.page, from.page - 1, from.page + 1]) {
      if ((await this.#around.column.drawn(page))?.text.has(caret.block)) return this.#place({ ...caret, page })
    }
  }

  /** Resolves once the caret's page shows what a command changed. Its answer can overtake the news of the change. */
  async #shown<Result>(command: Promise<Result>): Promise<Result> {
    const news = this.#news
    const result = await command
    if (news === this.#news) this.#redraw(this.#page)
    await this.#redrawn()
    return result
  }

  async #redrawn(): Promise<void> {
    if (this.#page !== undefined) await this.#around.column.drawn(this.#page)
  }

  #redraw(page: number | undefined): void {
    this.#around.column.repaint((_page, index) => index === page)
  }

  #explain(error: unknown): void {
    const { code, message } = problemOf(error)
    if (REFUSAL.test(code)) this.#hint(message)
    else attempt(Promise.reject(error as Error))
  }

  #hint(message: Bilingual): void {
    showHint(message, this.caretRect())
  }

  #place(point: Point): void {
    if (!this.#hasFocus() || !this.#selection.set(point)) return
    const { viewport } = this.#around
    const [caret, frame] = [this.caretRect(), viewport.getBoundingClientRect()]
    const below = caret.bottom + EDGE - frame.top - viewport.clientHeight
    const above = caret.top - EDGE - frame.top
    if (below > 0 || above < 0) viewport.scrollTop += below > 0 ? below : above
    this.#holdPage()
  }

  #paragraphAt({ page, block }: Point): ReturnType<Page['text']['paragraphOf']> {
    return this.#around.column.pageAt(page)?.text.paragraphOf(block)
  }

  #hasFocus(): boolean {
    return this.#around.root.activeElement === this.#around.track
  }

  #holdPage(): void {
    const { column } = this.#around
    const range = this.#selection.range()
    if (range && !this.#composition) column.hold((this.#page = column.indexOf(range.startContainer)) ?? null)
  }

  #startAfresh(): void {
    this.#burst++
    this.#toggled.clear()
    useTyping.setState({ hint: null })
  }

  #clicked(): void {
    this.#clicks++
    this.#selection.forget()
    this.#startAfresh()
  }

  /** With no caret, Enter sets one at the first paragraph in sight. */
  #pressedOutside(event: KeyboardEvent): void {
    const { viewport, column } = this.#around
    if (event.target !== viewport || event.ctrlKey || event.metaKey || event.altKey) return
    if (usePages.getState().view === 'original') {
      if (/^([^ ?]|Backspace|Delete|Enter)$/.test(event.key)) this.#hint(HINTS.original)
    } else if (event.key === 'Enter') {
      const { top } = viewport.getBoundingClientRect()
      const first = column
        .pages()
        .flatMap(({ element }) => [...element.querySelectorAll('.body p[data-block]')])
        .find((paragraph) => paragraph.getBoundingClientRect().top >= top)
      if (!first) return
      event.preventDefault()
      this.focus()
      getSelection()?.collapse(first, 0)
    }
  }
}
