import { copyFileSync, existsSync, readFileSync } from 'node:fs'
import { openDocument } from '../../main/docx/document.ts'
import { expect, test, type App } from '../support/app.ts'
import { startModelServer } from '../support/model-server.ts'
import { proofreader } from '../support/proofreader.ts'
import { checkRedline } from '../support/redline.ts'
import { hasShared, NO_SHARED, shared } from '../support/shared.ts'

test.skip(!hasShared, NO_SHARED)

/** The revealed text, if all of it lies inside the visible part of the pages. */
function highlightedInView({ page }: App) {
  return page.evaluate(() => {
    const pane = document.querySelector('.document-pane')!.getBoundingClientRect()
    const ranges = [...(CSS.highlights.get('focus') ?? [])].map((found) => {
      const range = new Range()
      range.setStart(found.startContainer, found.startOffset)
      range.setEnd(found.endContainer, found.endOffset)
      return range
    })
    const inView = ranges
      .map((range) => range.getBoundingClientRect())
      .every(({ top, bottom, width }) => width > 0 && top >= pane.top && bottom <= pane.bottom)
    return inView ? ranges.join('') : null
  })
}

async function acceptAndSave(app: App, file: string, [original, replacement]: [string, string]) {
  const bytes = readFileSync(file)
  const card = app.page
    .locator('article.card')
    .filter({ has: app.page.locator(`ins:text-is("${replacement}")`) })
    .first()
  await card.click()
  await expect.poll(() => highlightedInView(app)).toBe(original)
  await card.getByRole('button', { name: /^Accept( this)?$/ }).click()
  // Accepting moves on to the next card, which may be pages away.
  await app.page.getByLabel('Filter by state').selectOption('accepted')
  await card.click()
  await expect(app.page.locator('.ours.insertion')).toHaveText([replacement])

  await app.answerDialogs()
  await app.page.getByRole('button', { name: 'Save a copy', exact: true }).click()
  await expect(app.page.getByRole('dialog')).toContainText('1 accepted change')
  await app.page.getByRole('button', { name: 'Save…' }).click()
  await expect(app.page.getByRole('dialog', { name: 'Saved' })).toContainText(
    'Rejecting our changes gives the original.',
  )

  const copy = file.replace('.docx', '_reviewed.docx')
  const [before, after] = await Promise.all([file, copy].map((path) => openDocument(readFileSync(path), path)))
  const ours = after!.existingMarks().filter(({ author, kind }) => author === 'Stet' && kind !== 'comment')
  expect(ours.map(({ text }) => text).sort()).toEqual([original, replacement].sort())
  expect(readFileSync(file).equals(bytes)).toBe(true)
  expect(existsSync(file.replace('.docx', '_reviewed.json'))).toBe(true)
  const edit = { before: before!.block(ours[0]!.block)!.text, after: after!.block(ours[0]!.block)!.text }
  expect(await checkRedline(file, copy, 'Stet', [edit])).toBe('ok')
}

test('a dropped file is reviewed by a model, and an accepted suggestion is saved as a tracked change', async ({
  launch,
  scratch,
}) => {
  const file = scratch('paper.docx')
  copyFileSync(shared('corpus/docx2python/zen_of_python.docx'), file)
  const fix: [string, string] = ['honking', 'hulking']
  const server = await startModelServer(proofreader({ 'one honking': 'one hulking' }))
  try {
    const app = await launch()
    await app.useModel(server.url)
    await app.drop(file)
    await app.page.getByRole('button', { name: 'Review', exact: true }).click()
    await app.page
      .getByRole('dialog')
      .getByRole('button', { name: /^Start/ })
      .click()
    await expect(app.page.locator('.coverage-summary > summary')).toContainText(/^Model · \d+ of/)
    await app.page.getByLabel('Filter by category').selectOption('spell')
    await acceptAndSave(app, file, fix)
  } finally {
    await server.close()
  }
})

test('with no provider, the built-in checks give a suggestion that is saved as a tracked change', async ({
  launch,
  scratch,
}) => {
  const file = scratch('bank.docx')
  copyFileSync(shared('exams/law-bank.docx'), file)
  const app = await launch()
  await app.open(file)
  const session = await app.session()
  await app.call('checks.run', { session, level: 'editor' })
  const { cards } = await app.call('suggestions.list', { session })
  const { original, replacement } = cards
    .filter((card: any) => card.category === 'spell' && card.original && card.replacement)
    .sort((a: any, b: any) => a.index - b.index || a.place.start - b.place.start)[0]
  await app.page.getByLabel('Filter by category').selectOption('spell')
  await acceptAndSave(app, file, [original, replacement])
})
