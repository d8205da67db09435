import { inLanguage } from '../wording.ts'
import { phraseOf } from './phrase.ts'
import type { Suggestion } from './suggestion.ts'

/** As its check proposed it, whatever a person has made of the fix since. */
export function asProposed({ proposed, ...suggestion }: Suggestion): Suggestion {
  return { ...suggestion, ...proposed }
}

/** With a person's own replacement. A reason that names the check's fix would be wrong beside it, and gives way. */
export function reworded(suggestion: Suggestion, replacement: string): Suggestion {
  const first = asProposed(suggestion)
  const { op, reason } = first
  if (!('anchor' in op) || (op.kind === 'text' && op.replacement === replacement)) return first
  const own: Suggestion = { ...first, op: { kind: 'text', anchor: op.anchor, replacement }, proposed: { op, reason } }
  const fix = op.kind === 'text' ? op.replacement : ''
  if (!fix || !(['en', 'zh'] as const).some((language) => inLanguage(reason, language).includes(fix))) return own
  const { from, to } = phraseOf(own)!
  return {
    ...own,
    reason: { en: `Reworded by the reviewer: “${from}” → “${to}”.`, zh: `审阅者改写：“${from}”→“${to}”。` },
  }
}
