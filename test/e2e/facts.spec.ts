import { writeFileSync } from 'node:fs'
import { expect, sample, test } from '../support/app.ts'

test('the Facts tab steps through a conflict, and an imported list of old names takes effect at once', async ({
  launch,
  scratch,
}) => {
  const app = await launch()
  const { page } = app
  await app.open(sample('zh'))
  await page.getByRole('tab', { name: 'Facts' }).click()
  const rows = page.getByRole('list', { name: 'Amounts, dates and names' }).getByRole('listitem')
  await expect(rows.filter({ hasText: '2026年6月1日' })).toHaveCount(1)
  await page.getByRole('combobox', { name: 'Show' }).selectOption('conflicts')
  await expect(rows).toHaveCount(3)

  const warranty = rows.filter({ hasText: 'Warranty period' })
  await warranty.getByRole('button').click()
  await expect(page.getByText('自验收合格之日起计算').first()).toBeInViewport()
  await warranty.getByRole('button', { name: 'Next place' }).click()
  await expect(warranty.getByRole('status')).toHaveText('2 of 2')
  await expect(page.getByText('投标有效期为').first()).toBeInViewport()
  expect(await app.accessibilityViolations()).toEqual([])

  writeFileSync(scratch('names.csv'), '\r\n')
  await app.answerDialogs(scratch('names.csv'))
  await app.menu('settings')
  await page.getByRole('tab', { name: 'Names and blind bids' }).click()
  const importNames = page.getByRole('button', { name: 'Import from a file: Old clients and projects' })
  await importNames.click()
  await expect(page.getByText('That file lists no names.')).toBeVisible()
  writeFileSync(scratch('names.csv'), '\ufeff省级文献平台,临川水务\r\n')
  await importNames.click()
  await expect(page.getByRole('textbox', { name: 'Old clients and projects' })).toHaveValue('省级文献平台\n临川水务')
  await page.getByLabel('Check as a blind bid').click()
  await page.getByLabel('Heading of the blind part').fill('技术方案')
  expect(await app.accessibilityViolations()).toEqual([])
  await page.keyboard.press('Escape')

  await expect(rows.filter({ hasText: 'is on your list of old clients' })).toHaveCount(1)
  await expect.poll(() => app.call('documentChecks.read')).toMatchObject({ blindBid: true, blindSection: '技术方案' })
})
