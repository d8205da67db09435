import { Check, Sparkles, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Question } from '../../../../main/features/exam/question.ts'
import { useMessages } from '../../../i18n/index.ts'
import { Button } from '../../../ui/Button.tsx'
import { dropRepeatedClick } from '../../../ui/repeated-click.ts'
import { Solution } from '../RichText.tsx'
import { desk } from './desk.ts'
import { practiceMessages } from './messages.ts'
import { askModel, giveVerdict, isAnswered, usePractice } from './store.ts'

interface FeedbackProps {
  question: Question
  response: string[]
  correct: boolean | null
  mock?: string
}

function Verdicts({ question: { id, type }, response, mock }: FeedbackProps): ReactNode {
  const p = useMessages(practiceMessages)
  const [asking, setAsking] = useState(false)
  const ask = (): void => {
    setAsking(true)
    desk.attempt(askModel(id, response, mock).finally(() => setAsking(false)))
  }
  return (
    <div className="row wrap">
      <Button
        icon={Check}
        disabled={asking}
        onClick={() => desk.attempt(giveVerdict({ question: id, correct: true, mock }))}
      >
        {p.hadItRight} {!mock && <kbd aria-hidden>1</kbd>}
      </Button>
      <Button
        icon={X}
        disabled={asking}
        onClick={() => desk.attempt(giveVerdict({ question: id, correct: false, mock }))}
      >
        {p.hadItWrong} {!mock && <kbd aria-hidden>2</kbd>}
      </Button>
      {desk.askModel && type === 'short_answer' && isAnswered(response) && (
        <>
          <Button icon={Sparkles} disabled={asking} onClick={ask}>
            {asking ? p.asking : p.askModel}
          </Button>
          {desk.SendsTo && <desk.SendsTo />}
        </>
      )}
    </div>
  )
}

export function Feedback(props: FeedbackProps): ReactNode {
  const p = useMessages(practiceMessages)
  const { question, response, correct, mock } = props
  const comment = usePractice((state) => state.comments[question.id])
  const verdict = correct === null ? p.judge : correct ? p.right : isAnswered(response) ? p.wrong : p.unanswered
  return (
    <div className={`practice-feedback tone-${correct === null ? 'info' : correct ? 'success' : 'danger'}`}>
      <h3>{verdict}</h3>
      <Solution question={question} />
      {comment && <p>{p.modelSays(comment)}</p>}
      {correct === null && <Verdicts {...props} />}
      {correct !== null && isAnswered(response) && (
        <button
          type="button"
          className="link practice-overrule"
          // A double click would overrule it twice.
          onClickCapture={dropRepeatedClick}
          onClick={() => desk.attempt(giveVerdict({ question: question.id, correct: !correct, mock, overrules: true }))}
        >
          {correct ? p.countWrong : p.countRight}
        </button>
      )}
    </div>
  )
}
