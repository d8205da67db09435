import { hash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  connect,
  type Adapter,
  type Connection,
  type WireReply,
  type WireRequest,
  type WireTool,
} from './apis/adapter.ts'
import { loadAdapter } from './apis/index.ts'
import { DEFAULT_TIMEOUT_SECONDS, type Lessons, type ModelConfig } from './config.ts'
import { estimatePrompt, exchange, type Exchange } from './exchange.ts'
import { ABORTED, failureOf } from './failures.ts'
import type { Fault } from './faults.ts'
import { combine, guessFrom, lessonFrom, nextForm, planFor, type Plan, type Wish } from './lessons.ts'
import { Limiter } from './limiter.ts'
import { probeContextSize, probeLacksTools } from './local-servers.ts'
import type { Api, Preset } from './presets.ts'
import { readAnswer } from './read-answer.ts'
import { jsonSchemaOf, withoutLongBounds } from './schema.ts'
import { addUsage, noUsage } from './tokens.ts'
import { readJsonReply, replySchemaFor, withToolsAsJson } from './tools-as-json.ts'
import type { TraceSink } from './trace.ts'
import type { Answer, AssistantMessage, Failure, Message, Model, Question, ToolSpec, Turn } from './types.ts'

/** Quick retries by cause. A time-out gets none: it has already cost the whole wait. */
const RETRIES: Record<string, number> = {
  'rate-limited': 5,
  'server-error': 2,
  unreachable: 2,
  'broken-reply': 2,
  unparsable: 1,
}

/** What `ask` and `turn` each bring to the common loop of attempts. */
interface Call<Value> {
  wish: Wish
  signal?: AbortSignal
  onText?: (delta: string) => void
  request(plan: Plan): Omit<WireRequest, 'model' | 'fields' | 'signal'>
  read(reply: WireReply, plan: Plan): { value: Value } | undefined
}

/** A provider's own form of a message means nothing to another model. */
interface Raw {
  origin: string
  value: unknown
}

function wireTool({ name, description, input }: ToolSpec, { usesGrammars }: Preset): WireTool {
  const schema = jsonSchemaOf(input)
  return { name, description, schema: usesGrammars ? withoutLongBounds(schema) : schema }
}

function answerInstructions(tool: WireTool): string {
  return (
    `\n\nNo tool can be called here. Reply with only the JSON object that you would pass to ${tool.name} ` +
    `(${tool.description}), and no other text. Its JSON Schema:\n${JSON.stringify(tool.schema)}`
  )
}

class RemoteModel implements Model {
  readonly name: string
  readonly host: string
  readonly fingerprint: string
  readonly concurrency: number
  readonly trace?: TraceSink
  private readonly config: ModelConfig
  private readonly connection: Connection
  private readonly limiter: Limiter
  private readonly adapters: Partial<Record<Api, Promise<Adapter>>> = {}
  private lessons: Lessons
  /** Once a question has been answered, an unexplained failure is no reason to change how we ask. */
  private hasAnswered = false
  private contextSize?: Promise<number | undefined>
  private lacksTools?: Promise<boolean>
  /** Aborts, with the failure as its reason, the waiting calls that a bad key or an empty balance dooms. */
  private doom = new AbortController()

  constructor(config: ModelConfig) {
    this.config = config
    this.connection = connect(config)
    const { baseUrl, presetId, preset, host } = this.connection
    const { temperature, topP, maxTokens, reasoningEffort } = config.parameters ?? {}
    const identity = [baseUrl, presetId, config.model, temperature, topP, maxTokens, reasoningEffort]
    this.name = config.model
    this.host = host
    this.fingerprint = hash('sha256', JSON.stringify(identity)).slice(0, 24)
    this.concurrency = config.concurrency ?? preset.concurrency
    this.trace = config.trace
    this.limiter = new Limiter(this.concurrency)
    this.lessons = config.memory?.read(this.fingerprint) ?? {}
  }

  async contextTokens(): Promise<number | undefined> {
    return this.config.parameters?.contextTokens ?? (this.contextSize ??= probeContextSize(this.connection, this.name))
  }

  ask<Value>(question: Question<Value>): Promise<Answer<Value>> {
    const tool = wireTool(question.tool, this.connection.preset)
    const messages: Message[] = [{ role: 'user', text: question.user }]
    const stored = this.config.parameters
    const parameters = { ...stored, temperature: stored?.temperature ?? question.defaultTemperature }
    return this.call({
      wish: { model: this.name, parameters, structured: true, stream: false },
      signal: question.signal,
      request: ({ form }) =>
        form === 'tool'
          ? { system: question.system, messages, tools: [tool], forcedTool: tool.name }
          : {
              system: question.system + answerInstructions(tool),
              messages,
              tools: [],
              answerSchema: form === 'schema' ? tool : undefined,
            },
      read: (reply) => readAnswer(reply, tool, question.tool.input),
    })
  }

  async turn({ system, messages, tools, mustCall, onText, signal }: Turn): Promise<Answer<AssistantMessage>> {
    const originOf = ({ api }: Plan): string => `${api} ${this.host} ${this.name}`
    const unwrap = (message: Message, plan: Plan): Message => {
      if (message.role !== 'assistant') return message
      const raw = message.raw as Raw | undefined
      return { ...message, raw: raw?.origin === originOf(plan) ? raw.value : undefined }
    }
    const lacksTools = await (this.lacksTools ??= probeLacksTools(this.connection, this.name))
    const offered = tools.map((tool) => wireTool(tool, this.connection.preset))
    const { parameters = {} } = this.config
    return this.call<AssistantMessage>({
      wish: { model: this.name, parameters, structured: false, stream: !!onText, lacksTools },
      signal,
      onText,
      request: (plan) => {
        const asked = { system, tools: offered, messages: messages.map((each) => unwrap(each, plan)) }
        if (!plan.form) return asked
        const answerSchema = plan.form === 'schema' ? replySchemaFor(offered, mustCall) : undefined
        return { ...withToolsAsJson(asked), answerSchema }
      },
      read: ({ text, toolCalls, raw }, plan) => {
        if (plan.form) {
          const value = readJsonReply(text)
          return value && { value }
        }
        // Silence is an answer only after a tool's result, when a model may have nothing to add.
        if (!text.trim() && toolCalls.length === 0 && messages.at(-1)?.role !== 'tool') return undefined
        return { value: { role: 'assistant', text, toolCalls, raw: { origin: originOf(plan), value: raw } } }
      },
    })
  }

  private learn(lesson: Lessons): void {
    this.lessons = combine(this.lessons, lesson)
    this.config.memory?.write(this.fingerprint, this.lessons)
  }

  private async call<Value>(call: Call<Value>): Promise<Answer<Value>> {
    const doomed = this.doom.signal
    const waitSignal = AbortSignal.any([doomed, ...(call.signal ? [call.signal] : [])])
    let usage = noUsage()
    let retries = 0
    let hasShownText = false
    /** Changes that the server did not ask for by name. They are kept only if they bring an answer. */
    let guesses: Lessons | undefined
    const onEvent = (text: string): void => {
      hasShownText ||= text !== '' && call.onText !== undefined
      if (text) call.onText?.(text)
    }

    for (let release; (release = await this.limiter.acquire(waitSignal));) {
      const plan = planFor(call.wish, this.connection.preset, combine(this.lessons, guesses ?? {}))
      // JSON is not for the user's eyes, so it is not shown as it arrives.
      const {
        reply,
        fault: sendFault,
        usage: spent,
      } = await this.attempt(call, plan, plan.form ? () => undefined : onEvent)
      usage = addUsage(usage, spent)
      const answer = sendFault ? undefined : call.read(reply, plan)
      const fault: Fault = sendFault ?? { failure: failureOf('unparsable', this.host) }
      const lesson = answer ? undefined : lessonFrom(fault, plan)
      if (lesson) this.learn(lesson)
      else if (sendFault?.failure.remedy === 'stop') this.stopWaitingCalls(sendFault.failure)
      if (answer && guesses) this.learn(guesses)
      release()

      if (answer) {
        this.hasAnswered ||= call.wish.structured
        return { ok: true, value: answer.value, usage }
      }
      if (lesson) continue
      const ignoredTheForm = !sendFault && reply.toolCalls.length === 0
      const guess = this.hasAnswered ? undefined : ignoredTheForm ? nextForm(plan) : guessFrom(fault, plan)
      if (guess) guesses = combine(guesses ?? {}, guess)
      else if (hasShownText || retries >= (RETRIES[fault.failure.code] ?? 0))
        return { ok: false, failure: fault.failure, usage }
      else await this.backOff(fault, retries++, waitSignal)
    }
    return { ok: false, failure: call.signal?.aborted ? ABORTED : (doomed.reason as Failure), usage }
  }

  private async attempt(call: Call<unknown>, plan: Plan, onEvent: (text: string) => void): Promise<Exchange> {
    const { connection, limiter, trace } = this
    const request = call.request(plan)
    const context = await this.contextTokens()
    // A local server would drop part of the prompt and answer as if it had read it all.
    if (context !== undefined && estimatePrompt(request) > context)
      return { usage: noUsage(), fault: { failure: failureOf('too-long', this.host, `${context} tokens`) } }

    const adapter = await (this.adapters[plan.api] ??= loadAdapter(plan.api, connection))
    const timeoutSeconds = this.config.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS
    const sentAt = performance.now()
    const result = await exchange(
      { adapter, connection, timeoutSeconds, trace },
      {
        ...request,
        model: this.name,
        fields: plan.fields,
        signal: call.signal ?? new AbortController().signal,
        onEvent: plan.stream ? onEvent : undefined,
      },
    )
    if (result.reply) limiter.answered()
    if (result.fault?.failure.code === 'rate-limited') limiter.throttled(sentAt)
    if (result.fault?.failure.remedy === 'retry') limiter.pause(result.fault.retryAfterMilliseconds ?? 0)
    return result
  }

  private stopWaitingCalls(failure: Failure): void {
    this.doom.abort(failure)
    this.doom = new AbortController()
  }

  /** The limiter keeps a wait that the server asked for. */
  private async backOff(fault: Fault, retries: number, signal: AbortSignal): Promise<void> {
    if (fault.retryAfterMilliseconds !== undefined) return
    const milliseconds = (this.config.backoffMilliseconds ?? 400) * 2 ** retries * (0.75 + Math.random() / 2)
    await sleep(milliseconds, undefined, { signal }).catch(() => undefined)
  }
}

/** Throws only for an address or a key that cannot be one. Sends nothing. */
export function createModel(config: ModelConfig): Model {
  return new RemoteModel(config)
}
