import { readFileSync, writeFileSync } from 'node:fs'
import { openDocument } from '../../main/docx/document.ts'
import { size, TEXT_STYLE, textIn, texts } from '../features/house-style/fixtures.ts'
import { expect, test } from '../support/app.ts'
import { docx } from '../support/docx.ts'

test('strays are one card, and a style is learnt from a template, corrected and applied', async ({
  launch,
  scratch,
}) => {
  const [path, template, out] = ['bid.docx', 'template.docx', 'out.docx'].map(scratch) as [string, string, string]
  writeFileSync(path, docx(TEXT_STYLE, textIn(size(10.5)), textIn(size(10.5)), ...texts(4)))
  writeFileSync(template, docx(TEXT_STYLE, textIn(size(14)), textIn(size(14))))
  const app = await launch()
  const { page } = app
  await app.open(path)
  await page.getByLabel('Formatting', { exact: true }).selectOption('own')
  await expect(app.card('size is 五号, not 小四')).toContainText('2 places')

  await app.answerDialogs(template)
  await page.getByRole('button', { name: 'House styles' }).click()
  await page.getByRole('button', { name: 'Learn from a template' }).click()
  const field = page.getByLabel('Size', { exact: true })
  await expect(field).toHaveValue('四号')
  expect(await app.accessibilityViolations()).toEqual([])
  await field.fill('huge')
  await page.getByRole('button', { name: 'Keep and check' }).click()
  await expect(page.getByRole('alert')).toContainText('Body text: the size must be')
  await field.fill('三号')
  await page.getByRole('button', { name: 'Keep and check' }).click()
  await expect(app.card('size is 五号, not 小四')).toHaveCount(0)

  await app.card('size is 小四, not 三号').click()
  await page.getByRole('button', { name: /^Accept 4/ }).click()
  await expect(page.locator('.ours.format')).toHaveCount(4)
  await app.call('save.copy', { session: await app.session(), out })
  const copy = await openDocument(readFileSync(out), out)
  expect(copy.blocks.map(({ id }) => copy.textRuns(id)[0]!.format.size)).toEqual([10.5, 10.5, 16, 16, 16, 16])
})
