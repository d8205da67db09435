import type { BlockId } from '../../../main/core/block.ts'
import { PARAGRAPH_BREAK } from '../../../main/core/edit/changes.ts'
import type { PageColumn } from '../pages/column.ts'
import { liveRange, type Selected } from '../pages/page-text.ts'
import type { Page } from '../pages/page.ts'
import type { Boundary } from '../pages/paragraph.ts'

/** One end of the selection, in a form that outlives the page's DOM. */
export interface Point {
  page: number
  block: BlockId
  offset: number
  pastAtoms?: boolean
  /** The block's text that `offset` counts in. Absent, it is the text as the page next shows it. */
  text?: string
}

export function plainText(selected: readonly Selected[]): string {
  const texts = selected.map(({ paragraph, start, end }) => paragraph.reading().slice(start, end))
  return texts.join('\n').replaceAll(PARAGRAPH_BREAK, '\n')
}

/** Where `offset` stands once `before` has become `after`. Inside what changed, it goes to the end of the change. */
function moved(before: string, after: string, offset: number): number {
  const shortest = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < shortest && before[head] === after[head]) head++
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  if (before === after || offset < head) return offset
  return Math.max(after.length - tail, offset + after.length - before.length)
}

/** The browser's selection in the pages. Each redrawn page takes it away, so it is kept here and put back. */
export class PageSelection {
  readonly #root: ShadowRoot
  readonly #column: PageColumn<Page>
  #kept: { ends: [Point, Point]; nodes: Node[] } | undefined

  constructor(root: ShadowRoot, column: PageColumn<Page>) {
    this.#root = root
    this.#column = column
  }

  range(): StaticRange | undefined {
    const [range] = getSelection()?.getComposedRanges({ shadowRoots: [this.#root] }) ?? []
    return range && this.#column.indexOf(range.startContainer) !== undefined ? range : undefined
  }

  selected(): Selected[] {
    const range = this.range()
    if (!range) return []
    const pages = this.#column.pages().filter(({ element }) => liveRange(range).intersectsNode(element))
    return pages.flatMap(({ text }) => text.readingIn(range))
  }

  /** In reading order. */
  ends(): [Required<Point>, Required<Point>] | undefined {
    const [range, selected] = [this.range(), this.selected()]
    const [first, last] = [selected[0], selected.at(-1)]
    if (!range || !first || !last) return undefined
    const point = ({ paragraph }: Selected, offset: number, boundary: Boundary): Required<Point> => ({
      page: this.#column.indexOf(paragraph.end)!,
      block: paragraph.block,
      offset,
      pastAtoms: paragraph.isPastAtom(boundary),
      text: paragraph.reading(),
    })
    return [
      point(first, first.start, { node: range.startContainer, offset: range.startOffset }),
      point(last, last.end, { node: range.endContainer, offset: range.endOffset }),
    ]
  }

  set(anchor: Point, focus = anchor): boolean {
    const [from, to] = [this.#boundary(anchor), this.#boundary(focus)]
    if (!from || !to) return false
    getSelection()?.setBaseAndExtent(from.node, from.offset, to.node, to.offset)
    this.#kept = undefined
    return true
  }

  /** Call it before a page is replaced. */
  keep(): void {
    const [range, ends] = [this.range(), this.ends()]
    if (!range || !ends) return
    const isBackward = getSelection()?.direction === 'backward'
    this.#kept = { ends: isBackward ? [ends[1], ends[0]] : ends, nodes: [range.startContainer, range.endContainer] }
  }

  putBack(): void {
    if (this.#kept?.nodes.some((node) => !node.isConnected)) this.set(...this.#kept.ends)
    this.#kept = undefined
  }

  forget(): void {
    this.#kept = undefined
  }

  #boundary({ page, block, offset, pastAtoms, text }: Point): Boundary | undefined {
    const paragraph = this.#column.pageAt(page)?.text.paragraphOf(block)
    return paragraph?.boundaryAt(text === undefined ? offset : moved(text, paragraph.reading(), offset), pastAtoms)
  }
}
