import { Patterns } from '../patterns.ts'
import type { Hit, Proofreader, ProseOptions } from '../rules.ts'
import type { Usage } from '../usage.ts'
import { missingCapitals, pairFaults, verbForms } from './grammar.ts'
import type { Harper } from './harper.ts'
import { knownMisspellings, otherDialect } from './listed.ts'
import { Speller } from './spelling.ts'
import { keepCase, wordsIn } from '../../../core/text/english-words.ts'

/** A match starts and ends between words, and never inside a compound, a path or an address. */
const SYNTAX = { wrap: (source: string) => `\\b(?<![-'’/.@\\\\])(?:${source})(?![-'’/@]\\w|(?<=\\w)\\w)`, flags: 'i' }
/** Harper takes seconds to load and reads slowly. A label or a table cell has no grammar to check. */
const LEAST_WORDS_FOR_GRAMMAR = 4
const SENTENCES = new Intl.Segmenter('en', { granularity: 'sentence' })
/** Harper's time grows faster than a sentence's length. */
const LONGEST_SENTENCE = 2000

let loading: Promise<Harper> | undefined

function harper(): Promise<Harper> {
  return (loading ??= import('./harper.ts').then(({ Harper }) => Harper.load()))
}

export class EnglishProofreader implements Proofreader {
  private readonly options: ProseOptions
  private readonly speller: Speller
  private readonly patterns = new Patterns('en-patterns.txt', SYNTAX)
  private readonly hitsBySentence = new Map<string, Hit[]>()

  constructor(usage: Usage, options: ProseOptions) {
    this.options = options
    this.speller = new Speller(usage, async (word) => (await harper()).knows(word))
  }

  async check(text: string): Promise<Hit[]> {
    const words = wordsIn(text)
    return [
      ...knownMisspellings(words),
      ...otherDialect(words, this.options.dialect),
      ...pairFaults(text, words),
      ...this.patternHits(text),
      ...verbForms(text, words),
      ...(await this.speller.check(words)),
      ...missingCapitals(text, words),
      ...(this.options.rules.includes('en-harper') ? await this.harperHits(text) : []),
    ]
  }

  private patternHits(text: string): Hit[] {
    return this.patterns.find(text).map((hit) => ({
      ...hit,
      replacement: keepCase(text.slice(hit.start, hit.end), hit.replacement),
    }))
  }

  private async harperHits(text: string): Promise<Hit[]> {
    const hits: Hit[] = []
    for (const { segment, index } of SENTENCES.segment(text)) {
      for (let from = 0; from < segment.length; from += LONGEST_SENTENCE) {
        const sentence = segment.slice(from, from + LONGEST_SENTENCE).trimEnd()
        if (wordsIn(sentence).length < LEAST_WORDS_FOR_GRAMMAR) continue
        const found = this.hitsBySentence.get(sentence) ?? (await (await harper()).check(sentence))
        this.hitsBySentence.set(sentence, found)
        for (const hit of found) {
          const word = { start: hit.start + index + from, end: hit.end + index + from }
          hits.push({ ...hit, ...word, word })
        }
      }
    }
    return hits
  }
}
