import { readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { openDocument } from '../../main/docx/document.ts'
import { revisionsOf } from '../../main/docx/revisions/index.ts'
import { expect, test } from '../support/app.ts'
import { bold, docx, heading, p, table } from '../support/docx.ts'

const STEADY = [
  'Each party keeps the terms of this agreement confidential.',
  'This agreement is governed by the law of England.',
]
const OLD = docx(
  heading(1, '1. Payment'),
  'The Customer pays each invoice within 30 days, by transfer.',
  table(['Item', 'Price'], ['Set-up', '$12,000']),
  heading(1, '2. Liability'),
  'The Supplier shall repair any defect. It is not liable for delay.',
  'Notices are sent by post.',
  ...STEADY,
)
const NEW = docx(
  heading(1, '1. Payment'),
  'The Customer pays each invoice within 45 days by transfer.',
  table(['Item', 'Price'], ['Set-up', '$15,000']),
  heading(1, '2. Liability'),
  'The Supplier may repair any defect. It is liable for delay.',
  p(bold('Notices'), ' are sent by courier.'),
  ...STEADY,
)

test('two dropped drafts are compared, decided and saved', async ({ launch, scratch }) => {
  const [old, now] = [scratch('ours.docx'), scratch('theirs.docx')]
  writeFileSync(old, OLD)
  writeFileSync(now, NEW)
  utimesSync(old, 1, 1)
  const app = await launch()
  const { page } = app
  await app.drop(now, old)
  await expect(page.getByRole('group', { name: 'Old draft' })).toContainText('ours.docx')
  await page.getByRole('button', { name: 'Compare', exact: true }).dblclick()

  await expect(page.locator('.difference-summary')).toHaveText([
    'Set-up: $12,000 → $15,000',
    'Liability: drops “not”',
    'Liability: shall → may',
    'Payment: 30 days → 45 days',
    /Replace/,
  ])
  await page.getByText('Liability: drops').click()
  await page.keyboard.press('r')
  await expect(page.getByText('6 of 7 to decide')).toBeVisible()
  await page.keyboard.press('a')
  await page.getByRole('button', { name: 'Accept all', exact: true }).click()
  await expect(page.getByText('3 of 7 to decide')).toBeVisible()
  expect(await app.accessibilityViolations()).toEqual([])

  await app.answerDialogs(scratch('changes.csv'))
  await page.getByRole('button', { name: 'Export table…' }).click()
  await expect(page.getByText(/^Saved .*changes\.csv/)).toBeVisible()
  expect(readFileSync(scratch('changes.csv'), 'utf8')).toContain(
    'It is not liable for delay.,It is liable for delay.,Rejected',
  )
  await app.call('save.copy', { session: await app.session(), out: scratch('answer.docx') })
  const answer = await openDocument(readFileSync(scratch('answer.docx')), '')
  expect(answer.blocks.map(({ text }) => text)).toContain(
    'The Supplier may repair any defect. It is not liable for delay.',
  )
  expect(revisionsOf(answer).map(({ deleted }) => deleted)).toEqual(['30', '$12,000', 'post'])

  // The next draft replaces the file on disk, so only Stet still has the earlier one.
  await app.open(old)
  await expect(page.getByRole('tab', { name: 'Changes' })).toBeHidden()
  await app.call('comments.add', {
    session: await app.session(),
    places: [{ block: 'body:1', start: 0, end: 3 }],
    text: 'Who?',
  })
  await app.menu('close')
  writeFileSync(old, NEW)
  await app.open(old)
  await page.getByRole('button', { name: 'What changed?' }).click()
  await page.getByRole('button', { name: 'Compare', exact: true }).click()
  await expect(page.getByText('7 of 7 to decide')).toBeVisible()
})
