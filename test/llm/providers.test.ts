// What each provider is documented or reported to do, played by the loopback server.
import { describe, expect, test } from 'vitest'
import { normalizeBaseUrl } from '../../main/llm/config.ts'
import { presetForUrl, presetNamed, type PresetId } from '../../main/llm/presets.ts'
import { listModels } from '../../main/llm/probe.ts'
import type { Model } from '../../main/llm/types.ts'
import { inOrder, type Reply } from '../support/model-server.ts'
import { GOOD, HELLO, QUESTION, refusal, setUp } from './setup.ts'

const CALL = { calls: [{ name: 'look', input: {} }] }
const chunk = (delta?: object, finish_reason?: string) => ({ choices: [{ delta, finish_reason }] })

/** A streamed turn that calls a tool, then the turn that returns its result. */
async function twoTurns(model: Model, next = model) {
  const first = await model.turn({ ...HELLO, onText: () => {} })
  if (!first.ok) throw new Error(first.failure.message.en)
  const result = {
    role: 'tool' as const,
    callId: first.value.toolCalls[0]!.id,
    name: 'look',
    text: 'ok',
    isError: false,
  }
  await next.turn({ ...HELLO, messages: JSON.parse(JSON.stringify([...HELLO.messages, first.value, result])) })
}

test.each<[PresetId, number, string, object, string]>([
  ['openai', 429, 'Quota', { type: 'insufficient_quota', code: 'credit_balance_exhausted' }, 'no-balance'],
  ['openai', 429, 'Limit', { code: 'project_spend_limit_exceeded' }, 'no-balance'],
  ['openai', 429, 'Slow down', { code: 'rate_limit_exceeded' }, 'rate-limited'],
  ['openai', 400, 'Too much', { code: 'context_length_exceeded' }, 'too-long'],
  ['qwen', 401, 'Incorrect API key', {}, 'key-refused'],
  ['qwen', 400, 'Input may be inappropriate', { code: 'data_inspection_failed' }, 'filtered'],
  ['qwen', 400, 'InternalError.Algo.DataInspectionFailed', {}, 'filtered'],
  ['qwen', 400, 'Access denied', { code: 'Arrearage' }, 'no-balance'],
  ['qwen', 429, 'Allocated quota exceeded', { code: 'insufficient_quota' }, 'rate-limited'],
  ['qwen', 403, 'Free tier used up', { code: 'AllocationQuota.FreeTierOnly' }, 'no-balance'],
  ['deepseek', 402, 'Insufficient Balance', {}, 'no-balance'],
  ['deepseek', 503, 'Overloaded', {}, 'server-error'],
  ['llamacpp', 400, 'Too large', { type: 'exceed_context_size_error' }, 'too-long'],
  ['azure', 400, 'The prompt was filtered', { code: 'content_filter' }, 'filtered'],
  ['openrouter', 402, 'No credit', { code: 402 }, 'no-balance'],
  ['openrouter', 403, 'Your input was flagged by moderation', { code: 403 }, 'filtered'],
  ['openrouter', 403, 'Not permitted', { code: 403 }, 'key-refused'],
  ['openrouter', 200, 'Upstream failed', { code: 502 }, 'server-error'],
  ['openrouter', 200, 'Out of credit', { code: 402 }, 'no-balance'],
  ['gemini', 400, 'API key not valid. Please pass a valid API key.', {}, 'key-refused'],
  ['anthropic', 400, 'You have reached your specified API usage limits.', {}, 'no-balance'],
  ['anthropic', 402, 'Billing', { type: 'billing_error' }, 'no-balance'],
  ['anthropic', 529, 'Overloaded', { type: 'overloaded_error' }, 'server-error'],
  [
    'anthropic',
    429,
    'Limit',
    { type: 'rate_limit_error', details: { error_code: 'enforced_spend_limit_reached' } },
    'no-balance',
  ],
])('%s: %i "%s" %j', async (preset, status, message, more, code) => {
  const { model } = await setUp(() => refusal(message, status, more), { preset })
  const answer = await model.ask(QUESTION)
  expect(answer).toMatchObject({ failure: { code, message: { en: expect.stringContaining(message) } } })
  expect(answer.usage.requests > 1).toBe(['rate-limited', 'server-error'].includes(code))
})

const parameters = { temperature: 0.5, topP: 0.9, maxTokens: 30_000, reasoningEffort: 'high' } as const

test.each<[PresetId, object]>([
  ['custom', { temperature: 0.5, top_p: 0.9, max_tokens: 30_000, reasoning_effort: 'high' }],
  ['openai', { temperature: 0.5, top_p: 0.9, max_output_tokens: 30_000, reasoning: { effort: 'high' }, store: false }],
  ['azure', { max_completion_tokens: 30_000 }],
  ['ollama', { max_tokens: 30_000, reasoning_effort: 'high' }],
  ['anthropic', { max_tokens: 30_000, output_config: { effort: 'high' }, system: QUESTION.system }],
])('%s gets the stored parameters under its own names', async (preset, expected) => {
  const { model, bodies } = await setUp(() => GOOD, { preset, parameters })
  expect((await model.ask(QUESTION)).ok).toBe(true)
  expect(bodies()[0]).toMatchObject(expected)
})

test('an unset parameter is not sent', async () => {
  const { model, bodies } = await setUp(() => ({ text: 'Hi' }))
  await model.turn(HELLO)
  expect(Object.keys(bodies()[0])).toEqual(['model', 'messages'])
})

describe('OpenAI', () => {
  test('max_tokens is renamed for a model that refuses it', async () => {
    const { model, bodies } = await setUp(
      ({ body }) =>
        body.max_tokens ? refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.") : GOOD,
      { parameters },
    )
    await model.ask(QUESTION)
    expect(bodies()[1].max_completion_tokens).toBe(30_000)
  })

  test('a model that takes tools only through Responses is moved there, with nothing stored', async () => {
    const { model, server } = await setUp(
      ({ api, body }) => {
        if (api === 'chat') return refusal('Function tools with reasoning_effort are not supported')
        return body.temperature ? refusal("Unsupported parameter: 'temperature'") : GOOD
      },
      { preset: 'azure' },
    )
    expect((await model.ask(QUESTION)).ok).toBe(true)
    expect(server.requests.at(-1)).toMatchObject({
      api: 'responses',
      body: { store: false, tool_choice: { name: 'report' } },
    })
  })

  test('encrypted reasoning is carried between turns, but not to another model', async () => {
    const { model, bodies } = await setUp(() => CALL, { preset: 'openai' })
    const other = await setUp(() => CALL, { preset: 'anthropic' })
    await twoTurns(model)
    expect(bodies()[1].include).toEqual(['reasoning.encrypted_content'])
    expect(bodies()[1].input[1].encrypted_content).toBe('sealed-reasoning')
    await twoTurns(model, other.model)
    expect(other.bodies()[0].messages[1].content).toEqual([
      { type: 'tool_use', id: 'call_2_0', name: 'look', input: {} },
    ])
  })

  test.each<[PresetId, unknown]>([
    ['openai', { type: 'response.failed', response: { status: 'failed', error: { message: 'Died' }, output: [] } }],
    ['openrouter', { error: { code: 502, message: 'Died' } }],
    ['anthropic', { type: 'error', error: { type: 'overloaded_error', message: 'Died' } }],
  ])('an error event in a stream of %s is a failure', async (preset, event) => {
    const { model } = await setUp(() => ({ events: [event] }), { preset })
    expect(await model.turn({ ...HELLO, onText: () => {} })).toMatchObject({ failure: { code: 'server-error' } })
  })

  test('a stream may hold comments, empty choices, no delta, and usage in a last chunk', async () => {
    const usage = { choices: [], usage: { prompt_tokens: 7, completion_tokens: 3 } }
    const events = [': keep-alive\n\n', { choices: [] }, chunk(), chunk({ content: 'Hi' }), chunk({}, 'stop'), usage]
    const { model, bodies } = await setUp(() => ({ events }), { preset: 'azure' })
    expect(await model.turn({ ...HELLO, onText: () => {} })).toMatchObject({
      value: { text: 'Hi' },
      usage: { inputTokens: 7, outputTokens: 3 },
    })
    expect(bodies()[0].stream_options).toEqual({ include_usage: true })
  })

  test('text that was already shown is not streamed a second time', async () => {
    const { model } = await setUp(() => ({ text: 'Half', fault: 'drop' }))
    expect(await model.turn({ ...HELLO, onText: () => {} })).toMatchObject({
      failure: { code: 'broken-reply' },
      usage: { requests: 1 },
    })
  })
})

describe('Qwen and DeepSeek', () => {
  test.each<[PresetId, string, object]>([
    ['qwen', 'any', { enable_thinking: false }],
    ['custom', 'Qwen3-8B', { enable_thinking: false }],
    ['llamacpp', 'qwen3', { chat_template_kwargs: { enable_thinking: false } }],
    ['ollama', 'qwen3:8b', { reasoning_effort: 'none' }],
    ['deepseek', 'any', { thinking: { type: 'disabled' } }],
  ])('%s is told not to think (%s)', async (preset, name, fields) => {
    const { model, bodies } = await setUp(() => GOOD, { preset, model: name })
    await model.ask(QUESTION)
    expect(bodies()[0]).toMatchObject(fields)
  })

  test('a model that always thinks, only streams and takes no forced call is still asked', async () => {
    const { model } = await setUp(
      ({ body }) => {
        if (body.enable_thinking === false)
          return refusal('The value of the enable_thinking parameter is restricted to True.')
        if (!body.stream) return refusal('This model only support stream mode')
        return body.tool_choice
          ? refusal('The tool_choice parameter does not support being set to object in thinking mode')
          : GOOD
      },
      { preset: 'qwen' },
    )
    expect(await model.ask(QUESTION)).toMatchObject({ value: GOOD.answer })
  })

  test('while DeepSeek thinks, the prompt asks for JSON', async () => {
    const { model, server } = await setUp(
      ({ body }) => {
        if (body.tool_choice) return refusal('Thinking mode does not support this tool_choice')
        return body.response_format ? refusal('This response_format type is unavailable now') : GOOD
      },
      { preset: 'deepseek', parameters },
    )
    expect((await model.ask(QUESTION)).ok).toBe(true)
    expect(server.requests.at(-1)!.system).toContain('JSON')
    expect(server.requests.at(-1)!.body.thinking).toBeUndefined()
  })

  test.each([
    [['Let me ', 'see'], 'Let me see'],
    [[], ''],
  ])('reasoning_content goes back (%j)', async (parts, whole) => {
    const call = chunk({ tool_calls: [{ index: 0, id: 'c', function: { name: 'look' } }] }, 'tool_calls')
    const events = [...parts.map((reasoning_content) => chunk({ reasoning_content })), call]
    const { model, bodies } = await setUp(inOrder({ events }, { text: 'Done' }), { preset: 'deepseek' })
    await twoTurns(model)
    expect(bodies()[1].messages[2].reasoning_content).toBe(whole)
  })

  test.each<[string, string, boolean]>([
    ['{"errors":[]}', 'stop', true],
    ['   ', 'stop', false],
    ['{"errors":[]}', 'insufficient_system_resource', false],
  ])('after blank lines, %j with %s', async (content, finish_reason, ok) => {
    const body = `\n\n\n${JSON.stringify({ choices: [{ message: { content }, finish_reason }] })}`
    const { model } = await setUp(() => ({ status: 200, body }), { preset: 'deepseek' })
    expect((await model.ask(QUESTION)).ok).toBe(ok)
  })
})

describe('local servers', () => {
  test.each<[PresetId, object, number]>([
    ['ollama', {}, 4096],
    ['ollama', { '/api/show': { parameters: 'stop "x"\nnum_ctx    8192' } }, 8192],
    ['ollama', { '/api/ps': { models: [{ name: 'mock:latest', context_length: 32768 }] } }, 32768],
    ['lmstudio', { '/api/v0/models': { data: [{ id: 'mock', loaded_context_length: 2048 }] } }, 2048],
    ['llamacpp', { '/props': { default_generation_settings: { n_ctx: 1024 } } }, 1024],
  ])('%s: a prompt beyond the context is never sent, and a schema is used (%j)', async (preset, pages, size) => {
    const { model, server, bodies } = await setUp(() => GOOD, { preset })
    Object.assign(server.pages, pages)
    expect(await model.contextTokens()).toBe(size)
    expect(await model.ask({ ...QUESTION, user: '字'.repeat(size * 2) })).toMatchObject({
      failure: { remedy: 'split' },
    })
    expect((await model.ask(QUESTION)).ok).toBe(true)
    expect(bodies().map((body) => [body.tool_choice, body.response_format.type])).toEqual([[undefined, 'json_schema']])
  })

  test('an error that is a plain string is understood', async () => {
    const { model } = await setUp(({ body }): Reply =>
      body.tool_choice ? { status: 400, body: { error: "Invalid tool_choice type: 'object'." } } : GOOD,
    )
    expect(await model.ask(QUESTION)).toMatchObject({ ok: true, usage: { requests: 2 } })
  })
})

test("Gemini's thought signature goes back unchanged", async () => {
  const extra_content = { google: { thought_signature: 'abc' } }
  const events = [
    chunk({ tool_calls: [{ id: 'c', extra_content, function: { name: 'look', arguments: '{}' } }] }, 'stop'),
  ]
  const { model, bodies } = await setUp(inOrder({ events }, { text: 'Done' }), { preset: 'gemini' })
  await twoTurns(model)
  expect(bodies()[1].messages[2].tool_calls[0].extra_content).toEqual(extra_content)
})

describe('Anthropic', () => {
  test('gets its version and a token limit but no temperature, and a schema where it refuses a forced tool', async () => {
    const { model, server } = await setUp(
      ({ body }) => (body.tool_choice ? refusal('tool_choice: type "tool" is not supported for this model') : GOOD),
      { preset: 'anthropic' },
    )
    expect(await model.ask(QUESTION)).toMatchObject({ value: GOOD.answer })
    const { body, headers, path } = server.requests[1]!
    expect([path, headers['anthropic-version']]).toEqual(['/v1/messages', '2026-10-21'])
    expect(Object.keys(body).sort()).toEqual(['max_tokens', 'messages', 'model', 'output_config', 'stream', 'system'])
    expect(body.output_config.format.schema.additionalProperties).toBe(false)
  })

  test('thinking blocks go back unchanged with the results', async () => {
    const { model, bodies } = await setUp(() => CALL, { preset: 'anthropic' })
    await twoTurns(model)
    expect(bodies()[1].messages[1].content).toEqual([
      { type: 'thinking', thinking: 'Hm.', signature: 'signed-thinking' },
      { type: 'tool_use', id: 'call_0_0', name: 'look', input: {} },
    ])
  })

  test.each(['pause_turn', 'model_context_window_exceeded', 'schema_enforcement_failed'])(
    'a reply that stops with %s is discarded',
    async (stop_reason) => {
      const body = { stop_reason, content: [{ type: 'tool_use', id: 'c', name: 'report', input: { errors: [] } }] }
      const { model } = await setUp(() => ({ status: 200, body }), { preset: 'anthropic' })
      expect((await model.ask(QUESTION)).ok).toBe(false)
    },
  )
})

test.each(['custom', 'openai', 'anthropic'] as const)('%s lists its models', async (preset) => {
  const { server } = await setUp(() => GOOD)
  expect(await listModels({ baseUrl: server.url, preset })).toEqual(['mock-large', 'mock-small'])
})

test('a provider is known by its host or its name, and only a web address is taken', () => {
  const hosts = [
    'dashscope-intl.aliyuncs.com',
    'ws.cn-beijing.maas.aliyuncs.com',
    'a.openai.azure.com',
    'api.openai.com.example',
  ]
  expect(hosts.map((host) => presetForUrl(`https://${host}/v1`))).toEqual(['qwen', 'qwen', 'azure', 'custom'])
  expect(['LM Studio', 'llama.cpp', 'Qwen', 'nobody'].map(presetNamed)).toEqual([
    'lmstudio',
    'llamacpp',
    'qwen',
    undefined,
  ])
  expect(normalizeBaseUrl(' https://a.example/v1/chat/completions/ ')).toBe('https://a.example/v1')
  for (const bad of ['file:///models', 'a.example/v1', 'https://me:pw@a.example'])
    expect(() => normalizeBaseUrl(bad)).toThrow('http')
})
