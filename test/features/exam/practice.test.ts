import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { isCorrect } from '../../../main/features/exam/marking.ts'
import { stet } from '../../support/cli.ts'
import { docx, equation, p, picture } from '../../support/docx.ts'
import { FAULTS } from '../../support/model-server.ts'
import { startService, tempFile, tempFolder, tempModelServer } from '../../support/service.ts'
import { oddBank, scanner } from './scanner.ts'
import { lines } from './setup.ts'

const BANK = lines(
  '1. =1+1 是几？\nA.2 B.3\n答案：A\n2. 鲸是鱼。（×）\n3. 水的化学式是____。\n答案：H2O\n4. 简述蒸发。\n答：液体变成气体。\n5. 哪个对？\nA.甲 B.乙',
)

async function openBank(...content: Parameters<typeof docx>) {
  const { service, open, workspace } = startService()
  const { id: session, path } = await open(docx(...content))
  const call = (name: string, input = {}): Promise<any> => service.call(name as any, { session, ...input })
  const ids = (await call('exam.bank')).questions.map(({ id }: any) => id)
  return { call, ids, path, workspace }
}

test.each([
  ['H2O', ['Ｈ２ｏ '], true],
  ['New York', ['newyork'], true],
  ['《红楼梦》', ['红楼梦。'], true],
  ['北京（或北平）', ['北平'], true],
  ['colour|color', ['Color'], true],
  [['红', '绿'], ['红', '绿'], true],
  [['红', '绿'], ['红'], false],
  ['1/2', ['1'], false],
  ['3.14', ['314'], false],
  ['-5', ['5'], false],
  ['|x|', [''], false],
  ['300,000', ['300000'], true],
  ['0.5', ['.50'], true],
  ['1/2', ['0.5'], true],
  ['2.50 m', ['2.5m'], true],
  ['2.5 m', ['2.5 km'], false],
  ['3,5', ['35'], false],
  ['007', ['7'], false],
  ['110101199003070011', ['110101199003070012'], false],
])('a blank of %j filled with %j is %s', (answer, response, expected) => {
  expect(isCorrect({ type: 'fill_blank', answer }, response)).toBe(expected)
})

test('a multiple choice needs every right option and no other', () => {
  const marks = [['C', 'A'], ['A'], ['A', 'B', 'C']].map((response) =>
    isCorrect({ type: 'multiple_choice', answer: ['A', 'C'] }, response),
  )
  expect(marks).toEqual([true, false, false])
})

test('a mock exam is marked once, and an answer after the deadline does not count', async () => {
  const { call, ids } = await openBank(...BANK)
  const { id: mock, deadline } = await call('exam.startMock', { questions: ids.slice(0, 4), minutes: 30 })
  for (const [at, response] of [
    [0, 'A'],
    [1, '对'],
    [3, '变成气'],
  ] as const)
    await call('exam.respondInMock', { mock, question: ids[at], response: [response] })
  const clock = vi.spyOn(Date, 'now').mockReturnValue(deadline + 1)
  onTestFinished(() => clock.mockRestore())
  await call('exam.respondInMock', { mock, question: ids[2], response: ['H2O'] })

  const { mocks } = await call('exam.progress')
  expect([mocks[0].finishedAt, Object.values(mocks[0].marks)]).toEqual([deadline, [true, false, false, null]])
  await call('exam.finishMock', { mock })
  for (const correct of [true, false]) await call('exam.mark', { mock, question: ids[3], correct })
  expect((await call('exam.progress')).progress).toEqual({
    [ids[0]]: { attempts: 1, mistakes: 0, lastCorrect: true },
    [ids[1]]: { attempts: 1, mistakes: 1, lastCorrect: false, schedule: expect.anything() },
    [ids[3]]: { attempts: 1, mistakes: 0, lastCorrect: true },
  })
})

test('a correction is checked, is used in marking, and can be taken back', async () => {
  const { call, ids } = await openBank(...BANK)
  const last = async () => (await call('exam.bank')).questions.at(-1)
  const correct = async (patch: object | null) =>
    call('exam.correct', { question: ids[4], text: patch && { ...(await last()), ...patch } })
  expect(await call('exam.answer', { question: ids[4], response: ['B'] })).toBeNull()
  await expect(correct({ answer: 'C' })).rejects.toThrow('not among the options')
  await expect(correct({ options: ['甲'] })).rejects.toThrow('two or more options')
  await correct({ answer: ['B'] })
  expect(await last()).toMatchObject({ answer: 'B', answerSource: 'person', doubts: [], isCorrected: true })
  expect(await call('exam.answer', { question: ids[4], response: ['B'] })).toBe(true)

  await correct(null)
  expect(await call('exam.bank')).toMatchObject({ questions: { length: 4 }, removed: 1, gaps: [] })
  await call('exam.restore')
  expect(await last()).toMatchObject({ answer: null, doubts: ['no-answer'] })
})

test('the model marks a short answer, and its failure is an error and not a mark', async () => {
  const { call, ids } = await openBank(...BANK)
  const server = await tempModelServer(() => ({ answer: { correct: true, feedback: '要点齐全' } }))
  const ask = () =>
    call('exam.askModelToMark', {
      question: ids[3],
      response: ['液变气'],
      model: { baseUrl: server.url, model: 'mock' },
    })
  expect(await ask()).toEqual({ correct: true, feedback: '要点齐全' })
  expect(JSON.parse(server.requests[0]!.last)).toEqual({
    question: '简述蒸发。',
    reference: '液体变成气体。',
    response: '液变气',
  })
  server.script = () => FAULTS.badKey
  await expect(ask()).rejects.toThrow('refused the API key')
})

test('exports keep text as text, carry the figures, and never replace the original', async () => {
  const { call, path } = await openBank(...BANK, p('6. </script> %script% ', equation('<b>'), picture(), '（√）'))
  const exported = async (name: string) => {
    const out = join(tempFolder(), name)
    await call('exam.export', { path: out, language: 'zh' })
    return readFileSync(out, 'utf8')
  }
  expect((await exported('a.csv')).split('\r\n')[1]).toBe("1,single_choice,'=1+1 是几？,2,3,,,A,document,,,,")
  const { figures } = JSON.parse(await exported('a.json'))[5]
  expect(figures).toMatchObject({
    1: { kind: 'equation', mathml: expect.not.stringContaining('<b>') },
    2: { url: expect.stringMatching(/^data:image\/png/) },
  })
  const page = await exported('a.html')
  expect([page.match(/<\/script>/g)!.length, page.includes('\\u003c/script> %script%')]).toEqual([2, true])
  await expect(call('exam.export', { path, language: 'en' })).rejects.toThrow('is the original')
})

test('forgetting the document forgets its questions and progress', async () => {
  const { call, ids, workspace } = await openBank(...BANK)
  await call('exam.answer', { question: ids[0], response: ['B'] })
  await call('exam.startMock', { questions: ids, minutes: 1 })
  await call('document.forget')
  expect(workspace.database.prepare('SELECT 1 FROM exam_records UNION ALL SELECT 1 FROM exam_progress').all()).toEqual(
    [],
  )
})

test('stet exam: a file with no questions gives an empty list and says so', async () => {
  const out = join(tempFolder(), 'out.json')
  const { status, stderr } = await stet([
    'exam',
    tempFile('memo.docx', docx('A memo.', '1. Lock the door.')),
    '--out',
    out,
  ])
  expect([status, JSON.parse(readFileSync(out, 'utf8'))]).toEqual([0, []])
  expect(stderr).toContain('No questions were found')
})

test('stet exam: a scan that fails exits with 2 and writes what it has, and the same command resumes it', async () => {
  const server = await tempModelServer((request) => (request.number < 2 ? scanner()(request) : FAULTS.noBalance))
  const [file, out, STET_HOME] = [
    tempFile('bank.docx', docx(...oddBank(30))),
    join(tempFolder(), 'out.json'),
    tempFolder(),
  ]
  const run = async () => {
    const result = await stet(['exam', file, '--base-url', server.url, '--model', 'mock', '--out', out], { STET_HOME })
    return { ...result, count: JSON.parse(readFileSync(out, 'utf8')).length }
  }
  expect(await run()).toMatchObject({
    status: 2,
    count: 20,
    stderr: expect.stringMatching(/Not scanned.*body:100 \(50\).*no balance/),
  })
  server.script = scanner()
  expect(await run()).toMatchObject({ status: 0, count: 30 })
  expect(server.requests.length).toBe(5)
})
