import type { Span } from '../block.ts'
import { applyEdit } from '../text/sentences.ts'
import type { Edit } from './narrow.ts'
import { splitEdit } from './split-edit.ts'

const LETTER = /[\p{Script=Latin}\d]/u

/** Evens out what models change when they copy. One character stays one character, so offsets hold. */
function folded(text: string): string {
  return text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s/g, ' ').replace(/[‐‑]/g, '-')
}

function occurrences(text: string, quote: string): Span[] {
  const spans: Span[] = []
  for (let at = text.indexOf(quote); at >= 0; at = text.indexOf(quote, at + 1))
    spans.push({ start: at, end: at + quote.length })
  return spans
}

/** Every place that `quote` can mean. "is" does not mean the end of "this". */
export function findQuote(text: string, quote: string): Span[] {
  if (quote === '' || !quote.isWellFormed()) return []
  const splitsWord = (at: number): boolean => LETTER.test(text[at - 1] ?? '') && LETTER.test(text[at] ?? '')
  const exact = occurrences(text, quote)
  const spans = exact.length > 0 ? exact : occurrences(folded(text), folded(quote))
  const whole = spans.filter(({ start, end }) => !splitsWord(start) && !splitsWord(end))
  // A longer quote may have been cut in mid-word. A bare fragment of a word is not what the model saw.
  return whole.length > 0 || !/[^\p{Script=Latin}\d]/u.test(quote) ? whole : spans
}

/** A word that goes takes one of its two spaces along. */
function withSpace(text: string, edit: Edit): Edit {
  const leavesTwo = edit.replacement === '' && (text[edit.start - 1] ?? ' ') === ' ' && text[edit.end] === ' '
  return leavesTwo && text.slice(edit.start, edit.end).trim() ? { ...edit, end: edit.end + 1 } : edit
}

/** The edits that a quote and its correction ask for: one list for each place that the quote can mean. */
export function editsForQuote(text: string, quote: string, correction: string): Edit[][] {
  const changes = splitEdit(quote, { start: 0, end: quote.length, replacement: correction })
  const mended = correction.length > quote.length ? occurrences(text, correction) : []
  const byResult = new Map<string, Edit[]>()
  for (const { start, end } of findQuote(text, quote)) {
    // Adding a comma after "however" cannot mean a "however" that has one.
    if (mended.some((span) => span.start <= start && end <= span.end)) continue
    const edits = changes.flatMap((change) =>
      splitEdit(text, withSpace(text, { ...change, start: start + change.start, end: start + change.end })),
    )
    if (edits.length > 0) byResult.set(edits.reduceRight(applyEdit, text), edits)
  }
  return [...byResult.values()]
}
