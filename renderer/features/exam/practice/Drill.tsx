import { ArrowLeft, PartyPopper } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import type { Question } from '../../../../main/features/exam/question.ts'
import { useMessages } from '../../../i18n/index.ts'
import { Button } from '../../../ui/Button.tsx'
import { Empty } from '../../../ui/Empty.tsx'
import { Asked, isTyped, KeyHint } from './Asked.tsx'
import { desk } from './desk.ts'
import { Feedback } from './Feedback.tsx'
import { useKeys } from './keys.ts'
import { practiceMessages } from './messages.ts'
import { changeAttempt, check, giveVerdict, isAnswered, moveTo, show, startDrill, usePractice } from './store.ts'

function Summary(): ReactNode {
  const p = useMessages(practiceMessages)
  const attempts = usePractice((state) => state.attempts)
  const marked = Object.entries(attempts).filter(([, { correct }]) => typeof correct === 'boolean')
  const wrong = marked.filter(([, { correct }]) => !correct).map(([id]) => id)
  return (
    <div className="practice-card">
      <Empty icon={PartyPopper} title={p.drillDone} text={p.tally(marked.length - wrong.length, marked.length)}>
        <div className="row">
          {wrong.length > 0 && <Button onClick={() => startDrill(wrong)}>{p.retryMissed}</Button>}
          <Button variant="primary" autoFocus onClick={() => show({ name: 'home' })}>
            {p.overview}
          </Button>
        </div>
      </Empty>
    </div>
  )
}

function Step({ question, position, total }: { question: Question; position: number; total: number }): ReactNode {
  const p = useMessages(practiceMessages)
  const { id, type } = question
  const { response = [], correct } = usePractice((state) => state.attempts[id]) ?? {}
  const isOpen = correct === undefined
  const isInstant = type === 'single_choice' || type === 'true_false'
  // A typed answer may be left blank, to see the right one.
  const canCheck = isOpen && (isTyped(question) || isAnswered(response))
  const submit = (): void => desk.attempt(check(id, response))
  const next = (): void => moveTo(position + 1)
  const previous = (): void => moveTo(Math.max(0, position - 1))
  const judge = (verdict: boolean): (() => void) | undefined =>
    correct === null ? () => desk.attempt(giveVerdict({ question: id, correct: verdict })) : undefined
  useKeys({
    Enter: canCheck ? submit : isOpen ? undefined : next,
    ArrowRight: next,
    ArrowLeft: previous,
    1: judge(true),
    2: judge(false),
  })
  const feedback = useRef<HTMLDivElement>(null)
  // In a low window the verdict arrives below the fold.
  useEffect(() => {
    if (!isOpen) feedback.current?.scrollIntoView({ block: 'nearest' })
  }, [isOpen])
  const change = (changed: string[]): void =>
    isInstant ? desk.attempt(check(id, changed)) : changeAttempt(id, { response: changed })
  return (
    <>
      <progress aria-hidden value={position + (isOpen ? 0 : 1)} max={total} />
      <Asked
        question={question}
        label={p.position(position + 1, total)}
        response={response}
        onChange={isOpen ? change : undefined}
        takesFocus
      >
        <div ref={feedback} className="practice-status" role="status">
          {!isOpen && <Feedback question={question} response={response} correct={correct} />}
        </div>
      </Asked>
      <div className="row wrap">
        <Button icon={ArrowLeft} disabled={position === 0} onClick={previous}>
          {p.previous}
        </Button>
        <KeyHint open={isOpen ? question : undefined} />
        <Button variant={isOpen ? undefined : 'primary'} onClick={next}>
          {isOpen ? p.skip : position + 1 === total ? p.finish : p.next}
        </Button>
        {isOpen && !isInstant && (
          <Button variant="primary" disabled={!canCheck} onClick={submit}>
            {p.check}
          </Button>
        )}
      </div>
    </>
  )
}

/** Questions one at a time, each marked at once. */
export function Drill({
  queue,
  position,
  byId,
}: {
  queue: string[]
  position: number
  byId: ReadonlyMap<string, Question>
}): ReactNode {
  const remaining = queue.flatMap((id) => byId.get(id) ?? [])
  const question = remaining[position]
  return question ? (
    <Step key={question.id} question={question} position={position} total={remaining.length} />
  ) : (
    <Summary />
  )
}
