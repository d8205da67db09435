import { z } from 'zod'
import { messageOf, toProblem } from '../core/errors.ts'
import { ABORTED } from './failures.ts'
import { parseNearJson } from './near-json.ts'
import { addUsage, noUsage } from './tokens.ts'
import { traced } from './trace.ts'
import type { Failure, Message, Model, ToolCall, ToolSpec, Usage } from './types.ts'

export interface ToolContext {
  signal: AbortSignal
  callId: string
  /** Ends the loop once the calls of this step are done. */
  finish(): void
}

export interface Tool<Input = unknown> extends ToolSpec<Input> {
  /** Returns a string or any JSON value. The model reads the message of whatever it throws. */
  run(input: Input, context: ToolContext): unknown
}

export type LoopEvent =
  | { type: 'text'; delta: string }
  /** Each message that joins the history. */
  | { type: 'message'; message: Message }
  | { type: 'tool-start'; call: ToolCall }
  | { type: 'tool-end'; call: ToolCall; text: string; isError: boolean }
  /** Of one turn. */
  | { type: 'usage'; usage: Usage }

export interface LoopOptions {
  model: Pick<Model, 'turn' | 'trace'>
  system: string
  messages: readonly Message[]
  tools: Tool[]
  signal?: AbortSignal
  /** The most turns of the model. */
  maxSteps?: number
  stream?: boolean
  /** Gives what to send this turn, such as the history with old turns compacted. The history itself stays whole. */
  prepare?(messages: Message[]): Message[] | Promise<Message[]>
  /** See `Turn`. `step` counts from 0. `isRepeating`: the last call had been made before, with the same result. */
  mustCall?(step: number, isRepeating: boolean): readonly string[] | undefined
  onEvent?(event: LoopEvent): void
}

type Ending = { end: 'answered' | 'finished' | 'step-limit'; failure?: undefined } | { end: 'failed'; failure: Failure }

/** However it ends, every tool call in `messages` has its result, so the conversation can go on. */
export type LoopResult = Ending & { messages: Message[]; usage: Usage }

interface ToolResult {
  text: string
  isError: boolean
}

/** Lets `run` take its input's type from the schema. */
export function defineTool<Input>(tool: Tool<Input>): Tool {
  return tool
}

async function runTool(tools: Tool[], call: ToolCall, context: ToolContext): Promise<ToolResult> {
  const fail = (text: string): ToolResult => ({ text, isError: true })
  if (context.signal.aborted) return fail('Not run: the user stopped the task.')
  const tool = tools.find(({ name }) => name === call.name)
  if (!tool) return fail(`There is no tool "${call.name}". The tools are: ${tools.map(({ name }) => name).join(', ')}.`)
  const given = parseNearJson(call.arguments.trim() || '{}')
  if (given === undefined) return fail('The arguments are not complete, valid JSON. Send the call again.')
  try {
    const parsed = tool.input instanceof z.ZodType ? tool.input.safeParse(given) : { data: given, error: undefined }
    if (parsed.error) return fail(`Bad arguments for ${tool.name}:\n${z.prettifyError(parsed.error)}`)
    const result = (await tool.run(parsed.data, context)) ?? 'Done.'
    return { text: typeof result === 'string' ? result : JSON.stringify(result), isError: false }
  } catch (error) {
    return fail(messageOf(error))
  }
}

/** Lets a model call tools, one after another, until it answers without one. Never throws. */
export function runToolLoop(options: LoopOptions): Promise<LoopResult> {
  const { model, system, tools, maxSteps = 40, stream = true, signal = new AbortController().signal } = options
  const messages = [...options.messages]
  let usage = noUsage()
  let [finished, isRepeating] = [false, false]
  const made = new Set<string>()
  const emit = (event: LoopEvent): void => options.onEvent?.(event)
  const append = (message: Message): void => {
    messages.push(message)
    emit({ type: 'message', message })
  }

  async function answerCall(call: ToolCall): Promise<void> {
    emit({ type: 'tool-start', call })
    const result = await traced(
      model.trace,
      () => runTool(tools, call, { signal, callId: call.id, finish: () => void (finished = true) }),
      ({ text, isError }) => ({
        kind: 'tool',
        name: call.name,
        input: [{ role: 'arguments', content: call.arguments }],
        output: text,
        error: isError ? text : undefined,
      }),
    )
    const exchange = JSON.stringify([call.name, call.arguments, result.text])
    isRepeating = made.has(exchange)
    made.add(exchange)
    emit({ type: 'tool-end', call, ...result })
    append({ role: 'tool', callId: call.id, name: call.name, ...result })
  }

  async function loop(): Promise<Ending> {
    const onText = stream ? (delta: string): void => emit({ type: 'text', delta }) : undefined
    for (let step = 0; step < maxSteps; step++) {
      const sent = (await options.prepare?.([...messages])) ?? messages
      const reply = await model.turn({
        system,
        messages: sent,
        tools,
        mustCall: options.mustCall?.(step, isRepeating),
        signal,
        onText,
      })
      usage = addUsage(usage, reply.usage)
      emit({ type: 'usage', usage: reply.usage })
      if (!reply.ok) return { end: 'failed', failure: reply.failure }
      append(reply.value)
      if (reply.value.toolCalls.length === 0) return { end: 'answered' }
      for (const call of reply.value.toolCalls) await answerCall(call)
      if (signal.aborted) return { end: 'failed', failure: ABORTED }
      if (finished) return { end: 'finished' }
    }
    return { end: 'step-limit' }
  }

  const asEnding = (error: unknown): Ending => ({ end: 'failed', failure: { ...toProblem(error), remedy: 'stop' } })
  return traced<LoopResult>(
    model.trace,
    async () => ({ ...(await loop().catch(asEnding)), messages, usage }),
    ({ failure }) => ({
      kind: 'chain',
      name: 'tool loop',
      input: [{ role: 'user', content: options.messages.at(-1)?.text ?? '' }],
      output: messages.at(-1)?.text ?? '',
      error: failure?.message.en,
    }),
  )
}
