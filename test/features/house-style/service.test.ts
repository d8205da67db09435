import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { openDocument } from '../../../main/docx/document.ts'
import { stet } from '../../support/cli.ts'
import { docx } from '../../support/docx.ts'
import { startService, tempFile } from '../../support/service.ts'
import { toolsOn } from '../agent/setup.ts'
import { size, TEXT_STYLE, textIn, texts } from './fixtures.ts'

const STRAYING = [TEXT_STYLE, textIn(size(10.5)), textIn(size(10.5)), ...texts(5)]
const LARGE = 'roles: {body: {size: 四号}}'

test('another style takes the open findings back, keeps decisions, and is remembered for the file', async () => {
  const { service, open, home } = startService()
  const session = await open(docx(...STRAYING))
  const check = (style: string | null) =>
    service.call('houseStyle.check', { session: session.id, style, remember: true })
  const states = () => session.review.suggestions().map(({ decision }) => decision)
  await check('own')
  session.decide([1], 'rejected')
  await check('own')
  expect(states()).toEqual(['rejected', 'pending'])

  const kept = await service.call('houseStyle.keep', {
    sheet: { name: '投标/文件', roles: { body: { size: '四号' } } },
  })
  await expect(
    service.call('houseStyle.keep', { sheet: { name: kept, roles: { body: { size: '五号' } } } }),
  ).rejects.toThrow(/already named/)
  void check('apa')
  await check(kept)
  expect(states()).toEqual(['rejected', ...Array(7).fill('pending')])

  const restarted = startService({ home })
  const again = await restarted.workspace.open(session.path)
  expect(await restarted.service.call('houseStyle.resume', { session: again.id })).toMatchObject({
    style: kept,
    state: 'done',
  })
})

test('a style that cannot be read leaves the formatting unchecked, not clean', async () => {
  const { service, open } = startService()
  const { id: session } = await open(docx(...STRAYING))
  const status = await service.call('houseStyle.check', { session, style: tempFile('bad.yaml', 'paper: A9') })
  expect(status).toMatchObject({ state: 'failed', problem: { code: 'bad-style-file' } })
  expect((await service.call('save.report', { session })).coverage.houseStyle).toMatchObject({ checked: 0, failed: 7 })
})

test('stet review --house-style writes the fixes with one comment for their kind, and refuses a bad style', async () => {
  const file = tempFile('a.docx', docx(...STRAYING))
  const [out, report] = ['out.docx', 'out.json'].map((name) => join(dirname(file), name)) as [string, string]
  const review = (style: string) => stet(['review', file, '--house-style', style, '--out', out, '--report', report])
  expect(await review(tempFile('bad.yaml', 'name: a\npaper: A9'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('bad.yaml, line 2'),
  })
  expect((await review('own')).status).toBe(0)
  const found = JSON.parse(readFileSync(report, 'utf8')).suggestions.filter(
    ({ source }: any) => source === 'format-size',
  )
  expect(found).toMatchObject([0, 1].map((n) => ({ paragraph: `body:${n}`, category: 'format', replacement: null })))
  const copy = await openDocument(readFileSync(out), out)
  expect(copy.textRuns('body:1')[0]!.format.size).toBe(12)
  expect(copy.comments.filter(({ text }) => text.includes('五号'))).toHaveLength(1)
})

test('a writing test can require a style, by a path from its own folder', async () => {
  const { service } = startService()
  const file = tempFile('a.docx', docx(TEXT_STYLE, ...texts(3)))
  tempFile('large.yaml', LARGE, dirname(file))
  const yaml =
    'tests:\n- {name: a, house_style: own}\n- {name: b, house_style: large.yaml}\n- {name: c, house_style: gone.yaml}'
  const tests = tempFile('tests.yaml', yaml, dirname(file))
  const { report } = await service.call('tests.runOnFile', { file, tests, model: null, offline: true, language: 'en' })
  expect(report.results.map(({ status, findings }) => [status, findings.length])).toEqual([
    ['pass', 0],
    ['fail', 3],
    ['error', 0],
  ])
})

test('an MCP client checks and applies a style, and cannot name a file as one', async () => {
  const { call, save } = await toolsOn(...STRAYING)
  expect(await call('check_house_style')).toMatchObject({ total: 2, kinds: [{ rule: 'format-size', count: 2 }] })
  expect(await call('apply_house_style', { style: tempFile('large.yaml', LARGE) })).toMatchObject({
    code: 'no-such-style',
  })
  expect(await call('apply_house_style', { yaml: LARGE })).toMatchObject({ success: true, left: [] })
  expect(await call('check_house_style', { yaml: LARGE })).toMatchObject({ total: 0 })
  expect((await save()).textRuns('body:6')[0]!.format.size).toBe(14)
})

test('an MCP client restyles a paragraph', async () => {
  const { call, save, ids, session } = await toolsOn(...STRAYING)
  const paraIDs = [ids[0]]
  expect((await call('format_paragraph', { paraIDs, style: 'Nothing' })).error).toContain('Body Text')
  expect((await call('format_paragraph', { paraIDs, format: { first_line: 2 } })).error).toContain('such as 2ch')
  await call('format_paragraph', { paraIDs, style: '标题 2', format: { alignment: 'center', size: '三号' } })
  for (const view of [session.review, await save()]) {
    expect(view.block('body:0')).toMatchObject({ styleName: 'heading 2', headingLevel: 2 })
    expect([view.paragraphFormat('body:0').alignment, view.textRuns('body:0')[0]!.format.size]).toEqual(['center', 16])
  }
})
