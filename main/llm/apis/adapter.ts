import { AsyncLocalStorage } from 'node:async_hooks'
import { proxiedFetch, type Fetch } from '../../platform/network.ts'
import { normalizeBaseUrl, normalizeKey, type Endpoint } from '../config.ts'
import { PRESETS, presetForUrl, type Preset, type PresetId } from '../presets.ts'
import type { JsonSchema } from '../schema.ts'
import type { Message, ToolCall } from '../types.ts'

export interface WireTool {
  name: string
  description: string
  schema: JsonSchema
}

export interface WireRequest {
  model: string
  system: string
  /** Here `raw` is this adapter's own form, or absent. */
  messages: Message[]
  tools: WireTool[]
  forcedTool?: string
  answerSchema?: WireTool
  /** Optional body fields, already named as this API names them. */
  fields: Record<string, unknown>
  /** Present for a streamed reply, and called with each piece of its text, which may be empty. */
  onEvent?: (text: string) => void
  signal: AbortSignal
}

/** `broken` is a reply that ended without saying that it was complete. */
export type Stop = 'done' | 'cut-off' | 'filtered' | 'refused' | 'broken'

export interface WireReply {
  stop: Stop
  text: string
  toolCalls: ToolCall[]
  raw: unknown
  inputTokens?: number
  outputTokens?: number
}

/** One API's wire format. Errors are thrown as its SDK throws them, and read by `readFault`. */
export interface Adapter {
  send(request: WireRequest): Promise<WireReply>
  listModels(signal: AbortSignal): Promise<string[]>
}

/** A failure that came with HTTP 200, shaped like the SDKs' errors. */
export class ErrorInBody extends Error {
  readonly error: unknown

  constructor(error: unknown) {
    super('The reply holds an error')
    this.error = error
  }
}

/** The reply is not of the API at all, as when the address leads to a web page. */
export class ForeignReply extends Error {}

export interface Connection {
  baseUrl: string
  host: string
  presetId: PresetId
  preset: Preset
  apiKey: string
  /** Sends the key and no header of anyone else's. */
  fetch: Fetch
}

/** Told whenever bytes of the reply to the request in hand arrive. The SDKs drop pings and comments unseen. */
export const onReplyBytes = new AsyncLocalStorage<() => void>()

async function watched(reply: Promise<Response>): Promise<Response> {
  const onBytes = onReplyBytes.getStore()
  const response = await reply
  if (!onBytes || !response.ok || !response.body) return response
  const watcher = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, next) {
      onBytes()
      next.enqueue(bytes)
    },
  })
  return new Response(response.body.pipeThrough(watcher), { status: response.status, headers: [...response.headers] })
}

const KEPT_HEADERS = ['accept', 'content-type', 'anthropic-version']

export function connect(endpoint: Endpoint): Connection {
  const url = new URL(normalizeBaseUrl(endpoint.baseUrl))
  const presetId = endpoint.preset ?? presetForUrl(url.href)
  const apiKey = normalizeKey(endpoint.apiKey ?? '')
  const send = endpoint.fetch ?? proxiedFetch()
  return {
    baseUrl: url.origin + url.pathname.replace(/\/$/, ''),
    host: url.host,
    presetId,
    preset: PRESETS[presetId],
    apiKey,
    // The SDKs add headers from OPENAI_* and ANTHROPIC_* variables, which were set for some other service.
    fetch: (target, init) => {
      const headers = [...new Headers(init?.headers)].filter(([name]) => KEPT_HEADERS.includes(name))
      headers.push(['user-agent', 'Stet'])
      if (apiKey) headers.push(['authorization', `Bearer ${apiKey}`])
      const address = new URL(target instanceof Request ? target.url : target)
      for (const [name, value] of url.searchParams) address.searchParams.set(name, value)
      return watched(send(address, { ...init, headers }))
    },
  }
}

/** Retries, time-outs and the key are ours. The stand-in key keeps an SDK from looking for one of its own. */
export function clientOptions({ baseUrl, fetch }: Connection): {
  baseURL: string
  apiKey: string
  fetch: Fetch
  maxRetries: number
  timeout: number
  logLevel: 'off'
} {
  return { baseURL: baseUrl, apiKey: 'unused', fetch, maxRetries: 0, timeout: 2 ** 31 - 1, logLevel: 'off' }
}

/** False where a server answers a streamed request with one body, or with a web page. */
export function isEventStream(response: Response): boolean {
  return !/application\/json|html/.test(response.headers.get('content-type') ?? '')
}

/** Returns a reply's body, or throws what it holds in place of the list `key`. */
export function checkedBody<Body extends object>(body: Body | string | undefined, key: keyof Body): Body {
  // The SDKs hand over as text a body that is not labelled as JSON.
  const parsed = typeof body === 'string' && body.trimStart().startsWith('{') ? (JSON.parse(body) as Body) : body
  if (!parsed || typeof parsed !== 'object') throw new ForeignReply()
  if ('error' in parsed && parsed.error) throw new ErrorInBody(parsed.error)
  if (!Array.isArray(parsed[key])) throw new ForeignReply()
  return parsed
}
