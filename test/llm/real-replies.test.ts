import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer, type Server } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { createModel } from '../../main/llm/model.ts'
import { PRESET_IDS, presetForUrl } from '../../main/llm/presets.ts'
import { defineTool, runToolLoop, type LoopEvent } from '../../main/llm/tool-loop.ts'
import type { Message, Model } from '../../main/llm/types.ts'
import { stet } from '../support/cli.ts'
import { docx } from '../support/docx.ts'
import { inOrder, type Script } from '../support/model-server.ts'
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

  test('llama.cpp is asked for its progress through the prompt, which is no part of the answer', async () => {
    const prompt_progress = { total: 2342, cache: 25, processed: 2073, time_ms: 21285 }
    const events = [
      { ...chunk({ role: 'assistant', content: null }), prompt_progress },
      chunk({ content: 'Hi' }, 'stop'),
    ]
    const { model, bodies } = await setUp(() => ({ events }), { preset: 'llamacpp' })
    expect(await model.turn(HELLO)).toMatchObject({ value: { text: 'Hi' } })
    expect(bodies()).toMatchObject([{ return_progress: true }])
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

describe('a model that takes no tools calls them in JSON', () => {
  const add = defineTool({
    name: 'add',
    description: 'Adds',
    input: z.object({ a: z.number() }),
    run: ({ a }) => a + 1,
  })
  const inJson: Script = ({ last }) => ({
    answer: last.startsWith('Result of add') ? { answer: last } : { tool: 'add', arguments: { a: 1 } },
  })
  const converse = async (model: Model, messages: Message[] = HELLO.messages) => {
    const shown: string[] = []
    const onEvent = (event: LoopEvent) => event.type === 'text' && shown.push(event.delta)
    const result = await runToolLoop({ ...HELLO, messages, model, tools: [add], onEvent })
    expect([result.end, result.messages.at(-1)!.text, shown]).toEqual(['answered', 'Result of add:\n2', []])
  }

  test('where llama.cpp would leave them out in silence', async () => {
    const { model, server, bodies } = await setUp(inJson, { preset: 'llamacpp' })
    server.pages['/props'] = { chat_template_caps: { supports_tool_calls: false, supports_tools: false } }
    await converse(model)
    expect(server.requests.map(({ tools, system }) => [tools, system.includes('- add: Adds')])).toEqual([
      [[], true],
      [[], true],
    ])
    expect(bodies()[0].response_format.json_schema.schema.anyOf[0].properties.tool).toEqual({ const: 'add' })
  })

  test.each([
    ['ollama', 400, 'registry.ollama.ai/library/gemma3:4b does not support tools'],
    ['openrouter', 404, 'No endpoints found that support tool use.'],
    ['llamacpp', 500, 'tools param requires --jinja flag'],
  ] as const)('where %s refuses them, and is not offered them again', async (preset, status, said) => {
    const script: Script = (request) => (request.tools.length > 0 ? refusal(said, status) : inJson(request))
    const { model, server } = await setUp(script, { preset })
    await converse(model)
    expect(server.requests.map(({ tools }) => tools.length)).toEqual([1, 0, 0])
  })

  test('with no schema where that is refused too, while questions keep theirs', async () => {
    const script: Script = (request) => {
      if (request.tools.length > 0) return refusal('gemma3:4b does not support tools')
      if (request.system.startsWith(QUESTION.system)) return GOOD
      return request.body.response_format ? refusal('invalid JSON schema in format') : inJson(request)
    }
    const { model, bodies } = await setUp(script, { preset: 'ollama' })
    await converse(model)
    await model.ask(QUESTION)
    expect(bodies().map((body) => 'response_format' in body)).toEqual([false, true, false, false, true])
  })

  test('in a chat that another model began, with roles that alternate', async () => {
    const { model, server, bodies } = await setUp(inJson, { preset: 'llamacpp' })
    server.pages['/props'] = { chat_template_caps: { supports_tools: false } }
    const toolCalls = ['a', 'b'].map((id) => ({ id, name: 'look', arguments: '{}' }))
    const results = toolCalls.map(({ id, name }) => ({
      role: 'tool' as const,
      callId: id,
      name,
      text: id,
      isError: false,
    }))
    await converse(model, [
      ...HELLO.messages,
      { role: 'assistant', text: '', toolCalls },
      ...results,
      ...HELLO.messages,
    ])
    expect(bodies()[0].messages.map(({ role }: Message) => role)).toEqual(['system', 'user', 'assistant', 'user'])
  })
})

test.each([
  ['llamacpp', [undefined, 20]],
  ['custom', [2000, 20]],
] as const)('a bound too long for a grammar is kept only from a server that makes one (%s)', async (preset, bounds) => {
  const input = z.object({ reason: z.string().max(2000), items: z.array(z.int()).max(20) })
  const { model, bodies } = await setUp(() => ({ text: 'Hi' }), { preset })
  await model.turn({ ...HELLO, tools: [{ name: 'edit', description: 'Edits', input }] })
  const { reason, items } = bodies()[0].tools[0].function.parameters.properties
  expect([reason.maxLength, items.maxItems]).toEqual(bounds)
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
