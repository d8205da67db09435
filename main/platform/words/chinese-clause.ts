import type { Span } from '../../core/block.ts'
import { CORPUS_SIZE, lexicon, LONGEST_WORD } from './chinese-lexicon.ts'

export interface Token extends Span {
  text: string
}

/** The logarithm of a word's probability. A character that no list has counts as half an occurrence. */
function logProbability(count: number): number {
  return Math.log(Math.max(count, 0.5) / CORPUS_SIZE)
}

/** An unbroken run of Chinese characters, cut into its likeliest words. Offsets count within the run. */
export class Clause {
  readonly text: string
  /** Where it starts in its paragraph. */
  readonly offset: number
  readonly tokens: Token[] = []
  /** The token that holds each character. */
  readonly tokenAt: Token[] = []
  /** The score of the best reading of the text before each offset, and after it. */
  private readonly before: number[]
  private readonly after: number[]

  constructor(text: string, offset = 0) {
    this.text = text
    this.offset = offset
    const { length } = text
    const words = lexicon()
    const before = (this.before = Array<number>(length + 1).fill(-Infinity))
    const after = (this.after = [...before])
    before[0] = after[length] = 0
    const edges: [start: number, end: number, score: number][] = []
    for (let start = 0; start < length; start++) {
      for (let end = start + 1; end <= Math.min(length, start + LONGEST_WORD); end++) {
        const word = words.lookUp(text.slice(start, end))
        if (word?.count || end === start + 1) {
          const score = logProbability(word?.count ?? 0)
          edges.push([start, end, score])
          before[end] = Math.max(before[end]!, before[start]! + score)
        }
        if (!word) break
      }
    }
    const bestEnd = Array<number>(length)
    for (const [start, end, score] of edges.reverse()) {
      if (score + after[end]! <= after[start]!) continue
      after[start] = score + after[end]!
      bestEnd[start] = end
    }
    for (let start = 0; start < length; start = bestEnd[start]!) {
      const token = { start, end: bestEnd[start]!, text: text.slice(start, bestEnd[start]) }
      this.tokens.push(token)
      for (let at = start; at < token.end; at++) this.tokenAt.push(token)
    }
  }

  /** The logarithm of the probability of its best reading. */
  get score(): number {
    return this.after[0]!
  }

  /** How much likelier the clause would be, as a logarithm, if `span` were one word that occurs `count` times. */
  gain({ start, end }: Span, count: number): number {
    return this.before[start]! + logProbability(count) + this.after[end]! - this.after[0]!
  }

  /** How much less likely the best reading is that has a word boundary at `at`; zero if the best one has. */
  costOfCut(at: number): number {
    return Math.max(0, this.after[0]! - this.before[at]! - this.after[at]!)
  }

  isCut(at: number): boolean {
    return at >= this.text.length || this.tokenAt[at]?.start === at
  }

  /** Whether the character at `at` is a word by itself. */
  isSingle(at: number): boolean {
    return this.tokenAt[at]?.text.length === 1
  }
}

export function clausesOf(text: string): Clause[] {
  return [...text.matchAll(/[一-鿿]{2,}/g)].map((match) => new Clause(match[0], match.index))
}
