// A small model's answers are poor, so these ask only that Stet and the real server understand each other.
import { describe, expect, test, vi } from 'vitest'
import { docx } from '../support/docx.ts'
import { startService, tempFile } from '../support/service.ts'

const baseUrl = process.env.STET_LLAMA_URL
const model = { provider: 'llamacpp', baseUrl, model: 'local' }

async function opened(...text: string[]) {
  const started = startService()
  const { service } = started
  const { id } = await service.call('providers.save', { preset: 'llamacpp', name: 'llamacpp', baseUrl: baseUrl! })
  await service.call('models.save', { provider: id, model: 'local', parameters: { maxTokens: 200, temperature: 0 } })
  const session = await started.open(docx(...text))
  return { ...started, session, target: { session: session.id } }
}

describe.skipIf(!baseUrl)('llama.cpp’s server, where STET_LLAMA_URL names one', () => {
  test('tells its context, and answers a review', async () => {
    const { service, features, session, target } = await opened('We recieve the goods on Monday.')
    expect(await (await features.providers.models.create(model)).contextTokens()).toBeGreaterThan(512)
    const summary = await service.call('review.run', { ...target, model })
    console.log(JSON.stringify([summary, session.review.suggestions().map(({ op, heldBack }) => [op, heldBack])]))
    expect(summary.problem).toBeUndefined()
    expect(summary.usage.outputTokens).toBeGreaterThan(0)
    expect([...session.outcomes('model').values()]).toEqual([{ state: 'checked' }])
  })

  test('judges a reviewer test', async () => {
    const { service } = await opened('Unused.')
    const file = tempFile('note.txt', 'Thank you for your order.')
    const tests = tempFile('tests.yaml', 'tests:\n  - name: Polite\n    review: The text is polite.\n')
    const { report } = await service.call('tests.runOnFile', { file, tests, model, offline: false, language: 'en' })
    console.log(JSON.stringify(report))
    expect(report.results[0]!.status).toMatch(/^(pass|fail)$/)
  })

  test('scans for questions, and what it leaves unread is named', async () => {
    const { service, target } = await opened('What is the capital of France? It is Paris.')
    await service.call('exam.scan', { ...target, model, scope: 'all' })
    await service.call('exam.scanEnded', target)
    const { scan } = await service.call('exam.bank', target)
    console.log(JSON.stringify(scan))
    expect(scan!.state).toBe('finished')
    expect(scan!.usage.outputTokens).toBeGreaterThan(0)
    expect(scan!.failed.map(({ problem }) => problem.code).join()).not.toMatch(
      /bad-request|server-error|reply|timed-out/,
    )
  })

  test('answers a turn of the assistant', async () => {
    const { service, target } = await opened('Pay in 45 days.')
    const chat = { ...target, chat: 'first' }
    await service.call('chat.send', { ...chat, mode: 'ask', model, request: 'Say hello in one word.' })
    const ended = async () => (await service.call('chat.read', chat)).find(({ state }) => state !== 'running')
    const turn = await vi.waitUntil(ended, { timeout: 800_000, interval: 500 })
    console.log(JSON.stringify(turn))
    expect(turn).toMatchObject({ state: 'answered', problems: [] })
  })
})
