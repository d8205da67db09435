import { ORIGINAL, type Piece, type Span } from '../block.ts'
import { spansOf, type Anchor } from './anchor.ts'

/** The current offset of a gap between two original characters. */
export function gapAt(pieces: readonly Piece[], at: number): number {
  if (at === 0) return 0
  let offset = 0
  for (const { source, start, end } of pieces) {
    if (source === ORIGINAL && at <= end) return offset + Math.max(0, at - start)
    offset += end - start
  }
  return offset
}

/**
 * Where an edit goes once an earlier one, beside or under it, has been taken back: by whichever of its characters and
 * neighbours are left, or else at `home` in the original. A replacement also takes what has come back inside it.
 */
export function reanchor(pieces: readonly Piece[], { covered, before, after }: Anchor, home: number): Span {
  const length = pieces.reduce((sum, { start, end }) => sum + end - start, 0)
  const left = before ? spansOf(pieces, before)[0]?.end : 0
  const right = after ? spansOf(pieces, after)[0]?.start : length
  const kept = covered.flatMap((piece) => spansOf(pieces, piece))
  const [first, last] = [kept[0], kept.at(-1)]
  if (first && last) return { start: first.start, end: Math.max(first.end, last.end) }
  if (covered.length > 0 && left !== undefined && right !== undefined && left <= right)
    return { start: left, end: right }
  const at = left ?? right ?? gapAt(pieces, home)
  return { start: at, end: at }
}
