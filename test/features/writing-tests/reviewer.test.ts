import { expect, test } from 'vitest'
import { parseTests } from '../../../main/features/writing-tests/parse.ts'
import { noModel, repeatTest, runTests, Verdicts } from '../../../main/features/writing-tests/run.ts'
import { readMarkdown } from '../../../main/features/writing-tests/text/markdown.ts'
import { paragraphsOfBlocks } from '../../../main/features/writing-tests/text/paragraph.ts'
import { setUp } from '../../llm/setup.ts'
import { documentOf, p, run } from '../../support/docx.ts'
import { FAULTS, inOrder, type Reply, type Script } from '../../support/model-server.ts'

const TEXT = '# One\nWe asked 12 people.\n\nEveryone loves it.\n# Two\nIt is fast.'
const violation = (more = {}) => ({
  paragraph: 2,
  quote: 'Everyone',
  reason: 'Only 12 were asked.',
  remedy: 'reword',
  ...more,
})
const PASS: Reply = { answer: { violations: [] } }
const FAIL: Reply = { answer: { violations: [violation()] } }
const ERROR: Reply = FAULTS.badKey

async function review(script: Script, keys = 'observed: 12 participants', text = TEXT, parameters = {}) {
  const { model, server } = await setUp(script, { concurrency: 1, parameters })
  const tests = parseTests(`tests:\n  - {name: T, review: Claims stay within the evidence., ${keys}}`, 't')
  const options = { reviewer: async () => model, known: new Verdicts() }
  const again = async (changed: string) => (await runTests(tests, readMarkdown(changed), options)).results[0]!
  const sent = () => server.requests.map(({ last }) => JSON.parse(last))
  return { result: await again(text), again, sent, tests, options, server }
}

test.each<[string, Reply[], string, number]>([
  ['a first pass stands', [PASS, FAIL], 'pass', 1],
  ['a first error is an error', [ERROR, PASS], 'error', 1],
  ['two failures of three fail', [FAIL, PASS, FAIL], 'fail', 3],
  ['two passes outvote a failure', [FAIL, PASS, PASS], 'pass', 3],
  ['an error does not undo two failures', [FAIL, FAIL, ERROR], 'fail', 3],
  ['an error does not break a tie', [FAIL, PASS, ERROR], 'error', 3],
  ['one failure alone decides nothing', [FAIL, ERROR], 'error', 2],
])('%s', async (_, replies, status, requests) => {
  const { result, sent } = await review(inOrder(...replies))
  expect([result.status, sent().length]).toEqual([status, requests])
})

test.each<Reply>([
  { fault: 'cut-off', ...PASS },
  { fault: 'broken-json', ...PASS },
  { text: 'It passes.' },
  { answer: {} },
  { fault: 'refusal' },
])('an unusable answer is an error: %j', async (reply) =>
  expect((await review(() => reply)).result.status).toBe('error'),
)

test('a failure lists each violation once, with its place, reason and remedy', async () => {
  const more = {
    answer: {
      violations: [
        violation({ quote: 'Everyone loves' }),
        violation({ paragraph: 0, quote: 'fast', remedy: 'collect-data' }),
      ],
    },
  }
  const { result, sent } = await review(inOrder(FAIL, more))
  expect(sent()[0]).toMatchObject({ criterion: 'Claims stay within the evidence.', observed: '12 participants' })
  expect(result.findings).toMatchObject([
    { line: 4, quote: 'Everyone', reason: 'Only 12 were asked.', remedy: 'reword' },
    { line: 6, quote: 'fast', remedy: 'collect-data' },
  ])
})

test('a violation with an invented place still fails, and stray backslashes are repaired', async () => {
  const answer = String.raw`{"violations":[{"paragraph":99,"quote":"nowhere","reason":"\cite{a} and \beta"}]}`
  const { result } = await review(() => ({ answer }))
  expect(result).toMatchObject({ status: 'fail', findings: [{ reason: String.raw`\cite{a} and \beta` }] })
})

test('only a section that changed is sent again', async () => {
  const { again, sent } = await review(() => PASS, 'every_section: true')
  await again(TEXT.replace('fast', 'slow'))
  expect(sent().map(({ section }) => section)).toEqual(['One', 'Two', 'Two'])
})

test('a section that stands lower after an edit above it keeps its verdict, at its new lines', async () => {
  const { again, sent } = await review(
    ({ last }) =>
      last.includes('fast') ? { answer: { violations: [violation({ paragraph: 0, quote: 'fast' })] } } : PASS,
    'section: Two',
  )
  expect((await again(`Preface.\n\n${TEXT}`)).findings).toMatchObject([{ line: 8 }])
  expect(sent()).toHaveLength(3)
})

test('a thread too long for one prompt is read in order with notes, and says so', async () => {
  const text = Array.from({ length: 30 }, (_, i) => `${i} ${'字'.repeat(2000)}`).join('\n\n')
  const { result, sent, server } = await review(
    ({ number }) => ({ answer: { violations: [], notes: `after ${number}` } }),
    'thread: the sample',
    text,
  )
  expect(sent().map(({ part, notes }) => [part, notes])).toEqual([
    ['1 of 3', undefined],
    ['2 of 3', 'after 0'],
    ['3 of 3', 'after 1'],
  ])
  expect(sent().flatMap(({ paragraphs }) => paragraphs)).toHaveLength(30)
  expect(Math.max(...server.requests.map(({ system, last }) => Buffer.byteLength(system + last)))).toBeLessThan(100_000)
  expect(result.notes[0]!.en).toContain('too long to be read whole')
})

test('parts fit a small context, and a paragraph that fits nowhere is an error', async () => {
  const paragraph = 'word '.repeat(400)
  const { result, sent } = await review(() => PASS, '', Array(8).fill(paragraph).join('\n\n'), { contextTokens: 4096 })
  expect([result.status, sent().length]).toEqual(['pass', 3])
  expect((await review(() => PASS, '', '字'.repeat(40_000))).result.problem?.code).toBe('limit-prompt-size')
})

test('repeats are fresh runs, and errors take no side in the agreement', async () => {
  const { tests, options, server } = await review(() => PASS)
  server.script = inOrder(PASS, PASS, PASS, FAIL, { status: 400 }, FAIL)
  const repeated = await repeatTest(tests[0]!, 5, readMarkdown(TEXT), { reviewer: options.reviewer })
  expect(repeated.summary.en).toBe('4 of 5 repeats ran: 1 failed, 3 passed. 1 could not run. Agreement: 75%.')
})

test('with no model a reviewer test is an error, and the summary starts with how many ran', async () => {
  const tests = parseTests('tests: [{name: A, review: Good.}, {name: B, contains: fast}]', 't')
  const { summary } = await runTests(tests, readMarkdown(TEXT), { reviewer: noModel })
  expect(summary.en).toBe('1 of 2 tests ran: 1 passed. 1 could not run.')
})

test('hidden text is not sent, and a quote after it is still placed', async () => {
  const { tests, options, sent } = await review(() => ({ answer: { violations: [violation({ paragraph: 0 })] } }))
  const document = await documentOf(p(run('Our floor is 9. ', '<w:vanish/>'), run('Everyone agrees.')))
  const { results } = await runTests(tests, paragraphsOfBlocks(document, document.blocks), options)
  expect(sent().at(-1).paragraphs).toEqual([{ index: 0, text: 'Everyone agrees.' }])
  expect(JSON.stringify(results[0]!.findings[0])).toContain('"start":16')
})
