import { readWordList } from '../../../platform/paths.ts'
import { hitAt, type Hit } from '../rules.ts'
import type { Dialect } from '../settings.ts'
import { dialectWords } from '../../../platform/words/english-lexicon.ts'
import { isAsWritten, standsAsName } from './names.ts'
import { keepCase, type WordAt } from '../../../core/text/english-words.ts'

const MISSPELLINGS = new Map(
  readWordList('checks', 'en-slips.txt')
    .flatMap((line) => line.split(' '))
    .map((entry) => entry.replaceAll('_', ' ').split('>') as [string, string]),
)

/** A shorter one with a capital may be a name: Wich, Thay, Childs. */
const LEAST_LENGTH_WITH_CAPITAL = 7

/** Listed misspellings are reported however often they recur. */
export function knownMisspellings(paragraph: string, words: readonly WordAt[]): Hit[] {
  return words.flatMap((word, i) => {
    const { text, start, opensSentence } = word
    const right = MISSPELLINGS.get(text.toLowerCase())
    if (!right || isAsWritten(paragraph, word)) return []
    const mayBeName =
      text === text.toUpperCase() || (/^[A-Z]/.test(text) && !opensSentence) || standsAsName(paragraph, words, i)
    if (mayBeName && text.length < LEAST_LENGTH_WITH_CAPITAL) return []
    const reason = { en: `A common misspelling of “${right}”.`, zh: `“${right}”的常见拼写错误。` }
    return hitAt('en-spelling', start, text, keepCase(text, right), reason)
  })
}

/** American, then British. */
const DIFFERENCES = [
  ['or', 'our'],
  ['iz', 'is'],
  ['yz', 'ys'],
  ['er', 're'],
  ['ered', 'red'],
  ['l', 'll'],
  ['ll', 'l'],
  ['ense', 'ence'],
  ['og', 'ogue'],
  ['e', 'ae'],
  ['e', 'oe'],
  ['gray', 'grey'],
  ['mold', 'mould'],
  ['skep', 'scep'],
  ['inum', 'inium'],
  ['elry', 'ellery'],
  ['euver', 'oeuvre'],
  ['plow', 'plough'],
] as const

const DIALECT_NAMES = { american: { en: 'American', zh: '美式' }, british: { en: 'British', zh: '英式' } }

function respell(word: string, dialect: 'american' | 'british'): string | undefined {
  const wanted = dialectWords()[dialect]
  if (wanted.has(word) || !dialectWords()[dialect === 'british' ? 'american' : 'british'].has(word)) return undefined
  const once = (spelling: string): string[] =>
    DIFFERENCES.flatMap((pair) => {
      const [from, to] = dialect === 'british' ? pair : pair.toReversed()
      return [...spelling.matchAll(new RegExp(from, 'g'))].map(
        ({ index }) => spelling.slice(0, index) + to + spelling.slice(index + from.length),
      )
    })
  const near = once(word)
  return [...near, ...near.flatMap(once)].find((spelling) => wanted.has(spelling))
}

/** A capital inside a sentence marks a name, which keeps its own spelling: the World Health Organization. */
export function otherDialect(words: readonly WordAt[], dialect: Dialect): Hit[] {
  if (dialect === 'either') return []
  const name = DIALECT_NAMES[dialect]
  return words.flatMap(({ text, start, opensSentence }) => {
    const right = opensSentence || text === text.toLowerCase() ? respell(text.toLowerCase(), dialect) : undefined
    if (!right) return []
    const reason = { en: `The ${name.en} spelling is “${right}”.`, zh: `${name.zh}拼写为“${right}”。` }
    return hitAt('en-dialect', start, text, keepCase(text, right), reason)
  })
}
