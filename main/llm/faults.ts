import { StetError } from '../core/errors.ts'
import { ForeignReply, type Connection } from './apis/adapter.ts'
import { failureOf, type FailureCode } from './failures.ts'
import type { Failure } from './types.ts'

/** A request that went wrong, with what the next attempt needs to know. */
export interface Fault {
  failure: Failure
  status?: number
  /** The server's error, with its code and parameter, as one text to search. */
  said?: string
  retryAfterMilliseconds?: number
}

/** Both SDKs throw this shape. `error` is the body, or the part of it under `error`. */
interface ApiError extends Error {
  status?: number
  headers?: Headers
  error?: unknown
}

const LONGEST_WAIT_MILLISECONDS = 600_000
const LONGEST_DETAIL = 300

const NO_BALANCE =
  /arrearage|FreeTierOnly|credit.balance|(usage|spend)_limit|specified (\w+ )?API usage limits|insufficient.(balance|credits)|余额不足/i
const BAD_KEY = /invalid.api.key|api.key.(is.)?(not valid|invalid|expired)|valid API key|authentication_error/i
const FILTERED =
  /data_?inspection_?failed|content_filter|content (exists risk|management policy)|moderation|flagged|"code":"?1301\b/i
const TOO_LONG =
  /context.(length|size|window|limit)|(prompt|input) (is )?too long|range of input length|input token count|request_too_large/i
const NO_MODEL =
  /model_not_found|DeploymentNotFound|model.{0,80}(not (be )?found|not exist)|(invalid|not a valid) model/i

function codeOf(status: number | undefined, said: string, { preset }: Connection): FailureCode {
  const quotaSpent = said.includes('insufficient_quota') && !preset.quotaMeansThrottling
  if (status === 402 || quotaSpent || NO_BALANCE.test(said)) return 'no-balance'
  if (status === 401 || BAD_KEY.test(said)) return 'key-refused'
  if (status === 429 || /rate.limit/i.test(said)) return 'rate-limited'
  if (FILTERED.test(said)) return 'filtered'
  if (status === 413 || TOO_LONG.test(said)) return 'too-long'
  if (status === 403) return 'key-refused'
  if (status === 404 || status === 405 || NO_MODEL.test(said)) return 'not-found'
  if (status === undefined || status >= 500 || status === 408 || status === 409) return 'server-error'
  return status < 400 ? 'redirected' : 'bad-request'
}

function retryAfter(headers: Headers | undefined): number | undefined {
  const [exact, given] = [headers?.get('retry-after-ms'), headers?.get('retry-after')]
  if (!exact && !given) return undefined
  const wait = exact ? Number(exact) : Number(given) * 1000
  const milliseconds = Number.isNaN(wait) ? Date.parse(given ?? '') - Date.now() : wait
  return Number.isNaN(milliseconds) ? undefined : Math.max(0, milliseconds)
}

/** Gemini gives its wait in the body. */
function retryDelay(said: string): number | undefined {
  const seconds = /"retryDelay":"([\d.]+)s"/.exec(said)?.[1]
  return seconds ? Number(seconds) * 1000 : undefined
}

function fieldOf(body: unknown, name: string): unknown {
  if (typeof body !== 'object' || body === null) return undefined
  const fields = (Array.isArray(body) ? (body[0] ?? {}) : body) as Record<string, unknown>
  return fields[name] ?? fieldOf(fields.error, name)
}

function rootCause(error: Error): string {
  if (error.cause instanceof Error) return rootCause(error.cause)
  return error.message || ((error as NodeJS.ErrnoException).code ?? '')
}

/** Servers quote the key that they refuse, whole or by its ends. */
function withoutKey(text: string, apiKey: string): string {
  const hidden = apiKey.length < 4 ? text : text.replaceAll(apiKey, '[key]')
  return hidden.replace(/[\w-]*\*{3,}[\w-]*/g, '[key]')
}

export function readFault(thrown: unknown, connection: Connection): Fault {
  const fail = (code: FailureCode, detail: string): Failure =>
    failureOf(
      code,
      connection.host,
      withoutKey(detail, connection.apiKey).replace(/\s+/g, ' ').slice(0, LONGEST_DETAIL),
    )
  const error = (thrown instanceof Error ? thrown : new Error(String(thrown))) as ApiError
  const own = [error, error.cause].find((candidate) => candidate instanceof StetError)
  if (own) return { failure: { code: own.code, message: own.wording, remedy: 'stop' } }
  if (error instanceof ForeignReply) return { failure: fail('foreign-reply', '') }
  if (error instanceof SyntaxError) return { failure: fail('unparsable', '') }
  if (error.status === undefined && !error.error) {
    const neverConnected = /^(Connection error|Request timed out)/.test(error.message)
    return { failure: fail(neverConnected ? 'unreachable' : 'broken-reply', rootCause(error)) }
  }

  // OpenRouter reports the status of a failure that follows HTTP 200 as the error's code.
  const embedded = fieldOf(error.error, 'code')
  const status = error.status ?? (typeof embedded === 'number' && embedded >= 400 ? embedded : undefined)
  const said = error.error ? JSON.stringify(error.error) : error.message
  const words = error.headers?.get('location') ?? fieldOf(error.error, 'message') ?? error.error ?? error.message
  const text = (typeof words === 'string' ? words : said).replace(/^\d{3} |<[^>]*>/g, '').trim()
  const detail = status ? `HTTP ${status}: ${text}` : text
  const code = codeOf(status, said, connection)
  const wait = retryAfter(error.headers) ?? retryDelay(said)
  if (wait !== undefined && wait > LONGEST_WAIT_MILLISECONDS && code === 'rate-limited')
    return { failure: fail('long-wait', `Retry-After: ${Math.ceil(wait / 1000)} s; ${detail}`) }
  return {
    failure: fail(code, detail),
    status,
    said,
    retryAfterMilliseconds: wait && Math.min(wait, LONGEST_WAIT_MILLISECONDS),
  }
}
