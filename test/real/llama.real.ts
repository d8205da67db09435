// A small model's answers are poor, so these ask only that Stet and the real server understand each other.
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { docx } from '../support/docx.ts'
import { startService, tempFile } from '../support/service.ts'

const baseUrl = process.env.STET_LLAMA_URL
const model = { provider: 'llamacpp', baseUrl, model: 'local' }

/** Prints whatever the model and the tools said, since that is how a fault here is found. */
async function opened(...text: string[]) {
  const started = startService()
  const { service } = started
  const { id } = await service.call('providers.save', { preset: 'llamacpp', name: 'llamacpp', baseUrl: baseUrl! })
  await service.call('models.save', { provider: id, model: 'local', parameters: { maxTokens: 1500, temperature: 0 } })
  await service.call('traces.configure', { settings: { log: true } })
  const spans = async () => (await service.call('traces.list', { limit: 200 })).sort((a, b) => a.id - b.id)
  onTestFinished(async () => {
    for (const { id, kind, name, error } of await spans())
      if (kind !== 'chain') console.log(name, (await service.call('traces.read', { id }))?.output, error ?? '')
  })
  const toolsRun = async () => (await spans()).flatMap(({ kind, name }) => (kind === 'tool' ? name : []))
  const session = await started.open(docx(...text))
  return { ...started, session, toolsRun, target: { session: session.id } }
}

async function turnOn(text: string[], mode: 'ask' | 'agent', request: string) {
  const { service, target, toolsRun } = await opened(...text)
  const chat = { ...target, chat: 'first' }
  await service.call('chat.send', { ...chat, mode, model, request })
  const ended = async () => (await service.call('chat.read', chat)).find(({ state }) => state !== 'running')
  return { turn: await vi.waitUntil(ended, { timeout: 3_000_000, interval: 500 }), tools: await toolsRun() }
}

describe.skipIf(!baseUrl)('llama.cpp’s server, where STET_LLAMA_URL names one', () => {
  test('tells its context, and answers a review', async () => {
    const { service, features, session, target } = await opened('We recieve the goods on Monday.')
    expect(await (await features.providers.models.create(model)).contextTokens()).toBeGreaterThan(512)
    const summary = await service.call('review.run', { ...target, model })
    expect([summary.problem, summary.verifierProblem]).toEqual([undefined, undefined])
    expect(summary.usage.outputTokens).toBeGreaterThan(0)
    expect([...session.outcomes('model').values()]).toEqual([{ state: 'checked' }])
  })

  test('judges a reviewer test', async () => {
    const { service } = await opened('Unused.')
    const file = tempFile('note.txt', 'Thank you for your order.')
    const tests = tempFile('tests.yaml', 'tests:\n  - name: Polite\n    review: The text is polite.\n')
    const { report } = await service.call('tests.runOnFile', { file, tests, model, offline: false, language: 'en' })
    expect(report.results[0]!.status).toMatch(/^(pass|fail)$/)
  })

  test('reads a bank through the tools, and reports a question that the parser missed', async () => {
    const { service, target, toolsRun } = await opened(
      '◆ Which city is the capital of France',
      '○ Lyon',
      '○ Paris',
      '→ B',
    )
    expect((await service.call('exam.bank', target)).questions).toEqual([])
    await service.call('exam.scan', { ...target, model, scope: 'all' })
    await service.call('exam.scanEnded', target)
    const { scan, questions } = await service.call('exam.bank', target)
    expect(await toolsRun()).toEqual(expect.arrayContaining(['read_file', 'task_finish']))
    expect(scan).toMatchObject({ state: 'finished', failed: [] })
    expect(questions).toMatchObject([{ content: expect.stringContaining('capital of France') }])
  })

  test('answers a turn of the assistant after calling a tool', async () => {
    const { turn, tools } = await turnOn(['Pay in 47 days.'], 'ask', 'Read the document. In how many days must I pay?')
    expect(turn).toMatchObject({ state: 'answered', problems: [] })
    expect(tools).not.toEqual([])
    expect(turn.steps.at(-1)).toMatchObject({ kind: 'text' })
  })

  test('takes the schemas of all of Agent mode’s tools', async ({ skip }) => {
    const { turn, tools } = await turnOn(['Pay in 47 days.'], 'agent', 'Read the document, then change 47 to 30.')
    skip(turn.problems[0]?.code === 'context-too-small', 'Agent mode needs a context of 16,000 tokens')
    expect(tools).not.toEqual([])
    expect(turn.problems.filter(({ code }) => code !== 'cut-off')).toEqual([])
  })
})
