import type { Block, Place } from '../block.ts'
import { escapeRegExp } from './regexp.ts'

/** What a keyboard types finds what Word made of it. */
const ALIKE: [typed: RegExp, pattern: string][] = [
  [/\s/g, '[^\\S\\u2029]'],
  [/['‘’]/g, "['‘’]"],
  [/["“”]/g, '["“”]'],
]

/** Chinese has no spaces, so only a letter of an alphabet or a digit continues a word. */
const IN_WORD = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{M}\\d]'

export interface FindOptions {
  matchCase?: boolean
  wholeWords?: boolean
}

/** Every occurrence of `query` in reading order. */
export function* findText(
  blocks: readonly Block[],
  query: string,
  { matchCase, wholeWords }: FindOptions = {},
): Generator<Place & { index: number }> {
  const source = ALIKE.reduce((pattern, [typed, alike]) => pattern.replace(typed, alike), escapeRegExp(query))
  const edge = `(?:(?<!${IN_WORD})|(?!${IN_WORD}))`
  const pattern = new RegExp(wholeWords ? edge + source + edge : source, matchCase ? 'gu' : 'giu')
  for (const { id, index, text } of blocks) {
    for (const match of text.matchAll(pattern))
      yield { block: id, index, start: match.index, end: match.index + match[0].length }
  }
}

/** As in Word: where "seller" found "Seller" or "SELLER", the replacement takes those capitals too. */
export function inCaseOf(found: string, query: string, replacement: string): string {
  if (found === query || query !== query.toLowerCase() || found === found.toLowerCase()) return replacement
  if (/\p{Lu}{2}/u.test(found) && found === found.toUpperCase()) return replacement.toUpperCase()
  return /^\p{Lu}/u.test(found) ? replacement.replace(/^\p{Ll}/u, (first) => first.toUpperCase()) : replacement
}
