import { Review } from './review.ts'
import type { Suggestion } from './suggestion.ts'

/** What undoing some accepted suggestions would do to the other edits in effect. */
export interface Undoing {
  /** Those that are built on them, and would go too. */
  dependants: Suggestion[]
  /** Those of `optional` that can be undone while every other edit stays. */
  harmless: Suggestion[]
}

export function undoing(review: Review, all: readonly Suggestion[], optional: readonly Suggestion[]): Undoing {
  const trial = new Review(review.source, review.suggestions())
  const undo = (edits: readonly Suggestion[]): void =>
    trial.put(edits.map((edit) => ({ ...edit, decision: 'rejected' })))
  const isLost = ({ id }: Suggestion): boolean => trial.stateOf(trial.suggestion(id)!) === 'outdated'
  const inEffect = review.suggestions().filter((suggestion) => review.stateOf(suggestion) === 'accepted')

  undo(all)
  const dependants = inEffect.filter(isLost)
  trial.put(all)
  undo(optional)
  if (!inEffect.some(isLost)) return { dependants, harmless: [...optional] }
  trial.put(optional)
  const atRisk = [...all, ...dependants]
  const harmless: Suggestion[] = []
  // The latest first, since an edit can only be built on an earlier one.
  for (const edit of optional.toSorted((a, b) => (b.acceptedAt ?? 0) - (a.acceptedAt ?? 0))) {
    undo([edit])
    if (atRisk.some(isLost)) trial.put([edit])
    else harmless.push(edit)
  }
  return { dependants, harmless }
}
