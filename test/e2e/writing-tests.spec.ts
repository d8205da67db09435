import { writeFileSync } from 'node:fs'
import { expect, test } from '../support/app.ts'
import { docx, heading, p } from '../support/docx.ts'
import { FAULTS, startModelServer } from '../support/model-server.ts'

const filler = Array.from({ length: 80 }, (_, i) => p(`Paragraph ${i} describes the method.`))
const PAPER = docx(
  heading(1, 'Abstract'),
  p('We utilize a survey.'),
  heading(1, 'Results'),
  ...filler,
  p('Everyone prefers it.'),
)
const REVIEW =
  'tests:\n  - {name: No overclaiming, review: Claims stay within the evidence., observed: 12 participants}\n'
const VIOLATION = { paragraph: 83, quote: 'Everyone', reason: 'Only 12 people were asked.', remedy: 'reword' }

test('from a first provider with an expired key to failures that jump, rerun and repeat', async ({
  launch,
  scratch,
}) => {
  const server = await startModelServer(({ headers }) =>
    headers.authorization === 'Bearer good-key' ? { answer: { violations: [VIOLATION] } } : FAULTS.badKey,
  )
  const [paper, tests] = [scratch('paper.docx'), scratch('tests.yaml')]
  writeFileSync(paper, PAPER)
  writeFileSync(tests, REVIEW)
  const app = await launch()
  const { page } = app
  const tab = page.getByRole('tabpanel', { name: 'Tests' })
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  await app.open(paper)
  await app.answerDialogs(tests)
  await page.getByRole('tab', { name: 'Tests' }).click()
  await button('Choose a tests file…').click()
  await expect(tab).toContainText('0 of 1 test ran')

  await test.step('a provider is asked for at first use', async () => {
    await button('Run').click()
    const dialog = page.getByRole('dialog', { name: 'Choose a model' })
    await dialog.getByLabel('Provider').selectOption('custom')
    await dialog.getByLabel('Base URL').fill(server.url)
    await dialog.getByLabel('API key').fill('expired-key')
    await button('List models').click()
    await expect(dialog).toContainText('2 models found')
    await dialog.getByLabel('Model', { exact: true }).fill('mock-small')
    await button('Test').click()
    await expect(dialog.getByRole('alert')).toContainText('refused the API key')
    expect(await app.accessibilityViolations()).toEqual([])
    await button('Use this model').click()
  })

  await test.step('with an expired key nothing reads as passed', async () => {
    await expect(tab).toContainText('0 of 1 test ran. 1 could not run.')
    await expect(tab).not.toContainText(/pass/i)
    await tab.getByRole('button', { name: 'Open settings' }).click()
    await button('Edit').click()
    const dialog = page.getByRole('dialog', { name: 'Edit provider' })
    await expect(dialog.getByLabel('API key')).toHaveValue('')
    await dialog.getByLabel('API key').fill('good-key')
    await dialog.getByRole('button', { name: 'Save' }).click()
    await page.locator('.model-settings summary').click()
    await page.getByLabel('Top-p').fill('0.7')
    await page.locator('.model-settings').getByRole('button', { name: 'Save' }).click()
    await expect(page.locator('.model-settings')).toContainText('Saved')
    expect(await app.accessibilityViolations()).toEqual([])
    await page.getByRole('tab', { name: 'Tracing' }).click()
    await page.getByLabel('Keep a local log').check()
    await button('Close').click()
  })

  await test.step('a failure jumps to its text, and can be repeated', async () => {
    await button('Run').click()
    await tab.getByRole('button', { name: /Only 12 people/ }).click()
    await expect(page.locator('[data-document-content]').getByText('Everyone')).toBeInViewport()
    expect(server.requests.at(-1)!.body.top_p).toBe(0.7)
    await button('Check repeatability').click()
    await expect(tab).toContainText('5 of 5 repeats ran: 5 failed. Agreement: 100%.')
  })

  await test.step('accepting a substitution runs the tests again', async () => {
    writeFileSync(tests, `${REVIEW}  - {name: Plain words, section: Abstract, substitute: {utilize: use}}`)
    await button('The fixes are in Suggestions').click()
    await app.card('Writing test').or(app.card('utilize')).first().click()
    await page.keyboard.press('a')
    await page.getByRole('tab', { name: 'Tests' }).click()
    await expect(tab).toContainText('1 of 2 tests ran: 1 passed. 1 skipped.')
    await expect(tab.getByRole('img', { name: /2 failed/ })).toBeVisible()
    expect(await app.accessibilityViolations()).toEqual([])
    writeFileSync(tests, `${REVIEW}  - {name: Short, wrods: {max: 9}}`)
    await expect(tab.getByRole('alert')).toContainText('line 3: Unknown key “wrods”')
  })

  await test.step('the local log can be read', async () => {
    await app.menu('settings')
    await page.getByRole('tab', { name: 'Tracing' }).click()
    await page.locator('.logged-call summary').first().click()
    await expect(page.locator('.logged-call').first()).toContainText('Everyone prefers it.')
  })
  await server.close()
})
