import { readFileSync, writeFileSync } from 'node:fs'
import { openDocument } from '../../main/docx/document.ts'
import { expect, test } from '../support/app.ts'
import { commented, deleted, docx, inserted, p } from '../support/docx.ts'
import { hasLibreOffice, NO_LIBREOFFICE, readInLibreOffice } from '../support/libreoffice.ts'
import { prepare } from '../support/pages.ts'
import { clickAt, compose, shownMarkup } from '../support/typing.ts'

test('a review is finished without Word: typed, split, joined, answered and settled', async ({ launch, scratch }) => {
  const path = scratch('contract.docx')
  const original = docx(
    p('The buyer pays ', inserted('Li', 'promptly '), 'on delivery. Risk passes then.'),
    p('The seller ', deleted('Wu', 'fully '), 'insures the ', commented('Li', 'Which goods?', 'goods'), '.'),
    p('甲方负责验收'),
    p('并签字。', inserted('Wu', '（盖章）')),
  )
  writeFileSync(path, original)
  await prepare(scratch('home'), path, () => undefined)
  const first = await launch()
  const { page } = first
  await first.call('settings.write', { ownName: 'Lin' })
  await first.open(path)

  await clickAt(page, 'delivery')
  await page.keyboard.type(' in cash')
  await expect.poll(async () => (await shownMarkup(page))[0]).toContain('{+ in cash+}')
  await clickAt(page, 'Risk', 'before')
  await page.keyboard.press('Backspace')
  await page.keyboard.press('Enter')
  await expect.poll(() => shownMarkup(page)).toContain('Risk passes then.')
  await clickAt(page, '负责')
  await compose(page, ['x', 'xian', "xian'chang"], '现场')
  await clickAt(page, '并', 'before')
  await page.keyboard.press('Backspace')
  await expect.poll(() => shownMarkup(page)).toContain('甲方负责{+现场+}验收-¶')

  const thread = first.card('Which goods?')
  await thread.click()
  await thread.getByRole('textbox', { name: 'Reply' }).fill('Those in Annex 1.')
  await thread.getByRole('button', { name: 'Reply', exact: true }).click()
  await expect(thread.locator('.posts')).toContainText('Those in Annex 1.')
  for (const [text, verdict] of [
    ['promptly', 'Accept'],
    ['fully', 'Reject'],
  ]) {
    const card = page.locator('article.card').filter({ has: page.locator('ins, del').getByText(text!) })
    await card.click()
    await card.getByRole('button', { name: verdict, exact: true }).click()
    await expect(card).toHaveCount(0)
  }
  await first.electron.close()

  const app = await launch()
  await app.open(path)
  await expect.poll(() => shownMarkup(app.page)).toContain('甲方负责{+现场+}验收-¶')
  await app.answerDialogs()
  await app.page.getByRole('button', { name: 'Save a copy', exact: true }).click()
  await app.page.getByRole('button', { name: 'Save…' }).click()
  await expect(app.page.getByRole('dialog', { name: 'Saved' })).toBeVisible()

  const out = path.replace('.docx', '_reviewed.docx')
  const copy = await openDocument(readFileSync(out), out)
  const accepted = [
    'The buyer pays promptly on delivery in cash.',
    'Risk passes then.',
    'The seller fully insures the goods.',
    '甲方负责现场验收并签字。（盖章）',
  ]
  expect(readFileSync(path).equals(original)).toBe(true)
  expect(copy.blocks.map(({ text }) => text)).toEqual(accepted)
  expect(
    copy
      .existingMarks()
      .map(({ author, kind, text }) => `${author} ${kind} ${text}`)
      .sort(),
  ).toEqual([
    'Li comment Which goods?',
    'Lin comment Those in Annex 1.',
    'Lin deletion  ',
    'Lin insertion  in cash',
    'Lin insertion 现场',
    'Wu insertion （盖章）',
  ])

  test.skip(!hasLibreOffice, NO_LIBREOFFICE)
  const [marks, ifAccepted, ifRejected] = await readInLibreOffice([
    [out, 'list'],
    [out, 'accept'],
    [out, 'reject'],
  ])
  expect(new Set(marks)).toEqual(
    new Set([
      'Insert by Lin',
      'Delete by Lin',
      'Insert by Wu',
      'Comment by Li: Which goods?',
      'Comment by Lin: Those in Annex 1.',
    ]),
  )
  expect(ifAccepted).toEqual(accepted)
  expect(ifRejected).toEqual([
    'The buyer pays promptly on delivery. Risk passes then.',
    'The seller fully insures the goods.',
    '甲方负责验收',
    '并签字。',
  ])
})
