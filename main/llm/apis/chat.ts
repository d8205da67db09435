import { randomUUID } from 'node:crypto'
import OpenAI from 'openai'
import type { Message } from '../types.ts'
import {
  checkedBody,
  clientOptions,
  ErrorInBody,
  isEventStream,
  type Adapter,
  type Connection,
  type Stop,
  type WireReply,
  type WireRequest,
} from './adapter.ts'

/** Servers add fields of their own (reasoning, thought signatures) and want them back, so all are kept. */
type Fields = Record<string, unknown>
type RawCall = Fields & { id?: string; index?: number; function?: { name?: string; arguments?: unknown } }
type RawMessage = Fields & { content?: unknown; refusal?: unknown; tool_calls?: RawCall[] | null }

interface Completion {
  message: RawMessage
  finishReason?: string | null
  usage?: OpenAI.CompletionUsage | null
}

const STOPS: Record<string, Stop> = {
  stop: 'done',
  tool_calls: 'done',
  function_call: 'done',
  eos: 'done',
  eos_token: 'done',
  end_turn: 'done',
  tool_use: 'done',
  length: 'cut-off',
  max_tokens: 'cut-off',
  content_filter: 'filtered',
  sensitive: 'filtered',
  safety: 'filtered',
  recitation: 'filtered',
  prohibited_content: 'filtered',
}
const STREAMED_TEXTS = ['content', 'refusal', 'reasoning', 'reasoning_content']

export function chatAdapter(connection: Connection): Adapter {
  const client = new OpenAI(clientOptions(connection))

  async function complete(request: WireRequest): Promise<Completion> {
    const body = bodyOf(request, connection)
    const { signal, onEvent } = request
    if (onEvent) {
      const { data, response } = await client.chat.completions
        .create({ ...body, stream: true }, { signal })
        .withResponse()
      if (isEventStream(response)) return gather(data, onEvent)
      // The server does not stream.
      const whole = completionOf((await response.text()) as unknown as OpenAI.ChatCompletion)
      onEvent(textOf(whole.message.content))
      return whole
    }
    return completionOf(await client.chat.completions.create(body, { signal }))
  }

  return {
    send: async (request) => replyOf(await complete(request)),
    async listModels(signal) {
      const page = await client.get<{ data: { id: string }[] }>('/models', { signal })
      return checkedBody(page, 'data').data.map(({ id }) => id.replace(/^models\//, ''))
    },
  }
}

function bodyOf(request: WireRequest, { preset }: Connection): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const { tools, forcedTool, answerSchema } = request
  const messages = request.messages.map((message) => ({
    ...(preset.echoesReasoning && message.role === 'assistant' && { reasoning_content: '' }),
    ...toWire(message),
  }))
  return {
    model: request.model,
    messages: [{ role: 'system', content: request.system }, ...messages],
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, schema }) => ({
        type: 'function',
        function: { name, description, parameters: schema },
      })),
    }),
    ...(forcedTool && { tool_choice: { type: 'function', function: { name: forcedTool } } }),
    ...(answerSchema && {
      response_format: { type: 'json_schema', json_schema: { name: answerSchema.name, schema: answerSchema.schema } },
    }),
    ...request.fields,
  }
}

function toWire(message: Message): OpenAI.ChatCompletionMessageParam {
  if (message.role === 'user') return { role: 'user', content: message.text }
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.callId, content: message.text }
  if (message.raw) return message.raw as OpenAI.ChatCompletionAssistantMessageParam
  const calls = message.toolCalls.map(({ id, ...call }) => ({ id, type: 'function' as const, function: call }))
  return { role: 'assistant', content: message.text, ...(calls.length > 0 && { tool_calls: calls }) }
}

function completionOf(body: OpenAI.ChatCompletion): Completion {
  const { choices, usage } = checkedBody(body, 'choices')
  const [choice] = choices
  if (choice && 'error' in choice && choice.error) throw new ErrorInBody(choice.error)
  return { message: { ...choice?.message } as RawMessage, finishReason: choice?.finish_reason, usage }
}

async function gather(
  chunks: AsyncIterable<OpenAI.ChatCompletionChunk>,
  onEvent: (text: string) => void,
): Promise<Completion> {
  const completion: Completion = { message: {} }
  const calls: RawCall[] = []
  for await (const chunk of chunks) {
    const choice = chunk.choices?.[0]
    completion.usage = chunk.usage ?? completion.usage
    completion.finishReason = choice?.finish_reason || completion.finishReason
    const { tool_calls: fragments, ...delta } = (choice?.delta ?? {}) as RawMessage
    for (const [name, value] of Object.entries(delta)) {
      const before = completion.message[name]
      if (Array.isArray(before) && Array.isArray(value)) before.push(...value)
      else if (STREAMED_TEXTS.includes(name) && value !== null)
        completion.message[name] = textOf(before) + textOf(value)
      else completion.message[name] = value ?? before
    }
    for (const fragment of fragments ?? []) addFragment(calls, fragment)
    onEvent(textOf(delta.content))
  }
  completion.message.tool_calls = calls.map(({ index: _index, ...call }) => call)
  return completion
}

/** Gemini gives parallel calls the same index, or none, so a name with a new id starts a new call. */
function addFragment(calls: RawCall[], fragment: RawCall): void {
  const { id, index } = fragment
  const opens = (call: RawCall): boolean => !!id && !!call.id && id !== call.id && !!fragment.function?.name
  const at = calls.findLastIndex((call) => (index ?? call.index) === call.index && !opens(call))
  const call = calls[at]
  calls[call ? at : calls.length] = {
    ...call,
    ...fragment,
    id: call?.id || fragment.id,
    function: {
      name: call?.function?.name || fragment.function?.name,
      arguments: argumentsOf(call) + argumentsOf(fragment),
    },
  }
}

function argumentsOf(call: RawCall | undefined): string {
  const given = call?.function?.arguments ?? ''
  return typeof given === 'string' ? given : JSON.stringify(given)
}

function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map((part: { text?: string }) => part.text ?? '').join('')
  return typeof content === 'string' ? content : ''
}

function replyOf({ message, finishReason, usage }: Completion): WireReply {
  const { tool_calls: given, ...rest } = message
  const calls = (given ?? []).map((call) => ({
    ...call,
    id: call.id || `call_${randomUUID().slice(0, 8)}`,
    type: 'function',
    function: { name: call.function?.name ?? '', arguments: argumentsOf(call) },
  }))
  return {
    stop: message.refusal ? 'refused' : (STOPS[finishReason?.toLowerCase().split(':')[0] ?? ''] ?? 'broken'),
    text: textOf(message.refusal || message.content),
    toolCalls: calls.map((call) => ({ id: call.id, ...call.function })),
    raw: { ...rest, role: 'assistant', content: rest.content ?? '', ...(calls.length > 0 && { tool_calls: calls }) },
    inputTokens: usage?.prompt_tokens,
    // Gemini counts its thinking, which is billed, only in the total.
    outputTokens:
      usage?.total_tokens && usage.prompt_tokens
        ? Math.max(usage.total_tokens - usage.prompt_tokens, usage.completion_tokens ?? 0)
        : usage?.completion_tokens,
  }
}
