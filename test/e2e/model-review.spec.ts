import { writeFileSync } from 'node:fs'
import { expect, test as base, type App } from '../support/app.ts'
import { docx } from '../support/docx.ts'
import { FAULTS, startModelServer, type ModelRequest, type ModelServer } from '../support/model-server.ts'
import { isVerifying, longText, paragraphsSent, proofreader } from '../support/proofreader.ts'

const test = base.extend<{ server: ModelServer; opened: (text: string[]) => Promise<App> }>({
  server: async ({}, use) => {
    const server = await startModelServer(proofreader({}))
    await use(server)
    await server.close()
  },
  opened: async ({ launch, server, scratch }, use) => {
    await use(async (text) => {
      const app = await launch()
      const { id } = await app.call('providers.save', {
        preset: 'custom',
        name: 'Loopback',
        baseUrl: server.url,
        concurrency: 1,
      })
      await app.call('models.choose', { provider: id, model: 'mock' })
      writeFileSync(scratch('lease.docx'), docx(...text))
      await app.open(scratch('lease.docx'))
      return app
    })
  },
})

const button = ({ page }: App, name: string) => page.getByRole('button', { name, exact: true })
const progress = ({ page }: App) => page.locator('.review-progress')

async function startReview(app: App, { deep = false } = {}) {
  await button(app, 'Review').click()
  await expect(app.page.getByRole('dialog')).toContainText('127.0.0.1')
  await app.page.getByRole('checkbox', { name: 'Deep review' }).setChecked(deep)
  await button(app, 'Start review').click()
}

test('a refused key never looks clean; after it is mended, a gate can be overruled', async ({ opened, server }) => {
  const app = await opened(['Pay the bill in 30 days.'])
  server.script = () => FAULTS.badKey
  await startReview(app)
  await expect(progress(app).getByRole('alert')).toContainText('Open settings')
  await expect(app.page.locator('.empty')).toHaveClass(/danger/)
  expect(await app.accessibilityViolations()).toEqual([])

  server.script = proofreader({ '30 days': '60 days' })
  await expect(progress(app)).toContainText('Text goes to mock at 127.0.0.1')
  await button(app, 'Resume').click()
  await expect(app.page.locator('.empty')).toContainText('1 finding was held back')
  await button(app, 'Held back (1)').click()
  await app.card('60').click()
  await expect(app.card('60')).toContainText('Changes a number, unit or date')
  await button(app, 'Restore').click()
  await expect
    .poll(async () => (await app.call('suggestions.list', { session: await app.session() })).cards)
    .toMatchObject([{ replacement: '60', state: 'pending' }])
})

test('neither a dropped finding nor a paused second review looks clean', async ({ opened, server }) => {
  const app = await opened(['All is well.'])
  const empty = app.page.locator('.empty')
  const invented = { para_index: 0, original: 'hte', suggestion: 'the', reason: 'A slip.', type: 'spell' }
  server.script = () => ({ answer: { errors: [invented] } })
  await startReview(app)
  await expect(empty).toContainText('The model reported 1 finding that could not be placed in the text.')
  await expect(empty).toHaveClass(/warning/)

  server.script = () => FAULTS.badKey
  await app.page.getByLabel('Strictness').selectOption('expert')
  await startReview(app)
  await button(app, 'Resume').waitFor()
  await app.menu('save')
  await expect(app.page.getByRole('dialog')).toContainText('1 paragraph has not been checked by the model')
})

test('a deep review stops after two empty rounds, and a round can be rolled back', async ({ opened, server }) => {
  const app = await opened(['The meeting will effect the plan.'])
  const finds = proofreader({ effect: 'affect' })
  const isAsked = (request: ModelRequest) => isVerifying(request) || request.system.includes('Terminology:')
  server.script = (request) => (isAsked(request) ? finds : proofreader({}))(request)
  await startReview(app, { deep: true })
  await expect(progress(app)).toContainText('Your turn · Round 1')
  await app.card('Terminology').click()
  await app.page.keyboard.press('a')
  await app.page.getByText('Deep review: 1 round').click()
  const round = (n: number) => app.page.getByRole('listitem', { name: `Round ${n}` })
  await expect(round(1).getByRole('row', { name: 'Terminology' }).getByRole('cell')).toHaveText(['1', '0', '0', '0'])

  for (const n of [2, 3]) {
    await button(app, 'Next round').click()
    await expect(progress(app)).toContainText(`Your turn · Round ${n}`)
  }
  await expect(round(3).getByRole('rowheader')).toHaveText(['Terminology'])
  expect(paragraphsSent(server.requests).at(-1)).toBe('The meeting will affect the plan.')
  await button(app, 'Next round').click()
  await expect(progress(app)).toContainText('two rounds in a row with no accepted change')
  expect(paragraphsSent(server.requests)).toHaveLength(6 + 6 + 1)
  expect(await app.accessibilityViolations()).toEqual([])

  await round(1).getByRole('button', { name: 'Roll back' }).click()
  await expect(round(1).getByRole('row', { name: 'Terminology' }).getByRole('cell')).toHaveText(['0', '0', '0', '1'])
  await expect(app.card('Terminology')).toBeVisible()
})

test('killed in mid-review, the app keeps its decisions and resends no finished batch', async ({
  opened,
  server,
  launch,
  scratch,
}) => {
  const text = longText(20).map((paragraph) => paragraph.replace('recieve', 'receive'))
  const good = proofreader({ 'Clause 0 says': 'Clause 0 states', 'Clause 6 says': 'Clause 6 notes' })
  server.script = (request) => (request.last.includes('Clause 10 ') ? { fault: 'hang' } : good(request))
  const first = await opened(text)
  await startReview(first)
  await expect(progress(first)).toContainText('2 of 4 batches done · 2 left')
  await expect(progress(first)).toContainText('Batch 2 of 4')
  await button(first, 'Previous batch').click()
  await expect(first.card('states')).toHaveAttribute('aria-current', 'true')
  await expect(first.page.getByRole('checkbox', { name: 'Follow the review' })).not.toBeChecked()
  await first.card('states').press('ArrowRight')
  await expect(first.card('notes')).toHaveAttribute('aria-current', 'true')
  await first.card('notes').press('a')
  await expect(first.card('notes')).toBeHidden()
  await first.kill()

  server.script = good
  server.requests.length = 0
  const app = await launch({ args: [scratch('lease.docx')] })
  await expect(progress(app)).toContainText('The review was interrupted')
  await button(app, 'Resume').click()
  await expect(progress(app)).toContainText('Review finished')
  await expect(progress(app)).toContainText('4 of 4 batches done')
  expect(paragraphsSent(server.requests)).toEqual(text.slice(10))
  const { cards } = await app.call('suggestions.list', { session: await app.session() })
  expect(cards.filter(({ source }: any) => source === 'model').map(({ state }: any) => state)).toEqual([
    'pending',
    'accepted',
  ])
})

test('the provider forms say what is true, and a budget must be positive', async ({ opened, server }) => {
  const app = await opened(['All is well.'])
  const { page } = app
  server.script = () => ({ answer: { ready: true } })
  await button(app, 'Review').click()
  await page.getByRole('dialog').getByRole('spinbutton').fill('-5')
  await expect(page.getByRole('dialog')).toContainText('Enter a number above 0')
  await expect(button(app, 'Start review')).toBeDisabled()
  await button(app, 'Cancel').click()

  await page.locator('.model-picker').selectOption('Manage models…')
  await button(app, 'Edit').click()
  const form = page.getByRole('dialog', { name: 'Edit provider' })
  await button(app, 'Test').click()
  await expect(form).toContainText('The model answered')
  await form.getByLabel('Model', { exact: true }).fill('big:120b-cloud')
  await expect(form).not.toContainText('The model answered')
  await expect(form).toContainText('sent to ollama.com')
  await form.getByRole('button', { name: 'Save' }).click()
  const model = page.locator('.model-settings')
  await expect(model.locator('summary')).toHaveText(['big:120b-cloud In use'])

  await model.locator('summary').click()
  await model.getByRole('button', { name: 'Save' }).click()
  await expect(model).toContainText('Saved')
  await model.getByLabel('Temperature').fill('1')
  await expect(model).not.toContainText('Saved')
  await model.getByRole('button', { name: 'Remove' }).dblclick()
  await button(app, 'Remove with its settings').click()
  await expect(model).toHaveCount(0)

  await app.useModel(server.url, 'anthropic')
  await model.locator('summary').click()
  for (const label of ['Temperature', 'Top-p']) {
    await expect(model.getByLabel(label)).toBeDisabled()
    await expect(model.getByLabel(label)).toHaveAttribute('placeholder', 'Not supported')
  }
  await expect(model.getByLabel('Token limit')).toHaveAttribute('placeholder', '16384')
})
