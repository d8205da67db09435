import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { readFile, rename } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { checkOutputs, writeOutput } from '../../main/platform/outputs.ts'
import { defaultName, withFreeNames } from '../../main/service/output-names.ts'
import { reportText } from '../../main/service/report.ts'
import { openDatabase } from '../../main/store/database.ts'
import { CLI, stet } from '../support/cli.ts'
import { docx, p } from '../support/docx.ts'
import { startService, tempFile, tempFolder, tempModelServer } from '../support/service.ts'

vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>()
  return { ...real, rename: vi.fn(real.rename) }
})

const text = (path: string) => fs.readFileSync(path, 'utf8')
const contract = () => tempFile('in.docx', docx(p('双方应当友好协商，妥善解决争义。')))

test('runs at once take different default names, and a name that stays unused is given back', async () => {
  const file = contract()
  const names = [defaultName(file, 'tracked', 'en'), defaultName(file, 'report', 'en')]
  const fill = (data: string) =>
    withFreeNames(names, (...paths) => Promise.all(paths.map((to) => writeOutput(to, data))))
  await Promise.all([fill('a'), fill('b')])
  await expect(withFreeNames(names, () => Promise.reject(new Error('failed')))).rejects.toThrow('failed')
  const outputs = fs.readdirSync(dirname(file)).filter((name) => name !== 'in.docx')
  expect(Object.fromEntries(outputs.map((name) => [name, text(join(dirname(file), name))]))).toEqual({
    'in_reviewed.docx': 'a',
    'in_reviewed.json': 'a',
    'in_reviewed (2).docx': 'b',
    'in_reviewed (2).json': 'b',
  })
})

test('no output may be an input, and a bad author is refused before the work', async () => {
  const [file, edits, chapter] = [contract(), tempFile('edits.json', '[]'), tempFile('one.tex', 'Text.')]
  const thesis = tempFile('main.tex', '\\input{one}', dirname(chapter))
  const tests = tempFile(
    'tests.yaml',
    await startService().service.call('tests.starter', { pack: 'abstract', language: 'en' }),
  )
  const cases: [string[], string][] = [
    [['apply', file, edits, '--out', edits], 'is an input'],
    [['review', file, '--dictionary', edits, '--report', edits], 'is an input'],
    [['test', thesis, tests, '--junit', chapter], 'is an input'],
    [['review', file, '--author', 'x'.repeat(300)], 'has 300 characters, and Word allows 255'],
  ]
  for (const [args, cause] of cases)
    expect(await stet(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) })
  expect([text(edits), text(chapter), fs.readdirSync(dirname(file))]).toEqual(['[]', 'Text.', ['in.docx']])
})

test('a replaced output keeps its mode, and a read-only one is refused', async () => {
  const out = tempFile('out.json', 'old')
  fs.chmodSync(out, 0o660)
  await writeOutput(out, 'new')
  expect([text(out), fs.statSync(out).mode & 0o777]).toEqual(['new', 0o660])
  fs.chmodSync(out, 0o444)
  await expect(checkOutputs([], [out])).rejects.toMatchObject({ code: 'file-read-only' })
  await expect(writeOutput(out, 'newer')).rejects.toThrow(`${out}: it is read-only`)
  expect(text(out)).toBe('new')
})

test('links and pipes are written through', async () => {
  const target = tempFile('target', 'old')
  const at = (name: string) => join(dirname(target), name)
  fs.symlinkSync('target', at('soft'))
  await writeOutput(at('soft'), 'by link')
  expect([text(target), fs.lstatSync(at('soft')).isSymbolicLink()]).toEqual(['by link', true])
  fs.linkSync(target, at('hard'))
  await writeOutput(at('hard'), ['in ', 'pieces'])
  expect(text(target)).toBe('in pieces')
  fs.symlinkSync('later', at('dangling'))
  await expect(checkOutputs([], [at('dangling'), at('later')])).rejects.toMatchObject({ code: 'same-output' })
  await writeOutput(at('dangling'), 'made')
  expect(text(at('later'))).toBe('made')
  execFileSync('mkfifo', [at('pipe')])
  const [received] = await Promise.all([readFile(at('pipe'), 'utf8'), writeOutput(at('pipe'), 'piped')])
  expect([received, fs.statSync(at('pipe')).isFIFO()]).toEqual(['piped', true])
})

test('a file that another program holds for a moment is still replaced', async () => {
  const out = tempFile('out.json', 'old')
  vi.mocked(rename).mockRejectedValueOnce(Object.assign(new Error(), { code: 'EPERM' }))
  await writeOutput(out, 'new')
  expect(text(out)).toBe('new')
})

test('a review says that its input changed, and a killed one leaves no copy after the next start', async () => {
  const [file, home] = [contract(), tempFolder()]
  let onRequest = (): unknown => fs.writeFileSync(file, docx(p('这是另一稿的文字，内容完全不同。')))
  const server = await tempModelServer(() => (onRequest(), { text: '{"errors":[]}' }))
  const args = ['review', file, '--base-url', server.url, '--model', 'test', '--report', join(tempFolder(), 'r.json')]
  expect((await stet(args)).stderr).toContain('changed during the review')

  const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, STET_HOME: home } })
  onRequest = () => child.kill('SIGKILL')
  await once(child, 'exit')
  const left = () =>
    fs.readdirSync(home, { recursive: true, encoding: 'utf8' }).filter((name) => /docx|unfinished|tmp/.test(name))
  expect(left()).not.toEqual([])
  await stet(['text', file], { STET_HOME: home })
  expect(left()).toEqual([])
})

test('trouble in the data folder is named, and ends when its cause does', async () => {
  const home = tempFolder()
  const path = join(home, 'stet.db')
  openDatabase(home).database.close()
  fs.chmodSync(path, 0o444)
  expect(() => openDatabase(home)).toThrow(`${path}: it or its folder is read-only`)
  fs.chmodSync(path, 0o644)
  fs.writeFileSync(`${path}-shm`, '', { mode: 0o444 })
  const { workspace, open } = startService({ home })
  workspace.database.pragma('max_page_count = 1')
  expect(fs.statSync(`${path}-shm`).mode & 0o200).toBe(0o200)
  const fill = () => workspace.database.prepare(`INSERT INTO settings VALUES ('x', ?)`).run('x'.repeat(1e6))
  expect(workspace.database.transaction(fill).immediate).toThrow(`${path}: the disk is full`)
  fs.writeFileSync(join(home, 'sessions'), '')
  await expect(open(docx(p('text')))).rejects.toThrow(/sessions.*a file stands where a folder belongs/)
})

test('the report is written in pieces that add up to the same JSON', () => {
  const suggestions = Array.from({ length: 30 }, () => ({
    paragraphText: '长\n'.repeat(50_000),
    related: [{ end: 1 }],
  }))
  const report = { version: 1, unchecked: [], suggestions, coverage: { model: null } }
  const pieces = [...reportText(report as never)]
  expect(pieces.length).toBeGreaterThan(3)
  expect(pieces.join('') === `${JSON.stringify(report, null, 2)}\n`).toBe(true)
})
