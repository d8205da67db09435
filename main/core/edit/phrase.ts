import type { Span } from '../block.ts'
import { inLanguage } from '../wording.ts'
import type { Proposal } from './suggestion.ts'

/** A change with enough of its word around it to be recognised elsewhere. */
export interface Phrase {
  from: string
  to: string
}

const words = new Intl.Segmenter('zh', { granularity: 'word' })
const REACH = 6
const HAN = /\p{Script=Han}/u

/** The word of the corrected text in which a change of Chinese characters stands. */
function wordAround(text: string, { start, end }: Span, replacement: string): Span {
  if (!HAN.test(text.slice(start, end) + replacement)) return { start, end }
  const before = text.slice(Math.max(0, start - REACH), start)
  const segments = words.segment(before + replacement + text.slice(end, end + REACH))
  const first = segments.containing(replacement ? before.length : Math.max(0, before.length - 1))
  const last = segments.containing(Math.max(0, before.length + replacement.length - 1))
  const left = before.length - (first?.index ?? before.length)
  const right = last ? Math.max(0, last.index + last.segment.length - before.length - replacement.length) : 0
  if (left + right > 0 || replacement.length > 1) return { start: start - left, end: end + right }
  // One character alone would fold unrelated fixes together.
  if (HAN.test(text[end] ?? '')) return { start, end: end + 1 }
  return { start: HAN.test(text[start - 1] ?? '') ? start - 1 : start, end }
}

export function phraseOf({ op, seen, word, headline }: Proposal): Phrase | null {
  if (op.kind !== 'text' || headline) return null
  const around = word ?? wordAround(seen.text, seen, op.replacement)
  const [start, end] = [Math.min(around.start, seen.start), Math.max(around.end, seen.end)]
  return {
    from: seen.text.slice(start, end),
    to: seen.text.slice(start, seen.start) + op.replacement + seen.text.slice(seen.end, end),
  }
}

/** Equal for findings that a person would decide together, or silence together. */
export function repeatKey(proposal: Proposal): string {
  const { seen, source, reason, headline } = proposal
  if (headline) return JSON.stringify([headline.en, null, source])
  const phrase = phraseOf(proposal)
  if (phrase) return JSON.stringify([phrase.from, phrase.to])
  return JSON.stringify([seen.text.slice(seen.start, seen.end), null, source, inLanguage(reason, 'en')])
}
