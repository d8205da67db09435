import type { Op } from './op.ts'
import { PERSON } from './origins.ts'
import type { Proposal, Suggestion } from './suggestion.ts'

/** A person's edit needs no reason, and is saved with no comment. */
export function own(op: Op, seen: Proposal['seen'] = { text: '', start: 0, end: 0 }): Proposal {
  return { op, seen, source: PERSON, category: op.kind === 'format' ? 'format' : 'style', reason: '' }
}

/** Whether a person made it on the pages. A comment is not such an edit. */
export function isOwnEdit({ source, op }: Suggestion): boolean {
  return source === PERSON && ['text', 'format', 'join', 'delete'].includes(op.kind)
}
