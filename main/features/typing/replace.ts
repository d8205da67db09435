import { touchesLocked, type Place } from '../../core/block.ts'
import { findText, type FindOptions } from '../../core/text/find-text.ts'
import type { Session } from '../../service/session.ts'
import { formatForTyping, ownText, writable } from './own-edits.ts'

/** In the offsets of the text as it reads now. */
export interface Match extends Place {
  text: string
  before: string
  after: string
  locked: boolean
}

const MOST_MATCHES = 10_000
const [BEFORE, AFTER] = [24, 80]

export function listMatches(
  { review }: Session,
  query: string,
  options: FindOptions,
): { matches: Match[]; more: boolean } {
  const found = findText(review.blocks(), query, options)
    .take(MOST_MATCHES + 1)
    .toArray()
  const matches = found.slice(0, MOST_MATCHES).map(({ block: id, start, end }) => {
    const block = review.block(id)!
    const { text } = block
    const before =
      start > BEFORE
        ? `…${text.slice(start - BEFORE, start).replace(/^[A-Za-z]+ |^[\uDC00-\uDFFF]/, '')}`
        : text.slice(0, start)
    const locked = touchesLocked(block, { start, end })
    return { block: id, start, end, text: text.slice(start, end), before, after: text.slice(end, end + AFTER), locked }
  })
  return { matches, more: found.length > MOST_MATCHES }
}

/** One undo step. A place that no longer reads as it was listed is left alone. Gives the number replaced. */
export function replaceMatches(
  session: Session,
  places: readonly (Place & { text: string; replacement: string })[],
): number {
  const { review } = session
  const edits = places.flatMap(({ block: id, text, replacement, ...span }) => {
    const block = review.block(id)
    if (!block || !text || text === replacement) return []
    if (block.text.slice(span.start, span.end) !== text || touchesLocked(block, span)) return []
    return ownText(session, block, span, writable(replacement), { format: formatForTyping(review, block, span, []) })
  })
  return session.write(edits).length
}
