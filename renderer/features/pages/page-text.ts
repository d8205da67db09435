import type { BlockId, Place, Span } from '../../../main/core/block.ts'
import { PARAGRAPH_BREAK } from '../../../main/core/edit/changes.ts'
import type { TextMark } from '../../../main/docx/preview/types.ts'

interface Stretch {
  node: Text
  /** In the original text. For inserted text, the span that it replaces. */
  span: Span
  inserted: boolean
  /** How many characters it adds to the block as the view reads. */
  read: number
  /** The mark of a paragraph that this review split off. It reads as one character, and its node is empty. */
  isBreak?: boolean
}

/** A position in the DOM. */
export interface Boundary {
  node: Node
  offset: number
}

/** A position in a block's text as the view reads. */
export interface Point {
  block: BlockId
  offset: number
}

/** A paragraph on the page. A repeated table heading or a header is one block in several paragraphs. */
interface Paragraph {
  block: BlockId
  stretches: Stretch[]
  /** The paragraph mark, which an empty paragraph has too. */
  end: HTMLElement
}

function rangeIn(node: Text, start: number, end: number): StaticRange {
  return new StaticRange({ startContainer: node, startOffset: start, endContainer: node, endOffset: end })
}

function isEmpty({ start, end }: Span): boolean {
  return start === end
}

/** Whether text that replaced `replaced` belongs to `place`. An insertion beside a place does not. */
function standsIn(replaced: Span, place: Span): boolean {
  if (isEmpty(replaced) && isEmpty(place)) return replaced.start === place.start
  return replaced.start < place.end && place.start < replaced.end
}

function follows(node: Node, other: Node): boolean {
  return (other.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0
}

/** A page number shows another text than its block holds, so it is cut or filled to that length. */
function readingOf({ stretches }: Paragraph): string {
  return stretches
    .map(({ node, read, isBreak }) => (isBreak ? PARAGRAPH_BREAK : node.data.padEnd(read).slice(0, read)))
    .join('')
}

/** Where each character of a page's blocks stands in its DOM, learnt from the markers and never by searching. */
export class PageText {
  readonly #paragraphs = new Map<BlockId, Paragraph[]>()
  #open: Stretch[] = []

  addText(node: Text, { start, replaces, revisions, computed }: TextMark): void {
    const span = replaces ?? (start === undefined ? undefined : { start, end: start + node.length })
    const deleted = revisions?.some(({ kind }) => kind === 'deletion') ?? false
    if (span)
      this.#open.push({
        node,
        span,
        inserted: replaces !== undefined,
        read: deleted ? 0 : computed ? span.end - span.start : node.length,
      })
  }

  addBreak(end: HTMLElement): void {
    const previous = this.#open.at(-1)
    const at = previous?.span.end ?? 0
    const span = previous?.inserted ? previous.span : { start: at, end: at }
    this.#open.push({ node: end.appendChild(new Text()), span, inserted: true, read: 1, isBreak: true })
  }

  endParagraph(block: BlockId | undefined, end: HTMLElement): void {
    if (block) this.#paragraphs.set(block, [...this.#copies(block), { block, stretches: this.#open, end }])
    this.#open = []
  }

  blocks(): Iterable<BlockId> {
    return this.#paragraphs.keys()
  }

  has(block: BlockId): boolean {
    return this.#paragraphs.has(block)
  }

  /** One range for each text node, so that nothing between them, such as a note's number, is covered. */
  rangesOf(place: Place): StaticRange[] {
    return this.#copies(place.block).flatMap(({ stretches }) =>
      stretches.flatMap(({ node, span, inserted }) => {
        if (inserted) return standsIn(span, place) ? [rangeIn(node, 0, node.length)] : []
        const [from, to] = [Math.max(span.start, place.start), Math.min(span.end, place.end)]
        return from < to ? [rangeIn(node, from - span.start, to - span.start)] : []
      }),
    )
  }

  /** The same for offsets in the text as the view reads: insertions counted, deletions not. */
  rangesOfReading(place: Place): StaticRange[] {
    return this.#copies(place.block).flatMap(({ stretches }) => {
      let offset = 0
      return stretches.flatMap(({ node, read }) => {
        const [from, to] = [Math.max(0, place.start - offset), Math.min(node.length, read, place.end - offset)]
        offset += read
        return from < to ? [rangeIn(node, from, to)] : []
      })
    })
  }

  /** Where a caret at the start of `place` stands on the screen. */
  caretRect({ block, start }: Place): DOMRect | undefined {
    const [paragraph] = this.#copies(block)
    if (!paragraph) return undefined
    const before = paragraph.stretches.findLast(({ span, inserted }) => !inserted && span.start < start)
    const stretch = before ?? paragraph.stretches[0]
    if (!stretch) return paragraph.end.getBoundingClientRect()
    const offset = before ? Math.min(start - before.span.start, before.node.length) : 0
    const neighbour = rangeIn(stretch.node, Math.max(0, offset - 1), Math.max(1, offset))
    const rect = rectsOf([neighbour]).at(-1) ?? paragraph.end.getBoundingClientRect()
    return new DOMRect(before ? rect.right : rect.left, rect.top, 0, rect.height)
  }

  /** The original text that `selection` covers, one place for each block. */
  placesIn(selection: Range): Place[] {
    return [...this.#paragraphs.values()].flat().flatMap(({ block, stretches }) => {
      const spans = stretches.flatMap(({ node, span, inserted }) => {
        if (!selection.intersectsNode(node)) return []
        const from = selection.startContainer === node ? selection.startOffset : 0
        const to = selection.endContainer === node ? selection.endOffset : node.length
        if (from === to) return []
        return [inserted ? span : { start: span.start + from, end: span.start + to }]
      })
      if (spans.length === 0) return []
      const start = spans.reduce((least, span) => Math.min(least, span.start), Infinity)
      return [{ block, start, end: spans.reduce((most, span) => Math.max(most, span.end), start) }]
    })
  }

  /** The same as the view reads, with the text there. A paragraph that the selection only touches has an empty place. */
  readingIn(selection: Range): (Place & { text: string })[] {
    const from = this.#locate({ node: selection.startContainer, offset: selection.startOffset })
    const to = this.#locate({ node: selection.endContainer, offset: selection.endOffset })
    const ends = [from?.paragraph, to?.paragraph]
    const covered = [...this.#paragraphs.values()]
      .flat()
      .filter((paragraph) => ends.includes(paragraph) || selection.intersectsNode(paragraph.end))
    return covered
      .sort((a, b) => (follows(b.end, a.end) ? -1 : 1))
      .map((paragraph) => {
        const whole = readingOf(paragraph)
        const start = paragraph === from?.paragraph ? from.offset : 0
        const end = paragraph === to?.paragraph ? to.offset : whole.length
        return { block: paragraph.block, start, end, text: whole.slice(start, end) }
      })
  }

  /** Where a caret stands in the original text. */
  originalAt(boundary: Boundary): Place | undefined {
    const found = this.#locate(boundary)
    if (!found) return undefined
    let [left, at] = [found.offset, 0]
    for (const { span, inserted, read } of found.paragraph.stretches) {
      if (left > 0) at = inserted ? span.end : Math.min(span.end, span.start + left)
      left -= read
    }
    return { block: found.paragraph.block, start: at, end: at }
  }

  /** A boundary beside text of no block, such as a list's label or a note's mark, counts as the nearest in its paragraph. */
  #locate({ node, offset }: Boundary): { paragraph: Paragraph; offset: number } | undefined {
    const around = (node instanceof Element ? node : node.parentElement)?.closest('p')
    const caret = new Range()
    caret.setStart(node, offset)
    const isBefore = (other: Node): boolean => other !== node && caret.comparePoint(other, 0) < 0
    // Where joined blocks share a paragraph, the first that has not ended yet.
    const candidates = [...this.#paragraphs.values()]
      .flat()
      .filter(({ stretches, end }) =>
        [end, ...stretches.map((stretch) => stretch.node.parentElement)].some(
          (inner) => inner?.closest('p') === around,
        ),
      )
    const paragraph = candidates.find(({ end }) => end.contains(node) || !isBefore(end)) ?? candidates.at(-1)
    if (!around || !paragraph) return undefined
    let read = 0
    for (const stretch of paragraph.stretches) {
      if (stretch.node === node) return { paragraph, offset: read + Math.min(offset, stretch.read) }
      if (!isBefore(stretch.node) || (stretch.isBreak && stretch.node.parentElement?.closest('p') === around)) break
      read += stretch.read
    }
    return { paragraph, offset: read }
  }

  #copies(block: BlockId): Paragraph[] {
    return this.#paragraphs.get(block) ?? []
  }
}

/** Every live range slows every change to the DOM until it is collected, so measuring shares one. */
const ruler = new Range()

export function liveRange({ startContainer, startOffset, endContainer, endOffset }: AbstractRange): Range {
  ruler.setStart(startContainer, startOffset)
  ruler.setEnd(endContainer, endOffset)
  return ruler
}

export function rectsOf(ranges: AbstractRange[]): DOMRect[] {
  return ranges.flatMap((range) => [...liveRange(range).getClientRects()])
}
