import { typingDistance } from '../../../core/gates/slip.ts'
import { keepCase } from '../../../core/text/english-words.ts'
import { isCommon, isWord, scowl } from '../../../platform/words/english-lexicon.ts'
import { fellowsOf, functionClassOf, otherManners, otherNumbers, otherVerbForms } from './english-forms.ts'
import {
  likelihoodOf,
  type Evidence,
  type Fault,
  type Grammar,
  type Hunch,
  type Option,
  type Sentence,
} from './faults.ts'
import type { Guesses, Unit } from './scan.ts'

const OPTIONS_A_SPOT = 3
/** The least lead, in the first pass, of a form that is worth hiding the word for. */
const LEAST_HUNCH = -8
const DOUBT = 2
const WORDS_KEPT = 20_000
/** Words whose loss breaks a sentence, and whose return says nothing new. */
const MAY_BE_MISSING = /^(?:an?|the|in|on|at|to|for|of|with|from|by|as|is|are|be|been|was|were|has|have|it|and)$/
const MAY_BE_SURPLUS = /^(?:an?|the|in|on|at|to|for|of|with|from|by|about|into|as|is|are|be|have|it|that|and)$/

const lower = ({ text }: Unit): string => text.toLowerCase().replace('’', "'")

function withOtherApostrophe(word: string): string[] {
  if (word.endsWith("'s")) return functionClassOf(word.slice(0, -2)) ? [] : [word.replace("'", '')].filter(isCommon)
  return /^[a-z]{3,}[^s]s$/.test(word) && isCommon(word.slice(0, -1)) ? [`${word.slice(0, -1)}'s`] : []
}

const relativesByWord = new Map<string, Map<string, Fault>>()

/** What rules say that `word` may stand for. Where two rules agree on a word, the later names the fault. */
function relativesOf(word: string): Map<string, Fault> {
  if (relativesByWord.size > WORDS_KEPT) relativesByWord.clear()
  if (!relativesByWord.has(word)) {
    const byFault: [Fault, string[]][] = [
      ['preposition', fellowsOf('preposition', word)],
      ['adverb', otherManners(word)],
      ['verb', otherVerbForms(word)],
      ['number', otherNumbers(word)],
      ['apostrophe', withOtherApostrophe(word)],
      [/^an?$/.test(word) ? 'article' : 'agreement', fellowsOf('agreement', word)],
      ['confused', fellowsOf('confused', word)],
    ]
    relativesByWord.set(word, new Map(byFault.flatMap(([fault, words]) => words.map((other) => [other, fault]))))
  }
  return relativesByWord.get(word)!
}

function slipFor(written: string, meant: string): Fault | undefined {
  if (Math.min(written.length, meant.length) < 2 || Math.abs(written.length - meant.length) > 2) return undefined
  if (!isCommon(meant)) return undefined
  const distance = typingDistance(written, meant)
  if (!isWord(written)) return written.length > 2 && distance <= (written.length > 5 ? 2 : 1) ? 'misspelt' : undefined
  return distance === 1 || (distance === 2 && written.length > 6) ? 'confused' : undefined
}

interface Rival {
  replacement: string
  piece: string
  fault: Fault
  /** How much likelier the model finds it than what is written. */
  lead: number
}

/** The words that a unit may be a slip for, best first. */
function rivals(unit: Unit, ...passes: Guesses[]): Rival[] {
  const written = lower(unit)
  const space = unit.piece.startsWith(' ') ? ' ' : ''
  const relatives = relativesOf(written)
  const guessed = passes.flatMap(({ likelihoods }) =>
    [...likelihoods.keys()].map((piece) => piece.trim().toLowerCase()),
  )
  const withApostrophe = [...relatives.keys()].filter((word) => word.includes("'"))
  return [...new Set([...guessed, ...withApostrophe])]
    .flatMap((meant): Rival | [] => {
      const fault = meant === written ? undefined : (relatives.get(meant) ?? slipFor(written, meant))
      if (!fault) return []
      const replacement = keepCase(unit.text, meant)
      // What follows an apostrophe is a token of its own, which one hidden place cannot hold.
      const piece = space + replacement.replace(/'.*/, '')
      const lead = passes.reduce((sum, pass) => sum + likelihoodOf(pass, piece) - pass.own, 0) / passes.length
      return { replacement, piece, fault, lead }
    })
    .sort((a, b) => b.lead - a.lead)
}

function settingOf({ text, units }: Sentence, at: number): Evidence {
  const isOdd = (unit?: Unit): boolean => !!unit && !unit.isWord && /\w/.test(unit.text)
  const isCapital = (i: number): boolean => i > 0 && /^[A-Z]/.test(units[i]?.text ?? '')
  return {
    fragment: !/[.!?:;]["”’)]?$/.test(text),
    short: units.length < 8,
    capital: isCapital(at),
    besideCapital: isCapital(at - 1) || isCapital(at + 1),
    besideCode: isOdd(units[at - 1]) || isOdd(units[at]) || isOdd(units[at + 1]),
    opens: at === 0,
  }
}

function replacing({ text }: Sentence, unit: Unit, { replacement, piece, fault, lead }: Rival): Option {
  const [written, meant] = [lower(unit), replacement.toLowerCase()]
  const ending = (word: string): string => /(?:ing|ed|s)?$/.exec(word)![0]
  const { start, end } = unit
  const evidence = {
    lead,
    [fault]: true,
    [`${fault}Lead`]: lead,
    mayBeTerm: fault === 'misspelt' || (fault === 'confused' && !isCommon(written.replace(/'.*/, ''))),
    addsApostrophe: meant.includes("'"),
    writtenIsFunction: !!functionClassOf(written),
    bothAreFunction: !!functionClassOf(written) && !!functionClassOf(meant),
    isListed: fellowsOf('confused', written).includes(meant),
    writtenRarity: (scowl().get(written) ?? 80) / 10,
    sameStart: written[0] === meant[0],
    twoSlips: (fault === 'confused' || fault === 'misspelt') && typingDistance(written, meant) > 1,
    ...(fault === 'verb' && { [`from-${ending(written)}-to-${ending(meant)}`]: true }),
    addsS: fault === 'number' && meant.length > written.length,
    hyphenated: text[start - 1] === '-' || text[end] === '-',
    writtenAgain:
      text
        .toLowerCase()
        .split(/\W+/)
        .filter((word) => word === written).length > 1,
  }
  const typed = text.includes('’') || !text.includes("'") ? replacement.replace("'", '’') : replacement
  return { start, end, replacement: typed, fault, pieces: [piece], word: { start, end }, evidence }
}

function classOf(word: string): Evidence {
  const name = word === 'the' || word === 'to' || word === 'and' ? word : functionClassOf(word)!
  return { [`is-${name}`]: true }
}

export const english: Grammar = {
  leastWords: 3,
  reach: 10,
  thrift: 0.9,

  suspicion(sentence, { move, at }, guessesAt) {
    const { units } = sentence
    const unit = units[at]
    if (!unit) return null
    const setting = settingOf(sentence, at)
    if (move === 'insert') return at > 0 && /^ \w/.test(unit.piece) ? setting : null
    if (!unit.isWord) return null
    if (move === 'remove') {
      const isApart = unit.piece.startsWith(' ') && sentence.text[unit.end] !== '-'
      return isApart && MAY_BE_SURPLUS.test(unit.text) ? { ...setting, ...classOf(unit.text) } : null
    }
    const [best] = move === 'replace' ? rivals(unit, guessesAt(at)) : []
    if (!best) return null
    return { ...setting, firstLead: Math.max(best.lead, -24), unknownWord: !isWord(lower(unit).replace(/'.*/, '')) }
  },

  // A probe reads one word's state, and misses a subject that stands some way off.
  hunches(sentence, guessesAt) {
    return sentence.units.flatMap((unit, at): Hunch[] => {
      if (!unit.isWord || !/^ [a-z]/.test(unit.piece)) return []
      const seen = guessesAt(at)
      const isVerb = otherVerbForms(unit.text).length > 0
      return [...relativesOf(lower(unit))].flatMap(([replacement, fault]): Hunch | [] => {
        const piece = ` ${replacement}`
        const lead = likelihoodOf(seen, piece) - seen.own
        if (lead < LEAST_HUNCH || !(fault === 'agreement' || (fault === 'number' && isVerb))) return []
        return {
          at,
          option: replacing(sentence, unit, { replacement, piece, fault: 'agreement', lead }),
          evenLead: 2.5,
        }
      })
    })
  },

  options(sentence, { move, at }, [hidden], [seen]) {
    const { units } = sentence
    const unit = units[at]!
    const { start, end } = unit
    if (move === 'remove') {
      const evidence = { doubled: [at - 1, at + 1].some((i) => units[i]?.text === unit.text) }
      return [{ start: start - 1, end, replacement: '', fault: 'surplus', pieces: [], word: { start, end }, evidence }]
    }
    if (move === 'replace') {
      const best = rivals(unit, hidden!, seen!).slice(0, OPTIONS_A_SPOT)
      return best.map((rival) => replacing(sentence, unit, rival))
    }
    const guessed = [...hidden!.likelihoods].slice(0, OPTIONS_A_SPOT)
    const articles = [' a', ' an', ' the'].reduce((sum, piece) => sum + Math.exp(likelihoodOf(hidden!, piece)), 0)
    return guessed.flatMap(([piece]): Option | [] => {
      const word = piece.slice(1)
      if (!piece.startsWith(' ') || !MAY_BE_MISSING.test(word)) return []
      const evidence = { ...classOf(word), articles: functionClassOf(word) === 'article' ? articles : 0 }
      // Names go with or without an article as their owners please, and headings and notes go without.
      const { capital, fragment } = settingOf(sentence, at)
      const doubt = functionClassOf(word) === 'article' ? DOUBT * (Number(capital) + Number(fragment)) : 0
      return {
        start,
        end: start,
        replacement: `${word} `,
        fault: 'missing',
        pieces: [piece],
        word: { start, end },
        evidence,
        doubt,
      }
    })
  },
}
