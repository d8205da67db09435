import { once } from 'node:events'
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, test, type App } from '../support/app.ts'
import { docx } from '../support/docx.ts'
import { inOrder, startModelServer, type ModelServer } from '../support/model-server.ts'

const ORIGINAL = 'Payment is due within 45 days.'
const paraID = 100_002
const read = { name: 'search_document', input: { query: { filters: { regex: 'payment' } } } }
const edit = {
  name: 'edit_document',
  input: { paraID, runs: [{ text: 'Payment is due within 30 days.' }], reason: 'Shorter term' },
}

let server: ModelServer
test.beforeEach(async () => void (server = await startModelServer(() => ({ text: '' }))))
test.afterEach(() => server.close())

async function openAssistant(app: App, file: string) {
  writeFileSync(file, docx('Terms', ORIGINAL))
  await app.open(file)
  await app.page.getByRole('tab', { name: 'Assistant' }).click()
  await app.page.getByRole('button', { name: 'Agent', exact: true }).click()
}

async function send(app: App, request: string) {
  await app.page.getByRole('textbox', { name: 'Message' }).fill(request)
  await app.page.keyboard.press('Enter')
  return app.page.locator('.chat-turn').filter({ hasText: request })
}

async function currentText(app: App) {
  const { text } = await app.call('mcp.call', {
    name: 'read_document',
    input: { startParaID: paraID, mode: 'lightweight' },
    options: {},
  })
  return JSON.parse(text).documentJson.paragraphs[0].runs[0].text
}

test('a streamed turn with tool calls can be stopped, undone and kept, on both API styles', async ({
  launch,
  scratch,
}) => {
  const app = await launch()
  await openAssistant(app, scratch('terms.docx'))

  for (const [preset, api] of [
    ['custom', 'chat'],
    ['anthropic', 'anthropic'],
  ] as const) {
    await test.step(api, async () => {
      await app.useModel(server.url, preset)
      const script = inOrder(
        { text: 'Let me look.', calls: [read] },
        { calls: [edit] },
        { text: 'Half an answer', fault: 'hang' },
      )
      const before = server.requests.length
      server.script = (request) => script({ ...request, number: request.number - before })
      const turn = await send(app, `Shorten the term, by ${api}`)
      await expect(turn).toContainText('Half an answer')
      await expect(turn.locator('.chat-tool.done')).toHaveText([/Search/, /Edit a paragraph/])
      expect(server.requests.at(-1)).toMatchObject({ api, body: { stream: true } })

      await app.page.getByRole('button', { name: 'Stop' }).click()
      await expect(turn).toContainText('Stopped before the end.')
      await expect(turn).toContainText('1 changes a fact')
      expect(await currentText(app)).toContain('30 days')
      await turn.getByRole('button', { name: 'Undo' }).click()
      await expect(turn).toContainText('1 edit undone')
      expect(await currentText(app)).toBe(ORIGINAL)
    })
  }

  const before = server.requests.length
  server.script = ({ number }) =>
    number === before ? { calls: [edit] } : { text: `Changed [the term](#p${paraID}). <b>As text</b>` }
  const turn = await send(app, 'Do it after all')
  await turn.getByRole('button', { name: 'the term' }).click()
  await expect(turn).toContainText('<b>As text</b>')
  await expect(turn).not.toContainText('without reading')
  expect(await app.accessibilityViolations()).toEqual([])
  await turn.getByRole('button', { name: 'Show' }).click()
  await expect(app.card('Shorter term').last()).toBeVisible()
  await app.page.getByRole('tab', { name: 'Assistant' }).click()
  await turn.getByRole('button', { name: 'Keep' }).click()
  await expect(turn).toContainText('1 edit kept')

  await app.page.reload()
  await app.page.getByRole('tab', { name: 'Assistant' }).click()
  await expect(app.page.locator('.chat-turn')).toHaveCount(3)
})

test('Python sees the task folder and nothing else, has no network, and has a time limit', async ({
  launch,
  scratch,
}) => {
  test.slow()
  let connections = 0
  const listener = createServer((_request, response) => response.end('reached')).on('connection', () => connections++)
  await once(listener.listen(0, '127.0.0.1').unref(), 'listening')
  const url = `http://127.0.0.1:${(listener.address() as any).port}/`
  const secret = scratch('secret.txt')
  writeFileSync(secret, 'top secret')

  const app = await launch()
  await openAssistant(app, scratch('terms.docx'))
  await app.useModel(server.url, 'custom')
  const folder = await app.call('chat.folder', { session: await app.session() })
  writeFileSync(join(folder, 'prices.csv'), '泵,12\n阀,30\n')
  symlinkSync(secret, join(folder, 'link.txt'))
  const run = async (request: string, ...codes: string[]) => {
    const before = server.requests.length
    const calls = codes.map((query) => ({ name: 'python_repl', input: { query } }))
    server.script = ({ number }) => (number === before ? { calls } : { text: 'Finished.' })
    await expect(await send(app, request)).toContainText('Finished.', { timeout: 150_000 })
    return server.requests
      .at(-1)!
      .toolResults.slice(-codes.length)
      .map((text) => JSON.parse(text))
  }

  const [sum, again, ...attempts] = await run(
    'Add up',
    'import csv\ntotal = sum(int(row[1]) for row in csv.reader(open("prices.csv")))\nopen("total.txt", "w").write(str(total))\nprint("合计", total)',
    'open("../escaped.txt", "w").close()\ntotal + 1',
    `open(${JSON.stringify(secret)}).read()`,
    'open("../original.docx").read()',
    'open("link.txt").read()',
    `import os\nos.symlink(${JSON.stringify(secret)}, "own-link")\nopen("own-link").read()`,
    `import pyodide_js\nawait pyodide_js.runPython.constructor("return fetch('${url}')")()`,
    `import pyodide_js\nassert len(await pyodide_js.loadPackage("${url}a-1-py3-none-any.whl")), "not fetched"`,
    `from pyodide.http import pyfetch\nawait pyfetch("${url}")`,
    `import urllib.request\nurllib.request.urlopen("${url}", timeout=2)`,
  )
  expect([sum, again]).toMatchObject([
    { output: '合计 42\n', filesWritten: ['total.txt'] },
    { output: '43\n', filesWritten: [] },
  ])
  const causes = [...Array(4).fill('FileNotFoundError'), 'Content Security Policy', 'not fetched', 'Error', 'Error']
  expect(attempts.map(({ error }) => error)).toEqual(causes.map((cause) => expect.stringContaining(cause)))
  expect([
    readFileSync(join(folder, 'total.txt'), 'utf8'),
    existsSync(join(folder, '../escaped.txt')),
    connections,
  ]).toEqual(['42', false, 0])

  await app.call('python.settings', { seconds: 1 })
  expect(await run('Loop', 'while True: pass')).toMatchObject([{ code: 'python-stopped' }])
})
