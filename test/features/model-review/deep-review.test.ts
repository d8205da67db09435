import { expect, test } from 'vitest'
import { maskerFor } from '../../../main/core/masking.ts'
import { summarizeRejections } from '../../../main/features/model-review/rounds/dimensions.ts'
import { bold, p, run as textRun } from '../../support/docx.ts'
import { reviewing } from '../../support/model-review.ts'
import { FAULTS, type ModelRequest } from '../../support/model-server.ts'
import { isVerifying, itemsOf, proofreader } from '../../support/proofreader.ts'

const dimensionOf = (request: ModelRequest) => /alone:\n\n([\w -]+):/.exec(request.system)?.[1]

/** Only one dimension finds anything. */
const only = (dimension: string, script: ReturnType<typeof proofreader>) => (request: ModelRequest) =>
  isVerifying(request) || dimensionOf(request) === dimension ? script(request) : proofreader({})(request)

test('unattended, each round reads the accepted text, and a dimension stops after two empty rounds', async () => {
  const script = only('Micro-grammar', proofreader({ 'cats is': 'cats are', 'are sleep.': 'are asleep.' }))
  const { run, server, session, service } = await reviewing(['The cats is sleep.'], script)
  const { rounds, ending } = await run({ deep: true })
  expect(rounds.map(({ tallies }) => [Object.keys(tallies).length, tallies.grammar?.accepted])).toEqual([
    [6, 1],
    [6, 1],
    [1, 0],
    [1, 0],
  ])
  expect(ending).toBe('settled')
  const asked = server.requests.filter((request) => !isVerifying(request))
  expect(new Set(asked.slice(0, 6).map(dimensionOf)).size).toBe(6)
  expect(asked.some(({ system }) => /no (?:issues|errors|problems)|nothing to/i.test(system))).toBe(false)
  expect(session.review.blocks()[0]!.text).toBe('The cats are asleep.')

  await service.call('rounds.rollBack', { session: session.id, round: 2 })
  expect(session.review.blocks()[0]!.text).toBe('The cats are sleep.')
})

test('the round cap and the token cap end a deep review', async () => {
  const { run } = await reviewing(['The cats are here.'], proofreader({}), 1)
  const { usage, ending, rounds } = await run({ deep: true, maxRounds: 1 })
  expect([ending, rounds.length]).toEqual(['round-cap', 1])
  const budget = { tokens: (usage.inputTokens + usage.outputTokens) * 1.2 }
  expect(await run({ deep: true, budget })).toMatchObject({ ending: 'budget', problem: undefined })
})

test('with no verdict nothing is accepted, and a failed round is not an empty one', async () => {
  const script = only('Micro-grammar', proofreader({ 'cats is': 'cats are' }))
  const { run, session, server } = await reviewing(['The cats is here.'], script)
  await run({ deep: true, verify: false })
  expect(session.review.suggestions().map(({ decision }) => decision)).toEqual(['pending'])
  server.script = (request) =>
    dimensionOf(request) === 'Logic' ? { ...FAULTS.serverError, headers: { 'retry-after-ms': '1' } } : script(request)
  expect(await run({ deep: true })).toMatchObject({ problem: { code: 'server-error' }, ending: undefined })
  expect(session.outcomes('model').get('body:0')?.state).toBe('failed')
})

test('rejections reach the next round by class, in a summary of bounded size', async () => {
  const { service, input, session, server, state } = await reviewing(
    ['A big dog.'],
    only('Rhetoric and style', proofreader({ big: 'large' })),
  )
  const deciding = () => expect.poll(async () => (await state()).status, { timeout: 60_000 }).toBe('deciding')
  await service.call('review.start', input({ deep: true }))
  await deciding()
  const [rejected] = session.decide([1], 'rejected', 'changes-voice')
  await service.call('rounds.next', { session: session.id })
  await deciding()
  expect(server.requests.findLast(dimensionOf)!.system).toContain('It changed the author’s voice (1): "big" → "large"')
  expect(session.review.suggestions()).toHaveLength(1)

  const many = Array.from({ length: 5000 }, (_, i) => ({
    ...rejected!,
    seen: { text: `${i}`.repeat(300), start: 0, end: 300 },
  }))
  expect(summarizeRejections(many, maskerFor([])).length).toBeLessThan(1000)
})

test('a remark on formatting is checked against the file', async () => {
  const remark = (original: string) => ({
    para_index: 0,
    original,
    suggestion: null,
    reason: 'Stray emphasis.',
    type: 'style',
    formatting: { property: 'bold', value: 'true' },
  })
  const script = (request: ModelRequest) => ({
    answer: { errors: dimensionOf(request) === 'Formatting' ? [remark('loud'), remark('plain')] : [] },
  })
  const { run, listed, server } = await reviewing([p('Some plain and ', bold('loud'), ' words.')], script)
  await run({ deep: true })
  expect(itemsOf(server.requests.find((request) => dimensionOf(request) === 'Formatting')!)).toMatchObject([
    { format: { bold: 'false' }, spans: [{ text: 'loud', bold: 'true' }] },
  ])
  expect(listed().sort()).toEqual(['loud→remark', 'plain→remark (source)'])
})

test('a prompt over 100 KB is refused, not cut', async () => {
  const runs = Array.from({ length: 390 }, (_, i) => textRun('a', `<w:rFonts w:ascii="${i}${'x'.repeat(300)}"/>`))
  const { run, server } = await reviewing([p(...runs)], proofreader({}))
  expect((await run({ deep: true })).problem?.code).toBe('prompt-too-large')
  expect(server.requests.map(dimensionOf)).not.toContain('Formatting')
})

test('a remark that a later round makes again in other words is held back', async () => {
  const remark = (request: ModelRequest) => ({
    para_index: 0,
    original: 'so',
    suggestion: null,
    reason: `Doubt ${request.number}.`,
    type: 'style',
  })
  const script = only('Logic', (request) =>
    isVerifying(request) ? proofreader({})(request) : { answer: { errors: [remark(request)] } },
  )
  const { run, listed } = await reviewing(['It rained, so it is dry.'], script)
  await run({ deep: true })
  expect(listed()).toEqual(['so→remark', 'so→remark (repeats)'])
})
