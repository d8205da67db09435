import { z } from 'zod'
import { StetError } from '../core/errors.ts'
import type { Fetch } from '../platform/network.ts'
import type { AnswerForm, PresetId } from './presets.ts'
import type { TraceSink } from './trace.ts'

export const DEFAULT_TIMEOUT_SECONDS = 300

/** Unset means not sent. */
export const parametersSchema = z.object({
  temperature: z.number().min(0).max(2).optional(),
  topP: z.number().min(0).max(1).optional(),
  maxTokens: z.int().positive().optional(),
  reasoningEffort: z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']).optional(),
  /** Never sent: the size of the context, for a server that does not tell. */
  contextTokens: z.int().min(512).optional(),
})
export type ModelParameters = z.infer<typeof parametersSchema>

/** How requests to one model must differ from its preset, as its refusals have shown. */
export interface Lessons {
  form?: AnswerForm
  /** Set for a model that takes no tools, and so calls them in JSON. */
  turnForm?: AnswerForm
  useResponses?: boolean
  mustStream?: boolean
  cannotStream?: boolean
  /** Optional body fields to leave out. */
  dropped?: string[]
}

export interface Endpoint {
  baseUrl: string
  /** By default, told from the URL. */
  preset?: PresetId
  apiKey?: string
  timeoutSeconds?: number
  fetch?: Fetch
}

export interface ModelConfig extends Endpoint {
  model: string
  parameters?: ModelParameters
  concurrency?: number
  /** Keeps lessons between runs, by the model's fingerprint. */
  memory?: { read(fingerprint: string): Lessons | undefined; write(fingerprint: string, lessons: Lessons): void }
  trace?: TraceSink
  /** The first pause before a retry; each later one doubles. */
  backoffMilliseconds?: number
}

/** Checks a service's address. The message leaves the text out: it may be a key pasted into the wrong field. */
export function parseHttpUrl(text: string): URL {
  const url = URL.parse(text.trim())
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url
  throw new StetError('bad-url', {
    en: 'The address must be a URL that starts with http:// or https:// and holds no user name or password.',
    zh: '地址须是以 http:// 或 https:// 开头的网址，且不能包含用户名或密码。',
  })
}

/** People often paste the address of the operation, so that part is taken off. */
export function normalizeBaseUrl(text: string): string {
  const url = parseHttpUrl(text)
  return url.origin + url.pathname.replace(/(\/(chat\/completions|responses|messages))?\/*$/, '') + url.search
}

/** A key goes into a header, where anything but visible ASCII fails with an error that quotes it. */
export function normalizeKey(text: string): string {
  const key = text.trim().replace(/^Bearer\s+/i, '')
  if (/^[\x21-\x7e]*$/.test(key)) return key
  throw new StetError('bad-key', {
    en: 'The API key holds a space or a character that no key has. Copy it again.',
    zh: 'API 密钥中含有空格或无效字符，请重新复制。',
  })
}
