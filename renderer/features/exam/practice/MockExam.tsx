import { ArrowLeft, Timer } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import type { Mock } from '../../../../main/features/exam/bank.ts'
import type { Question } from '../../../../main/features/exam/question.ts'
import { attempt } from '../../../app/notices.ts'
import { useMessages } from '../../../i18n/index.ts'
import { Banner } from '../../../ui/Banner.tsx'
import { Button } from '../../../ui/Button.tsx'
import { Dialog } from '../../../ui/Dialog.tsx'
import { useExam } from '../store.ts'
import { Asked, KeyHint } from './Asked.tsx'
import { Feedback } from './Feedback.tsx'
import { useKeys } from './keys.ts'
import { practiceMessages } from './messages.ts'
import { finishMock, respondInMock } from './mocks.ts'
import { isAnswered, moveTo, startDrill, usePractice } from './store.ts'

const LAST_MINUTE_MS = 60_000

function clock(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000))
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`
}

export function scoreOf({ questions, marks }: Mock): { right: number; percent: number } {
  const right = questions.filter((id) => marks[id]).length
  return { right, percent: Math.round((100 * right) / (questions.length || 1)) }
}

function Countdown({ mock: { id, deadline } }: { mock: Mock }): ReactNode {
  const p = useMessages(practiceMessages)
  const [now, setNow] = useState(Date.now)
  const isUp = now >= deadline
  useEffect(() => {
    if (isUp) return attempt(finishMock(id))
    const timer = setInterval(() => setNow(Date.now()), 500)
    return () => clearInterval(timer)
  }, [id, isUp])
  return (
    <span
      className={`row practice-timer ${deadline - now < LAST_MINUTE_MS ? 'tone-danger' : ''}`}
      role="timer"
      aria-label={p.timeLeft}
    >
      <Timer size={16} aria-hidden /> {clock(deadline - now)}
    </span>
  )
}

function Paper({ mock, questions, position }: { mock: Mock; questions: Question[]; position: number }): ReactNode {
  const p = useMessages(practiceMessages)
  const [isConfirming, setIsConfirming] = useState(false)
  const question = questions[position]
  const isLast = position >= questions.length - 1
  const blank = questions.filter(({ id }) => !isAnswered(mock.responses[id])).length
  const previous = (): void => moveTo(Math.max(0, position - 1))
  const next = (): void => (isLast ? setIsConfirming(true) : moveTo(position + 1))
  useKeys({ Enter: next, ArrowRight: isLast ? undefined : next, ArrowLeft: previous })
  const actions = (
    <>
      <Button onClick={() => setIsConfirming(false)}>{p.keepGoing}</Button>
      <Button variant="primary" data-autofocus onClick={() => attempt(finishMock(mock.id))}>
        {p.handIn}
      </Button>
    </>
  )
  return (
    <>
      <div className="row">
        <Countdown mock={mock} />
        <progress aria-hidden className="grow" value={questions.length - blank} max={questions.length} />
        <Button variant={isLast ? 'primary' : undefined} onClick={() => setIsConfirming(true)}>
          {p.handIn}
        </Button>
      </div>
      {question && (
        <Asked
          key={question.id}
          question={question}
          label={p.position(position + 1, questions.length)}
          response={mock.responses[question.id] ?? []}
          onChange={(response) => attempt(respondInMock(mock.id, question.id, response))}
          hidesSource
          takesFocus
        />
      )}
      <div className="row wrap">
        <Button icon={ArrowLeft} disabled={position === 0} onClick={previous}>
          {p.previous}
        </Button>
        <KeyHint open={question} />
        <Button variant={isLast ? undefined : 'primary'} disabled={isLast} onClick={next}>
          {p.next}
        </Button>
      </div>
      <nav className="practice-sheet" aria-label={p.sheet}>
        {questions.map(({ id }, at) => (
          <button
            key={id}
            type="button"
            aria-label={p.cell(at + 1, isAnswered(mock.responses[id]))}
            aria-current={at === position}
            data-answered={isAnswered(mock.responses[id])}
            onClick={() => moveTo(at)}
          >
            {at + 1}
          </button>
        ))}
      </nav>
      {isConfirming && (
        <Dialog title={p.handInTitle} onClose={() => setIsConfirming(false)} actions={actions}>
          <p>{blank > 0 ? p.stillBlank(blank) : p.allAnswered}</p>
        </Dialog>
      )}
    </>
  )
}

function Result({ mock, questions }: { mock: Mock; questions: Question[] }): ReactNode {
  const p = useMessages(practiceMessages)
  const { right, percent } = scoreOf(mock)
  const withMark = (mark: boolean | null): string[] =>
    questions.map(({ id }) => id).filter((id) => mock.marks[id] === mark)
  const [wrong, unmarked] = [withMark(false), withMark(null)]
  return (
    <>
      <section className="practice-card practice-result" aria-label={p.result} role="status">
        <h2>{p.result}</h2>
        <p className="practice-score">{p.score(percent)}</p>
        <p className="muted">
          {p.tally(right, mock.questions.length)} · {p.took(clock(mock.finishedAt! - mock.startedAt))}
        </p>
        {unmarked.length > 0 && <Banner tone="info">{p.toMark(unmarked.length)}</Banner>}
        {wrong.length > 0 && <Button onClick={() => startDrill(wrong)}>{p.retryMissed}</Button>}
      </section>
      {questions.map((question, at) => {
        const response = mock.responses[question.id] ?? []
        return (
          <Asked key={question.id} question={question} label={p.position(at + 1, questions.length)} response={response}>
            <Feedback
              question={question}
              response={response}
              correct={mock.marks[question.id] ?? null}
              mock={mock.id}
            />
          </Asked>
        )
      })}
    </>
  )
}

export function MockExam({ id, position }: { id: string; position: number }): ReactNode {
  const byId = useExam((state) => state.byId)
  const mock = usePractice((state) => state.mocks.find((one) => one.id === id))
  if (!mock) return null
  const questions = mock.questions.flatMap((question) => byId.get(question) ?? [])
  return mock.finishedAt === null ? (
    <Paper mock={mock} questions={questions} position={position} />
  ) : (
    <Result mock={mock} questions={questions} />
  )
}
