import { Timer } from 'lucide-react'
import { useEffect, type FormEvent, type ReactNode } from 'react'
import type { Question } from '../../../../main/features/exam/question.ts'
import { attempt } from '../../../app/notices.ts'
import { useLanguage, useMessages } from '../../../i18n/index.ts'
import { Button } from '../../../ui/Button.tsx'
import { Field } from '../../../ui/Field.tsx'
import { TYPES } from '../kinds.ts'
import { practiceMessages } from './messages.ts'
import { scoreOf } from './MockExam.tsx'
import { startMock } from './mocks.ts'
import { loadProgress, show, shuffled, usePractice } from './store.ts'

const USUAL_SIZE = 20
const LARGEST_SIZE = 500
const MOCKS_LISTED = 5
const LATE_MS = 100

export function MockCard({ chosen }: { chosen: Question[] }): ReactNode {
  const p = useMessages(practiceMessages)
  const language = useLanguage((state) => state.language)
  const mocks = usePractice((state) => state.mocks)
  const running = mocks.find(({ finishedAt }) => finishedAt === null)
  const finished = mocks
    .filter((mock) => mock !== running)
    .slice(-MOCKS_LISTED)
    .reverse()
  // Reading the progress hands in an exam whose time is up.
  const deadline = running?.deadline
  useEffect(() => {
    if (deadline === undefined) return
    const timer = setTimeout(() => attempt(loadProgress()), deadline - Date.now() + LATE_MS)
    return () => clearTimeout(timer)
  }, [deadline])
  const pool = chosen.filter(({ answer }) => answer !== null)
  const start = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault()
    const form = new FormData(event.currentTarget)
    const drawn = shuffled(pool).slice(0, Number(form.get('size')))
    drawn.sort((a, b) => TYPES.indexOf(a.type) - TYPES.indexOf(b.type))
    attempt(
      startMock(
        drawn.map(({ id }) => id),
        Number(form.get('minutes')),
      ),
    )
  }
  return (
    <form className="practice-card" aria-label={p.mock} onSubmit={start}>
      <h2>{p.mock}</h2>
      <p className="muted">{running ? p.mockRunning : p.mockHint}</p>
      {running ? (
        <Button icon={Timer} onClick={() => show({ name: 'mock', id: running.id, position: 0 })}>
          {p.resumeMock}
        </Button>
      ) : (
        <div className="practice-mock-fields">
          <Field label={p.size}>
            <input
              key={pool.length}
              name="size"
              type="number"
              required
              min={1}
              max={Math.min(pool.length, LARGEST_SIZE)}
              defaultValue={Math.min(pool.length, USUAL_SIZE)}
            />
          </Field>
          <Field label={p.minutes}>
            <input name="minutes" type="number" required min={1} max={600} defaultValue={USUAL_SIZE} />
          </Field>
          <Button type="submit" icon={Timer} disabled={pool.length === 0}>
            {p.startMock}
          </Button>
        </div>
      )}
      {finished.length > 0 && (
        <div className="practice-rows" role="group" aria-label={p.pastMocks}>
          {finished.map((mock) => (
            <button key={mock.id} type="button" onClick={() => show({ name: 'mock', id: mock.id, position: 0 })}>
              <span className="grow">
                {new Date(mock.startedAt).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })}
              </span>
              <span className="muted">{p.tally(scoreOf(mock).right, mock.questions.length)}</span>
              <b>{p.score(scoreOf(mock).percent)}</b>
            </button>
          ))}
        </div>
      )}
    </form>
  )
}
