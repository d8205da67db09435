import { describe, expect, test, vi } from 'vitest'
import { docx, p, type Content } from '../../support/docx.ts'
import { FAULTS, type Script } from '../../support/model-server.ts'
import { startService, tempFile, tempModelServer } from '../../support/service.ts'
import { answerOf, finish, oddBank, questionsIn, read, scanner, startIn, stemOf } from './scanner.ts'
import { brief, lines, red } from './setup.ts'

async function setUp(
  content: Content[],
  script: Script,
  { home = undefined as string | undefined, path = tempFile('bank.docx', docx(...content)) } = {},
) {
  const server = await tempModelServer(script)
  const started = startService({ home })
  const { service } = started
  const { id: session } = await started.workspace.open(path)
  const model = { baseUrl: server.url, model: 'mock', concurrency: 4 }
  const start = (scope: 'rest' | 'all' = 'rest') => service.call('exam.scan', { session, model, scope })
  const scan = async (scope?: 'rest' | 'all') => {
    await start(scope)
    await service.call('exam.scanEnded', { session })
    return service.call('exam.bank', { session })
  }
  return { ...started, server, session, path, start, scan }
}

const wholeBank = (count: number) =>
  Array.from({ length: count }, (_, at) => at + 1).map(
    (n) => `single: ${stemOf(n)} [干货${n}|冻品${n}|器材${n}] = ${answerOf(n)}`,
  )

test('a model that cuts questions, skips ranges, repeats itself and says done early loses none of 2,000', async () => {
  const secondWorker = Promise.withResolvers<void>()
  const skipped = new Set<number>()
  let previous: unknown[] = []
  const { scan, server, events } = await setUp(oddBank(2000), async (request) => {
    if (request.number === 1) secondWorker.resolve()
    await secondWorker.promise
    // Short windows end inside a question, and every fifth read jumps ahead.
    if (request.toolResults.length === 0)
      return read(startIn(request) + (request.number % 5 === 0 ? 9000 : 0), 900 + (request.number % 3) * 1000)
    const found = questionsIn(request.last).slice(0, 19)
    const kept = found.filter(({ number }) => number < 700 || number > 760 || skipped.has(number))
    for (const { number } of found) skipped.add(number)
    const reply = finish([...previous, ...kept], request.number % 4 === 0)
    previous = kept.slice(0, 1)
    return reply
  })
  const { questions, gaps, scan: status } = await scan()

  expect(questions.map(brief)).toEqual(wholeBank(2000))
  expect(questions.filter(({ doubts, answerSource }) => doubts.length > 0 || answerSource !== 'document')).toEqual([])
  expect({ gaps, ...status }).toMatchObject({ gaps: [], state: 'finished', left: 0, failed: [] })
  expect(server.peak).toBeGreaterThan(1)
  expect(events.filter(({ type }) => type === 'exam-scan').length).toBeGreaterThan(100)
  // Notes to the model and longer offsets may add a little.
  const sizes = server.requests.map(({ body }) => JSON.stringify(body).length)
  expect(Math.max(...sizes)).toBeLessThan(1.05 * Math.max(...sizes.slice(0, 16)))
  expect(server.requests.some(({ last }) => last.includes('You said done, which was refused'))).toBe(true)
})

test('a model that always reads from 0 and reports too many is still led through the file', async () => {
  const { scan } = await setUp(oddBank(150), (request) =>
    request.toolResults.length === 0 ? read(0, 99_999) : finish(questionsIn(request.last), true),
  )
  expect((await scan()).questions.map(brief)).toEqual(wholeBank(150))
})

test('only what the parser left is sent, and nothing when it left nothing', async () => {
  const plain = (n: number) => [`${n}. 普通题${n}？`, 'A.甲 B.乙', '答案：A']
  const many = (from: number) => Array.from({ length: 300 }, (_, at) => plain(from + at)).flat()
  const mixed = await setUp([...many(1), ...oddBank(2), ...many(301)], scanner())
  const { questions } = await mixed.scan()
  expect(questions.slice(299, 303).map(({ foundBy }) => foundBy)).toEqual(['parser', 'model', 'model', 'parser'])
  expect(mixed.server.requests.map(({ last }) => last).join()).not.toContain('普通题')

  const whole = await setUp(many(1), scanner())
  expect((await whole.scan()).scan).toMatchObject({ state: 'finished', total: 0 })
  expect(whole.server.requests).toEqual([])
})

test('questions that the parser half understood are replaced by the model’s, once each', async () => {
  const bank = oddBank(120)
    .join('\n')
    .replaceAll('\n○', ' ○')
    .replaceAll('→ ', '答案：')
    .replaceAll('◆ ', '. ')
    .replaceAll('◆', '')
    .split('\n')
  const asOdd = (window: string) =>
    window
      .replace(/^(\d+)\. /gm, '◆$1◆ ')
      .replaceAll(' ○', '\n○')
      .replaceAll('答案：', '→ ')
  const { scan } = await setUp(
    bank,
    scanner((window) => finish(questionsIn(asOdd(window)).slice(0, 20))),
  )
  const { questions, scan: status } = await scan()
  expect([questions.map(brief), status!.failed]).toEqual([wholeBank(120), []])
  expect(questions.flatMap(({ doubts }) => doubts)).toEqual([])
})

describe('each question is checked against the document', () => {
  const scanOnce = async (bank: Content[], reported: unknown[], scope?: 'all') =>
    (
      await setUp(
        bank,
        scanner(() => finish(reported)),
      )
    ).scan(scope)

  test('an answer that the document does not show is the model’s, and an invented question is dropped', async () => {
    const { questions } = await scanOnce(
      [
        '◇ 最深的湖是哪一个',
        '○ 贝加尔湖',
        '○ 里海',
        '◇ 最咸的湖是哪一个',
        '○ 青海湖',
        p('○ ', red('死海')),
        '◇ 说出最大的沙漠',
        '≫ 撒哈拉',
        '◇ 说出最长的山脉',
        '◇ 鲸是鱼类 ⇒ 错',
      ],
      [
        { type: 'single_choice', content: '最深的湖是哪一个', options: ['A. 贝加尔湖', 'B. 里海'], answer: 'a' },
        {
          content: '最咸的湖是哪一个',
          options: { A: '青海湖', B: '⟪死海⟫' },
          answer: '死海',
          difficulty: 'EASY',
          tags: '地理',
        },
        { type: 'short_answer', content: '说出最大的沙漠', answer: '撒哈拉', explanation: '编造的解析' },
        { type: 'short_answer', content: '说出最长的山脉', answer: '安第斯' },
        { type: 'true_false', content: '鲸是鱼类', answer: false },
        { type: 'true_false', content: '文档里没有这一句话', answer: '对' },
        null,
      ],
    )
    expect(
      questions.map(({ answer, answerSource, doubts, explanation }) => [answer, answerSource, doubts, explanation]),
    ).toEqual([
      ['A', 'model', ['model-answer'], null],
      ['B', 'document', [], null],
      ['撒哈拉', 'document', [], null],
      ['安第斯', 'model', ['model-answer'], null],
      ['错', 'document', [], null],
    ])
    expect(questions[1]).toMatchObject({ options: ['青海湖', '死海'], difficulty: 'easy', tags: ['地理'] })
  })

  test('a stem of a letter or two, with options that the document lacks, is no question', async () => {
    const invented = { type: 'single_choice', content: 'B', options: ['Oslo', 'Rome'], answer: 'B' }
    const { scan } = await setUp(['Notes on plan B'], (request) =>
      request.toolResults.length === 0 ? read(startIn(request)) : finish([invented], true),
    )
    expect((await scan('all')).questions).toEqual([])
  })

  test('scanning everything: the document’s key wins, rewording is a doubt, and a cut report leaves the parser’s', async () => {
    const { questions } = await scanOnce(
      lines(
        '1. 以下哪一种动物终生生活在水里？\nA.鲤鱼 B.青蛙\n2. 下列选项里哪一种植物会在冬天开花？\nA.梅 B.荷\n3. 哪个是鸟？\nA.猫 B.狗 C.鹰\n参考答案\n1.A 2.A 3.C',
      ),
      [
        {
          type: 'single_choice',
          content: '1. 以下哪一种动物终生生活在水里？',
          options: ['鲤鱼', '青蛙'],
          answer: 'B',
          difficulty: 'hard',
        },
        { type: 'single_choice', content: '下列选项里哪一种植物会在寒冬开放？', options: ['梅', '荷'] },
        { type: 'single_choice', content: '哪个是鸟？', options: ['猫', '狗'] },
      ],
      'all',
    )
    expect(questions.map(({ answer, foundBy, doubts, difficulty }) => [answer, foundBy, doubts, difficulty])).toEqual([
      ['A', 'model', ['answers-disagree'], 'hard'],
      ['A', 'model', ['differs-from-source'], null],
      ['C', 'parser', [], null],
    ])
  })

  test('the same question twice in the document is two questions, and two on one line are two', async () => {
    const twice = { type: 'true_false', content: '水在零度结冰', answer: '对' }
    const long = (text: string) => ({
      type: 'short_answer',
      content: `请你用自己的话详细说明${text}的主要特点以及它在日常生活中的用途`,
    })
    const bank = ['◇ 水在零度结冰 ⇒ 对', '◇ 水在零度结冰 ⇒ 对', `◇ ${long('铁').content} ◇ ${long('铜').content}`]
    const { questions } = await scanOnce(bank, [twice, twice, twice, { ...long('铁'), answer: '略' }, long('铜')])
    expect(questions.map(({ source }) => source[0])).toEqual(['body:0', 'body:1', 'body:2', 'body:2'])
  })
})

describe('what could not be scanned is reported', () => {
  const failedLines = ({ scan }: any) =>
    scan.failed.map(({ problem, passages }: any) => [
      problem.code,
      passages.reduce((sum: number, { lines }: any) => sum + lines, 0),
    ])

  test.each<[string, Script, string]>([
    ['says done without reading', () => finish([], true), 'no-progress'],
    ['only talks', () => ({ text: 'Here are your questions.' }), 'no-progress'],
    ['only reads', () => read(0), 'no-progress'],
    ['only invents', scanner(() => finish([{ content: '这是一道编出来的题目吗' }])), 'no-progress'],
    ['has a refused key', () => FAULTS.badKey, 'key-refused'],
  ])('a model that %s', async (_, script, code) => {
    const { scan, server } = await setUp(oddBank(60), script)
    const bank = await scan()
    expect([bank.questions, failedLines(bank)]).toEqual([[], [[code, 300]]])
    expect(server.requests.length).toBeLessThanOrEqual(128)
  })

  test('a question that the model never reports leaves a failure and a gap, and a retry asks only about it', async () => {
    const { scan, server } = await setUp(
      oddBank(30),
      scanner((window) =>
        finish(
          questionsIn(window)
            .filter(({ number }) => number !== 9)
            .slice(0, 20),
        ),
      ),
    )
    const first = await scan()
    expect([first.questions.length, first.gaps, failedLines(first)]).toMatchObject([
      29,
      [{ from: 9, to: 9 }],
      [['passed-over', 1]],
    ])

    server.script = scanner()
    const asked = server.requests.length
    const second = await scan()
    expect([second.questions.length, second.gaps, failedLines(second), server.requests.length - asked]).toEqual([
      30,
      [],
      [],
      2,
    ])
  })

  test('answers that are cut off lead to smaller windows', async () => {
    const { scan } = await setUp(
      oddBank(80),
      scanner((window) =>
        window.length > 1000 ? { ...finish(questionsIn(window)), fault: 'cut-off' } : finish(questionsIn(window)),
      ),
    )
    expect((await scan()).questions.map(brief)).toEqual(wholeBank(80))
  })

  test('prose is read twice and then believed to hold no question', async () => {
    const { scan, server } = await setUp(
      ['A report.', '1. The plant ran well.', '(a) in spring', '(b) in autumn'],
      scanner(),
    )
    expect(await scan()).toMatchObject({ questions: [], unread: [], scan: { state: 'finished', failed: [] } })
    expect(server.requests.length).toBe(4)
  })
})

test('a stopped scan resumes after a restart, without asking again about what it has', async () => {
  let answered = 0
  const first = await setUp(
    oddBank(100),
    scanner((window) => (answered++ < 2 ? finish(questionsIn(window).slice(0, 20)) : { fault: 'hang' })),
  )
  await first.start()
  await vi.waitUntil(() => answered > 2, { timeout: 60_000 })
  await first.service.call('exam.stopScan', { session: first.session })
  expect(await first.service.call('exam.bank', { session: first.session })).toMatchObject({
    questions: { length: 40 },
    scan: { state: 'stopped', left: 300 },
  })
  await first.service.close()

  const second = await setUp([], scanner(), first)
  expect((await second.scan()).questions.map(brief)).toEqual(wholeBank(100))
  expect(second.server.requests.map(({ last }) => last).join()).not.toContain('◆40◆')
})
