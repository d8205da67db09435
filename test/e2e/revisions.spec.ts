import { readFileSync, writeFileSync } from 'node:fs'
import { openDocument } from '../../main/docx/document.ts'
import { revisionsOf } from '../../main/docx/revisions/index.ts'
import { threadsOf } from '../../main/docx/revisions/threads.ts'
import { expect, test } from '../support/app.ts'
import { commented, deleted, docx, inserted, p, properties, run } from '../support/docx.ts'

const CONTRACT = [
  p('The buyer pays in ', deleted('Seller', 'thirty'), inserted('Seller', 'sixty'), ' days.'),
  p('The goods are sold ', commented('Bank', 'Is this too wide?', 'as they are'), '.'),
  p('Interest runs', inserted('Bank', ' daily'), ' from then', inserted('Seller', ' onward'), '.'),
  p('Notices are given in writing.', run(' Our floor is 80.', '<w:vanish/>')),
  properties({ creator: 'Jane Doe' }),
]

test("others' revisions and comments are worked through in one list, and a scrubbed copy is sent", async ({
  launch,
  scratch,
}) => {
  const file = scratch('contract.docx')
  writeFileSync(file, docx(...CONTRACT))
  const app = await launch({ args: [file] })
  const { page } = app
  const paragraph = (n: number) => page.locator(`p[data-block="body:${n}"]`)
  await app.resize(1400, 900)
  await expect(page.locator('article.card')).toHaveCount(4)

  await test.step('an author has one colour on cards and pages, and no filter is cut', async () => {
    const colour = (element: Element) => getComputedStyle(element).color
    const seller = await app.card('sixty').locator('.author').evaluate(colour)
    expect(await paragraph(0).locator('.theirs').first().evaluate(colour)).toBe(seller)
    expect(await paragraph(2).locator('.theirs').first().evaluate(colour)).not.toBe(seller)
    const widths = () =>
      page.locator('.list-toolbar select').evaluateAll((all) => all.map(({ clientWidth }) => clientWidth))
    const usual = await widths()
    await page.locator('.panel').evaluate((panel) => (panel.style.minWidth = '700px'))
    expect(await widths()).toEqual(usual)
    await page.locator('.panel').evaluate((panel) => (panel.style.minWidth = ''))
  })

  await test.step("one author's revisions are rejected at once", async () => {
    await page.getByLabel('Filter by author').selectOption({ label: 'Seller' })
    await page.getByRole('button', { name: 'Decide many at once' }).click()
    await page.getByRole('button', { name: 'Reject the tracked changes shown (2)' }).click()
    await expect(paragraph(0)).toHaveText('The buyer pays in thirty days.')
    await page.getByRole('button', { name: 'Back to open suggestions' }).click()
  })

  await test.step('a thread gets a reply and is resolved, and a selection gets a comment', async () => {
    await app.card('Is this too wide?').click()
    await page.getByRole('textbox', { name: 'Reply' }).pressSequentially('No, ark')
    await page.keyboard.press('Control+Enter')
    await expect(page.locator('.posts > li')).toHaveCount(2)
    expect(await app.accessibilityViolations()).toEqual([])
    await page.getByRole('button', { name: 'Resolve', exact: true }).click()
    await paragraph(3)
      .getByText('Notices')
      .dblclick({ position: { x: 8, y: 6 } })
    await paragraph(3)
      .getByText('Notices')
      .click({ button: 'right', position: { x: 8, y: 6 } })
    await page.getByRole('menuitem', { name: 'New Comment' }).click()
    await page.keyboard.type('By email too?')
    await page.getByRole('button', { name: 'Add comment' }).click()
    await expect(app.card('By email too?')).toHaveAttribute('aria-current', 'true')
  })

  await test.step('at 200% zoom, the selected card is whole', async () => {
    await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.webContents.setZoomFactor(2))
    await app.card('daily').click()
    await expect(app.card('daily')).toBeInViewport({ ratio: 0.99 })
    await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.webContents.setZoomFactor(1))
  })

  await app.answerDialogs()
  await app.menu('save')
  await page.getByRole('button', { name: 'Save…' }).click()
  await expect(page.getByText('with your decision on 2 tracked changes applied')).toBeVisible()
  const copy = await openDocument(readFileSync(scratch('contract_reviewed.docx')), 'copy.docx')
  expect(revisionsOf(copy)).toMatchObject([{ author: 'Bank' }])
  expect(threadsOf(copy)).toMatchObject([
    { resolved: true, replies: [{ text: 'No, ark' }] },
    { text: 'By email too?', place: { block: 'body:3', start: 0 } },
  ])

  await test.step('before sending, all but the comments go', async () => {
    await page.keyboard.press('Escape')
    await app.menu('scrub')
    await expect(page.getByRole('dialog')).toContainText('Our floor is 80.')
    await page.getByRole('checkbox', { name: /^Comments/ }).uncheck()
    expect(await app.accessibilityViolations()).toEqual([])
    await page.getByRole('button', { name: 'Save the copy…' }).click()
    await expect(page.getByText('The visible text is the same.')).toBeVisible()
    const sent = await openDocument(readFileSync(scratch('contract_to_send.docx')), 'sent.docx')
    expect(sent.blocks.map(({ text }) => text).slice(2)).toEqual([
      'Interest runs daily from then.',
      'Notices are given in writing.',
    ])
    expect(threadsOf(sent)).toMatchObject([{ author: 'Author', replies: [{ author: 'Author' }] }, { author: 'Author' }])
  })
})
