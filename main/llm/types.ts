import type { ZodType } from 'zod'
import type { Problem } from '../core/errors.ts'
import type { TraceSink } from './trace.ts'

export interface Usage {
  requests: number
  inputTokens: number
  outputTokens: number
}

/** Why a call gave no usable answer. `code` is the cause; `remedy` is what the caller should do about it. */
export interface Failure extends Problem {
  remedy:
    /** A bad key, an empty balance, an unknown model: no other request will do better. */
    | 'stop'
    /** Cut off, filtered or too long for the context: ask about less. */
    | 'split'
    /** A time-out; or a server fault, a rate limit or an unparsable answer still there after the quick retries. */
    | 'retry'
    | 'aborted'
}

export type Answer<Value> = { usage: Usage } & ({ ok: true; value: Value } | { ok: false; failure: Failure })

export interface ToolSpec<Input = unknown> {
  name: string
  description: string
  /** A JSON Schema object is for tools that others define; their input is passed on unchecked. */
  input: ZodType<Input> | Record<string, unknown>
}

/** One question in a fresh conversation, answered in the shape of `tool.input`. */
export interface Question<Value> {
  system: string
  user: string
  tool: ToolSpec<Value> & { input: ZodType<Value> }
  /** Used where the user stored none and the model takes it. */
  defaultTemperature?: number
  signal?: AbortSignal
}

export interface ToolCall {
  id: string
  name: string
  /** As the model wrote it; the loop parses it. */
  arguments: string
}

/** Plain data, so that chats can be stored. `raw` is the provider's own form, which must go back unchanged. */
export type Message =
  | { role: 'user'; text: string }
  | { role: 'assistant'; text: string; toolCalls: ToolCall[]; raw?: unknown }
  | { role: 'tool'; callId: string; name: string; text: string; isError: boolean }

export type AssistantMessage = Extract<Message, { role: 'assistant' }>

export interface Turn {
  system: string
  messages: Message[]
  tools: ToolSpec[]
  /**
   * Holds a model that calls tools in JSON to one of these, or with none to answering. Such models are small: left free,
   * they make an answer up, or go on making the same call.
   */
  mustCall?: readonly string[]
  /** When given, the reply is streamed. */
  onText?: (delta: string) => void
  signal?: AbortSignal
}

/** One model at one provider, with its stored parameters, fallbacks, retries and rate limit. Calls never throw. */
export interface Model {
  readonly name: string
  /** Where text goes, as shown to the user. */
  readonly host: string
  /** Tells apart endpoints, models and parameters, for cache keys. */
  readonly fingerprint: string
  /** The most requests worth having in flight; `ask` and `turn` queue beyond the current limit. */
  readonly concurrency: number
  /** Present while tracing is on. */
  readonly trace?: TraceSink
  /** Known for local servers, which may cut a long prompt silently. */
  contextTokens(): Promise<number | undefined>
  ask<Value>(question: Question<Value>): Promise<Answer<Value>>
  turn(turn: Turn): Promise<Answer<AssistantMessage>>
}
