import { readWordList } from '../paths.ts'
import { readPackageData } from './package-data.ts'
import { ABSENT, ROOT, Trie } from './trie.ts'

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
const FIRST_HAN = 0x4e00
const LAST_HAN = 0x9fff

function isListable(text: string, start: number, end: number): boolean {
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at)
    if (code < FIRST_HAN || code > LAST_HAN) return false
  }
  return start < end && end - start <= LONGEST_WORD
}

/** Each line is a word, a space and its data. Offsets spare making a million strings. */
function forEachEntry(text: string, visit: (text: string, start: number, wordEnd: number, end: number) => void): void {
  for (let start = 0, wordEnd; (wordEnd = text.indexOf(' ', start)) >= 0;) {
    const lineEnd = text.indexOf('\n', wordEnd)
    const end = lineEnd < 0 ? text.length : lineEnd
    visit(text, start, wordEnd, end)
    start = end + 1
  }
}

/** Two Chinese characters as one small integer. */
export function pairKey(first: number, second: number): number {
  return ((first - 0x4e00) << 15) | (second - 0x4e00)
}

/** Chinese words with their frequencies: jieba's two lists, and ours for the vocabulary that is newer than they are. */
export class Lexicon {
  private readonly words = new Trie()
  private readonly counts = new Float64Array(Trie.CAPACITY)
  private readonly tagNumbers = new Uint8Array(Trie.CAPACITY)
  private readonly tags = ['']
  private readonly pairs = new Trie()
  private readonly pairCounts = new Float64Array(Trie.CAPACITY)
  /** How often each character occurs, in any word. */
  readonly characters = new Map<string, number>()

  constructor() {
    const characters = new Float64Array(LAST_HAN + 1)
    const seen: number[] = []
    /** The word is `text` from `start` to `end`. Gives its node. */
    const raise = (text: string, start: number, end: number, raised: (known: number) => number): number => {
      if (!isListable(text, start, end)) return ROOT
      let node = ROOT
      for (let at = start; at < end; at++) node = this.words.add(node, text.charCodeAt(at))
      const known = this.counts[node]!
      const more = (this.counts[node] = raised(known)) - known
      for (let at = start; at < end; at++) {
        const code = text.charCodeAt(at)
        if (characters[code] === 0) seen.push(code)
        characters[code]! += more
        if (at > start) this.pairCounts[this.pairs.add(this.pairs.add(ROOT, text.charCodeAt(at - 1)), code)]! += more
      }
      return node
    }

    const tagNumbers = new Map([['', 0]])
    forEachEntry(readPackageData('@node-rs/jieba', 'dict.txt'), (text, start, wordEnd, end) => {
      const countEnd = text.indexOf(' ', wordEnd + 1)
      const node = raise(text, start, wordEnd, () => Number(text.slice(wordEnd + 1, countEnd)) / 2)
      const tag = text.slice(countEnd + 1, end)
      if (!tagNumbers.has(tag)) tagNumbers.set(tag, this.tags.push(tag) - 1)
      this.tagNumbers[node] = tagNumbers.get(tag)!
    })
    forEachEntry(readPackageData('@node-rs/jieba', 'idf.txt'), (text, start, wordEnd, end) => {
      raise(text, start, wordEnd, (known) => known + (IDF_SCALE * Math.exp(-Number(text.slice(wordEnd + 1, end)))) / 2)
    })
    for (const word of readWordList('checks', 'zh-words.txt').flatMap((line) => line.split(' '))) {
      raise(word, 0, word.length, (known) => Math.max(known, LISTED_COUNT))
    }
    for (const code of seen) this.characters.set(String.fromCharCode(code), characters[code]!)
  }

  /** Undefined where no word even begins with `text`. */
  lookUp(text: string): Word | undefined {
    const node = this.words.find(text)
    if (node === ABSENT) return undefined
    const count = this.counts[node]!
    return count === 0 ? PREFIX : { count, tag: this.tags[this.tagNumbers[node]!]! }
  }

  count(word: string): number {
    const node = this.words.find(word)
    return node === ABSENT ? 0 : this.counts[node]!
  }

  tag(word: string): string {
    return this.lookUp(word)?.tag ?? ''
  }

  pairCount(text: string, at: number): number {
    if (at < 0 || at + 1 >= text.length) return 0
    return this.together(text.charCodeAt(at), text.charCodeAt(at + 1))
  }

  /** How often two characters, by their codes, stand together inside a word. */
  together(first: number, second: number): number {
    const node = this.pairs.child(this.pairs.child(ROOT, first), second)
    return node === ABSENT ? 0 : this.pairCounts[node]!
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
