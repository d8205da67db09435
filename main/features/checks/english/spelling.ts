import { hitAt, type Hit } from '../rules.ts'
import type { Usage } from '../usage.ts'
import { isCommon, isName, isWord, scowl } from '../../../platform/words/english-lexicon.ts'
import { isAsWritten, isFingerSlip, standsAsName, standsBesideUnknown } from './names.ts'
import { keepCase, type WordAt } from '../../../core/text/english-words.ts'

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'
const VOWEL = /[aeiouy]/
const SAME_SOUND = ['cs', 'ck', 'sz', 'gj', 'mn', 'dt', 'fv', 'bp']
/** Writers coin words with these freely, and no list has them all. */
const AFFIXED =
  /^(?:un|re|non|pre|de|sub|multi|anti|co|inter|over|under|mis|micro|macro|meta|auto|bio|hyper|post|semi|pseudo|nano|cyber)(?<stem>.{4,})$|^(?<base>.{4,})(?:able|less|like|ness|wise|ish)$/
const NO_NAME_ENDS_SO = /(?:ity|ities|ments?|[st]ions?|[ae]nces?|ships?|ness|ous|ible|ative)$/
const LATIN_OR_GREEK = /(?:ae|ii|us|um|ium|ia|is|ase|ases|yl|ine|oid|osis|itis|o|a|i)$/

/** Each string one slip away, with a cost that is lower for the slips that people make most. */
function* slipsOf(word: string): Generator<[string, number]> {
  for (let at = 0; at <= word.length; at++) {
    const [head, here = '', tail] = [word.slice(0, at), word[at], word.slice(at + 1)]
    const first = at === 0 ? 2 : 0
    const doubles = (letter: string, next: string | undefined): boolean => letter === word[at - 1] || letter === next
    if (here) yield [head + tail, doubles(here, tail[0]) ? (at === 0 ? 2 : 0.5) : VOWEL.test(here) ? 1.6 : 2.2]
    if (tail) yield [head + tail[0] + here + tail.slice(1), first / 2 + 0.8]
    for (const letter of LETTERS) {
      yield [
        head + letter + here + tail,
        doubles(letter, here) ? 0.5 : first + (VOWEL.test(letter) ? 1.1 : here ? 1.4 : 2.2),
      ]
      if (!here || letter === here) continue
      const alike = SAME_SOUND.some((pair) => pair.includes(letter) && pair.includes(here))
      // Products are also named with a y for an i.
      const isVowelSlip = VOWEL.test(letter) && VOWEL.test(here) && here !== 'y'
      yield [head + letter + tail, first + (isVowelSlip ? 1.2 : alike ? 1.6 : 2.8)]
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

/** A word with a letter before or after it is how commands and products are named: umount, journald. */
function isCommandFor(word: string, known: string): boolean {
  if (word.slice(1) === known) return word[0] !== known[0] || known.length < 6
  return word.slice(0, -1) === known && !/(?:e|(.)\1)$/.test(word)
}

function isCoined(word: string): boolean {
  const { stem, base } = AFFIXED.exec(word)?.groups ?? {}
  if (isCommon(stem ?? base ?? '')) return true
  // Two words run together: filename, skillsets.
  for (let cut = 3; cut <= word.length - 4; cut++)
    if (isCommon(word.slice(0, cut)) && isCommon(word.slice(cut))) return true
  return /(?:i[sz]|at)ers?$/.test(word) && isCommon(word.replace(/rs?$/, ''))
}

interface Correction {
  word: string
  cost: number
  /** So plain a slip that it counts even where the word could be a name. */
  isPlain: boolean
}

/** Above this cost a correction is a guess, which a capital, a hyphen or italics outweigh. */
const SURE_COST = 1.5

/** An unknown form of a known word is not another word: “packaged” is a form of “package”, and no slip for it. */
function keepsInflection(word: string, candidate: string, usage: Usage): boolean {
  const [, base, ending] = /^(.{4,}?)(s|ed|ing)$/.exec(word) ?? []
  if (!base || !ending) return true
  const stem = [base, `${base}e`].find((form) => isCommon(form) || usage.ofWord(form) > usage.ofWord(word))
  if (!stem || (ending === 's' && candidate.endsWith('ss'))) return true
  const letters = (spelling: string): string => spelling.split('').sort().join('')
  return (
    letters(word) === letters(candidate) ||
    (candidate.endsWith(ending) && candidate.startsWith(stem.replace(/[ey]$/, '')))
  )
}

/** A space lost before or after a small word: “partof”. */
function runTogether(word: string): Correction | undefined {
  const [, head = '', tail = ''] =
    /^(.{4,})(of|the|that|with|which)$/.exec(word) ?? /^(of|the|and)(.{5,})$/.exec(word) ?? []
  const isSplit = [head, tail].every((part) => (scowl().get(part) ?? Infinity) <= 20)
  return isSplit ? { word: `${head} ${tail}`, cost: SURE_COST + 1, isPlain: false } : undefined
}

/** Corrects words that no dictionary has, when one common word is clearly the nearest. */
export class Speller {
  private readonly usage: Usage
  private readonly corrections = new Map<string, Correction | undefined>()

  constructor(usage: Usage) {
    this.usage = usage
  }

  /** With `areNames`, a word in lower case gets the benefit of the doubt that a capital gives. */
  check(paragraph: string, words: readonly WordAt[], { areNames = false } = {}): Hit[] {
    return words.flatMap((word, i): Hit | [] => {
      const { text, start, opensSentence, isHyphenated } = word
      const lower = text.toLowerCase()
      if (!/^[A-Za-z][a-z]{2,23}$/.test(text) || isWord(lower) || isName(lower)) return []
      if (!this.corrections.has(lower)) this.corrections.set(lower, this.correct(lower))
      const correction = this.corrections.get(lower)
      if (!correction || isAsWritten(paragraph, word) || standsAsName(paragraph, words, i)) return []
      const { cost, isPlain } = correction
      if (!isPlain && (areNames || (text !== lower && !opensSentence))) return []
      const isGuess = !isPlain && (cost > SURE_COST || text.length < 7)
      if (isGuess && (text !== lower || isHyphenated || standsBesideUnknown(paragraph, words, i))) return []
      const reason = { en: `“${text}” is not in the dictionary.`, zh: `词典中没有“${text}”，疑为拼写错误。` }
      return { ...hitAt('en-spelling', start, text, keepCase(text, correction.word), reason), isGuess }
    })
  }

  private correct(word: string): Correction | undefined {
    if (isWord(word.replace(/is(?=e[sdr]?$|ing$|ation)/, 'iz'))) return undefined
    const costs = new Map<string, number>()
    for (const [candidate, slip] of [...slipsOf(word), ...(word.length >= 7 ? soundAlikes(word) : [])]) {
      const size = scowl().get(candidate)
      if (size === undefined || size > 50 || isCommandFor(word, candidate)) continue
      const cost = slip + (size - 10) / 25 - Math.min(0.6, this.usage.ofWord(candidate) * 0.2)
      costs.set(candidate, Math.min(cost, costs.get(candidate) ?? cost))
    }
    const [best, second] = [...costs].sort((a, b) => a[1] - b[1])
    if (!best) return runTogether(word)
    const [candidate, cost] = best
    // Where the word is a known one and a letter, the next nearest is no better a guess.
    if (isCommon(word.slice(1)) && word[0] !== word[1] && cost > SURE_COST + 0.5) return undefined
    if ((second && second[1] - cost < 0.25) || !keepsInflection(word, candidate, this.usage)) return undefined

    // The shorter the word, the likelier that it is an abbreviation and near another by chance.
    let most = word.length <= 3 ? 0.3 : word.length === 4 ? 1.2 : word.length === 5 ? 2 : word.length === 6 ? 2.6 : 3.6
    if (LATIN_OR_GREEK.test(word)) most = Math.min(most, 1.7)
    if (isCoined(word)) most = Math.min(most, 1.2)
    // A form that recurs, and more often than its correction, is the document's own term.
    const [written, meant] = [this.usage.ofWord(word), this.usage.ofWord(candidate)]
    if (written >= 3 && written > meant) most = Math.min(most, word.length > 6 ? 1.3 : 0)
    if (cost > most) return undefined
    const isExpected = meant > 0 || scowl().get(candidate)! <= 20
    const isSlip =
      (isExpected && isFingerSlip(word, candidate, meant > 0)) ||
      (word.length >= 8 &&
        cost <= 2.6 &&
        NO_NAME_ENDS_SO.test(candidate) &&
        word.slice(0, 3) === candidate.slice(0, 3) &&
        word.at(-1) === candidate.at(-1))
    const isPlain = isSlip && (written === 1 || meant > written * 2)
    return { word: candidate, cost, isPlain }
  }
}
