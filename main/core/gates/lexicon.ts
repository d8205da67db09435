import { termPattern } from '../text/regexp.ts'

/** What the gates know about words. The lists come from resources/gates; a group is the words of one line. */
export interface Lexicon {
  negations: readonly string[][]
  qualifiers: readonly string[][]
  numerals: readonly string[][]
  units: readonly string[][]
  opposites: readonly string[][]
  slips: readonly string[][]
  neutral: readonly string[]
  functionWords: readonly string[]
  nameWords: readonly string[]
  examples: readonly string[]
  /** Takes a lower-case English word. */
  isWord(word: string): boolean
  /** Takes two Chinese characters. */
  soundsAlike(a: string, b: string): boolean
  /** The Chinese names of people, places and bodies in a text. */
  properNouns(text: string): { start: number; end: number }[]
}

const patterns = new WeakMap<object, RegExp>()

/** `termPattern` for a list that is used again and again, always with the same flags. */
export function patternOf(list: readonly string[] | readonly string[][], flags = 'gi'): RegExp {
  if (!patterns.has(list)) patterns.set(list, termPattern(list.flat(), flags))
  return patterns.get(list)!
}

/** The items of `a` that `b` does not match one for one. */
export function surplus<Item>(a: readonly Item[], b: readonly Item[], key: (item: Item) => unknown = String): Item[] {
  const unmatched = b.map(key)
  return a.filter((item) => {
    const at = unmatched.indexOf(key(item))
    if (at >= 0) unmatched.splice(at, 1)
    return at < 0
  })
}
