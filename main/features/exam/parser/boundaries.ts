import { compactEntries } from './answer-key.ts'
import { endsInWords, hasField, isStemOnly, type Draft } from './draft.ts'
import type { Line } from './marked-text.ts'
import { leadingOption, splitStem } from './options.ts'
import { hasBracketedAnswer } from './stem.ts'
import { readHeading, readNumbering, splitFields, type Numbering } from './syntax.ts'
import { countBlanks, isAsking } from './vocabulary.ts'

const LOOKAHEAD = 14

interface Position {
  lines: readonly Line[]
  at: number
  /** The draft that is still open, and the last one whether open or not. */
  draft: Draft | undefined
  previous: Draft | undefined
  /** The last number of a list inside the open draft. */
  inner: Numbering | undefined
}

/** Whether a numbered line has options or an answer of its own before the next number. */
export function provesQuestion(lines: readonly Line[], at: number, needsOptions = false): boolean {
  const own = readNumbering(lines[at]?.text ?? '')
  if (!own || compactEntries(lines[at]?.text ?? '').length > 0) return false
  const line = lines[at]!
  if (hasBracketedAnswer(line.text) || splitStem(line, lines[at + 1]?.text ?? '').options.length > 2) return true
  for (const [ahead, next] of lines.slice(at, at + LOOKAHEAD).entries()) {
    const style = ahead > 0 && readNumbering(next.text)?.style
    if (style && style !== 'bare' && (style !== 'bracket' || own.style === style)) return false
    if (ahead > 0 && readHeading(next)?.kind.match(/type|topic/)) return false
    const { fields } = splitFields(next)
    if (fields.some(({ name }) => name === 'answer' || name === 'explanation'))
      return !needsOptions && fields.some(({ name }) => name === 'answer')
    if (leadingOption(next.text) === 0) return true
  }
  return false
}

/** Whether a numbered line starts a question, rather than an item of a list in the current stem or answer. */
export function startsQuestion(
  { number, style }: Numbering,
  { lines, at, draft, previous, inner: list }: Position,
): boolean {
  if (style === 'word') return true
  const own = draft?.numbering ?? previous?.numbering
  const isNext = number === (own?.number ?? 0) + 1
  const text = lines[at]?.text ?? ''
  if (style === 'bare') {
    if (/^\d+\s+\|/.test(text) || !(isNext || number === 1)) return false
    const isAnswered =
      !draft || draft.options.length > 0 || hasField(draft, 'answer') || hasBracketedAnswer(draft.stem[0]?.text ?? '')
    return isAnswered ? provesQuestion(lines, at) || (isAsking(text) && isNext) : isNext && isAsking(text)
  }
  if (!draft) return true

  const isStem = isStemOnly(draft)
  const isQuestion = provesQuestion(lines, at)
  if (style === 'bracket' && own?.style !== 'bracket') return !draft.numbering && !isStem && isQuestion
  if (!isStem && !endsInWords(draft)) return true
  const stem = draft.stem.map((line) => line.text).join('\n')
  if (number === 1 && !list) {
    if (isQuestion || draft.section.heading?.kind === 'instructions') return true
    return isStem ? !(/[:：]$/.test(stem) || isAsking(stem)) || countBlanks(text) > 0 : isAsking(text)
  }
  // An answer that opens with "答：1. …" has begun its list on the label's line.
  const inner = list ?? readNumbering(draft.fields.at(-1)?.value.text ?? '')
  if (!inner || inner.style === 'bare' || number !== inner.number! + 1) return true
  if (!isNext) return !isStem && isQuestion
  if (inner.style !== own?.style) return style !== inner.style
  if (!isStem) return isQuestion || isAsking(text)
  const later = lines.slice(at + 1, at + LOOKAHEAD).map((line) => readNumbering(line.text)?.number)
  return !later.includes(number) && isAsking(text)
}
