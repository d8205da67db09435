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
import { chatAdapter } from './chat.ts'

type Reply = OpenAI.Responses.Response

export function responsesAdapter(connection: Connection): Adapter {
  const client = new OpenAI(clientOptions(connection))
  return {
    listModels: chatAdapter(connection).listModels,
    async send(request) {
      const { signal, onEvent } = request
      const body = bodyOf(request)
      // Not `responses.create`, which trips over a body that holds an error in place of the output.
      if (!onEvent) return replyOf(await client.post<Reply>('/responses', { body, signal }))
      const { data, response } = await client.responses.create({ ...body, stream: true }, { signal }).withResponse()
      if (!isEventStream(response)) return replyOf((await response.text()) as unknown as Reply)
      for await (const event of data) {
        onEvent(event.type === 'response.output_text.delta' ? event.delta : '')
        if (event.type === 'error') throw new ErrorInBody(event)
        if (/^response\.(completed|incomplete|failed)$/.test(event.type) && 'response' in event)
          return replyOf(event.response)
      }
      return { stop: 'broken', text: '', toolCalls: [], raw: undefined }
    },
  }
}

function bodyOf(request: WireRequest): OpenAI.Responses.ResponseCreateParamsNonStreaming {
  const { tools, forcedTool, answerSchema } = request
  return {
    model: request.model,
    instructions: request.system,
    input: request.messages.flatMap(toWire),
    // The default is to keep the text on the server for 30 days or more.
    store: false,
    ...(tools.length > 0 && {
      tools: tools.map(({ schema, ...tool }) => ({ type: 'function', ...tool, parameters: schema, strict: false })),
    }),
    ...(forcedTool && { tool_choice: { type: 'function', name: forcedTool } }),
    ...(answerSchema && {
      text: { format: { type: 'json_schema', name: answerSchema.name, schema: answerSchema.schema, strict: false } },
    }),
    ...request.fields,
  }
}

function toWire(message: Message): OpenAI.Responses.ResponseInputItem[] {
  if (message.role === 'user') return [{ role: 'user', content: message.text }]
  if (message.role === 'tool') return [{ type: 'function_call_output', call_id: message.callId, output: message.text }]
  if (message.raw) return message.raw as OpenAI.Responses.ResponseInputItem[]
  return [
    ...(message.text ? [{ role: 'assistant' as const, content: message.text }] : []),
    ...message.toolCalls.map(({ id, ...call }) => ({ type: 'function_call' as const, call_id: id, ...call })),
  ]
}

function stopOf({ status, incomplete_details: details }: Reply): Stop {
  if (status === 'incomplete') return details?.reason === 'content_filter' ? 'filtered' : 'cut-off'
  return status === 'completed' ? 'done' : 'broken'
}

function replyOf(body: Reply): WireReply {
  const reply = checkedBody(body, 'output')
  const parts = reply.output.flatMap((item) => (item.type === 'message' ? item.content : []))
  return {
    stop: parts.some((part) => part.type === 'refusal') ? 'refused' : stopOf(reply),
    text: parts.map((part) => (part.type === 'refusal' ? part.refusal : part.text)).join(''),
    toolCalls: reply.output.flatMap((item) =>
      item.type === 'function_call' ? [{ id: item.call_id, name: item.name, arguments: item.arguments }] : [],
    ),
    raw: reply.output,
    inputTokens: reply.usage?.input_tokens,
    outputTokens: reply.usage?.output_tokens,
  }
}
