import { copyFileSync, writeFileSync } from 'node:fs'
import { expect, secondClick, test } from '../support/app.ts'
import { docx, heading, p } from '../support/docx.ts'
import { inOrder, startModelServer } from '../support/model-server.ts'
import { times } from '../support/times.ts'

const draft = (term: string) =>
  docx(
    heading(1, '总则'),
    p(`本项目质保期为${term}。`),
    p('我方提供两年的免费质保期。'),
    heading(1, '安排'),
    p('会议时间由甲方按排，并提前通知。'),
    p('既使在下雨时也要施工，不得延误工期。'),
    p('培训地点由乙方按排，费用自理。'),
    p('请双方再接再励，按期交付成果。'),
    p('联系人：XXX'),
    ...times(90, (i) => p(`附表第${i + 1}行的内容从略。`)),
  )

test('no decision is made unread, or lost to an undo, a new draft or a forgotten copy', async ({ launch, scratch }) => {
  const file = scratch('合同.docx')
  writeFileSync(file, draft('三年'))
  const app = await launch({ args: [file] })
  const { page } = app
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const selected = page.locator('article.card[aria-current="true"]')
  const insertions = page.locator('.ours.insertion')
  const states = page.getByLabel('Filter by state')
  await expect(app.card('再接再')).toBeVisible()

  await test.step('Shift+A on a card that stands alone accepts only that, and redo moves on', async () => {
    await app.card('会议时间').click()
    await page.keyboard.press('Shift+A')
    await expect(selected).toContainText('下雨')
    await expect(states).toContainText('Accepted (1)')
    await page.keyboard.press('Control+z')
    await expect(selected).toContainText('会议时间')
    await page.keyboard.press('Control+Shift+z')
    await expect(selected).toContainText('下雨')
  })

  await test.step('the second click of a double-click decides nothing', async () => {
    await button('Accept').click()
    await expect(selected).toContainText('培训地点')
    await button('Accept').hover()
    await secondClick(page)
    await page.keyboard.press('r')
    await expect(selected).toContainText('再接再')
    await expect(states).toContainText('Accepted (2)Rejected (1)')
  })

  await test.step('undo takes back "never suggest this"', async () => {
    await selected.getByRole('button', { name: /More/ }).click()
    await page.getByRole('button', { name: /in any file/ }).click()
    await expect(states).toContainText('Rejected (2)')
    await page.keyboard.press('Control+z')
    await expect(states).toContainText('Rejected (1)')
    expect(await app.call('ignored.list', { session: null })).toEqual([])
  })

  await test.step('a heading in sight is marked when clicked, and the page box reads full-width digits', async () => {
    const outline = page.getByRole('navigation', { name: 'Outline' })
    await outline.getByRole('button', { name: /安排/ }).click()
    await expect(outline.locator('[aria-current="true"]')).toContainText('安排')
    const box = page.getByRole('textbox', { name: /page/i })
    await box.fill('２')
    await box.press('Enter')
    await expect(box).toHaveValue('2')
  })

  await test.step('carrying over at once keeps a remark, and lists the fix of a conflict that has gone', async () => {
    await app.card('免费质保期').first().click()
    await button('Edit').click()
    await page.getByLabel('Replace with').fill('三年')
    await page.keyboard.press('Enter')
    await app.card('XXX').click()
    await page.keyboard.press('a')
    await expect(states).toContainText('Accepted (4)')
    writeFileSync(scratch('合同二稿.docx'), draft('两年'))
    await app.open(scratch('合同二稿.docx'))
    await button('Carry over').click()
    await expect(page.getByText('4 decisions carried over.')).toBeVisible()
    await expect(insertions).toHaveText(['安', '即'])
    await button('Show which').click()
    await expect(page.getByRole('dialog')).toContainText(/两年三年.*no longer find/)
    expect(await app.accessibilityViolations()).toEqual([])
    await button('Go to the place').click()
  })

  await test.step('forgetting a copy spares the first file, and a refusal names its file', async () => {
    copyFileSync(file, scratch('副本.docx'))
    await app.open(scratch('副本.docx'))
    await app.menu('forget')
    await expect(page.getByRole('dialog')).toContainText('The work on it stays')
    await page.getByRole('checkbox', { name: /^合同二稿/ }).check()
    await expect(page.locator('.forgotten')).toContainText(/合同二稿\.docx.*4 decisions/)
    await button('Forget').click()
    await expect(page.locator('.recent li')).toHaveCount(1)
    await page.getByRole('button', { name: /^合同\.docx/ }).click()
    await expect(states).toContainText('Accepted (4)Rejected (1)')
    writeFileSync(scratch('empty.docx'), '')
    await app.drop(scratch('empty.docx'))
    await expect(page.getByRole('alert')).toContainText('Cannot open empty.docx.')
  })

  await test.step("undo offers to spare a turn's kept edits", async () => {
    const edit = (paraID: number, text: string) => ({
      name: 'edit_document',
      input: { paraID, runs: [{ text }], reason: text },
    })
    const read = { name: 'read_document', input: {} }
    const server = await startModelServer(
      inOrder({ calls: [read] }, { calls: [edit(100_001, 'One'), edit(100_002, 'Two')] }, { text: 'Done.' }),
    )
    writeFileSync(scratch('terms.docx'), docx('First', 'Second'))
    await app.open(scratch('terms.docx'))
    await app.useModel(server.url)
    await page.getByRole('tab', { name: 'Assistant' }).click()
    await button('Agent').click()
    await page.getByRole('textbox', { name: 'Message' }).fill('Shorten')
    await page.keyboard.press('Enter')
    await button('Show').click()
    await button('Keep').click()
    await page.getByRole('tab', { name: 'Assistant' }).click()
    await button('Undo').click()
    await button('Undo only the rest (1)').click()
    await expect(page.locator('.chat-turn')).toContainText('1 edit kept · 1 edit undone')
    await server.close()
  })
})
