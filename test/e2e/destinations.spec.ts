import { writeFileSync } from 'node:fs'
import { expect, test as base, type App } from '../support/app.ts'
import { docx } from '../support/docx.ts'
import { FAULTS, startModelServer, type ModelServer } from '../support/model-server.ts'
import { chooseFromMenu, selectText } from '../support/typing.ts'

const test = base.extend<{ server: ModelServer; app: App }>({
  server: async ({}, use) => {
    const server = await startModelServer(() => FAULTS.serverError)
    await use(server)
    await server.close()
  },
  app: async ({ launch, server, scratch }, use) => {
    const app = await launch()
    await app.useModel(server.url)
    writeFileSync(scratch('terms.docx'), docx('Payment is due in thirty days.'))
    await app.open(scratch('terms.docx'))
    await use(app)
  },
})

const button = ({ page }: App, name: string) => page.getByRole('button', { name, exact: true })

test('whatever sends text names its model and host, and follows the top bar', async ({ app, server, scratch }) => {
  const { page } = app
  const line = `Text goes to fake at ${new URL(server.url).host}.`
  const showTab = async (name: string) => {
    await page.getByRole('tab', { name }).click()
    return page.getByRole('tabpanel', { name })
  }

  await test.step('the menu of a selection, its dialog and its Retry', async () => {
    await selectText(page, 'Payment')
    await page.keyboard.press('ContextMenu')
    await expect(page.getByRole('menu')).toContainText(line)
    await expect(page.getByRole('menu')).toBeInViewport({ ratio: 1 })
    await page.keyboard.press('Escape')
    await chooseFromMenu(page, 'Payment', 'Ask…')
    await expect(page.getByRole('dialog')).toContainText(line)
    await page.keyboard.type('Why?')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('alert').filter({ has: button(app, 'Retry') })).toContainText(line)
  })

  await test.step('reviewer tests', async () => {
    writeFileSync(scratch('tests.yaml'), 'tests:\n  - name: Polite\n    review: The text is polite.\n')
    await app.answerDialogs(scratch('tests.yaml'))
    const tab = await showTab('Tests')
    await button(app, 'Choose a tests file…').click()
    await expect(tab).toContainText(line)
  })

  await test.step('a scan, and its Retry', async () => {
    const tab = await showTab('Questions')
    await page.locator('.empty').getByRole('button', { name: 'Scan with a model…' }).click()
    await expect(page.getByRole('dialog')).toContainText(line)
    server.script = () => FAULTS.badKey
    await button(app, 'Scan').click()
    await expect(tab.getByRole('alert')).toContainText('refused the API key')
    await expect(tab).toContainText(line)
  })

  await test.step('reviews by an MCP client', async () => {
    await button(app, 'Settings').click()
    const tab = await showTab('MCP server')
    await expect(tab).not.toContainText(line)
    await tab.getByRole('checkbox').nth(1).click()
    await expect(tab).toContainText(line)
    await page.keyboard.press('Escape')
  })

  await test.step('the assistant', async () => {
    const tab = await showTab('Assistant')
    await expect(tab).toContainText(line)
    await page.locator('.model-picker').selectOption('No model')
    await expect(tab).toContainText('No model is chosen, so nothing is sent.')
  })
})

test('"Try again" keeps the failed turn’s mode, whatever the toggle says', async ({ app, server }) => {
  const { page } = app
  server.script = () => FAULTS.badKey
  await page.getByRole('tab', { name: 'Assistant' }).click()
  await page.getByRole('textbox', { name: 'Message' }).fill('Is the term too long?')
  await page.keyboard.press('Enter')
  await button(app, 'Try again').waitFor()
  await button(app, 'Agent').click()
  server.script = () => ({ text: 'It is usual.' })
  await button(app, 'Try again').click()
  await expect(page.locator('.chat-turn').last()).toContainText('It is usual.')
  await expect(page.locator('.chat-turn').last()).toContainText('answered without reading the document')
  expect(server.requests.at(-1)!.tools).toContain('read_document')
  expect(server.requests.at(-1)!.tools).not.toContain('edit_document')
})
