import { parseAsync, renderDocument, type Options } from 'docx-preview'
import JSZip from 'jszip'
import type { Link, Mark, PageComment, Revision, Slice, TextMark } from '../../../main/docx/preview/types.ts'
import { authorColour } from '../../ui/authors.ts'
import type { Sheet } from './column.ts'
import { element, points } from './dom.ts'
import { fitEquations } from './equations.ts'
import { drawFigure } from './figures.ts'
import type { PageWords } from './messages.ts'
import { PageText } from './page-text.ts'
import { Pictures } from './pictures.ts'
import { layOutTabs, type TabbedParagraph } from './tabs.ts'

const OPTIONS: Partial<Options> = {
  inWrapper: false,
  breakPages: false,
  ignoreFonts: true,
  renderAltChunks: false,
  trimXmlDeclaration: false,
}

type MarkOf<Kind extends Mark['kind']> = Extract<Mark, { kind: Kind }>

/** Zipping waits on the event loop. In the service, other commands would get ahead of the page meanwhile. */
function zipped(files: Slice['files']): Promise<Uint8Array> {
  const zip = new JSZip()
  for (const [name, xml] of Object.entries(files))
    zip.file(name, new TextEncoder().encode(xml), { createFolders: false })
  return zip.generateAsync({ type: 'uint8array' })
}

/** Text with no colour of its own is black, or white on a dark ground. */
function contrastAutomaticText(sheet: HTMLElement): void {
  for (const { style, classList } of sheet.querySelectorAll<HTMLElement>('[style*="background-color"]')) {
    const isFilled = !/^(inherit|transparent)$/.test(style.backgroundColor)
    if (isFilled && !classList.contains('insertion') && !classList.contains('deletion'))
      style.color ||= `lch(from ${style.backgroundColor} calc((45 - l) * 100) 0 0 / 1)`
  }
}

/** Neighbours with the same borders and indents stand in one box. */
function joinBorders(sheet: HTMLElement): void {
  const boxOf = ({ style }: HTMLElement): string =>
    [
      style.borderTop,
      style.borderRight,
      style.borderBottom,
      style.borderLeft,
      style.marginLeft,
      style.marginInlineStart,
    ].join()
  const bordered = [...sheet.querySelectorAll<HTMLElement>('p[style*="border"]')]
  const boxes = bordered.map(boxOf)
  for (const [i, paragraph] of bordered.entries()) {
    const next = bordered[i + 1]
    if (!next || next !== paragraph.nextElementSibling || boxes[i] !== boxes[i + 1]) continue
    paragraph.style.borderBottom = next.style.borderTop = 'none'
  }
}

/** A drawn page: its paper, where its text stands, and what it must give back. */
export class Page implements Sheet {
  readonly element = element('div', 'sheet')
  /** Holds carets and comment flags above the text. */
  readonly overlay = element('div', 'overlay')
  readonly text = new PageText()
  readonly links = new WeakMap<Element, Link>()
  comments: PageComment[] = []
  readonly #pictures = new Pictures()
  readonly #regions = new Map<number, HTMLElement>()
  readonly #tabbed: TabbedParagraph[] = []
  readonly #indexed: { paragraph: Element; index: number }[] = []
  readonly #words: PageWords
  #defaultTab = 0

  constructor(words: PageWords) {
    this.#words = words
  }

  mounted(): void {
    fitEquations(this.element)
    layOutTabs(this.element, this.#tabbed, this.#defaultTab)
  }

  /** The index of the first block of the body that ends below `y` on the screen. */
  blockIndexBelow(y: number): number | undefined {
    return this.#indexed.find(({ paragraph }) => paragraph.getBoundingClientRect().bottom > y)?.index
  }

  dispose(): void {
    this.#pictures.dispose()
  }

  showFailure(cause: string, retry: () => void): void {
    const notice = element('div', 'failure')
    const button = element('button', '')
    notice.role = 'alert'
    button.append(this.#words.retry)
    button.addEventListener('click', retry)
    notice.append(`${this.#words.pageFailed}\n${cause}`, button)
    this.element.replaceChildren(notice)
  }

  async draw(slice: Slice): Promise<void> {
    // Only the body is taken from what docx-preview makes: no style sheet of its making enters the window.
    const nodes: Node[] = await renderDocument(await parseAsync(await zipped(slice.files), OPTIONS), OPTIONS)
    const article = (nodes.at(-1) as Element).querySelector('article')!
    const { paper } = slice
    const areas = { header: element('div', 'top'), body: element('div', 'middle'), footer: element('div', 'bottom') }
    Object.assign(this.element.style, {
      width: points(paper.width),
      minHeight: points(paper.height),
      padding: points(0, paper.right, 0, paper.left),
    })
    Object.assign(areas.header.style, {
      minHeight: points(paper.top),
      paddingTop: points(Math.min(paper.header, paper.top)),
    })
    Object.assign(areas.footer.style, { flexBasis: points(paper.bottom) })
    this.element.append(areas.header, areas.body, areas.footer, this.overlay)
    if (slice.marginsChanged) areas.body.dataset.changed = this.#words.marginsChanged
    this.comments = slice.comments
    this.#defaultTab = slice.defaultTab

    let region: HTMLElement = areas.body
    for (const child of Array.from(article.children)) {
      const index = child.localName === 'p' ? Number.parseInt(child.textContent) : -1
      const mark = slice.marks[index]
      if (mark?.kind !== 'region') {
        this.#readMarks(child, slice)
        region.append(child)
        continue
      }
      region = this.#region(index)
      region.className = mark.area
      if (mark.columns) region.style.columnCount = String(mark.columns)
      if (mark.area === 'footer') region.style.paddingBottom = points(Math.min(paper.footer, paper.bottom))
      if (mark.area !== 'box') areas[mark.area === 'notes' ? 'body' : mark.area].append(region)
    }
    contrastAutomaticText(this.element)
    joinBorders(this.element)
  }

  #region(index: number): HTMLElement {
    return this.#regions.get(index) ?? this.#regions.set(index, element('div', '')).get(index)!
  }

  /** Strips each marker, and turns its run into what the mark stands for. */
  #readMarks(root: Element, slice: Slice): void {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
    const nodes: Text[] = []
    while (walker.nextNode()) nodes.push(walker.currentNode as Text)
    let tabs: HTMLElement[] = []
    let longest: Text | undefined
    for (const node of nodes) {
      const mark = slice.marks[Number.parseInt(node.data)]
      const span = node.parentElement?.closest('span')
      if (!mark || !span || mark.kind === 'region') continue
      node.deleteData(0, node.data.indexOf('|') + 1)
      this.#showRevisions(span, mark.revisions ?? [])
      switch (mark.kind) {
        case 'text':
          this.#showText(node, span, mark)
          if (node.data === '\t') tabs.push(span)
          if (node.length > (longest?.length ?? 0)) longest = node
          break
        case 'paragraph':
          this.#endParagraph(span, mark, tabs, longest)
          ;[tabs, longest] = [[], undefined]
          break
        case 'label':
          span.classList.add('label')
          span.style.minWidth = points(mark.width)
          break
        case 'notice':
          span.classList.add('notice')
          span.dataset.label = this.#words[mark.notice]
          break
        case 'equation':
          this.#showEquation(span, mark)
          break
        case 'figure':
          if (mark.figure.placement.wrap === 'inline') this.text.addAtom(span)
          span.append(this.#figure(mark, slice))
      }
    }
  }

  #showText(node: Text, span: HTMLElement, mark: TextMark): void {
    this.text.addText(node, mark)
    if (mark.start === undefined && !mark.replaces && !span.classList.contains('deletion')) this.text.addAtom(span)
    if (mark.collapsed) span.classList.add('collapsed')
    if (mark.trailing) span.classList.add('trailing')
    if (mark.hidden) {
      span.classList.add('hidden')
      span.title ||= this.#words.hiddenText
    }
    if (mark.link) {
      this.links.set(span, mark.link)
      span.title ||= ['url' in mark.link ? mark.link.url : '', this.#words.followLink].join('\n').trim()
    }
    if (mark.guide) {
      const [ruby, guide] = [element('ruby', ''), element('rt', '')]
      guide.append(mark.guide)
      node.replaceWith(ruby)
      ruby.append(node, guide)
    }
  }

  #showEquation(span: HTMLElement, { mathml }: MarkOf<'equation'>): void {
    const math = new DOMParser().parseFromString(mathml, 'application/xml').documentElement
    this.text.addAtom(span)
    span.append(math)
    if (math.getAttribute('display') !== 'block') return
    // The span takes the line, so that the equation can be measured and broken.
    span.classList.add('display')
    math.removeAttribute('display')
    math.setAttribute('displaystyle', 'true')
  }

  #endParagraph(end: HTMLElement, mark: MarkOf<'paragraph'>, tabs: HTMLElement[], longest: Text | undefined): void {
    const paragraph = end.closest('p')!
    // The paragraph's own font sets the least height of a line, so it must be that of its text.
    const { fontSize, fontFamily } = (longest?.parentElement?.closest('span') ?? end).style
    Object.assign(paragraph.style, { fontSize, fontFamily })
    if (longest) Object.assign(end.style, { fontSize, fontFamily })
    end.classList.add('end')
    if (/center|right/.test(paragraph.style.textAlign)) paragraph.classList.add('aligned')
    // A caret needs something to stand before in an empty line.
    const endsInDisplay = end.previousElementSibling?.classList.contains('display')
    if (!end.nextSibling && !endsInDisplay && (!longest || paragraph.textContent.endsWith('\n')))
      end.after(element('br', ''))
    if (mark.block) paragraph.dataset.block = mark.block
    if (mark.index !== undefined) this.#indexed.push({ paragraph, index: mark.index })
    if (mark.splits) this.text.addBreak(end)
    else if (!mark.joins) this.text.endParagraph(mark.block, end)
    for (const tab of tabs) tab.classList.add('tab')
    if (tabs.length > 0) this.#tabbed.push({ paragraph, stops: mark.tabs ?? [], tabs })
  }

  #showRevisions(span: HTMLElement, revisions: Revision[]): void {
    const last = revisions.at(-1)
    if (!last) return
    span.classList.add(last.author === null ? 'ours' : 'theirs', last.kind)
    if (last.kind !== 'format') span.role = last.kind
    const byline = ({ author }: Revision): string => (author ?? this.#words.thisReview) || this.#words.unknownAuthor
    span.title = revisions.map((revision) => `${this.#words[revision.kind]} · ${byline(revision)}`).join('\n')
    // The run's own colour and underline are inline, and would hide the mark.
    for (const property of last.kind === 'format' ? [] : ['color', 'text-decoration'])
      span.style.removeProperty(property)
    if (last.author !== null) span.style.setProperty('--theirs', authorColour(last.author))
    span.closest('p')?.classList.add(last.author === null ? 'changed-by-us' : 'changed-by-them')
  }

  #figure({ figure }: MarkOf<'figure'>, { pictures }: Slice): HTMLElement {
    return drawFigure(figure, {
      region: (index) => this.#region(index),
      describeMissing: ({ what, format }) => (format ? `${this.#words[what]} (${format})` : this.#words[what]),
      picture: (shape, failed) => {
        if (shape.chart) return this.#pictures.chart(shape.chart, shape, () => failed({ what: 'chart' }))
        const picture = pictures[shape.picture!]!
        return this.#pictures.draw(picture, shape, () => failed({ what: 'picture', format: picture.format }))
      },
    })
  }
}
