import { ORIGINAL, type Block, type BlockId, type Place } from '../core/block.ts'
import type { DocumentSource } from '../core/document.ts'
import { alignBlocks, alignSpan } from '../core/edit/align.ts'
import { anchorAt } from '../core/edit/anchor.ts'
import { effectOf } from '../core/edit/op-table.ts'
import { originOf } from '../core/edit/origins.ts'
import { Review } from '../core/edit/review.ts'
import type { Proposal, Suggestion } from '../core/edit/suggestion.ts'
import { openDocument } from '../docx/document.ts'
import { readInputFile } from '../platform/files.ts'
import { IgnoredStore } from '../store/ignored.ts'
import { ReviewStore } from '../store/review.ts'
import { SessionStore } from '../store/sessions.ts'
import type { Session } from './session.ts'
import type { Workspace } from './workspace.ts'

export interface CarriedOver {
  decisions: number
  /** Decisions whose text has changed or gone. */
  leftBehind: number
}

/** The same suggestion on the new version's text; null where that text has changed. */
function moved(suggestion: Suggestion, old: Review, pairs: ReadonlyMap<BlockId, Block>): Proposal | null {
  const { op, id: _id, decision: _decision, acceptedAt: _at, word: _word, ...proposal } = suggestion
  if (!('anchor' in op) || op.anchor.covered.some(({ source }) => source !== ORIGINAL)) return null
  const move = (place: Place): Place | null => {
    const [before, after] = [old.source.block(place.block), pairs.get(place.block)]
    const span = before && after && alignSpan(before.text, after.text, place)
    return after && span ? { block: after.id, ...span } : null
  }
  const [place, block] = [move(old.placeOf(suggestion)), pairs.get(op.anchor.block)]
  if (!place || !block) return null
  return {
    ...proposal,
    op: { ...op, anchor: anchorAt(block, place) },
    seen: { text: block.text, start: place.start, end: place.end },
    related: proposal.related?.flatMap((other) => move(other) ?? []),
  }
}

/**
 * Brings an earlier version's decisions into a session. With `results`, the model's undecided findings and its
 * coverage come too, for paragraphs that have not changed.
 */
export async function carryOver(workspace: Workspace, session: Session, results: boolean): Promise<CarriedOver> {
  const sessions = new SessionStore(workspace.database)
  const from = sessions.get(session.id)?.carryFrom
  if (!from) return { decisions: 0, leftBehind: 0 }
  const source: DocumentSource = await openDocument(await readInputFile(workspace.copyPathOf(from)), session.name)
  const store = new ReviewStore(workspace.database, from)
  const old = new Review(source, store.suggestions())
  const pairs = alignBlocks(source.blocks, session.document.blocks)
  const unchanged = (id: BlockId): boolean => pairs.has(id) && pairs.get(id)?.text === source.block(id)?.text

  const decided = old.suggestions().filter((suggestion) => ['accepted', 'rejected'].includes(old.stateOf(suggestion)))
  const open = old
    .suggestions()
    .filter((s) => results && originOf(s).isCostly && s.decision === 'pending' && unchanged(old.placeOf(s).block))
  // A conflict that a rule found may be settled now, so only the rule can bring an accepted remark back.
  const stillTrue = (s: Suggestion): boolean =>
    effectOf(s.op) !== 'none' || originOf(s).isCostly || s.decision === 'rejected'
  const carried = [...decided, ...open].flatMap((suggestion) => {
    const proposal = moved(suggestion, old, pairs)
    return proposal ? [{ suggestion, proposal }] : []
  })
  session.propose(carried.filter(({ suggestion }) => stillTrue(suggestion)).map(({ proposal }) => proposal))

  const earlier = new Map(
    carried
      .filter(({ suggestion }) => suggestion.decision !== 'pending')
      .sort((a, b) => (a.suggestion.acceptedAt ?? 0) - (b.suggestion.acceptedAt ?? 0))
      .map(({ suggestion, proposal }) => [session.twinOf(proposal)?.id ?? 0, suggestion]),
  )
  const applied = session.decisions.step([...earlier.keys()], (suggestion) => {
    const { decision, rejectedBecause } = earlier.get(suggestion.id)!
    if (suggestion.decision !== 'pending') return null
    return decision === 'accepted' ? session.review.accept(suggestion) : { ...suggestion, decision, rejectedBecause }
  })

  const ignored = new IgnoredStore(workspace.database)
  for (const entry of ignored.list(from)) if (entry.session) ignored.add({ ...entry, session: session.id })
  for (const checker of workspace.checkers.filter(({ carriesOver }) => results && carriesOver)) {
    const settled = [...store.outcomes(checker.id)].filter(([id, { state }]) => state !== 'failed' && unchanged(id))
    for (const alike of Map.groupBy(settled, ([, outcome]) => JSON.stringify(outcome)).values()) {
      session.record(
        checker.id,
        alike.map(([id]) => pairs.get(id)!.id),
        alike[0]![1],
      )
    }
  }
  sessions.endCarryOffer(session.id)
  return { decisions: applied.length, leftBehind: decided.length - applied.length }
}
