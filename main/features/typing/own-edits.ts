import { overlaps, touchesLocked, type Block, type Span } from '../../core/block.ts'
import { anchorAt } from '../../core/edit/anchor.ts'
import { PARAGRAPH_BREAK } from '../../core/edit/changes.ts'
import { own } from '../../core/edit/own.ts'
import type { Review } from '../../core/edit/review.ts'
import type { Proposal } from '../../core/edit/suggestion.ts'
import { hasEmphasis, withEmphasis, type Emphasis } from '../../core/edit/emphasis.ts'
import type { TextFormat } from '../../core/format.ts'
import { canSplit } from '../../docx/write/splits.ts'
import { withoutForbidden } from '../../docx/xml/text.ts'
import type { Session } from '../../service/session.ts'
import { lockedRefusal, refusal } from './refusals.ts'

export interface Manner {
  format?: TextFormat
  pastAtoms?: boolean
}

/** Text from the keyboard or the clipboard, as a Word file can hold it. */
export function writable(text: string): string {
  return withoutForbidden(text.toWellFormed())
}

/** Throws the reason if that text cannot be changed so. */
export function ownText(session: Session, block: Block, span: Span, replacement: string, manner: Manner): Proposal {
  const { start, end } = span
  const anchor = anchorAt(block, span)
  const place = session.review.placeOf({ id: 0, op: { kind: 'remark', anchor } })
  const scanned = session.document.scanned(block.id)
  if (touchesLocked(block, span)) throw lockedRefusal(session.document, place)
  if (scanned && replacement.includes(PARAGRAPH_BREAK) && !canSplit(scanned, place)) throw refusal('split-inside')
  return own({ kind: 'text', anchor, replacement, home: place.end, ...manner }, { text: block.text, start, end })
}

/** New text takes the original's formatting by itself. It must be given what accepted edits laid over its neighbour. */
export function formatForTyping(
  review: Review,
  block: Block,
  span: Span,
  toggled: readonly Emphasis[],
): TextFormat | undefined {
  const at = span.start < span.end ? span.start : Math.max(0, span.start - 1)
  const [neighbour] = anchorAt(block, { start: at, end: at + 1 }).covered
  const format: TextFormat = {}
  const accepted = review.suggestionsIn(block.id).filter(({ decision }) => decision === 'accepted')
  for (const { id, op } of accepted.sort((a, b) => a.acceptedAt! - b.acceptedAt!)) {
    if (op.kind === 'text' && id === neighbour?.source) Object.assign(format, op.format)
    if (op.kind === 'format' && op.anchor.covered.some((p) => p.source === neighbour?.source && overlaps(p, neighbour)))
      Object.assign(format, op.format)
  }
  for (const emphasis of toggled) {
    const shown = review.textRuns(block.id).find(({ end }) => at < end)?.format ?? {}
    Object.assign(format, withEmphasis(emphasis, !hasEmphasis(shown, emphasis)))
  }
  return Object.keys(format).length > 0 ? format : undefined
}
