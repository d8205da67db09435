import { expect, test } from 'vitest'
import { reviewing } from '../../support/model-review.ts'
import { FAULTS, inOrder, type ModelRequest, type Reply } from '../../support/model-server.ts'
import { itemsOf, longText, paragraphsSent, proofreader, unreliable } from '../../support/proofreader.ts'
import { startService } from '../../support/service.ts'

const good = proofreader({ recieve: 'receive' })
const PATIENT = { timeout: 60_000 }
const SERVER_ERROR = { ...FAULTS.serverError, headers: { 'retry-after-ms': '1' } }

test('a service that fails three requests in ten gives the same suggestions', async () => {
  const faults: Reply[] = [
    FAULTS.rateLimit,
    SERVER_ERROR,
    { fault: 'cut-off' },
    { fault: 'broken-json' },
    { fault: 'drop' },
  ]
  const { run, listed, unchecked } = await reviewing(longText(100), unreliable(good, faults))
  expect((await run()).problem).toBeUndefined()
  expect(listed()).toEqual(Array(100).fill('recieve→receive'))
  expect(unchecked()).toEqual([])
})

test('when the service goes down, exactly the unread paragraphs are named, and a retry sends only them', async () => {
  const text = longText(200)
  const { run, server, unchecked, state, service, session } = await reviewing(text, (request) =>
    request.number < 3 ? good(request) : SERVER_ERROR,
  )
  expect((await run({ verify: false })).problem?.code).toBe('server-error')
  const answered = paragraphsSent(server.requests.slice(0, 3))
  const missing = text.filter((paragraph) => !answered.includes(paragraph))
  expect(unchecked().map((block) => block.text)).toEqual(missing)
  expect(unchecked().every(({ id }) => session.outcomes('model').get(id)?.state === 'failed')).toBe(true)
  expect(server.requests.length).toBeLessThan(80)

  server.script = good
  server.requests.length = 0
  await service.call('review.resume', { session: session.id })
  await expect.poll(async () => (await state()).status, PATIENT).toBe('done')
  expect(paragraphsSent(server.requests).sort()).toEqual(missing.sort())
  expect((await state()).batches.map(({ state }) => state)).toEqual(Array(40).fill('done'))
})

test('a stretch of text that always fails does not stop the rest', async () => {
  const isCursed = (text: string) => Number(/\d+/.exec(text)![0]) < 75
  const script = (request: ModelRequest) => (isCursed(itemsOf(request)[0]!.text) ? SERVER_ERROR : good(request))
  const { run, unchecked } = await reviewing(longText(150), script, 1)
  await run({ verify: false })
  expect(unchecked().map(({ index }) => index)).toEqual([...Array(75).keys()])
})

test.each([
  ['hang', 'timed-out'],
  ['cut-off', 'cut-off'],
] as const)('a request that is billed and lost (%s) is sent three times at most', async (fault, code) => {
  const { run, model, server, unchecked } = await reviewing(['Some text.'], inOrder({ fault }), 1)
  const { problem } = await run({ model: { ...model, timeoutSeconds: 0.5 } })
  expect([problem?.code, server.requests.length, unchecked().length]).toEqual([code, 3, 1])
})

test('a filtered batch is split until only the paragraph at fault is unchecked', async () => {
  const script = (request: ModelRequest): Reply =>
    request.last.includes('Clause 3 ') ? { fault: 'filtered' } : good(request)
  const { run, unchecked, listed } = await reviewing(longText(10), script)
  expect((await run()).problem?.code).toBe('filtered')
  expect(unchecked().map(({ id }) => id)).toEqual(['body:3'])
  expect(listed()).toHaveLength(9)
})

test('an answer whose findings cannot be read is a failure, not a clean paragraph', async () => {
  const { run, unchecked } = await reviewing(['Some text.'], inOrder({ answer: { errors: ['a typo somewhere'] } }))
  expect((await run()).problem?.code).toBe('unparsable')
  expect(unchecked()).toHaveLength(1)
})

test('a refused key pauses the run once, with nothing checked', async () => {
  const { run, server, unchecked, state } = await reviewing(longText(100), inOrder(FAULTS.badKey))
  expect((await run()).problem?.code).toBe('key-refused')
  expect((await state()).status).toBe('paused')
  expect(server.requests.length).toBeLessThanOrEqual(4)
  expect(unchecked()).toHaveLength(100)
})

test('the budget pauses the run, and a larger one lets it finish', async () => {
  const { run, server, state, service, session, listed } = await reviewing(longText(50), good, 1)
  const { problem, usage } = await run({ budget: { tokens: 1 } })
  expect([problem?.code, usage.requests, listed().length]).toEqual(['budget-reached', 2, 5])
  await service.call('review.resume', { session: session.id, budget: {} })
  await expect.poll(async () => (await state()).status, PATIENT).toBe('done')
  expect(paragraphsSent(server.requests)).toEqual(longText(50))
  await expect(run({ budget: { cost: 1 } })).rejects.toThrow('needs the model’s rates')
})

test('requests that come cheaper than estimated do not pause the run short of its budget', async () => {
  const { run, server, service, input } = await reviewing(longText(50), proofreader({}), 8)
  const { usage: expected, batches } = await service.call('review.estimate', input())
  const tokens = Math.round((3 * (expected.inputTokens + expected.outputTokens)) / batches)
  const { problem, usage } = await run({ budget: { tokens } })
  expect(problem?.code).toBe('budget-reached')
  expect(usage.inputTokens + usage.outputTokens).toBeGreaterThanOrEqual(tokens)
  const sent = paragraphsSent(server.requests)
  expect(new Set(sent).size).toBe(sent.length)
})

test('a pause keeps the answer under way and sends no more; a stop drops it', async () => {
  const held: (() => void)[] = []
  const script = (request: ModelRequest) => new Promise<Reply>((answer) => held.push(() => answer(good(request))))
  const { service, input, session, server, listed, state, unchecked } = await reviewing(longText(20), script, 1)
  const target = { session: session.id }
  await service.call('review.start', input({ verify: false }))
  await expect(service.call('review.start', input())).rejects.toThrow('already running')
  await expect.poll(() => held.length, PATIENT).toBe(1)
  await service.call('review.pause', target)
  held[0]!()
  await expect.poll(() => listed().length, PATIENT).toBe(5)
  expect([(await state()).status, server.requests.length]).toEqual(['paused', 1])

  await service.call('review.resume', target)
  await expect.poll(() => held.length, PATIENT).toBe(2)
  await service.call('review.stop', target)
  expect([(await state()).status, unchecked().length]).toEqual(['stopped', 15])
  expect(paragraphsSent(server.requests)).toEqual(longText(10))
})

test('after a restart the review resumes, and sends no finished batch again, though its fixes were accepted', async () => {
  const first = await reviewing(longText(20), (request) => (request.number < 2 ? good(request) : { fault: 'hang' }), 1)
  const { server, session } = first
  await first.service.call('review.start', first.input({ verify: false }))
  await expect.poll(() => server.requests.length, PATIENT).toBe(3)
  session.decide([1, 2], 'accepted')
  await first.workspace.closeSession(session.id)

  server.script = good
  const { service, workspace } = startService({ home: first.home })
  const reopened = await workspace.open(session.path)
  const state = () => service.call('review.state', { session: reopened.id })
  expect(await state()).toMatchObject({ status: 'paused', problem: { code: 'interrupted' } })
  await service.call('review.resume', { session: reopened.id })
  await expect.poll(async () => (await state())?.status, PATIENT).toBe('done')
  expect(paragraphsSent(server.requests.slice(3))).toEqual(longText(20).slice(10))
  expect(reopened.review.suggestions()).toHaveLength(20)
})
