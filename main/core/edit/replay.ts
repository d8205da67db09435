import { ORIGINAL, type Block, type Piece, type Span } from '../block.ts'
import { piecesOf, slicePieces, spansOf } from './anchor.ts'
import { clustersOf, type Cluster } from './clusters.ts'
import { effectOf, rowOf, type Draft } from './op-table.ts'
import { gapAt } from './reanchor.ts'
import type { Suggestion } from './suggestion.ts'

/** One block after its accepted suggestions. */
export interface Replayed {
  block: Block
  /** Those whose guard held, in the order of acceptance. */
  applied: Suggestion[]
  appliedIds: ReadonlySet<number>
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

/** Adds to `applied` those whose guard holds. */
function replayOver(draft: Draft, accepted: readonly Suggestion[], applied: Set<Suggestion>): Draft {
  for (const suggestion of accepted) {
    const { op, id } = suggestion
    const span = spanIn(draft.text, draft.pieces, suggestion)
    if (!span || !('anchor' in op)) continue
    applied.add(suggestion)
    rowOf(op).replay(op, draft, span, id)
  }
  return draft
}

/** Each cluster over its own stretch of the text, which gives what replaying them all over the whole would. */
function replayApart(base: Block, clusters: readonly Cluster[], applied: Set<Suggestion>): Draft {
  const stretch = (start: number, end: number): Draft => {
    return { text: base.text.slice(start, end), pieces: slicePieces(piecesOf(base), start, end), overlays: [] }
  }
  const drafts = clusters.flatMap(({ start, end, suggestions }, i) => [
    stretch(clusters[i - 1]?.end ?? 0, start),
    replayOver(stretch(start, end), suggestions, applied),
  ])
  drafts.push(stretch(clusters.at(-1)!.end, base.text.length))
  const pieces: Piece[] = []
  for (const piece of drafts.flatMap((draft) => draft.pieces)) {
    const last = pieces.at(-1)
    if (last?.source === piece.source && last.end === piece.start) last.end = piece.end
    else pieces.push({ ...piece })
  }
  return { text: drafts.map(({ text }) => text).join(''), pieces, overlays: drafts.flatMap(({ overlays }) => overlays) }
}

export function replayBlock(base: Block, accepted: readonly Suggestion[]): Replayed {
  const held = new Set<Suggestion>()
  const clusters = accepted.length > 1 ? clustersOf(accepted, base.text.length) : null
  const draft = clusters
    ? replayApart(base, clusters, held)
    : replayOver({ text: base.text, pieces: piecesOf(base), overlays: [] }, accepted, held)
  const applied = accepted.filter((suggestion) => held.has(suggestion))
  const appliedIds = new Set(applied.map(({ id }) => id))

  const { text, pieces, overlays, paragraph } = draft
  const block = restyled(base, paragraph)
  if (!applied.some(({ op }) => effectOf(op) === 'text')) return { block, applied, appliedIds, overlays, paragraph }
  const locked = base.locked.flatMap((span) => spansOf(pieces, { source: ORIGINAL, ...span }))
  const atoms = base.atoms.map((atom) => ({ ...atom, at: gapAt(pieces, atom.at) }))
  return { block: { ...block, text, pieces, locked, atoms }, applied, appliedIds, overlays, paragraph }
}
