import { ORIGINAL, overlaps, type Block, type BlockId, type Piece, type Span } from '../block.ts'

/** Characters named by origin, so that it stays true whatever is accepted or undone around it. */
export interface Anchor {
  block: BlockId
  /** The characters that change; empty for an insertion. */
  covered: Piece[]
  /** One neighbour on each side; null at the block's edge. */
  before: Piece | null
  after: Piece | null
}

export function piecesOf(block: Block): readonly Piece[] {
  return block.pieces ?? [{ source: ORIGINAL, start: 0, end: block.text.length }]
}

export function slicePieces(pieces: readonly Piece[], from: number, to: number): Piece[] {
  const sliced: Piece[] = []
  let offset = 0
  for (const { source, start, end } of pieces) {
    const first = Math.max(start, start + from - offset)
    const last = Math.min(end, start + to - offset)
    if (first < last) sliced.push({ source, start: first, end: last })
    offset += end - start
  }
  return sliced
}

/** Names a span of `block` by its characters' origins. Pass the block as it was read: a late reply stays true. */
export function anchorAt(block: Block, { start, end }: Span): Anchor {
  const pieces = piecesOf(block)
  return {
    block: block.id,
    covered: slicePieces(pieces, start, end),
    before: slicePieces(pieces, start - 1, start)[0] ?? null,
    after: slicePieces(pieces, end, end + 1)[0] ?? null,
  }
}

/** Where an anchor stands among `pieces`; null once its guard (its characters and both neighbours) is broken. */
export function resolveAnchor(pieces: readonly Piece[], anchor: Anchor): Span | null {
  const guard = [anchor.before, ...anchor.covered, anchor.after].filter((piece) => piece !== null)
  const length = lengthOf(pieces)
  const from = anchor.before ? offsetOf(pieces, anchor.before) : 0
  if (from === null) return null
  const to = from + lengthOf(guard)
  if (anchor.after ? to > length : to !== length) return null
  if (pieceKey(slicePieces(pieces, from, to)) !== pieceKey(guard)) return null
  const start = anchor.before ? from + 1 : 0
  return { start, end: start + lengthOf(anchor.covered) }
}

function offsetOf(pieces: readonly Piece[], wanted: Piece): number | null {
  let offset = 0
  for (const { source, start, end } of pieces) {
    if (source === wanted.source && start <= wanted.start && wanted.start < end) return offset + wanted.start - start
    offset += end - start
  }
  return null
}

function lengthOf(spans: readonly Span[]): number {
  return spans.reduce((sum, { start, end }) => sum + end - start, 0)
}

/** Equal for two lists of the same characters, however they are cut into pieces. */
export function pieceKey(pieces: readonly Piece[]): string {
  let key = ''
  pieces.forEach((piece, i) => {
    const [previous, next] = [pieces[i - 1], pieces[i + 1]]
    if (previous?.source !== piece.source || previous.end !== piece.start) key += `${piece.source}:${piece.start}`
    if (next?.source !== piece.source || next.start !== piece.end) key += `-${piece.end};`
  })
  return key
}

/** A remark changes nothing, so it needs no guard: it stands while any of its characters do. */
export function survivingSpan(pieces: readonly Piece[], anchor: Anchor): Span | null {
  if (anchor.covered.length === 0) return resolveAnchor(pieces, anchor) ?? { start: 0, end: 0 }
  const spans = anchor.covered.flatMap((covered) => spansOf(pieces, covered))
  const [first, last] = [spans[0], spans.at(-1)]
  return first && last ? { start: first.start, end: last.end } : null
}

/** The current offsets of what is left of `wanted`. */
export function spansOf(pieces: readonly Piece[], wanted: Piece): Span[] {
  const spans: Span[] = []
  let offset = 0
  for (const piece of pieces) {
    if (piece.source === wanted.source && overlaps(piece, wanted)) {
      const shift = offset - piece.start
      spans.push({ start: Math.max(piece.start, wanted.start) + shift, end: Math.min(piece.end, wanted.end) + shift })
    }
    offset += piece.end - piece.start
  }
  return spans
}
