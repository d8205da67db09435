import { spawn } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { XMLParser } from 'fast-xml-parser'
import { expect, onTestFinished, test, vi } from 'vitest'
import { setUp } from '../llm/setup.ts'
import { CLI, stet } from '../support/cli.ts'
import { FAULTS } from '../support/model-server.ts'
import { tempFile, tempFolder } from '../support/service.ts'

const TEXT = '# Abstract\nA very short survey.'
const REVIEW = '  - {name: No overclaiming, review: Claims stay within the evidence., observed: 12 participants}\n'
const files = (tests: string) => [tempFile('paper.md', TEXT), tempFile('tests.yaml', `tests:\n${tests}`)]
const statuses = (stdout: string) => JSON.parse(stdout).results.map(({ status }: any) => status)

test('offline, reviewer tests are skipped, a failure exits 1, and JUnit keeps text as text', async () => {
  const junit = join(tempFolder(), 'out.xml')
  const tests = `  - {name: Method, contains: [survey]}\n  - {name: 'A <b> & "c"', excludes: very}\n${REVIEW}`
  const { status, stdout } = await stet(['test', ...files(tests), '--offline', '--json', '--junit', junit])
  expect([status, statuses(stdout)]).toEqual([1, ['pass', 'fail', 'skipped']])
  const { testsuite } = new XMLParser({ ignoreAttributes: false }).parse(readFileSync(junit, 'utf8')).testsuites
  expect(testsuite).toMatchObject({ '@_tests': '3', '@_failures': '1', '@_errors': '0', '@_skipped': '1' })
  expect(testsuite.testcase[1]).toMatchObject({
    '@_name': 'A <b> & "c"',
    failure: { '#text': expect.stringContaining('paper.md:2') },
  })
})

test('with neither a model nor --offline it exits 2, even though another test failed', async () => {
  const { status, stdout, stderr } = await stet([
    'test',
    ...files(`  - {name: A, excludes: very}\n${REVIEW}`),
    '--json',
  ])
  expect([status, statuses(stdout)]).toEqual([2, ['fail', 'error']])
  expect(stderr).toContain('--offline')
})

test('with an expired key it exits 2 and nothing reads as passed; with a good one, 0', async () => {
  const { server } = await setUp(({ headers }) =>
    headers.authorization === 'Bearer good-key' ? { answer: { violations: [] } } : FAULTS.badKey,
  )
  const run = (key: string) =>
    stet(['test', ...files(REVIEW), '--base-url', server.url, '--model', 'm', '--repeat', '2'], { STET_API_KEY: key })
  const expired = await run('expired-key')
  expect([expired.status, expired.stdout.split('\n')[0]]).toEqual([2, '0 of 1 test ran. 1 could not run.'])
  expect(expired.stderr).toContain('refused the API key')
  expect(expired.stdout + expired.stderr).not.toMatch(/pass|expired-key/i)
  expect(await run('good-key')).toMatchObject({ status: 0, stdout: expect.stringContaining('Agreement: 100%') })
})

test('--watch outlasts a mistake in the file and runs again when it changes', async () => {
  const [paper, tests] = files('  - {name: A, exludes: very}') as [string, string]
  const env = { ...process.env, LC_ALL: 'en_US.UTF-8', STET_HOME: tempFolder() }
  const child = spawn(process.execPath, [CLI, 'test', paper, tests, '--watch'], { env })
  onTestFinished(() => void child.kill())
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data))
  const says = (text: string) => vi.waitFor(() => expect(output).toContain(text), { timeout: 60_000 })
  await says('line 2: Unknown key “exludes”')
  writeFileSync(tests, 'tests: [{name: A, excludes: very}]')
  await says('1 failed')
  writeFileSync(paper, 'A short survey.')
  await says('1 passed')
})
