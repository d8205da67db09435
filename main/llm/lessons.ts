import type { Lessons, ModelParameters } from './config.ts'
import type { Fault } from './faults.ts'
import { ANSWER_FORMS, type AnswerForm, type Api, type Preset } from './presets.ts'

/** The choices that make one attempt's request. */
export interface Plan {
  api: Api
  /** A question, and not a turn of a conversation. */
  structured: boolean
  /** Absent for a turn that offers tools as tools. */
  form?: AnswerForm
  stream: boolean
  /** It is streamed by our choice, and not because the server demands it. */
  mayStopStreaming: boolean
  fields: Record<string, unknown>
}

export interface Wish {
  model: string
  parameters: ModelParameters
  structured: boolean
  stream: boolean
  lacksTools?: boolean
}

export function combine(a: Lessons, b: Lessons): Lessons {
  const plainest = (key: 'form' | 'turnForm'): AnswerForm | undefined =>
    ANSWER_FORMS.findLast((form) => form === a[key] || form === b[key])
  const dropped = [...new Set([...(a.dropped ?? []), ...(b.dropped ?? [])])]
  return { ...a, ...b, form: plainest('form'), turnForm: plainest('turnForm'), dropped }
}

export function planFor(wish: Wish, preset: Preset, lessons: Lessons): Plan {
  const { temperature, topP, maxTokens, reasoningEffort: effort } = wish.parameters
  const { dropped = [] } = lessons
  const api = lessons.useResponses ? 'responses' : preset.api
  const stream = lessons.mustStream === true || (!lessons.cannotStream && (wish.stream || preset.streams))
  const limitNames = [preset.maxTokensField, 'max_tokens', 'max_completion_tokens']
  const noThinking = preset.noThinking ?? (/qwen/i.test(wish.model) ? preset.qwenNoThinking : undefined)
  const thinkingOff = noThinking && (effort === undefined || effort === 'none')
  const byApi = {
    chat: {
      [limitNames.find((name) => name && !dropped.includes(name)) ?? 'max_tokens']: maxTokens,
      ...(thinkingOff ? noThinking : { reasoning_effort: effort }),
      ...(stream && { stream_options: { include_usage: true }, ...preset.whenStreaming }),
    },
    responses: {
      max_output_tokens: maxTokens,
      reasoning: effort && { effort },
      include: wish.structured ? undefined : ['reasoning.encrypted_content'],
    },
    anthropic: {
      max_tokens: maxTokens ?? preset.tokenLimit,
      effort: effort === 'none' || effort === 'minimal' ? 'low' : effort,
    },
  }
  const turnForm = lessons.turnForm ?? (wish.lacksTools ? 'schema' : undefined)
  const fields = Object.entries({ ...(!preset.noSampling && { temperature, top_p: topP }), ...byApi[api] })
  return {
    api,
    stream,
    mayStopStreaming: stream && !lessons.mustStream,
    structured: wish.structured,
    form: wish.structured ? (lessons.form ?? preset.form) : turnForm,
    fields: Object.fromEntries(fields.filter(([name, value]) => value !== undefined && !dropped.includes(name))),
  }
}

export function nextForm({ form, structured }: Plan): Lessons | undefined {
  const next = form && ANSWER_FORMS[ANSWER_FORMS.indexOf(form) + 1]
  return next && (structured ? { form: next } : { turnForm: next })
}

const ABOUT_FORM: Record<AnswerForm, RegExp | null> = {
  tool: /tool|function.call/i,
  schema: /response_format|schema|output_config|text\.format|structured output/i,
  text: null,
}

const TAKES_NO_TOOLS = /(not|n't|that) support (tool|function)|(tools param|tool choice) requires/i

/** What to change because the server named it. Some say so with a 404 or a 500. */
export function lessonFrom({ failure, said = '' }: Fault, plan: Plan): Lessons | undefined {
  const saysUnsupported = /(not|n't|that) support|unsupported|requires|not implemented/i.test(said)
  const isRefusal =
    failure.code === 'bad-request' || (['not-found', 'server-error'].includes(failure.code) && saysUnsupported)
  if (!isRefusal) return undefined
  if (plan.api === 'chat' && /v1\/responses|Responses API|Function tools with reasoning_effort/i.test(said))
    return { useResponses: true }
  if (!plan.stream && /only supports? stream|non-stream/i.test(said)) return { mustStream: true }
  if (plan.form === 'tool' && said.includes('tool_choice')) return nextForm(plan)
  if (!plan.form && TAKES_NO_TOOLS.test(said)) return { turnForm: 'schema' }
  const named = Object.keys(plan.fields).find((name) => new RegExp(`\\b${name}\\b`, 'i').test(said))
  if (named) return { dropped: [named] }
  if (plan.mayStopStreaming && /\bstream(ing)?\b/i.test(said)) return { cannotStream: true }
  return plan.form && ABOUT_FORM[plan.form]?.test(said) ? nextForm(plan) : undefined
}

/** What to try after a refusal that names nothing: first no optional fields, then a plainer form. */
export function guessFrom({ failure }: Fault, plan: Plan): Lessons | undefined {
  if (failure.code !== 'bad-request') return undefined
  const sent = Object.keys(plan.fields)
  return sent.length > 0 ? { dropped: sent } : nextForm(plan)
}
