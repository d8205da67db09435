import { Check, Pencil, TriangleAlert } from 'lucide-react'
import type { KeyboardEvent, ReactNode } from 'react'
import type { ListedQuestion } from '../../../main/features/exam/bank.ts'
import { answersOf } from '../../../main/features/exam/question.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Badge } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { dropRepeatedClick } from '../../ui/repeated-click.ts'
import { VirtualList } from '../../ui/VirtualList.tsx'
import { LETTERS } from './kinds.ts'
import { messages } from './messages.ts'
import { RichText, Solution } from './RichText.tsx'
import { correct, editSelected, restore, selectQuestion, stepInList, useExam } from './store.ts'

const STEPS: Record<string, number> = { j: 1, arrowdown: 1, k: -1, arrowup: -1 }
const USUAL_HEIGHT = 84

function Details({ question, next }: { question: ListedQuestion; next: string | undefined }): ReactNode {
  const t = useMessages(messages)
  const { id, options, doubts, isCorrected, tags, foundBy } = question
  const canConfirm = doubts.length > 0 && !isCorrected && question.answer !== null
  const decide = (text: ListedQuestion | null): void =>
    attempt(correct(id, text).then(() => next && selectQuestion(next)))
  return (
    <>
      {options.map((option, at) => (
        <div key={at} className="exam-card-option" data-right={answersOf(question).includes(LETTERS[at]!)}>
          <span>{LETTERS[at]}.</span>
          <RichText text={option} />
        </div>
      ))}
      {(!doubts.includes('no-answer') || question.explanation) && <Solution question={question} />}
      {(tags.length > 0 || foundBy === 'model') && (
        <p className="muted small">{[...tags, ...(foundBy === 'model' ? [t.byModel] : [])].join(' · ')}</p>
      )}
      <div className="row wrap">
        <Button icon={Pencil} onClick={editSelected}>
          {t.edit}
        </Button>
        {canConfirm && (
          <Button icon={Check} onClick={() => decide(question)}>
            {t.looksRight}
          </Button>
        )}
        {isCorrected && <Button onClick={() => attempt(restore(id))}>{t.revert}</Button>}
        <Button variant="quiet" onClick={() => decide(null)}>
          {t.notAQuestion}
        </Button>
      </div>
    </>
  )
}

function Card({
  question,
  isOpen,
  next,
}: {
  question: ListedQuestion
  isOpen: boolean
  next: string | undefined
}): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const { id, number, type, difficulty, content, reasons, isCorrected } = question
  return (
    <article
      className="exam-card"
      tabIndex={-1}
      aria-current={isOpen}
      onClick={(event) => !(event.target as Element).closest('button') && selectQuestion(id)}
    >
      <div className="row small">
        {number !== null && <b>{number}</b>}
        <span className="muted grow">
          {[t[question.form ?? type], difficulty && t[difficulty]].filter(Boolean).join(' · ')}
        </span>
        {isCorrected && <Badge>{t.edited}</Badge>}
      </div>
      <p className="exam-card-stem">
        <RichText text={isOpen ? content : content.slice(question.passage?.length).trimStart()} />
      </p>
      {reasons.map((reason) => (
        <p key={reason.en} className="exam-doubt small">
          <TriangleAlert size={13} aria-hidden /> {word(reason)}
        </p>
      ))}
      {isOpen && <Details question={question} next={next} />}
    </article>
  )
}

const keyOf = ({ id }: ListedQuestion): string => id

export function QuestionList({ rows }: { rows: ListedQuestion[] }): ReactNode {
  const t = useMessages(messages)
  const selected = useExam((state) => state.selected)
  const at = rows.findIndex(({ id }) => id === selected)

  const handleKey = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || event.ctrlKey || event.metaKey || event.altKey) return
    const key = event.key.toLowerCase()
    if (STEPS[key]) stepInList(STEPS[key])
    else if (key === 'e') editSelected()
    else return
    event.preventDefault()
  }
  return (
    <VirtualList
      rows={rows}
      keyOf={keyOf}
      usualHeight={USUAL_HEIGHT}
      padding={6}
      selection={{ at, id: selected }}
      focusFollows
      className="exam-list"
      role="group"
      aria-label={t.list}
      tabIndex={0}
      onKeyDown={handleKey}
      onClickCapture={dropRepeatedClick}
      data-pane-focus
    >
      {(question, index) => <Card question={question} isOpen={index === at} next={rows[index + 1]?.id} />}
    </VirtualList>
  )
}
