import type { Block } from '../../core/block.ts'
import { applyEdit } from '../../core/text/sentences.ts'
import type { Fix } from './reading/reader.ts'

const MOST_COUNTED = 30
/** Two places with this much in common on both sides are one sentence pasted twice, slip and all. */
const CONTEXT = 8
const LETTER = /[A-Za-z]/

/** How a document itself writes. A form that it keeps using is its own term, however odd the model finds it. */
export class Habits {
  private readonly blocks: readonly Block[]
  private joined?: string

  constructor(blocks: readonly Block[]) {
    this.blocks = blocks
  }

  /** A search costs a millisecond at 3,000 pages and few fixes need one, so no index is built. */
  private count(phrase: string): number {
    const text = (this.joined ??= this.blocks.map((block) => block.text).join('\n'))
    const splitsWord = (at: number): boolean => LETTER.test(text[at - 1] ?? '') && LETTER.test(text[at] ?? '')
    const contexts = new Set<string>()
    for (let at = text.indexOf(phrase); at >= 0 && contexts.size < MOST_COUNTED; at = text.indexOf(phrase, at + 1)) {
      const end = at + phrase.length
      if (!splitsWord(at) && !splitsWord(end)) contexts.add(text.slice(Math.max(0, at - CONTEXT), end + CONTEXT))
    }
    return contexts.size
  }

  /** What the rest of the document adds to the log-odds of a fix. */
  supportFor(text: string, fix: Fix): number {
    const { start, end } = fix.habit
    const shift = fix.replacement.length - (fix.end - fix.start)
    const written = Math.max(1, this.count(text.slice(start, end)))
    const meant = this.count(applyEdit(text, fix).slice(start, end + shift))
    // A slip is rarely made twice, unless the right form is far commoner.
    const habit = meant >= written * 4 ? 0 : 2 * Math.log(written)
    return Math.min(0.8, 0.4 * Math.log1p(meant)) - habit
  }
}
