import { overlaps, type Block, type Place } from '../block.ts'
import type { Edit } from '../edit/narrow.ts'
import { effectOf } from '../edit/op-table.ts'
import { originOf } from '../edit/origins.ts'
import type { Review } from '../edit/review.ts'
import { proposalFrom, type Finding, type Suggestion } from '../edit/suggestion.ts'
import { applyEdit } from '../text/sentences.ts'
import type { Bilingual } from '../wording.ts'

function count(text: string, part: string): number {
  return text.split(part).length - 1
}

function placeOf(review: Review, block: Block, finding: Finding): Place {
  return review.placeOf({ id: 0, op: proposalFrom(block, finding).op })
}

/** Whether `edit` brings back the words that an accepted suggestion replaced. */
function undoes(text: string, edit: Edit, { seen }: Suggestion): boolean {
  const earlier = seen.text.slice(Math.max(0, seen.start - 1), seen.end + 1)
  const bringsBack = seen.end > seen.start && edit.replacement === seen.text.slice(seen.start, seen.end)
  return bringsBack || count(applyEdit(text, edit), earlier) > count(text, earlier)
}

/** Says how a fix reopens something that was decided at the same place; null if it does not. */
export function reopens(review: Review, block: Block, finding: Finding & Edit): Bilingual | null {
  const place = placeOf(review, block, finding)
  for (const earlier of review.suggestionsIn(block.id)) {
    if (effectOf(earlier.op) !== 'text' || earlier.decision === 'pending') continue
    const { start, end } = review.placeOf(earlier)
    if (start > place.end || place.start > end) continue
    if (earlier.decision === 'accepted' && undoes(block.text, finding, earlier))
      return { en: 'Undoes a change that was accepted earlier.', zh: '会撤销此前已接受的修改。' }
    if (earlier.rejectedBecause === 'not-an-error' && start === place.start && end === place.end)
      return { en: 'You said that this is not an error.', zh: '你已确认此处没有错误。' }
  }
  return null
}

/** A remark changes nothing, so every round would make it again, in other words. */
export function repeatsRemark(review: Review, block: Block, finding: Finding): Bilingual | null {
  const place = placeOf(review, block, finding)
  const isRepeat = review
    .suggestionsIn(block.id)
    .filter(
      ({ op, source, category, heldBack }) =>
        effectOf(op) === 'none' && originOf({ source }).isCostly && category === finding.category && !heldBack,
    )
    .some((earlier) => earlier.reason !== finding.reason && overlaps(review.placeOf(earlier), place))
  return isRepeat ? { en: 'A remark of this kind was already made here.', zh: '此处已有同类意见。' } : null
}
