import { expect } from 'vitest'
import { Review } from '../../../main/core/edit/review.ts'
import { openDocument } from '../../../main/docx/document.ts'
import { checkStyle } from '../../../main/features/house-style/check.ts'
import type { StyleChoice } from '../../../main/features/house-style/style.ts'
import { saved } from '../../docx/saved.ts'
import { docx, type Content } from '../../support/docx.ts'

const found = (document: Awaited<ReturnType<typeof openDocument>>, style: StyleChoice) => [
  ...checkStyle(document, new Review(document), style),
]

/** Gives each finding as "block: headline". It also accepts every fix, and sees that a second check finds only remarks. */
export async function checked(style: StyleChoice, ...content: Content[]) {
  const original = docx(...content)
  const document = await openDocument(original, 'a.docx')
  const proposals = found(document, style)
  const review = new Review(
    document,
    proposals.map((proposal, i) => ({ ...proposal, id: i + 1, decision: 'pending' })),
  )
  const { copy, xml } = await saved(original, review.withPendingAccepted().changes())
  expect(found(copy, style).filter(({ op }) => op.kind !== 'remark')).toEqual([])
  const findings = review
    .suggestions()
    .map((each) => `${review.placeOf(each).block.replace('body:', '')}: ${each.headline!.en}`)
  return { findings, proposals, copy, xml }
}
