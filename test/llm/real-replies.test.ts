import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer, type Server } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createModel } from '../../main/llm/model.ts'
import { PRESET_IDS, presetForUrl } from '../../main/llm/presets.ts'
import { stet } from '../support/cli.ts'
import { docx } from '../support/docx.ts'
import { inOrder } from '../support/model-server.ts'
import { tempFile, tempFolder } from '../support/service.ts'
import { GOOD, HELLO, QUESTION, refusal, setUp } from './setup.ts'

const chunk = (delta: object, finish_reason: string | null = null) => ({ choices: [{ delta, finish_reason }] })

async function hostOf(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `127.0.0.1:${(server.address() as AddressInfo).port}`
}

describe('a model that thinks for long', () => {
  test.each(PRESET_IDS)('%s streams a question, unless the server is unknown', async (preset) => {
    const { model, bodies } = await setUp(() => GOOD, { preset })
    expect((await model.ask(QUESTION)).ok).toBe(true)
    expect(!!bodies()[0].stream).toBe(preset !== 'custom')
  })

  test('is not timed out while only comments arrive', async () => {
    const server = createServer((_request, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      const pings = setInterval(() => response.write(': keep-alive\n\n'), 50)
      setTimeout(() => {
        clearInterval(pings)
        response.end(`data: ${JSON.stringify(chunk({ content: '{"errors":[]}' }, 'stop'))}\n\n`)
      }, 2000)
    })
    const baseUrl = `http://${await hostOf(server)}/v1`
    const model = createModel({ baseUrl, preset: 'deepseek', model: 'mock', timeoutSeconds: 1.5 })
    expect(await model.ask(QUESTION)).toMatchObject({ ok: true, usage: { requests: 1 } })
  })

  test('is asked without a stream where that is refused', async () => {
    const refused = refusal('Your organization must be verified to stream this model.', 400, { param: 'stream' })
    const { model } = await setUp(({ body }) => (body.stream ? refused : GOOD), { preset: 'openai' })
    expect(await model.ask(QUESTION)).toMatchObject({ ok: true, usage: { requests: 2 } })
  })
})

describe('the context', () => {
  test('of llama.cpp’s router is asked by model, and 0 is no size', async () => {
    const fetch = async (url: unknown) =>
      Response.json({ default_generation_settings: { n_ctx: String(url).endsWith('?model=a%2Fb') ? 8192 : 0 } })
    const sizeOf = (model: string) =>
      createModel({ baseUrl: 'http://localhost/v1', preset: 'llamacpp', model, fetch }).contextTokens()
    expect([await sizeOf('a/b'), await sizeOf('other')]).toEqual([8192, undefined])
  })

  test('of an Ollama cloud model is its full one', async () => {
    const { model, server } = await setUp(() => GOOD, { preset: 'ollama' })
    server.pages['/api/show'] = {
      remote_host: 'https://ollama.com:443',
      model_info: { 'gptoss.context_length': 131072 },
    }
    expect(await model.contextTokens()).toBe(131072)
  })

  test('of a model that LM Studio has not loaded is read after loading it', async () => {
    const listed = { id: 'mock', state: 'not-loaded', max_context_length: 131072 }
    const load = () => (Object.assign(listed, { state: 'loaded', loaded_context_length: 16384 }), { text: 'Hi' })
    const { model, server } = await setUp(load, { preset: 'lmstudio' })
    server.pages['/api/v0/models'] = { data: [listed] }
    expect(await model.contextTokens()).toBe(16384)
  })
})

describe('Gemini', () => {
  test.each([(error: object) => ({ error }), (error: object) => [{ error }]])(
    'has its wait kept (%#)',
    async (wrap) => {
      const details = [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '3600s' }]
      const body = wrap({
        code: 429,
        message: 'You exceeded your current quota.',
        status: 'RESOURCE_EXHAUSTED',
        details,
      })
      const { model } = await setUp(inOrder({ status: 429, body }, GOOD), { preset: 'gemini' })
      expect(await model.ask(QUESTION)).toMatchObject({ failure: { code: 'long-wait' } })
    },
  )

  test('has parallel calls kept apart, and its thinking counted', async () => {
    const call = (id: string) =>
      chunk({ tool_calls: [{ index: 0, id, function: { name: 'look', arguments: `{"at":"${id}"}` } }] })
    const usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 920 }
    const events = [call('a'), call('b'), { ...chunk({}, 'stop'), usage }]
    const { model } = await setUp(() => ({ events }), { preset: 'gemini' })
    expect(await model.turn(HELLO)).toMatchObject({
      value: { toolCalls: [{ arguments: '{"at":"a"}' }, { arguments: '{"at":"b"}' }] },
      usage: { inputTokens: 100, outputTokens: 820 },
    })
  })

  test('has its filter recognised', async () => {
    const { model } = await setUp(() => ({ events: [chunk({}, 'content_filter: RECITATION')] }), { preset: 'gemini' })
    expect(await model.ask(QUESTION)).toMatchObject({ failure: { code: 'filtered', remedy: 'split' } })
  })
})

test('Zhipu and Moonshot are known by their hosts, and Zhipu’s filter by its code', async () => {
  expect(['https://open.bigmodel.cn/api/paas/v4', 'https://api.moonshot.cn/v1'].map(presetForUrl)).toEqual([
    'zhipu',
    'moonshot',
  ])
  const { model } = await setUp(() => refusal('内容可能不安全或敏感', 400, { code: '1301' }), { preset: 'zhipu' })
  expect(await model.ask(QUESTION)).toMatchObject({ failure: { code: 'filtered' }, usage: { requests: 1 } })
})

test.runIf(process.platform === 'linux')('a certificate in the system’s store is trusted, and no other', async () => {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(tempFolder(), name)) as [string, string]
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=Company -addext subjectAltName=IP:127.0.0.1'
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' })
  const server = createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_request, response) => {
    response.writeHead(200, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ choices: [{ message: { content: '{"errors":[]}' }, finish_reason: 'stop' }] }))
  })
  const baseUrl = `https://${await hostOf(server)}/v1`
  const model = createModel({ baseUrl, model: 'mock', backoffMilliseconds: 1 })
  expect(await model.ask(QUESTION)).toMatchObject({ failure: { code: 'unreachable' } })
  const args = ['review', tempFile('a.docx', docx('All is well.')), '--base-url', baseUrl, '--model', 'mock']
  expect(await stet(args, { SSL_CERT_FILE: cert })).toMatchObject({ status: 0 })
})
