import { sentenceEnds } from '../../core/text/sentences.ts'
import { pairKey } from '../../platform/words/chinese-lexicon.ts'

/** Enough to tell a habit from a slip; it keeps the cost of a look-up independent of the document's length. */
const PLACES_KEPT = 2000

/** How a document itself writes. A form that recurs is a term; a rare form beside a frequent one is a slip. */
export class Usage {
  private readonly texts: readonly string[]
  private joined = ''
  private pairs?: Map<number, number[]>
  private words?: Map<string, number>

  constructor(texts: readonly string[]) {
    this.texts = texts
  }

  /** How often a phrase of two or more Chinese characters occurs in distinct sentences; a lower bound. */
  ofPhrase(phrase: string): number {
    this.pairs ??= this.indexPairs()
    let rarest: { places: number[]; offset: number } | undefined
    for (let offset = 0; offset + 1 < phrase.length; offset++) {
      const places = this.pairs.get(pairAt(phrase, offset)) ?? []
      if (!rarest || places.length < rarest.places.length) rarest = { places, offset }
    }
    const { places = [], offset = 0 } = rarest ?? {}
    return phrase.length === 2
      ? places.length
      : places.filter((place) => this.joined.startsWith(phrase, place - offset)).length
  }

  /** How often an alphabetic word occurs, in any case. */
  ofWord(word: string): number {
    if (!this.words) {
      this.words = new Map()
      for (const text of new Set(this.texts)) {
        for (const found of text.toLowerCase().match(/[a-z]+/g) ?? []) {
          this.words.set(found, (this.words.get(found) ?? 0) + 1)
        }
      }
    }
    return this.words.get(word.toLowerCase()) ?? 0
  }

  private indexPairs(): Map<number, number[]> {
    // A pasted sentence repeats its slips, so it counts once.
    this.joined = [...new Set(this.texts.flatMap(sentencesOf))].join('\n')
    const pairs = new Map<number, number[]>()
    for (let at = 0; at + 1 < this.joined.length; at++) {
      const pair = pairAt(this.joined, at)
      if (pair < 0) continue
      const places = pairs.get(pair)
      if (!places) pairs.set(pair, [at])
      else if (places.length < PLACES_KEPT) places.push(at)
    }
    return pairs
  }
}

function sentencesOf(text: string): string[] {
  return sentenceEnds(text).map((end, i, ends) => text.slice(ends[i - 1] ?? 0, end))
}

/** -1 unless both characters are Chinese. */
function pairAt(text: string, at: number): number {
  const isHan = (code: number): boolean => code >= 0x4e00 && code <= 0x9fff
  const [first, second] = [text.charCodeAt(at), text.charCodeAt(at + 1)]
  return isHan(first) && isHan(second) ? pairKey(first, second) : -1
}
