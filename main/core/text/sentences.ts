import type { Span } from '../block.ts'
import type { Edit } from '../edit/narrow.ts'

const SENTENCE_END =
  /[。！？；\n]+[”’」』）)]*|(?<!\b(?:Mr|Mrs|Ms|Dr|Prof|St|al|Fig|[A-Z]))[.!?]+["'”’)]*\s+(?![a-z\d]|(?<=\bNo\. )[A-Z]{1,4}-?\d)/g

/** The offset after each sentence; the last is the text's length. */
export function sentenceEnds(text: string): number[] {
  const ends = [...text.matchAll(SENTENCE_END)].map(({ index, 0: mark }) => index + mark.length)
  return ends.at(-1) === text.length ? ends : [...ends, text.length]
}

/** The sentences that a span touches, but no more than `reach` characters on either side of it. */
export function sentenceAround(text: string, { start, end }: Span, reach = 300): Span {
  const from = Math.max(0, start - reach)
  const ends = sentenceEnds(text.slice(from, end + reach)).map((at) => at + from)
  return {
    start: ends.findLast((at) => at <= start && at < text.length) ?? from,
    end: ends.find((at) => at >= end && at > start) ?? text.length,
  }
}

export function applyEdit(text: string, { start, end, replacement }: Edit): string {
  return text.slice(0, start) + replacement + text.slice(end)
}

/** An edit within its own sentence, which is all that a gate needs to read. */
export function inSentence(text: string, edit: Edit): { text: string; edit: Edit } {
  const { start, end } = sentenceAround(text, edit)
  return { text: text.slice(start, end), edit: { ...edit, start: edit.start - start, end: edit.end - start } }
}
