import type { BlockId, Place, Span } from '../../../main/core/block.ts'
import type { TextMark } from '../../../main/docx/preview/types.ts'
import { Paragraph, type Boundary, type Stretch } from './paragraph.ts'

export interface Selected extends Span {
  paragraph: Paragraph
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

/** Where each character of a page's blocks stands in its DOM, learnt from the markers and never by searching. */
export class PageText {
  readonly #paragraphs = new Map<BlockId, Paragraph[]>()
  #open: Stretch[] = []
  #atoms: HTMLElement[] = []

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

  /** Something in the line that adds no text: a note's mark, a picture, an equation. */
  addAtom(span: HTMLElement): void {
    this.#atoms.push(span)
  }

  addBreak(end: HTMLElement): void {
    const previous = this.#open.at(-1)
    const at = previous?.span.end ?? 0
    const span = previous?.inserted ? previous.span : { start: at, end: at }
    this.#open.push({ node: end.appendChild(new Text()), span, inserted: true, read: 1, isBreak: true })
  }

  endParagraph(block: BlockId | undefined, end: HTMLElement): void {
    if (block) this.#paragraphs.set(block, [...this.#copies(block), new Paragraph(block, this.#open, this.#atoms, end)])
    this.#open = []
    this.#atoms = []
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

  /** The paragraphs that `selection` touches, in order, each with the span that it covers as the view reads. */
  readingIn(selection: AbstractRange): Selected[] {
    const start = { node: selection.startContainer, offset: selection.startOffset }
    const end = { node: selection.endContainer, offset: selection.endOffset }
    const [first, last] = [this.paragraphAt(start), this.paragraphAt(end)]
    const range = liveRange(selection)
    return [...this.#paragraphs.values()]
      .flat()
      .filter((paragraph) => paragraph === first || paragraph === last || range.intersectsNode(paragraph.end))
      .sort((a, b) => (a.end.compareDocumentPosition(b.end) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))
      .map((paragraph) => ({
        paragraph,
        start: paragraph === first ? paragraph.offsetOf(start) : 0,
        end: paragraph === last ? paragraph.offsetOf(end) : paragraph.reading().length,
      }))
  }

  paragraphAt(boundary: Boundary): Paragraph | undefined {
    const candidates = [...this.#paragraphs.values()].flat().filter((paragraph) => paragraph.shares(boundary))
    // Where joined blocks share a line, the first that has not ended yet.
    return candidates.find((paragraph) => !paragraph.endsBefore(boundary)) ?? candidates.at(-1)
  }

  paragraphOf(block: BlockId): Paragraph | undefined {
    return this.#copies(block)[0]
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
