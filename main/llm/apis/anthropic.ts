import Anthropic from '@anthropic-ai/sdk'
import { MessageStream } from '@anthropic-ai/sdk/lib/MessageStream'
import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema'
import { parseNearJson } from '../near-json.ts'
import type { Message } from '../types.ts'
import {
  checkedBody,
  clientOptions,
  isEventStream,
  type Adapter,
  type Connection,
  type Stop,
  type WireReply,
  type WireRequest,
} from './adapter.ts'

/** The API requires a limit. This one is for a model that refused a higher one: all of them take it. */
const LOWEST_OUTPUT_LIMIT = 4096

const STOPS: Record<string, Stop> = {
  end_turn: 'done',
  tool_use: 'done',
  stop_sequence: 'done',
  max_tokens: 'cut-off',
  model_context_window_exceeded: 'cut-off',
  refusal: 'refused',
}

export function anthropicAdapter(connection: Connection): Adapter {
  const client = new Anthropic({
    ...clientOptions(connection),
    baseURL: connection.baseUrl.replace(/\/v1$/, ''),
    openTelemetry: false,
  })
  return {
    async send(request) {
      const { signal, onEvent } = request
      if (!onEvent) return replyOf(await client.messages.create(bodyOf(request), { signal }))
      const { data, response } = await client.messages
        .create({ ...bodyOf(request), stream: true }, { signal })
        .withResponse()
      if (!isEventStream(response)) return replyOf((await response.text()) as unknown as Anthropic.Message)
      const stream = MessageStream.fromReadableStream(data.toReadableStream())
      const inputs: string[] = []
      stream.on('streamEvent', (event) => {
        if (event.type !== 'content_block_delta') return
        const { delta, index } = event
        if (delta.type === 'text_delta') onEvent(delta.text)
        if (delta.type === 'input_json_delta') inputs[index] = (inputs[index] ?? '') + delta.partial_json
      })
      const reply = replyOf(await stream.finalMessage())
      // The SDK completes unfinished JSON, which would turn a damaged list of errors into an empty one.
      if (reply.stop === 'done' && inputs.some((json) => json && parseNearJson(json) === undefined))
        throw new SyntaxError('A tool call is not whole')
      return reply
    },
    async listModels(signal) {
      return (await client.models.list({ limit: 1000 }, { signal })).data.map(({ id }) => id)
    },
  }
}

function bodyOf(request: WireRequest): Anthropic.MessageCreateParamsNonStreaming {
  const { tools, forcedTool, answerSchema } = request
  const { effort, ...fields } = request.fields
  const output = {
    ...(effort !== undefined && { effort: effort as Anthropic.OutputConfig['effort'] }),
    ...(answerSchema && { format: { type: 'json_schema' as const, schema: transformJSONSchema(answerSchema.schema) } }),
  }
  return {
    model: request.model,
    system: request.system,
    messages: alternating(request.messages),
    max_tokens: LOWEST_OUTPUT_LIMIT,
    ...(tools.length > 0 && {
      tools: tools.map(({ schema, ...tool }) => ({ ...tool, input_schema: { ...schema, type: 'object' } })),
    }),
    ...(forcedTool && { tool_choice: { type: 'tool', name: forcedTool } }),
    ...(Object.keys(output).length > 0 && { output_config: output }),
    ...fields,
  }
}

/** The results of one turn's tool calls must all stand in the next user message. */
function alternating(messages: Message[]): Anthropic.MessageParam[] {
  const merged: { role: 'user' | 'assistant'; content: Anthropic.ContentBlockParam[] }[] = []
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user'
    const [last, content] = [merged.at(-1), blocksOf(message)]
    if (last?.role === role) last.content.push(...content)
    else if (content.length > 0) merged.push({ role, content: [...content] })
  }
  return merged
}

function blocksOf(message: Message): Anthropic.ContentBlockParam[] {
  if (message.role === 'tool')
    return [{ type: 'tool_result', tool_use_id: message.callId, content: message.text, is_error: message.isError }]
  const text = message.text.trim() ? [{ type: 'text' as const, text: message.text }] : []
  if (message.role === 'user') return text
  if (message.raw) return message.raw as Anthropic.ContentBlockParam[]
  const calls = message.toolCalls.map(({ id, name, arguments: input }) => ({
    type: 'tool_use' as const,
    id,
    name,
    input: parseNearJson(input) ?? {},
  }))
  return [...text, ...calls]
}

function replyOf(body: Anthropic.Message): WireReply {
  const { content, stop_reason: reason, usage } = checkedBody(body, 'content')
  return {
    stop: STOPS[reason ?? ''] ?? 'broken',
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    toolCalls: content.flatMap((block) =>
      block.type === 'tool_use' ? [{ id: block.id, name: block.name, arguments: JSON.stringify(block.input) }] : [],
    ),
    raw: content,
    inputTokens:
      usage && usage.input_tokens + (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0),
    outputTokens: usage?.output_tokens,
  }
}
