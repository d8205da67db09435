import type { BlockId, Place, Span } from '../../../main/core/block.ts'
import { PARAGRAPH_BREAK } from '../../../main/core/edit/changes.ts'

export interface Stretch {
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

const ruler = new Range()

function isBefore(other: Node, { node, offset }: Boundary): boolean {
  ruler.setStart(node, offset)
  ruler.collapse(true)
  return !other.contains(node) && ruler.comparePoint(other, 0) < 0
}

function lineOf(node: Node): Element | null | undefined {
  return (node instanceof Element ? node : node.parentElement)?.closest('p')
}

function beside(element: Element, side: 'before' | 'after'): Boundary {
  const node = element.parentNode!
  return { node, offset: [...node.childNodes].indexOf(element) + Number(side === 'after') }
}

/**
 * A block on the page, in as many `<p>` as it has been split into. A repeated table heading or a header is one block in
 * several of these. Offsets count in the text as the view reads.
 */
export class Paragraph {
  readonly block: BlockId
  readonly stretches: Stretch[]
  readonly #atoms: HTMLElement[]
  /** The paragraph mark, which an empty paragraph has too. */
  readonly end: HTMLElement

  constructor(block: BlockId, stretches: Stretch[], atoms: HTMLElement[], end: HTMLElement) {
    this.block = block
    this.stretches = stretches
    this.#atoms = atoms
    this.end = end
  }

  /** A page number shows another text than its block holds, so it is cut or filled to that length. */
  reading(): string {
    return this.stretches
      .map(({ node, read, isBreak }) => (isBreak ? PARAGRAPH_BREAK : node.data.padEnd(read).slice(0, read)))
      .join('')
  }

  /** Whether the boundary stands in one of its `<p>`. */
  shares({ node }: Boundary): boolean {
    const line = lineOf(node)
    return lineOf(this.end) === line || this.stretches.some((stretch) => lineOf(stretch.node) === line)
  }

  endsBefore(boundary: Boundary): boolean {
    return isBefore(this.end, boundary)
  }

  /** A boundary in what adds no text, such as a list's label, counts as the nearest that does. */
  offsetOf(boundary: Boundary): number {
    let offset = 0
    for (const { node, read, isBreak } of this.stretches) {
      if (isBreak && lineOf(node) === lineOf(boundary.node)) break
      if (node === boundary.node) return offset + Math.min(boundary.offset, read)
      if (!isBefore(node, boundary)) break
      offset += read
    }
    return offset
  }

  atomsAt(offset: number): HTMLElement[] {
    return this.#atoms.filter((atom) => this.offsetOf({ node: atom, offset: 0 }) === offset)
  }

  /** Whether an atom stands between the boundary and the character before it. */
  isPastAtom(boundary: Boundary): boolean {
    return this.atomsAt(this.offsetOf(boundary)).some(
      (atom) => isBefore(atom, boundary) || (atom.contains(boundary.node) && boundary.offset > 0),
    )
  }

  /** Right after the character before `offset`, where there is one in its line. */
  boundaryAt(offset: number, pastAtoms = false): Boundary {
    const atom = pastAtoms ? this.atomsAt(offset).at(-1) : undefined
    if (atom) return beside(atom, 'after')
    let left = offset
    for (const { node, read, isBreak } of this.stretches) {
      if (isBreak && left === 0) return beside(node.parentElement!, 'before')
      if (!isBreak && left <= read) return { node, offset: Math.min(left, node.length) }
      left -= read
    }
    return beside(this.end, 'before')
  }

  originalAt(offset: number): Place {
    let [left, at] = [offset, 0]
    for (const { span, inserted, read } of this.stretches) {
      if (left > 0) at = inserted ? span.end : Math.min(span.end, span.start + left)
      left -= read
    }
    return { block: this.block, start: at, end: at }
  }
}
