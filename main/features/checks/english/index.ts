import { Patterns } from '../patterns.ts'
import type { Hit, Proofreader, ProseOptions } from '../rules.ts'
import type { Usage } from '../usage.ts'
import { missingCapitals, pairFaults } from './grammar.ts'
import { knownMisspellings, otherDialect } from './listed.ts'
import { Speller } from './spelling.ts'
import { verbForms } from './verbs.ts'
import { keepCase, wordsIn, type WordAt } from '../../../core/text/english-words.ts'

/** A match starts and ends between words, and never inside a compound, a path or an address. */
const SYNTAX = { wrap: (source: string) => `\\b(?<![-'’/.@\\\\])(?:${source})(?![-'’/@]\\w|(?<=\\w)\\w)`, flags: 'i' }

/** Patterns ignore case, but a capital inside a sentence marks a name or a defined term: the Loose Valley. */
function altersName({ start, end, rule }: Hit, words: readonly WordAt[]): boolean {
  if (rule === 'en-punctuation') return false
  return words.some(
    (word) => start <= word.start && word.start < end && !word.opensSentence && /^[A-Z][a-z]/.test(word.text),
  )
}

export class EnglishProofreader implements Proofreader {
  private readonly options: ProseOptions
  private readonly speller: Speller
  private readonly patterns = new Patterns('en-patterns.txt', SYNTAX)

  constructor(usage: Usage, options: ProseOptions) {
    this.options = options
    this.speller = new Speller(usage)
  }

  check(text: string): Hit[] {
    const words = wordsIn(text)
    return [
      ...knownMisspellings(text, words),
      ...otherDialect(words, this.options.dialect),
      ...pairFaults(text, words),
      ...this.patternHits(text).filter((hit) => !altersName(hit, words)),
      ...verbForms(text, words),
      ...this.speller.check(text, words),
      ...missingCapitals(text, words),
    ]
  }

  /** Latin letters in Chinese text are mostly names of products and fields, so only the plainest typos count. */
  checkEmbedded(text: string): Hit[] {
    const words = wordsIn(text).filter((word) => word.text.length > 4)
    return [...knownMisspellings(text, words), ...this.speller.check(text, words, { areNames: true })]
  }

  private patternHits(text: string): Hit[] {
    return this.patterns.find(text).map((hit) => ({
      ...hit,
      replacement: keepCase(text.slice(hit.start, hit.end), hit.replacement),
    }))
  }
}
