import { readWordList } from '../paths.ts'
import { readPackageData } from './package-data.ts'

export interface Word {
  /** Occurrences in `CORPUS_SIZE` words. Zero for a mere beginning of longer words. */
  count: number
  /** jieba's part of speech: n, v, nr for a person, ns for a place… */
  tag: string
}

export const CORPUS_SIZE = 6e7
export const LONGEST_WORD = 7
/** A word must be this common to be offered as a correction. */
const OFFERED_COUNT = 12
/** What a word of our own list counts as, at least. */
const LISTED_COUNT = 600
/** Turns jieba's inverse document frequency, from news and the web, into a count on the scale of its dictionary. */
const IDF_SCALE = 1.5e6
const PREFIX: Word = { count: 0, tag: '' }
const ALL_HAN = /^[一-鿿]+$/

/** Two Chinese characters as one small integer. */
export function pairKey(first: number, second: number): number {
  return ((first - 0x4e00) << 15) | (second - 0x4e00)
}

/** Chinese words with their frequencies: jieba's two lists, and ours for the vocabulary that is newer than they are. */
export class Lexicon {
  private readonly words = new Map<string, Word>()
  /** How often two characters stand together inside a word, by `pairKey`. */
  readonly pairs = new Map<number, number>()
  /** How often each character occurs, in any word. */
  readonly characters = new Map<string, number>()

  constructor() {
    for (const line of readPackageData('@node-rs/jieba', 'dict.txt').split('\n')) {
      const [word = '', count, tag = ''] = line.split(' ')
      if (word.length <= LONGEST_WORD && ALL_HAN.test(word)) this.words.set(word, { count: Number(count) / 2, tag })
    }
    for (const line of readPackageData('@node-rs/jieba', 'idf.txt').split('\n')) {
      const [word = '', idf] = line.split(' ')
      this.raise(word, (known) => known + (IDF_SCALE * Math.exp(-Number(idf))) / 2)
    }
    for (const word of readWordList('checks', 'zh-words.txt').flatMap((line) => line.split(' '))) {
      this.raise(word, (known) => Math.max(known, LISTED_COUNT))
    }
    for (const [word, { count }] of this.words) if (count > 0) this.index(word, count)
  }

  private raise(word: string, count: (known: number) => number): void {
    const known = this.words.get(word)
    if (known) known.count = count(known.count)
    else if (word.length <= LONGEST_WORD && ALL_HAN.test(word)) this.words.set(word, { count: count(0), tag: '' })
  }

  private index(word: string, count: number): void {
    for (let i = 0; i < word.length; i++) {
      this.characters.set(word[i]!, (this.characters.get(word[i]!) ?? 0) + count)
      if (i === 0) continue
      const pair = pairKey(word.charCodeAt(i - 1), word.charCodeAt(i))
      this.pairs.set(pair, (this.pairs.get(pair) ?? 0) + count)
      if (!this.words.has(word.slice(0, i))) this.words.set(word.slice(0, i), PREFIX)
    }
  }

  /** Undefined where no word even begins with `text`. */
  lookUp(text: string): Word | undefined {
    return this.words.get(text)
  }

  count(word: string): number {
    return this.words.get(word)?.count ?? 0
  }

  tag(word: string): string {
    return this.words.get(word)?.tag ?? ''
  }

  pairCount(text: string, at: number): number {
    if (at < 0 || at + 1 >= text.length) return 0
    return this.pairs.get(pairKey(text.charCodeAt(at), text.charCodeAt(at + 1))) ?? 0
  }

  /** A name must be well known to be offered: any rare name is one character from another. */
  isOffered({ count, tag }: Word, length: number): boolean {
    return length > 1 && count >= (tag.startsWith('nr') ? OFFERED_COUNT * 10 : length > 3 ? 2 : OFFERED_COUNT)
  }
}

let loaded: Lexicon | undefined

export function lexicon(): Lexicon {
  return (loaded ??= new Lexicon())
}
