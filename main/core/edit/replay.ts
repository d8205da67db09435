import { ORIGINAL, type Block, type Piece, type Span } from '../block.ts'
import { piecesOf, spansOf } from './anchor.ts'
import { effectOf, rowOf, type Draft } from './op-table.ts'
import { gapAt } from './reanchor.ts'
import type { Suggestion } from './suggestion.ts'

/** One block after its accepted suggestions. */
export interface Replayed {
  block: Block
  /** Those whose guard held, in the order of acceptance. */
  applied: Suggestion[]
  overlays: Draft['overlays']
}

/** Where a suggestion stands in a block's current text; null if it is outdated there. */
export function spanIn(text: string, pieces: readonly Piece[], { op, seen }: Suggestion): Span | null {
  return 'anchor' in op ? rowOf(op).locate(op, { text, pieces }, seen) : null
}

export function replayBlock(base: Block, accepted: readonly Suggestion[]): Replayed {
  const draft: Draft = { text: base.text, pieces: piecesOf(base), overlays: [] }
  const applied: Suggestion[] = []
  for (const suggestion of accepted) {
    const { op, id } = suggestion
    const span = spanIn(draft.text, draft.pieces, suggestion)
    if (!span || !('anchor' in op)) continue
    applied.push(suggestion)
    rowOf(op).replay(op, draft, span, id)
  }

  const { text, pieces, overlays } = draft
  if (!applied.some(({ op }) => effectOf(op) === 'text')) return { block: base, applied, overlays }
  const locked = base.locked.flatMap((span) => spansOf(pieces, { source: ORIGINAL, ...span }))
  const atoms = base.atoms.map((atom) => ({ ...atom, at: gapAt(pieces, atom.at) }))
  return { block: { ...base, text, pieces, locked, atoms }, applied, overlays }
}
