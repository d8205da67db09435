import type { Place } from '../block.ts'
import type { DocumentSource } from '../document.ts'
import type { NewPost } from '../thread.ts'
import type { Changes } from './changes.ts'
import type { Op } from './op.ts'
import { PERSON } from './origins.ts'
import type { ThreadOp } from './shown-thread.ts'
import type { Decision, State, Suggestion } from './suggestion.ts'

// Revisions and threads that the file came with stand in the review too, so that they share its list and its undo.

export function isThread(op: Op): op is ThreadOp {
  return op.kind === 'comment' || op.kind === 'thread'
}

/** It came with the file, so it is nobody's suggestion: no report lists it, and nothing accepts it unasked. */
export function isFromFile({ kind }: Op): boolean {
  return kind === 'resolve' || kind === 'thread'
}

/** Rejecting another's revision changes the document as much as accepting it. */
export function isInEffect({ op, decision }: Pick<Suggestion, 'op' | 'decision'>): boolean {
  return decision === 'accepted' || (decision === 'rejected' && op.kind === 'resolve')
}

/** In the list a thread is open until it is resolved, and a deleted one counts as rejected. */
export function threadState({ resolved }: ThreadOp, decision: Decision): State {
  return decision === 'rejected' ? decision : resolved ? 'accepted' : 'pending'
}

/** Accepting resolves a thread, and rejecting deletes one of this review's own. Null where nothing changes. */
export function decidedThread(suggestion: Suggestion, op: ThreadOp, decision: Decision): Suggestion | null {
  if (decision === threadState(op, suggestion.decision)) return null
  if (decision === 'rejected') return op.kind === 'comment' ? { ...suggestion, decision } : null
  return { ...suggestion, op: { ...op, resolved: decision === 'accepted' }, decision: 'accepted' }
}

/** Adds a verdict, or what was done to a thread. `place` is where a comment of this review stands in the original. */
export function addOthers(
  changes: Changes,
  { op, decision }: Suggestion,
  { source, place, person }: { source: DocumentSource; place: () => Place; person: string | undefined },
): void {
  if (op.kind === 'resolve') {
    const { part, mark } = op.revision
    ;(changes.verdicts ??= []).push({ part, mark, verdict: decision === 'accepted' ? 'accept' : 'reject' })
  }
  if (!isThread(op)) return
  const { resolved } = op
  const posts = op.posts.map(({ source: by, ...post }): NewPost => ({
    ...post,
    ...(by === PERSON && person && { author: person }),
  }))
  if (op.kind === 'thread') {
    if (resolved !== op.thread.resolved || posts.length > 0)
      (changes.threads ??= []).push({ comment: op.thread.id, resolved, replies: posts })
    return
  }
  const [first, ...replies] = posts
  const start = place()
  const from = source.block(start.block)
  if (!first || !from) return
  const last = op.reach && source.blocks[from.index + op.reach.blocks]
  const until = last?.part === from.part && { block: last.id, start: 0, end: Math.min(op.reach!.end, last.text.length) }
  changes.comments.push({ ...start, ...first, thread: { resolved, replies }, ...(until && { until }) })
}

/** Whether a rejected revision has taken away, or brought back, text at or beside `place`. */
export function touchesRejected(place: Place, rejected: readonly Place[] = []): boolean {
  return rejected.some(({ start, end }) => start <= place.end && place.start <= end)
}

/** The places whose text a rejection changes, by block. */
export function rejectedPlaces(suggestions: Iterable<Suggestion>): Map<string, Place[]> {
  const places = [...suggestions].flatMap(({ op, decision }) =>
    op.kind === 'resolve' && decision === 'rejected' && op.revision.deleted + op.revision.inserted !== ''
      ? op.revision.places
      : [],
  )
  return Map.groupBy(places, ({ block }) => block)
}
