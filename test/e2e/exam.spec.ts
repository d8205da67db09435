import { writeFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import type { Page } from '@playwright/test'
import { oddBank, scanner } from '../features/exam/scanner.ts'
import { SCHOOL_PAPER } from '../features/exam/school-paper.ts'
import { expect, secondClick, test, type App } from '../support/app.ts'
import { docx, equation, p, picture } from '../support/docx.ts'
import { FAULTS, startModelServer } from '../support/model-server.ts'

const BANK = docx(
  '1. Which planet is largest?',
  'A. Mars  B. Jupiter',
  'Answer: B',
  'Explanation: It outweighs the rest.',
  '2. Which are metals?',
  'A. Iron  B. Neon  C. Tin',
  'Answer: A, C',
  p('3. Here ', equation('x=2'), ' is even. ', picture('A square'), ' (T)'),
  '4. Water is ____.',
  'Answer: H2O',
  '5. Explain rain.',
  'Answer: Vapour condenses.',
  '6. Which is a fruit?',
  'A. Leek  B. Plum',
)

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })

async function showQuestions(app: App, path: string) {
  await app.open(path)
  await app.page.getByRole('tab', { name: 'Questions' }).click()
}

/** Presses keys once the question is on the screen. */
async function answer(page: Page, stem: string, ...keys: string[]) {
  await expect(page.locator('.practice-question:focus-within')).toContainText(stem)
  for (const key of keys) await page.keyboard.press(key)
}

test('from a dropped bank to a score and the book of wrong answers, across a restart', async ({ launch, scratch }) => {
  const path = scratch('bank.docx')
  writeFileSync(path, BANK)
  const first = await launch()
  let { page } = first
  await first.open(path)
  await button(page, 'Show the questions').click()
  await expect(page.getByRole('heading', { name: '6 questions' })).toBeVisible()

  const doubtful = page.locator('.exam-card').first()
  await expect(doubtful).toContainText(/Which is a fruit.*gives no answer/)
  await doubtful.click()
  await page.keyboard.press('e')
  await page.getByLabel('B is right').check()
  await button(page, 'Save').click()
  await expect(page.locator('.exam-card').last()).toContainText(/Edited.*Which is a fruit.*Answer: B/)
  await expect(page.locator('.exam-card math')).toBeVisible()
  await expect(page.locator('.exam-card').getByAltText('A square')).toBeVisible()
  expect(await first.accessibilityViolations()).toEqual([])

  await button(page, 'Practise').click()
  await button(page, 'In order').click()
  await answer(page, 'Which planet', '1')
  await expect(page.locator('.practice-feedback')).toContainText(/Not correct.*Answer: B.*outweighs/)
  expect(await first.accessibilityViolations()).toEqual([])
  await button(page, 'Show in the document').click()
  await expect(page.locator('.exam-card[aria-current="true"]')).toContainText('Which planet')
  await button(page, 'Back to practice').click()
  await answer(page, 'Which planet', 'Escape')

  // The exam is ordered by type, and its two single choices both have the answer B.
  await button(page, 'Start the exam').click()
  await answer(page, '1 of 6', '2', 'Enter')
  await answer(page, '2 of 6', '2', 'Enter')
  await answer(page, 'Which are metals', '1', 'Enter')
  await answer(page, 'is even', '1', 'Enter')
  await answer(page, 'Water is')
  await page.keyboard.type('ｈ２ｏ ')
  await answer(page, 'Water is', 'Enter')
  await answer(page, 'Explain rain', 'V')
  await expect(page.getByRole('timer')).toContainText(/\d+:\d\d/)
  await first.electron.close()

  const second = await launch()
  page = second.page
  await showQuestions(second, path)
  await button(page, 'Practise').click()
  await expect(page.getByRole('region', { name: 'Wrong answers' })).toContainText('Which planet')
  await button(page, 'Return to the exam').click()
  await button(page, 'Hand in').click()
  await page.getByRole('dialog').getByRole('button', { name: 'Hand in' }).click()
  await expect(page.locator('.practice-result')).toContainText('67%4 of 6 right')
  await button(page, 'I had it right').click()
  await expect(page.locator('.practice-result')).toContainText('83%5 of 6 right')

  await page.keyboard.press('Escape')
  const book = page.getByRole('region', { name: 'Wrong answers' })
  await expect(book.locator('.practice-rows button')).toHaveText(['Which are metals?Wrong once'])
  expect(await second.accessibilityViolations()).toEqual([])
  await button(page, 'Retry them').click()
  await answer(page, 'Which are metals', '1', '3', 'Enter')
  await expect(page.locator('.practice-feedback h3')).toHaveText('Correct')
  await page.keyboard.press('Escape')
  await expect(book).toContainText('None.')
})

test('a double-click on “Not a question” leaves out one question, not the next as well', async ({
  launch,
  scratch,
}) => {
  const planets = ['largest', 'smallest', 'hottest', 'coldest']
  const lines = planets.flatMap((word, at) => [`${at + 1}. Which is ${word}?`, 'A. Mars  B. Jupiter', 'Answer: B'])
  writeFileSync(scratch('bank.docx'), docx(...lines))
  const app = await launch()
  const { page } = app
  await showQuestions(app, scratch('bank.docx'))
  const [cards, open] = [page.locator('.exam-card'), page.locator('.exam-card[aria-current="true"]')]
  await cards.first().click()
  await button(page, 'Not a question').click()
  await expect(open).toContainText('smallest')
  await secondClick(page)
  await cards.last().click()
  await button(page, 'Not a question').click()
  await expect(cards).toHaveText([/smallest/, /hottest/])
})

/** Answers the school paper's questions 2 to 4: parts, matching and ordering. */
async function practiseForms(page: Page) {
  const feedback = page.locator('.practice-feedback')
  await button(page, 'In order').click()
  await page.getByRole('radio', { name: 'Oxygen' }).click()
  await expect(page.getByRole('radio', { name: 'Oxygen' })).toBeChecked()
  await expect(feedback).toContainText(/Not correct.*Answer: B.*make sugar/)
  await button(page, 'Next').click()

  await expect(page.locator('.practice').getByAltText('A plant cell')).toBeVisible()
  await expect(page.getByLabel('(1) Your answer')).toBeFocused()
  for (const typed of ['wall', 'chloroplast', '300000']) {
    await page.keyboard.type(typed)
    await page.keyboard.press('Enter')
  }
  await expect(feedback).toBeHidden()
  await button(page, 'Check').click()
  await expect(feedback).toContainText(/Not correct.*cell wall or wall/)
  await expect(page.locator('.practice-part').getByRole('img', { name: 'Correct', exact: true })).toHaveCount(2)
  await button(page, 'Count it as right').click()
  await expect(feedback.locator('h3')).toHaveText('Correct')
  await page.locator('.practice-overrule').hover()
  await secondClick(page)

  for (const letters of ['CAB', 'BDCA']) {
    await button(page, 'Next').click()
    await expect(button(page, 'Check')).toBeDisabled()
    for (const [at, letter] of [...letters].entries())
      await page.locator('.practice-part select').nth(at).selectOption(letter)
    await button(page, 'Check').click()
    await expect(feedback.locator('h3')).toHaveText('Correct')
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true)
  await button(page, 'Overview').click()
}

async function expectRemembered(page: Page) {
  await expect(page.getByRole('region', { name: 'Wrong answers' }).locator('.practice-rows button')).toHaveText([
    /Which gas/,
  ])
  await expect(page.getByRole('region', { name: 'Spaced review' })).toContainText('The next is due on')
  await button(page, 'Go on at 5').click()
  await expect(page.locator('.practice-question')).toContainText(/Cloze.*Mina __5__/)
}

test('a school paper is practised in the window, and on the exported page at the size of a phone', async ({
  launch,
  scratch,
}) => {
  writeFileSync(scratch('bank.docx'), SCHOOL_PAPER)
  const app = await launch()
  await showQuestions(app, scratch('bank.docx'))
  await app.answerDialogs()
  await button(app.page, 'Scan and export').click()
  await button(app.page, 'Export a page for phones…').click()
  await expect(app.page.getByText('Exported to')).toBeVisible()
  await button(app.page, 'Practise').click()
  await practiseForms(app.page)
  await expectRemembered(app.page)

  const opened = app.electron.waitForEvent('window')
  await app.electron.evaluate(
    ({ BrowserWindow }, url) => {
      void new BrowserWindow({ width: 375, height: 700, webPreferences: { partition: 'phone' } }).loadURL(url)
    },
    pathToFileURL(scratch('bank.html')).href,
  )
  const page = await opened
  await practiseForms(page)
  await page.reload()
  await expectRemembered(page)
})

test('the menu works before the tab is opened, Esc asks before it discards, and old filters and exams end', async ({
  launch,
  scratch,
}) => {
  writeFileSync(scratch('bank.docx'), BANK)
  const app = await launch()
  const { page } = app
  await app.open(scratch('bank.docx'))
  await app.menu('edit-question')
  const tags = page.getByLabel('Tags')
  await tags.fill('food')
  for (const _ of [1, 2, 3]) await page.keyboard.press('Escape')
  await button(page, 'Keep editing').click()
  await expect(tags).toHaveValue('food')
  await button(page, 'Save').click()

  await button(page, 'Practise').click()
  await page.getByRole('region', { name: 'Choose questions' }).getByLabel('Tag').selectOption('food')
  await button(page, 'Back to the document').click()
  await button(page, 'Undo my edit').click()
  await app.call('exam.startMock', { session: await app.session(), questions: ['body:0'], minutes: 0.04 })
  await button(page, 'Practise').click()
  await expect(page.getByText('6 questions, each marked at once.')).toBeVisible()
  await expect(page.getByRole('group', { name: 'Earlier exams' })).toContainText('0 of 1 right')
  await expect(page.getByText('its clock is running')).toBeHidden()
})

test('a scan names its host first, shows a failure, and is retried', async ({ launch, scratch }) => {
  const server = await startModelServer(() => FAULTS.badKey)
  writeFileSync(scratch('odd.docx'), docx(...oddBank(30)))
  const app = await launch()
  const { page } = app
  const { id } = await app.call('providers.save', { preset: 'custom', name: 'Mock', baseUrl: server.url })
  await app.call('models.choose', { provider: id, model: 'mock-large' })
  await showQuestions(app, scratch('odd.docx'))
  await expect(page.getByText('No questions were found')).toBeVisible()
  await page.locator('.empty').getByRole('button', { name: 'Scan with a model…' }).click()
  await expect(page.getByRole('dialog')).toContainText(/150 lines.*will be sent to 127\.0\.0\.1/)
  await button(page, 'Scan').click()
  await expect(page.getByRole('alert')).toContainText(/150 lines could not be scanned.*refused the API key/)
  await expect(page.getByText('No questions were found')).toBeHidden()

  server.script = scanner()
  await button(page, 'Retry').click()
  await expect(page.getByRole('heading', { name: '30 questions' })).toBeVisible()
  await server.close()
})
