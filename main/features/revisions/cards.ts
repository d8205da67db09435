import type { Place } from '../../core/block.ts'
import type { Op } from '../../core/edit/op.ts'
import type { Proposal, Suggestion } from '../../core/edit/suggestion.ts'
import { placeOfRevision, type Revision } from '../../core/revision.ts'
import type { Wording } from '../../core/wording.ts'
import { revisionsOf } from '../../docx/revisions/index.ts'
import { threadsOf } from '../../docx/revisions/threads.ts'
import type { Session } from '../../service/session.ts'
import { describeRevision } from './describe.ts'

const LONGEST_KEPT = 4000
const filled = new WeakSet<Session>()

const kept = (text: string): string =>
  text.length > LONGEST_KEPT ? `${text.slice(0, LONGEST_KEPT).toWellFormed()}…` : text
const nameOf = ({ part, mark }: Revision): string => `${part} ${mark}`

function keyOf(op: Op): string | undefined {
  return op.kind === 'resolve' ? nameOf(op.revision) : op.kind === 'thread' ? op.thread.id : undefined
}

/** The file's revisions and threads, as they stand in the review. They join it when they are first asked for. */
export function othersIn(session: Session): Suggestion[] {
  const { document, review } = session
  if (filled.has(session)) return review.others()
  const proposal = (op: Op, place: Place | undefined, reason: Wording): Proposal => {
    const text = (place && document.block(place.block)?.text) ?? ''
    return {
      op,
      reason,
      source: 'file',
      category: 'format',
      seen: { text, start: place?.start ?? 0, end: place?.end ?? 0 },
    }
  }
  const known = new Set(review.others().map(({ op }) => keyOf(op)))
  const revisions = revisionsOf(document)
    .filter((revision) => !known.has(nameOf(revision)))
    .map((whole) => {
      const revision = { ...whole, deleted: kept(whole.deleted), inserted: kept(whole.inserted) }
      return proposal({ kind: 'resolve', revision }, placeOfRevision(revision), describeRevision(revision))
    })
  const threads = threadsOf(document)
    .filter(({ id }) => !known.has(id))
    .map((thread) =>
      proposal({ kind: 'thread', thread, posts: [], resolved: thread.resolved }, thread.place, thread.text),
    )
  session.propose([...revisions, ...threads], { evenIgnored: true })
  filled.add(session)
  return review.others()
}
