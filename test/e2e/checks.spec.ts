import { writeFileSync } from 'node:fs'
import { expect, secondClick, test } from '../support/app.ts'
import { docx, p } from '../support/docx.ts'

test('the built-in checks run on opening, say that they are quick, and follow their settings', async ({
  launch,
  scratch,
}) => {
  const path = scratch('notice.docx')
  writeFileSync(path, docx(p('请各部门尽快按排人员参加培训。'), p('会议的的时间另行通知。'), p('请大家再接再励。')))
  const app = await launch()
  const { page } = app
  await app.open(path)
  await expect(page.locator('.checks-status')).toContainText('Quick check on this computer', { timeout: 90_000 })
  await expect(page.locator('article.card')).toHaveCount(3)

  await page.getByRole('button', { name: 'Choose checks' }).click()
  await page.getByRole('group', { name: 'Chinese' }).getByLabel('Doubled words').uncheck()
  await page.getByLabel('Personal dictionary', { exact: true }).fill('按排，Stet')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('list', { name: 'Words in the personal dictionary' })).toContainText('按排')
  await expect(page.locator('article.card')).toHaveCount(1)
  expect(await app.accessibilityViolations()).toEqual([])

  await page.getByRole('button', { name: 'Remove: Stet' }).click()
  await expect(page.getByRole('button', { name: 'Remove: Stet' })).toBeHidden()
  // The second click of a double-click, on the word that took its place.
  await page.getByRole('button', { name: 'Remove: 按排' }).hover()
  await secondClick(page)
  await page.getByLabel('Personal dictionary', { exact: true }).fill('Stet')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('button', { name: /^Remove: / })).toHaveCount(2)

  await page.getByRole('button', { name: 'Remove: 按排' }).click()
  await expect(page.locator('article.card')).toHaveCount(2, { timeout: 90_000 })
})
