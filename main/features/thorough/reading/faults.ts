import type { Span } from '../../../core/block.ts'
import type { Edit } from '../../../core/edit/narrow.ts'
import type { Guesses, Unit } from './scan.ts'

/** What an edit does, with the number of units that it takes out. Each has weights of its own. */
export const MOVES = { replace: 1, replaceTwo: 2, remove: 1, removeTwo: 2, insert: 0 } as const
export type Move = keyof typeof MOVES

/** What is wrong, which decides a finding's category and reason. */
export type Fault =
  | 'sound'
  | 'shape'
  | 'word'
  | 'particle'
  | 'missing'
  | 'surplus'
  | 'number'
  | 'agreement'
  | 'verb'
  | 'adverb'
  | 'article'
  | 'preposition'
  | 'apostrophe'
  | 'confused'
  | 'misspelt'

/** Named facts, which a logistic model weighs. */
export type Evidence = Record<string, number | boolean>

export interface Sentence {
  text: string
  units: readonly Unit[]
}

/** A place that may need a move: the units from `at`, or the gap before it. */
export interface Spot {
  move: Move
  at: number
}

/** One way to mend a spot. */
export interface Option extends Edit {
  fault: Fault
  /** What it writes, as the model would guess it; nothing for a removal. */
  pieces: string[]
  /** The words around the edit that it is about. */
  word: Span
  evidence: Evidence
  /** Log-odds to take off, for what is often done on purpose in documents and never was in the text of the fit. */
  doubt?: number
}

/** A swap of one word that a rule proposes, where the probes are known to be deaf. */
export interface Hunch {
  at: number
  option: Option
  /** The fix is as likely right as wrong where the model, with the word hidden, prefers it by this much. */
  evenLead: number
}

/** All that the reader needs to know of a language. */
export interface Grammar {
  /** The fewest words that give the model something to go by. */
  leastWords: number
  /** How many units on each side of a spot the model sees when it looks again. */
  reach: number
  /** How much more, in log-odds, a reading asks of each stage than the fit does. It trades late finds for time. */
  thrift: number
  /** What speaks for looking again at a spot, from the first pass alone; null if the move cannot be made there. */
  suspicion(sentence: Sentence, spot: Spot, guessesAt: (at: number) => Guesses): Evidence | null
  hunches(sentence: Sentence, guessesAt: (at: number) => Guesses): Hunch[]
  /** `hidden` are the guesses with the spot hidden, and `seen` those of the first pass, for each of its units. */
  options(sentence: Sentence, spot: Spot, hidden: Guesses[], seen: Guesses[]): Option[]
}

/** A piece that is not among the guesses counts as somewhat less likely than the last of them. */
export function likelihoodOf({ likelihoods, floor }: Guesses, piece: string): number {
  return likelihoods.get(piece) ?? floor - 2
}
