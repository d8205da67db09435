import { createEmptyCard, fsrs, Rating, type CardInput } from 'ts-fsrs'

/** When a question that was once answered wrongly comes back. Times are milliseconds since 1970. */
export type Schedule = Omit<CardInput, 'due' | 'last_review'> & { due: number; last_review?: number }

export interface Progress {
  attempts: number
  mistakes: number
  /** While false, the question is in the book of wrong answers. */
  lastCorrect: boolean
  schedule?: Schedule
  /** As it was before the last attempt, so that its mark can be overruled. */
  scheduleBefore?: Schedule
}

// The book of wrong answers serves for trying again at once, so the steps here are days.
const scheduler = fsrs({ enable_short_term: false })

export function afterAttempt(earlier: Progress | undefined, correct: boolean, now: number): Progress {
  const { attempts = 0, mistakes = 0, schedule } = earlier ?? {}
  const progress = { attempts: attempts + 1, mistakes: mistakes + Number(!correct), lastCorrect: correct }
  if (progress.mistakes === 0) return progress
  // A clock that was put back must not stop the scheduler.
  const at = Math.max(now, schedule?.last_review ?? 0)
  const { card } = scheduler.next(schedule ?? createEmptyCard(at), at, correct ? Rating.Good : Rating.Again)
  return { ...progress, schedule: { ...card, due: card.due.getTime(), last_review: at }, scheduleBefore: schedule }
}

/** The last attempt with another mark: it does not count as a new one. */
export function afterOverruling(progress: Progress, correct: boolean, now: number): Progress {
  const { attempts, mistakes, lastCorrect, scheduleBefore: schedule } = progress
  const before = {
    attempts: attempts - 1,
    mistakes: Math.max(0, mistakes - Number(!lastCorrect)),
    lastCorrect,
    schedule,
  }
  return afterAttempt(before, correct, now)
}

/** A wrong answer from before there was a schedule is due at once. */
export function isDue(progress: Progress | undefined, now: number): boolean {
  return !!progress && (progress.schedule ? progress.schedule.due <= now : !progress.lastCorrect)
}
