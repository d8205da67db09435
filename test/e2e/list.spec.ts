import { writeFileSync } from 'node:fs'
import { expect, test } from '../support/app.ts'
import { docx, heading, p } from '../support/docx.ts'

const PARAGRAPHS = [
  heading(1, '总则'),
  p('会议时间由甲方按排。'),
  p('请双方再接再励，按期交付。'),
  p('既使在下雨时也要施工。'),
  heading(1, '系统'),
  ...['主站', '分站', '备用站'].map((site) => p(`乙方负责布署${site}的软件。`)),
]

test('suggestions are decided by keyboard, in groups and in bulk, and the decisions outlive a crash and a new version', async ({
  launch,
  scratch,
}) => {
  const file = scratch('合同.docx')
  writeFileSync(file, docx(...PARAGRAPHS))
  let app = await launch({ args: [file] })
  let { page } = app
  const selected = page.locator('article.card[aria-current="true"]')
  const insertions = page.locator('.ours.insertion')
  await expect(page.locator('article.card')).toHaveCount(4)
  await expect(page.getByRole('navigation', { name: 'Outline' }).getByRole('button')).toHaveText(['总则3', '系统3'])

  await test.step('keys act on the list, and the focus follows', async () => {
    await page.getByRole('group', { name: 'Suggestions' }).focus()
    for (const key of ['j', 'a', 'r']) await page.keyboard.press(key)
    await expect(selected).toHaveAccessibleName(/^Replace 既 with 即, .+, 1 of 2$/)
    await expect(selected).toBeFocused()
    await page.keyboard.press('e')
    await page.getByLabel('Replace with').fill('纵')
    await page.keyboard.press('Enter')
    await expect(insertions).toHaveText(['安', '纵'])
  })

  await test.step('a group is taken in part, and undone in one step', async () => {
    await expect(selected).toContainText('布署 → 部署3 places')
    await page.getByLabel('Include place 2').uncheck()
    await page.keyboard.press('Shift+A')
    await expect(insertions).toHaveText(['安', '纵', '部', '部'])
    await page.keyboard.press('Control+z')
    await expect(insertions).toHaveText(['安', '纵'])
    await page.keyboard.press('Control+Shift+z')
    await expect(insertions).toHaveCount(4)
  })

  await test.step('letters typed elsewhere decide nothing', async () => {
    await page.keyboard.press('Control+f')
    await page.keyboard.type('ar')
    await expect(page.getByLabel('Filter by state')).toContainText('Open (1)Accepted (4)Rejected (1)')
  })

  await test.step('everything shown is rejected at once', async () => {
    await page.getByRole('button', { name: 'Decide many at once' }).click()
    await page.getByRole('button', { name: 'Reject all shown (1)' }).click()
    await expect(page.getByText('Every suggestion is decided')).toBeVisible()
  })

  await app.kill()
  app = await launch()
  page = app.page
  await page.getByRole('button', { name: /^合同\.docx/ }).click()
  await expect(page.getByLabel('Filter by state')).toContainText('Open (0)Accepted (4)Rejected (2)')

  await test.step('a changed file offers to carry the decisions over', async () => {
    writeFileSync(file, docx(p('新增的前言。'), ...PARAGRAPHS))
    await page.evaluate(() => window.dispatchEvent(new Event('focus')))
    await page.getByRole('button', { name: 'Open the new version' }).click()
    await page.getByRole('button', { name: 'Carry over' }).click()
    await expect(page.getByText('6 decisions carried over.')).toBeVisible()
    await expect(page.getByLabel('Filter by state')).toContainText('Open (0)Accepted (4)Rejected (2)')
  })

  await app.menu('forget')
  await page.getByRole('button', { name: 'Forget', exact: true }).click()
  await expect(page.getByText('Drop a Word file here')).toBeVisible()
  expect(await app.call('document.recent')).toEqual([])
})
