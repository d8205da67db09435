import {
  onReplyBytes,
  type Adapter,
  type Connection,
  type Stop,
  type WireReply,
  type WireRequest,
} from './apis/adapter.ts'
import { ABORTED, failureOf, type FailureCode } from './failures.ts'
import { readFault, type Fault } from './faults.ts'
import { estimateMessages, estimateTokens, messageText, noUsage } from './tokens.ts'
import { traced, type TraceSink } from './trace.ts'
import type { Usage } from './types.ts'

export type Exchange = { usage: Usage } & (
  { reply: WireReply; fault?: undefined } | { reply?: WireReply; fault: Fault }
)

interface Line {
  adapter: Adapter
  connection: Connection
  timeoutSeconds: number
  trace?: TraceSink
}

const BAD_STOPS: Record<Exclude<Stop, 'done'>, FailureCode> = {
  'cut-off': 'cut-off',
  filtered: 'filtered',
  refused: 'refused',
  broken: 'broken-reply',
}

/** A stream that only ever pings is given up after this many time-outs. */
const LONGEST_STREAM = 12

export function estimatePrompt({
  system,
  messages,
  tools,
}: Pick<WireRequest, 'system' | 'messages' | 'tools'>): number {
  return estimateTokens(system + JSON.stringify(tools)) + estimateMessages(messages)
}

function textOf(reply: WireReply | undefined): string {
  return reply ? messageText({ role: 'assistant', ...reply }) : ''
}

/** Sends one request. The time-out covers a whole reply, or the silence between two bytes of a stream. */
async function send({ adapter, connection, timeoutSeconds }: Line, request: WireRequest): Promise<Exchange> {
  const clock = new AbortController()
  const timer = setTimeout(() => clock.abort(), timeoutSeconds * 1000)
  const deadline = performance.now() + timeoutSeconds * 1000 * LONGEST_STREAM
  const onBytes = (): void => {
    if (request.onEvent && performance.now() < deadline) timer.refresh()
  }
  let reply: WireReply | undefined
  let fault: Fault | undefined
  try {
    const signal = AbortSignal.any([request.signal, clock.signal])
    reply = await onReplyBytes.run(onBytes, () => adapter.send({ ...request, signal }))
    if (reply.stop !== 'done') fault = { failure: failureOf(BAD_STOPS[reply.stop], connection.host) }
  } catch (error) {
    fault = readFault(error, connection)
  } finally {
    clearTimeout(timer)
  }
  // An aborted stream may simply end, so the signals are asked and not the error.
  if (fault && clock.signal.aborted) fault = { failure: failureOf('timed-out', connection.host, `${timeoutSeconds} s`) }
  if (fault && request.signal.aborted) fault = { failure: ABORTED }
  const usage = { ...noUsage(), requests: 1 }
  if (reply) {
    usage.inputTokens = reply.inputTokens ?? estimatePrompt(request)
    usage.outputTokens = reply.outputTokens ?? estimateTokens(textOf(reply))
  }
  return fault ? { usage, reply, fault } : { usage, reply: reply! }
}

export function exchange(line: Line, request: WireRequest): Promise<Exchange> {
  return traced(
    line.trace,
    () => send(line, request),
    ({ reply, fault, usage }) => ({
      kind: 'llm',
      name: request.model,
      provider: line.connection.presetId,
      input: [
        { role: 'system', content: request.system },
        ...request.messages.map((message) => ({ role: message.role, content: messageText(message) })),
      ],
      output: textOf(reply),
      error: fault?.failure.message.en,
      inputTokens: usage.inputTokens,
      outputTokens: usage.outputTokens,
    }),
  )
}
