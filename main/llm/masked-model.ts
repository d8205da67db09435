import type { Masker } from '../core/masking.ts'
import { parseNearJson } from './near-json.ts'
import type { Message, Model } from './types.ts'

const PLACEHOLDER = /⟦[^⟦⟧]*⟧/g
const UNFINISHED = /⟦[^⟦⟧]{0,20}$/

function isTextRun(value: unknown): value is { text: string } {
  return typeof (value as { text?: unknown } | null)?.text === 'string'
}

/** The secrets of one conversation, each with its placeholder. */
class Secrets {
  private readonly masker: Masker
  private readonly placeholders = new Map<string, string>()
  private readonly originals = new Map<string, string>()

  constructor(masker: Masker) {
    this.masker = masker
  }

  private placeholderFor(secret: string, kind: string): string {
    const placeholder = this.placeholders.get(secret) ?? `⟦${kind}${this.placeholders.size + 1}⟧`
    this.placeholders.set(secret, placeholder)
    this.originals.set(placeholder, secret)
    return placeholder
  }

  /** Masks a stretch of `text`. A secret that reaches into it is hidden too. */
  private hideIn(text: string, found: ReturnType<Masker>, from: number, to: number): string {
    let [shown, at] = ['', from]
    for (const { kind, start, end } of found) {
      const [first, last] = [Math.max(start, from), Math.min(end, to)]
      if (first >= last) continue
      shown += text.slice(at, first) + this.placeholderFor(text.slice(first, last), kind)
      at = last
    }
    return shown + text.slice(at, to)
  }

  hide(text: string): string {
    return this.hideIn(text, this.masker(text), 0, text.length)
  }

  /** A change of formatting may cut a secret into several text runs. */
  private hideInRuns(runs: unknown[]): unknown[] {
    const text = runs.map((run) => (isTextRun(run) ? run.text : '')).join('')
    const found = this.masker(text)
    let at = 0
    return runs.map((run) =>
      isTextRun(run) ? { ...run, text: this.hideIn(text, found, at, (at += run.text.length)) } : run,
    )
  }

  /** Only strings are masked, so ids stay numbers. */
  hideInJson(json: string): string {
    try {
      return JSON.stringify(JSON.parse(json), (key, value: unknown) => {
        if (key === 'runs' && Array.isArray(value)) return this.hideInRuns(value)
        return typeof value === 'string' ? this.hide(value) : value
      })
    } catch {
      return this.hide(json)
    }
  }

  restore(text: string): string {
    return text.replace(PLACEHOLDER, (placeholder) => this.originals.get(placeholder) ?? placeholder)
  }

  restoreInJson(json: string): string {
    const parsed = parseNearJson(json)
    if (parsed === undefined) return json
    return JSON.stringify(parsed, (_key, value: unknown) => (typeof value === 'string' ? this.restore(value) : value))
  }
}

/**
 * The turns of one conversation, with placeholders for its secrets on the way out and the secrets back in the replies.
 * A reply's `raw` keeps the placeholders, so it must not be sent in another conversation.
 */
export function maskedTurns(model: Model, masker: Masker): Pick<Model, 'turn' | 'trace'> {
  const secrets = new Secrets(masker)
  const hidden = (message: Message): Message => {
    if (message.role === 'tool') return { ...message, text: secrets.hideInJson(message.text) }
    const text = secrets.hide(message.text)
    if (message.role === 'user') return { ...message, text }
    const toolCalls = message.toolCalls.map((call) => ({ ...call, arguments: secrets.hideInJson(call.arguments) }))
    return { ...message, text, toolCalls }
  }
  return {
    trace: model.trace,
    async turn({ onText, ...turn }) {
      let waiting = ''
      const show = (delta: string): void => {
        const text = waiting + delta
        waiting = UNFINISHED.exec(text)?.[0] ?? ''
        onText?.(secrets.restore(text.slice(0, text.length - waiting.length)))
      }
      const reply = await model.turn({ ...turn, messages: turn.messages.map(hidden), onText: onText && show })
      if (!reply.ok) return reply
      const { text, toolCalls } = reply.value
      const calls = toolCalls.map((call) => ({ ...call, arguments: secrets.restoreInJson(call.arguments) }))
      return { ...reply, value: { ...reply.value, text: secrets.restore(text), toolCalls: calls } }
    },
  }
}
