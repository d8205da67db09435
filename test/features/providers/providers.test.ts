import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { traceSettings } from '../../../main/features/providers/tracing.ts'
import { defineTool, runToolLoop } from '../../../main/llm/tool-loop.ts'
import type { Host } from '../../../main/service/host.ts'
import { GOOD, QUESTION, refusal, setUp } from '../../llm/setup.ts'
import { docx, p } from '../../support/docx.ts'
import { FAULTS, inOrder } from '../../support/model-server.ts'
import { startService } from '../../support/service.ts'

const KEY = 'sk-very-private'
const reversed = async (text: string) => [...text].reverse().join('')
const KEYRING = { encryptSecret: reversed, decryptSecret: reversed }

const isOnDisk = (home: string, text: string) =>
  readdirSync(home).some((name) => name.startsWith('stet.db') && readFileSync(join(home, name)).includes(text))

async function withProvider(host: Partial<Host> = {}, more = {}) {
  const { server } = await setUp(() => GOOD)
  const started = startService(host)
  const draft = { preset: 'custom' as const, name: 'Mine', baseUrl: server.url }
  const { id } = await started.service.call('providers.save', { ...draft, key: ` ${KEY}\n`, ...more })
  return { ...started, server, draft: { ...draft, id }, choice: { provider: id, model: 'mock' } }
}

describe('keys', () => {
  test('go through the keyring, last over a restart, and never come back', async () => {
    const { service, home, server, choice, events } = await withProvider(KEYRING)
    expect(JSON.stringify([await service.call('providers.list', {}), events])).not.toContain(KEY)
    expect(isOnDisk(home, KEY)).toBe(false)
    await (await startService({ ...KEYRING, home }).features.providers.models.create(choice)).ask(QUESTION)
    expect(server.requests[0]!.headers.authorization).toBe(`Bearer ${KEY}`)
  })

  test('with no keyring stay in memory, and are asked for again', async () => {
    const { features, home, choice } = await withProvider()
    await expect(features.providers.models.create(choice)).resolves.toBeDefined()
    expect(isOnDisk(home, KEY)).toBe(false)
    const restarted = startService({ home })
    expect((await restarted.service.call('providers.list', {})).providers[0]!.key).toBe('lost')
    await expect(restarted.features.providers.models.create(choice)).rejects.toMatchObject({ code: 'key-missing' })
  })

  test('are stored unprotected if the user agrees, and leave with their provider', async () => {
    const { service, home, choice } = await withProvider({}, { storeKeyUnprotected: true })
    expect(isOnDisk(home, KEY)).toBe(true)
    await service.call('providers.remove', { id: choice.provider })
    expect(isOnDisk(home, KEY)).toBe(false)
  })

  test('never follow a provider to another server', async () => {
    const { service, features, draft, choice } = await withProvider(KEYRING)
    const { server: other } = await setUp(() => GOOD)
    await service.call('providers.test', { ...draft, baseUrl: other.url, model: 'mock' })
    await service.call('providers.save', { ...draft, baseUrl: other.url })
    await (await features.providers.models.create(choice)).ask(QUESTION)
    expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined])
  })

  test('on the command line come only from STET_API_KEY, and a provider is found by name', async () => {
    const { home, server } = await withProvider({}, { storeKeyUnprotected: true })
    const { features } = startService({ home, window: false })
    vi.stubEnv('STET_API_KEY', 'from-environment')
    onTestFinished(() => void vi.unstubAllEnvs())
    await (await features.providers.models.create({ provider: 'mine', model: 'mock' })).ask(QUESTION)
    expect(server.requests[0]!.headers.authorization).toBe('Bearer from-environment')
    await expect(features.providers.models.create({ provider: 'nobody', model: 'm' })).rejects.toThrow('Mine, openai')
    await expect(features.providers.models.create({ provider: 'azure', model: 'm' })).rejects.toThrow('--base-url')
  })
})

test('parameters, rates and what an endpoint refused are kept for each model', async () => {
  const { service, home, server, choice } = await withProvider(KEYRING)
  const rates = { input: 2, output: 8, currency: '¥' }
  await service.call('models.save', { ...choice, parameters: { topP: 0.5 }, rates })
  server.script = ({ body }) => (body.temperature ? refusal('No temperature') : GOOD)
  const askAfresh = async (model: string) =>
    (
      await (
        await startService({ ...KEYRING, home }).features.providers.models.create({ ...choice, model })
      ).ask(QUESTION)
    ).usage.requests
  expect([await askAfresh('mock'), await askAfresh('mock'), await askAfresh('other')]).toEqual([2, 1, 2])
  expect(server.requests.map(({ body }) => body.top_p)).toEqual([0.5, 0.5, 0.5, undefined, undefined])
  expect(startService({ home }).features.providers.models.ratesFor(choice)).toEqual(rates)
})

test('testing a connection says why it failed', async () => {
  const { service, server, draft } = await withProvider()
  server.script = () => FAULTS.badKey
  await expect(service.call('providers.test', { ...draft, model: 'mock' })).rejects.toThrow('refused the API key')
})

describe('tracing', () => {
  async function startCollector(status = 200) {
    const received: { path?: string; headers: any; body: Buffer }[] = []
    const http = createServer(async (request, response) => {
      received.push({ path: request.url, headers: request.headers, body: await buffer(request) })
      response.writeHead(status, { connection: 'close' }).end()
    })
    await once(http.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void http.close())
    return { received, url: `http://127.0.0.1:${(http.address() as AddressInfo).port}` }
  }

  async function runTraced(settings: object) {
    const started = await withProvider(KEYRING)
    const { service, features, server, choice } = started
    await service.call('traces.configure', { settings: traceSettings.schema.parse(settings), key: 'trace-key' })
    const session = await started.open(docx(p('Text')))
    server.script = inOrder({ calls: [{ name: 'read', input: {} }] }, { text: 'Done' })
    const read = defineTool({ name: 'read', description: '', input: z.object({}), run: () => 'Confidential clause' })
    const model = await features.providers.models.create(choice, session.id)
    const result = await runToolLoop({ model, system: 'Help', messages: [{ role: 'user', text: 'Go' }], tools: [read] })
    await features.providers.models.tracing.flush()
    return { ...started, session, result }
  }

  test('is off until switched on', async () => {
    const { service } = await runTraced({})
    expect(await service.call('traces.list', { limit: 9 })).toEqual([])
  })

  test('the local log holds each call under its loop, and is forgotten with the document', async () => {
    const { service, session, home } = await runTraced({ log: true })
    const [loop, ...calls] = await service.call('traces.list', { limit: 9 })
    expect(calls.map(({ kind, parentId }) => [kind, parentId])).toEqual(
      ['llm', 'tool', 'llm'].map((kind) => [kind, loop!.spanId]),
    )
    expect((await service.call('traces.read', { id: calls[1]!.id }))?.output).toBe('Confidential clause')
    await service.call('document.forget', { session: session.id })
    expect(isOnDisk(home, 'Confidential clause')).toBe(false)
  })

  test.each([true, false])('LangSmith gets protobuf spans, with text only if asked (%s)', async (includeText) => {
    const { url, received } = await startCollector()
    await runTraced({ exportTo: 'langsmith', url: `${url}/otel/v1/traces`, includeText })
    expect(received[0]).toMatchObject({
      path: '/otel/v1/traces',
      headers: { 'x-api-key': 'trace-key', 'langsmith-project': 'Stet', 'content-type': 'application/x-protobuf' },
    })
    const body = Buffer.concat(received.map((request) => request.body))
    for (const name of ['langsmith.span.kind', 'gen_ai.usage.input_tokens', 'gen_ai.tool.name'])
      expect(body.includes(name)).toBe(true)
    expect([body.includes('Confidential clause'), body.includes(KEY)]).toEqual([includeText, false])
  })

  test('a Chinese project name goes as UTF-8', async () => {
    const { url, received } = await startCollector()
    await runTraced({ exportTo: 'langsmith', url, project: '标书审阅' })
    expect(Buffer.from(String(received[0]!.headers['langsmith-project']), 'latin1').toString()).toBe('标书审阅')
  })

  test('an endpoint that fails is reported, and the work goes on', async () => {
    const { url, received } = await startCollector(403)
    const { service, result } = await runTraced({ exportTo: 'otlp', url })
    expect([result.end, received[0]!.path]).toEqual(['answered', '/v1/traces'])
    expect((await service.call('traces.settings', {})).trouble).toMatchObject({
      lost: 4,
      problem: { code: 'trace-not-sent' },
    })
  })
})
