// A conversation with a model that has no tools: its prompt describes them, and each reply is one JSON object.
import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import type { WireRequest, WireTool } from './apis/adapter.ts'
import { findJson, parseNearJson } from './near-json.ts'
import type { JsonSchema } from './schema.ts'
import type { AssistantMessage, Message } from './types.ts'

type Conversation = Pick<WireRequest, 'system' | 'messages' | 'tools'>

const replyShape = z.union([
  z.object({ tool: z.string(), arguments: z.unknown().default({}) }),
  z.object({ answer: z.string() }),
])

function instructions(tools: readonly WireTool[]): string {
  return [
    '\n\nThe tools, each with the JSON Schema of its arguments:',
    ...tools.map(({ name, description, schema }) => `- ${name}: ${description} ${JSON.stringify(schema)}`),
    '\nReply with one JSON object and nothing else. To call a tool: {"tool": "NAME", "arguments": {…}}. ' +
      'Its result then comes in a message that starts with "Result of", which is not the user speaking. ' +
      'When you need no more tools: {"answer": "your words to the user"}.',
  ].join('\n')
}

function objectOf(properties: JsonSchema): JsonSchema {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false }
}

function argumentsOf(schema: JsonSchema): JsonSchema {
  // A reference counts from the root of its own schema, so it would dangle inside another.
  return JSON.stringify(schema).includes('"$ref"') ? { type: 'object' } : schema
}

export function replySchemaFor(tools: readonly WireTool[], mustCall?: readonly string[]): WireTool {
  const calls = tools
    .filter(({ name }) => mustCall?.includes(name) ?? true)
    .map(({ name, schema }) => objectOf({ tool: { const: name }, arguments: argumentsOf(schema) }))
  const anyOf = mustCall?.length ? calls : [...calls, objectOf({ answer: { type: 'string' } })]
  return { name: 'reply', description: '', schema: { anyOf } }
}

function spelledOut(message: Message): Message {
  if (message.role === 'user') return message
  if (message.role === 'tool') return { role: 'user', text: `Result of ${message.name}:\n${message.text}` }
  const calls = message.toolCalls.map((call) => ({ tool: call.name, arguments: parseNearJson(call.arguments) }))
  const replies = calls.length > 0 ? calls : [{ answer: message.text }]
  return { role: 'assistant', text: replies.map((reply) => JSON.stringify(reply)).join('\n'), toolCalls: [] }
}

/** Many chat templates refuse two messages of one role in a row. */
function alternating(messages: readonly Message[]): Message[] {
  const joined: Message[] = []
  for (const message of messages) {
    const last = joined.at(-1)
    if (last?.role === message.role) last.text += `\n\n${message.text}`
    else joined.push({ ...message })
  }
  return joined
}

export function withToolsAsJson({ system, messages, tools }: Conversation): Conversation {
  return {
    system: system + instructions(tools),
    messages: alternating(messages.map(spelledOut)),
    tools: [],
  }
}

export function readJsonReply(text: string): AssistantMessage | undefined {
  const { data } = replyShape.safeParse(findJson(text))
  if (!data) return undefined
  if ('answer' in data) return { role: 'assistant', text: data.answer, toolCalls: [] }
  const call = { id: `call_${randomUUID().slice(0, 8)}`, name: data.tool, arguments: JSON.stringify(data.arguments) }
  return { role: 'assistant', text: '', toolCalls: [call] }
}
