import { hitAt, type Hit } from '../rules.ts'
import type { Usage } from '../usage.ts'
import { isCommon, isWord, scowl } from '../../../platform/words/english-lexicon.ts'
import { keepCase, type WordAt } from '../../../core/text/english-words.ts'

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'
const VOWEL = /[aeiouy]/
const SAME_SOUND = ['cs', 'ck', 'sz', 'gj', 'mn', 'dt', 'fv', 'bp']
/** Writers coin words with these freely, and no list has them all. */
const AFFIXED =
  /^(?:un|re|non|pre|de|sub|multi|anti|co|inter|over|under|mis|micro|macro|meta|auto|bio|hyper|post|semi|pseudo|nano|cyber)(?<stem>.{4,})$|^(?<base>.{4,})(?:able|less|like|ness|wise|ish)$/
const LATIN_OR_GREEK = /(?:ae|ii|us|um|ium|ia|is|ase|ases|yl|ine|oid|osis|itis|o|a|i)$/

/** Each string one slip away, with a cost that is lower for the slips that people make most. */
function* slipsOf(word: string): Generator<[string, number]> {
  for (let at = 0; at <= word.length; at++) {
    const [head, here = '', tail] = [word.slice(0, at), word[at], word.slice(at + 1)]
    const first = at === 0 ? 2 : 0
    const doubles = (letter: string, next: string | undefined): boolean => letter === word[at - 1] || letter === next
    // A word with a letter before or after it is how commands and products are named: umount, journald.
    const atEdge = at === 0 || (tail === '' && here !== 'e')
    if (here)
      yield [head + tail, doubles(here, tail[0]) ? (at === 0 ? 2 : 0.5) : atEdge ? 4 : VOWEL.test(here) ? 1.6 : 2.2]
    if (tail) yield [head + tail[0] + here + tail.slice(1), first / 2 + 0.8]
    for (const letter of LETTERS) {
      yield [head + letter + here + tail, doubles(letter, here) ? 0.5 : first + (VOWEL.test(letter) ? 1.1 : 1.4)]
      if (!here || letter === here) continue
      const alike = SAME_SOUND.some((pair) => pair.includes(letter) && pair.includes(here))
      yield [head + letter + tail, first + (VOWEL.test(letter) && VOWEL.test(here) ? 1.2 : alike ? 1.6 : 2.8)]
    }
  }
}

/** A word's consonants as they sound, so that guesses at a spelling meet the right one. */
function skeleton(word: string): string {
  const sounded = word
    .replace(/ph/g, 'f')
    .replace(/[st]i(?=[oa])|sh/g, 'S')
    .replace(/s?c(?=[eiy])|z/g, 's')
    .replace(/ck|[cq]/g, 'k')
  return (VOWEL.test(word[0]!) ? 'a' : '') + sounded.replace(/(.)\1/g, '$1').replace(/[aeiouy]/g, '')
}

let bySkeleton: Map<string, string[]> | undefined

/** Common words two slips away that sound the same. */
function soundAlikes(word: string): [string, number][] {
  bySkeleton ??= Map.groupBy(
    [...scowl()].flatMap(([known, size]) => (size <= 35 && known.length > 5 ? [known] : [])),
    skeleton,
  )
  const near = new Map<string, number>()
  for (const [slip, cost] of slipsOf(word)) near.set(slip, Math.min(cost, near.get(slip) ?? cost))
  return (bySkeleton.get(skeleton(word)) ?? []).map((known) => {
    let least = Infinity
    for (const [slip, cost] of slipsOf(known)) least = Math.min(least, cost + (near.get(slip) ?? Infinity))
    return [known, least + 0.4]
  })
}

function isCoined(word: string): boolean {
  const { stem, base } = AFFIXED.exec(word)?.groups ?? {}
  if (isCommon(stem ?? base ?? '')) return true
  // Two words run together: filename, skillsets.
  for (let cut = 3; cut <= word.length - 4; cut++)
    if (isCommon(word.slice(0, cut)) && isCommon(word.slice(cut))) return true
  return /(?:i[sz]|at)ers?$/.test(word) && isCommon(word.replace(/rs?$/, ''))
}

/** Corrects words that no dictionary has, when one common word is clearly the nearest. */
export class Speller {
  private readonly usage: Usage
  private readonly isKnown: (word: string) => Promise<boolean>
  private readonly corrections = new Map<string, { word: string; cost: number } | undefined>()

  /** `isKnown` is a second dictionary, asked only about a word that would otherwise be reported. */
  constructor(usage: Usage, isKnown: (word: string) => Promise<boolean>) {
    this.usage = usage
    this.isKnown = isKnown
  }

  async check(words: readonly WordAt[]): Promise<Hit[]> {
    const hits: Hit[] = []
    for (const { text, start, opensSentence, isHyphenated } of words) {
      const lower = text.toLowerCase()
      const isLower = text === lower
      if (!/^[A-Za-z][a-z]{2,23}$/.test(text) || (!isLower && !opensSentence) || isWord(lower)) continue
      if (!this.corrections.has(lower)) this.corrections.set(lower, await this.correct(lower))
      const correction = this.corrections.get(lower)
      // A capital may mark a name, and a hyphen a prefix, so they need a likelier slip.
      if (!correction || ((!isLower || isHyphenated) && (correction.cost > 1.5 || text.length < 7))) continue
      const reason = { en: `“${text}” is not in the dictionary.`, zh: `词典中没有“${text}”，疑为拼写错误。` }
      hits.push(hitAt('en-spelling', start, text, keepCase(text, correction.word), reason))
    }
    return hits
  }

  private async correct(word: string): Promise<{ word: string; cost: number } | undefined> {
    const costs = new Map<string, number>()
    for (const [candidate, slip] of [...slipsOf(word), ...(word.length >= 7 ? soundAlikes(word) : [])]) {
      const size = scowl().get(candidate)
      if (size === undefined || size > 50) continue
      const cost = slip + (size - 10) / 25 - Math.min(0.6, this.usage.ofWord(candidate) * 0.2)
      costs.set(candidate, Math.min(cost, costs.get(candidate) ?? cost))
    }
    const [best, second] = [...costs].sort((a, b) => a[1] - b[1])
    if (!best || (second && second[1] - best[1] < 0.25)) return undefined
    const [candidate, cost] = best

    // The shorter the word, the likelier that it is an abbreviation and near another by chance.
    let most = word.length <= 3 ? 0.3 : word.length === 4 ? 1.2 : word.length === 5 ? 2 : word.length === 6 ? 2.6 : 3.6
    if (LATIN_OR_GREEK.test(word)) most = Math.min(most, 1.7)
    if (isCoined(word)) most = Math.min(most, 1.2)
    // A form that recurs, and more often than its correction, is the document's own term.
    const written = this.usage.ofWord(word)
    if (written >= 3 && written > this.usage.ofWord(candidate)) most = Math.min(most, word.length > 6 ? 1.3 : 0)
    return cost <= most && !(await this.isKnown(word)) ? { word: candidate, cost } : undefined
  }
}
