import type { PageData } from '../../../../main/features/exam/export.ts'
import { isCorrect } from '../../../../main/features/exam/marking.ts'
import { afterAttempt, afterOverruling } from '../../../../main/features/exam/progress.ts'
import type { Desk, Kept, Verdict } from '../practice/desk.ts'

/** A phone may deny storage to a local file; practice then remembers only until the page closes. */
function withStorage<Result>(work: (storage: Storage) => Result): Result | null {
  try {
    return work(localStorage)
  } catch {
    return null
  }
}

export function pageDesk({ key, questions, figures }: PageData): Desk {
  const nothing: Kept = { progress: {}, mocks: [] }
  let kept = withStorage((storage) => JSON.parse(storage.getItem(key) ?? '') as Kept) ?? nothing

  async function keep(next: Kept): Promise<void> {
    kept = next
    withStorage((storage) => storage.setItem(key, JSON.stringify(next)))
  }

  function mark({ question, correct, overrules }: Verdict): Promise<void> {
    const earlier = kept.progress[question]
    const now = Date.now()
    const progress = overrules && earlier ? afterOverruling(earlier, correct, now) : afterAttempt(earlier, correct, now)
    return keep({ ...kept, progress: { ...kept.progress, [question]: progress } })
  }

  return {
    load: async () => kept,
    async answer(question, response) {
      const correct = isCorrect(
        questions.find(({ id }) => id === question)!,
        response,
      )
      if (correct !== null) await mark({ question, correct })
      return correct
    },
    mark,
    reach: (position) => keep({ ...kept, position }),
    reset: () => keep(nothing),
    figure: async (number) => figures[number] ?? { kind: 'opaque' },
    attempt: (work) => void work.catch(reportError),
  }
}
