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
  paragraph?: Draft['paragraph']
}

/** Where a suggestion stands in a block's current text; null if it is outdated there. */
export function spanIn(text: string, pieces: readonly Piece[], { op, seen }: Suggestion): Span | null {
  return 'anchor' in op ? rowOf(op).locate(op, { text, pieces }, seen) : null
}

function restyled(base: Block, { styleName, headingLevel }: Draft['paragraph'] = {}): Block {
  if (styleName === undefined && headingLevel === undefined) return base
  return {
    ...base,
    styleName: styleName ?? base.styleName,
    headingLevel: (headingLevel ?? base.headingLevel) || undefined,
  }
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

  const { text, pieces, overlays, paragraph } = draft
  const block = restyled(base, paragraph)
  if (!applied.some(({ op }) => effectOf(op) === 'text')) return { block, applied, overlays, paragraph }
  const locked = base.locked.flatMap((span) => spansOf(pieces, { source: ORIGINAL, ...span }))
  const atoms = base.atoms.map((atom) => ({ ...atom, at: gapAt(pieces, atom.at) }))
  return { block: { ...block, text, pieces, locked, atoms }, applied, overlays, paragraph }
}
