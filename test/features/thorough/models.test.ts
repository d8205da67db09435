// With the real models, which the first run downloads and converts.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test, vi } from 'vitest'
import { proposalFrom } from '../../../main/core/edit/suggestion.ts'
import { applyEdit } from '../../../main/core/text/sentences.ts'
import { ReaderProcess } from '../../../main/features/thorough/reading/process.ts'
import type { Report } from '../../../main/service/report.ts'
import type { Session } from '../../../main/service/session.ts'
import { stet } from '../../support/cli.ts'
import { docx, p } from '../../support/docx.ts'
import { startService, tempFile, tempFolder } from '../../support/service.ts'
import { installModels, TEST_MODELS, watchReaders } from '../../support/thorough.ts'

process.env.STET_MODELS = TEST_MODELS
beforeAll(() => installModels(), 30 * 60_000)

const FAULTY = [
  ['任何组织和个人不得侵犯公民的合法权力。', '任何组织和个人不得侵犯公民的合法权利。'],
  ['请各位同事认证阅读新的管理办法并遵照执行。', '请各位同事认真阅读新的管理办法并遵照执行。'],
  ['这项工作得到了各级领导的高度重和大力支持。', '这项工作得到了各级领导的高度重视和大力支持。'],
  ['我们必须采取有效的措施来了保护环境。', '我们必须采取有效的措施来保护环境。'],
  [
    'The tenant must pay the rent on the first day of each moth.',
    'The tenant must pay the rent on the first day of each month.',
  ],
  [
    'The service needs an adapter which implement this interface.',
    'The service needs an adapter which implements this interface.',
  ],
  [
    'Any member who breaks these rules will be remove from the list.',
    'Any member who breaks these rules will be removed from the list.',
  ],
  [
    'The committee will publish its report at end of the year.',
    'The committee will publish its report at the end of the year.',
  ],
  ['各单位要及时有效的处理群众反映的问题。', '各单位要及时有效地处理群众反映的问题。'],
] as const
const SOUND = [
  '行政机关应当依照法定程序行使权力，并接受社会监督。',
  '系统每天凌晨自动备份数据库，备份文件保留三十天。',
  'Either party may end this agreement by giving thirty days’ written notice.',
  'The samples were dried overnight and weighed the next morning.',
]

const documentOf = (...texts: string[]) => docx(...texts.map((text) => p(text)))
const shown = ({ review }: Session) =>
  review
    .suggestions()
    .filter((each) => each.source === 'thorough' && review.stateOf(each) === 'pending')
    .map(({ seen, op }) => applyEdit(seen.text, { ...seen, replacement: op.kind === 'text' ? op.replacement : '' }))

test('stet review --thorough mends what only the context shows, and leaves sound sentences alone', async () => {
  const out = join(tempFolder(), 'report.json')
  const file = tempFile('a.docx', documentOf(...FAULTY.map(([text]) => text), ...SOUND))
  expect(await stet(['review', file, '--thorough', '--offline', '--report', out])).toMatchObject({ status: 0 })
  const { suggestions, complete, coverage } = JSON.parse(readFileSync(out, 'utf8')) as Report
  const mended = suggestions.map((each) => applyEdit(each.paragraphText, { ...each, replacement: each.replacement! }))
  expect(mended).toEqual(FAULTY.map(([, right]) => right))
  expect([complete, coverage.thorough]).toMatchObject([true, { checked: FAULTY.length + SOUND.length }])
  expect([suggestions[1]!.reason, suggestions[4]!.reason]).toEqual([
    expect.stringContaining('应为“认真”'),
    expect.stringContaining('calls for “month”'),
  ])
})

test('the page in view comes first, a killed process fails aloud, and a retry reads only the rest', async () => {
  const readers = watchReaders()
  const { service, open } = startService()
  const session = await open(documentOf(FAULTY[5][0], ...SOUND.slice(2), FAULTY[7][0]))
  const input = { session: session.id, level: 'editor' } as const
  const unsubscribe = service.subscribe(({ type }) => type === 'suggestions' && readers()[0]!.kill('SIGKILL'))
  await service.call('thorough.lookAt', { session: session.id, index: 3 })
  expect(await service.call('thorough.run', input)).toMatchObject({
    state: 'failed',
    problem: { code: 'reader-ended' },
  })
  unsubscribe()
  expect(shown(session)).toEqual([FAULTY[7][1]])
  const { thorough } = await service.call('document.coverage', { session: session.id })
  expect(thorough!.states).toEqual(['failed', 'failed', 'failed', 'checked'])

  expect(await service.call('thorough.run', input)).toMatchObject({ state: 'done', share: 1 })
  expect(shown(session)).toEqual([FAULTY[7][1], FAULTY[5][1]])
})

test('a pause leaves paragraphs unread; strictness and the next draft cost only new sentences', async () => {
  const ask = vi.spyOn(ReaderProcess.prototype, 'ask')
  const asked = () => ask.mock.calls.splice(0).flatMap(([{ text }]) => text || [])
  const { service, open } = startService()
  const session = await open(documentOf(FAULTY[7][0], FAULTY[4][0]))
  const run = ({ id }: Session, level: 'intern' | 'editor') => service.call('thorough.run', { session: id, level })
  const [paused] = await Promise.all([run(session, 'editor'), service.call('thorough.pause', { session: session.id })])
  expect(paused.state).toBe('paused')
  expect((await service.call('document.coverage', { session: session.id })).thorough!.counts.unread).toBe(2)

  await run(session, 'editor')
  expect([asked().length, shown(session).length]).toEqual([2, 2])
  await run(session, 'intern')
  expect([asked(), shown(session)]).toEqual([[], [FAULTY[4][1]]])

  const next = await open(documentOf(`${SOUND[3]} ${FAULTY[4][0]}`), 'next.docx')
  await run(next, 'editor')
  expect([asked(), shown(next)]).toEqual([[SOUND[3]], [`${SOUND[3]} ${FAULTY[4][1]}`]])
})

test('an edited paragraph is read again, and a word of the personal dictionary is left alone', async () => {
  const { service, open } = startService()
  const session = await open(documentOf(FAULTY[4][1]))
  await service.call('thorough.run', { session: session.id, level: 'editor' })
  const block = session.document.blocks[0]!
  const start = block.text.indexOf('month')
  const typo = { block: block.id, start, end: start + 5, replacement: 'moth', category: 'spell', reason: '' } as const
  session.propose([proposalFrom(block, { ...typo, source: 'person' })], { accept: true })
  await expect.poll(() => shown(session), { timeout: 60_000 }).toEqual([FAULTY[4][1]])

  await service.call('checks.addWords', { words: ['moth'] })
  await expect.poll(() => shown(session), { timeout: 60_000 }).toEqual([])
})
