import type { Block, Place } from '../block.ts'
import { escapeRegExp } from './regexp.ts'

/** What a keyboard types finds what Word made of it. */
const ALIKE: [typed: RegExp, pattern: string][] = [
  [/\s/g, '\\s'],
  [/['‘’]/g, "['‘’]"],
  [/["“”]/g, '["“”]'],
]

/** Every occurrence of `query` in reading order, whatever its case. */
export function* findText(blocks: readonly Block[], query: string): Generator<Place & { index: number }> {
  const source = ALIKE.reduce((pattern, [typed, alike]) => pattern.replace(typed, alike), escapeRegExp(query))
  const pattern = new RegExp(source, 'giu')
  for (const { id, index, text } of blocks) {
    for (const match of text.matchAll(pattern))
      yield { block: id, index, start: match.index, end: match.index + match[0].length }
  }
}
