import { effectOf } from '../../../core/edit/op-table.ts'
import type { Review } from '../../../core/edit/review.ts'
import { DIMENSIONS, type Dimension } from './dimensions.ts'

/** One round of a deep review. Its suggestions carry its `run`. */
export interface Round {
  run: string
  /** From 1, within a session. */
  number: number
  /** The deep review that it belongs to. */
  review: string
  dimensions: Dimension[]
  /** Fixed when the round begins, so that resuming it sends the same prompts and finds them in the cache. */
  rejections: string
}

export interface Tally {
  accepted: number
  rejected: number
  held: number
  /** Undecided or outdated. */
  open: number
  /** Accepted suggestions that change the text; a remark does not. */
  changes: number
}

export type TalliedRound = Omit<Round, 'rejections' | 'dimensions'> & { tallies: Partial<Record<Dimension, Tally>> }

const EMPTY_ROUNDS_TO_STOP = 2

export function tallyRounds(rounds: readonly Round[], review: Review): TalliedRound[] {
  const byRun = Map.groupBy(review.suggestions(), ({ run, dimension }) => `${run} ${dimension}`)
  return rounds.map(({ rejections: _rejections, dimensions, ...round }) => {
    const tally = (dimension: Dimension): Tally => {
      const counts = { accepted: 0, rejected: 0, held: 0, open: 0, changes: 0 }
      for (const suggestion of byRun.get(`${round.run} ${dimension}`) ?? []) {
        const state = review.stateOf(suggestion)
        counts[state === 'pending' || state === 'outdated' ? 'open' : state]++
        if (state === 'accepted' && effectOf(suggestion.op) === 'text') counts.changes++
      }
      return counts
    }
    return { ...round, tallies: Object.fromEntries(dimensions.map((dimension) => [dimension, tally(dimension)])) }
  })
}

/** The dimensions of the next round: those that have not had two rounds in a row with no accepted change. */
export function liveDimensions(rounds: readonly TalliedRound[]): Dimension[] {
  const latest = rounds.slice(-EMPTY_ROUNDS_TO_STOP)
  if (latest.length < EMPTY_ROUNDS_TO_STOP) return DIMENSIONS
  return DIMENSIONS.filter((dimension) => latest.some(({ tallies }) => (tallies[dimension]?.changes ?? 0) > 0))
}
