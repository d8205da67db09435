import { describe, expect, test, vi } from 'vitest'
import { reviewing } from '../../support/model-review.ts'
import { FAULTS, inOrder, type Script } from '../../support/model-server.ts'
import { isVerifying, longText, paragraphsSent, proofreader } from '../../support/proofreader.ts'
import { tempModelServer } from '../../support/service.ts'

const TEXT = ['It is teh end.']
const finds = proofreader({ teh: 'the' })

async function inWindow(text = TEXT, script: Script = finds) {
  const started = await reviewing(text, script, 1)
  const { service, session } = started
  const add = async (name: string, answers: Script = finds, preset: 'custom' | 'ollama' = 'custom') => {
    const server = await tempModelServer(answers)
    const { id } = await service.call('providers.save', { preset, name, baseUrl: server.url, concurrency: 1 })
    const choice = { provider: id, model: name }
    await service.call('models.choose', choice)
    return { server, choice, host: new URL(server.url).host }
  }
  const ended = () => vi.waitUntil(async () => (await started.state()).status !== 'running', { timeout: 50_000 })
  return { ...started, add, ended, target: { session: session.id } }
}

describe('text goes', () => {
  test('on to the model in the top bar, and under "No model" to none', async () => {
    const { add, run, service, target, ended, state } = await inWindow()
    const old = await add('old', () => FAULTS.badKey)
    await run({ model: old.choice })
    await service.call('models.choose', null)
    await expect(service.call('review.resume', target)).rejects.toMatchObject({ code: 'no-model' })
    await expect(service.call('rounds.next', target)).rejects.toMatchObject({ code: 'no-model' })
    const now = await add('new')
    await service.call('review.resume', target)
    await ended()
    expect([old.server.requests.length, paragraphsSent(now.server.requests)]).toEqual([1, TEXT])
    expect((await state()).destinations).toEqual([{ model: 'new', host: now.host }])
  })

  test.each(['model', 'provider'])('not to a verifier whose %s was removed', async (removed) => {
    const { add, run, service, server, input, listed } = await inWindow()
    const verifier = await add('verifier')
    await service.call('review.writeSettings', { verifier: verifier.choice })
    expect((await service.call('review.estimate', input())).hosts).toContain(verifier.host)
    if (removed === 'model') await service.call('models.remove', verifier.choice)
    else await service.call('providers.remove', { id: verifier.choice.provider })
    await run()
    expect([verifier.server.requests, server.requests.filter(isVerifying).length]).toEqual([[], 1])
    expect(listed()).toEqual(['teh→the'])
  })

  test('through Ollama to its cloud, whatever the model is called', async () => {
    const { add, service } = await inWindow()
    const { server, choice, host } = await add('mine', finds, 'ollama')
    const hostOf = async (model: string) => (await service.call('models.destination', { ...choice, model })).host
    expect([await hostOf('mine'), await hostOf('gpt-oss:120b-cloud')]).toEqual([host, `${host} → ollama.com`])
    server.pages['/api/show'] = { remote_host: 'https://ollama.com:443', remote_model: 'gpt-oss:120b' }
    expect(await hostOf('mine')).toBe(`${host} → ollama.com`)
  })
})

describe('never falsely clean', () => {
  const error = (para_index: number, original: string) => ({
    para_index,
    original,
    suggestion: 'the',
    reason: 'A slip.',
    type: 'spell',
  })

  test.each([0, 2])('a unique quote mends the index %i', async (index) => {
    const { run, listed } = await inWindow(
      ['All is well.', ...TEXT],
      inOrder({ answer: { errors: [error(index, 'teh')] } }),
    )
    await run({ verify: false })
    expect(listed()).toEqual(['teh→the'])
  })

  test('a dropped finding is counted again when its answer is reused', async () => {
    const { run, server } = await inWindow(TEXT, inOrder({ answer: { errors: [error(7, 'hte')] } }))
    for (const _ of [1, 2]) expect((await run()).dropped.invented).toBe(1)
    expect(server.requests).toHaveLength(1)
  })

  test('what a later review has not read is unchecked, also once it is stopped', async () => {
    const { run, server, service, input, target, unchecked } = await inWindow(TEXT, proofreader({}))
    await run()
    expect(unchecked()).toEqual([])
    server.script = () => ({ fault: 'hang' })
    await service.call('review.start', input({ level: 'expert' }))
    await vi.waitUntil(() => server.requests.length === 2, { timeout: 50_000 })
    await service.call('review.stop', target)
    expect(unchecked()).toHaveLength(1)
  })

  test('an unattended deep review pauses when its verifier is refused, and then goes on', async () => {
    const good = proofreader({ recieve: 'receive' })
    const refusing: Script = (request) => (isVerifying(request) ? FAULTS.badKey : good(request))
    const { run, server, service, target, state, ended, session } = await inWindow(longText(2), refusing)
    expect(await run({ deep: true })).toMatchObject({ problem: { code: 'key-refused' }, ending: undefined })
    expect([(await state()).status, server.requests.length]).toEqual(['paused', 2])
    server.script = good
    await service.call('review.resume', target)
    await ended()
    expect(await state()).toMatchObject({ status: 'done', ending: 'settled' })
    expect(session.review.blocks()[0]!.text).toContain('receive')
  })
})
