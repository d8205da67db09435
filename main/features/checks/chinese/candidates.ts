import type { Span } from '../../../core/block.ts'
import type { Clause } from '../../../platform/words/chinese-clause.ts'
import { lexicon, LONGEST_WORD, pairKey } from '../../../platform/words/chinese-lexicon.ts'
import { alikeCharacters, type Likeness } from '../../../platform/words/chinese-likeness.ts'

/** A word that a span of a clause would be, had one character been another. */
export interface Candidate extends Span {
  at: number
  likeness: Likeness
  word: string
  count: number
  gain: number
}

/** Less gain than this never survives the scoring. */
const LEAST_GAIN = 3.5
const RARE_COUNT = 60
const LEAST_PAIR_COUNT = 2

/** A slip leaves a character that belongs to no word, in its own place or next door, or makes a rare word. */
function isSuspect(clause: Clause, at: number): boolean {
  const { start, end, text } = clause.tokenAt[at]!
  if (text.length === 1 || lexicon().count(text) < RARE_COUNT) return true
  return (at === start && clause.isSingle(at - 1)) || (at === end - 1 && clause.isSingle(end))
}

const fittingByPair = new Map<number, Likeness[]>()

/** The likenesses of the character at `at` that make part of a word with its neighbour on one side. */
function fitting(text: string, at: number, side: -1 | 1): Likeness[] {
  if (text[at + side] === undefined) return []
  const neighbour = text.charCodeAt(at + side)
  const key = side * (pairKey(text.charCodeAt(at), neighbour) + 1)
  let found = fittingByPair.get(key)
  if (!found) {
    const words = lexicon()
    found = alikeCharacters(text[at]!).filter(({ character }) => {
      const code = character.charCodeAt(0)
      return (side < 0 ? words.together(neighbour, code) : words.together(code, neighbour)) >= LEAST_PAIR_COUNT
    })
    fittingByPair.set(key, found)
  }
  return found
}

export function candidatesIn(clause: Clause): Candidate[] {
  const { text } = clause
  const words = lexicon()
  const candidates: Candidate[] = []
  for (let at = 0; at < text.length; at++) {
    if (!isSuspect(clause, at)) continue
    const best = new Map<Likeness, Candidate>()
    for (let start = Math.max(0, at - LONGEST_WORD + 1); start <= at; start++) {
      const head = text.slice(start, at)
      if (head && !words.lookUp(head)) continue
      for (const likeness of fitting(text, at, head ? -1 : 1)) {
        let word = head + likeness.character
        for (let end = at + 1, entry = words.lookUp(word); entry; entry = words.lookUp(word)) {
          const gain = words.isOffered(entry, word.length) ? clause.gain({ start, end }, entry.count) : 0
          if (gain > (best.get(likeness)?.gain ?? LEAST_GAIN)) {
            best.set(likeness, { start, end, at, likeness, word, count: entry.count, gain })
          }
          if (end === text.length) break
          word += text[end++]
        }
      }
    }
    candidates.push(...best.values())
  }
  return candidates
}
