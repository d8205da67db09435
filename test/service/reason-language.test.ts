import { expect, test } from 'vitest'
import { proposalFrom } from '../../main/core/edit/suggestion.ts'
import { reportedSuggestions } from '../../main/service/report.ts'
import { docx } from '../support/docx.ts'
import { startService } from '../support/service.ts'

test('a reason is in its paragraph’s language, or in the document’s where that is only figures', async () => {
  const texts = ['本合同的价款包括运输费和安装费，详见下表。', '12,000', 'USD 300', 'The price is fixed.']
  const session = await startService().open(docx(...texts))
  const remark = { start: 0, end: 2, replacement: null, category: 'consistency', source: 'table-sums' } as const
  session.propose(
    session.document.blocks.map((block) =>
      proposalFrom(block, { ...remark, block: block.id, reason: { en: 'Wrong.', zh: '有误。' } }),
    ),
  )
  const reasons = reportedSuggestions(session, session.review, 'en').map(({ reason }) => reason)
  expect(reasons).toEqual(['有误。', '有误。', '有误。', 'Wrong.'])
})
