import { useEffect, useId, useRef, type ReactNode } from 'react'
import { isWorded, type Question } from '../../../../main/features/exam/question.ts'
import { useMessages } from '../../../i18n/index.ts'
import { Badge } from '../../../ui/Banner.tsx'
import { messages } from '../messages.ts'
import { RichText } from '../RichText.tsx'
import { Answering } from './Answering.tsx'
import { desk } from './desk.ts'
import { practiceMessages } from './messages.ts'

interface AskedProps {
  question: Question
  /** Such as "3 of 20". */
  label: string
  response: string[]
  /** Absent once the answer is shown. */
  onChange?: (response: string[]) => void
  /** The document would give the answer away in an exam. */
  hidesSource?: boolean
  children?: ReactNode
}

/** The keys that work while `open`, if any question is, waits for its answer. */
export function KeyHint({ open }: { open: Question | undefined }): ReactNode {
  const p = useMessages(practiceMessages)
  const hint = open?.parts
    ? ''
    : open?.type === 'short_answer'
      ? p.typingKeys
      : open?.type === 'fill_blank'
        ? p.blankKeys
        : p.keys
  return <span className="grow muted small practice-keys">{hint}</span>
}

export function isTyped({ type, parts }: Pick<Question, 'type' | 'parts'>): boolean {
  return parts ? parts.some(isTyped) : isWorded(type)
}

/** One question, to be answered or with its answer shown. With `takesFocus`, it does so on arrival and when answered. */
export function Asked({ takesFocus, ...props }: AskedProps & { takesFocus?: boolean }): ReactNode {
  const t = useMessages(messages)
  const p = useMessages(practiceMessages)
  const { question, label, response, onChange, hidesSource, children } = props
  const stemId = useId()
  const card = useRef<HTMLElement>(null)
  const isOpen = onChange !== undefined
  const passage = question.passage && question.content.startsWith(question.passage) ? question.passage : ''
  useEffect(() => {
    const field = isOpen ? card.current?.querySelector<HTMLElement>('input, textarea, select') : null
    if (takesFocus) (field ?? card.current)?.focus({ preventScroll: true })
  }, [takesFocus, isOpen, question.id])
  return (
    <article
      ref={card}
      className="practice-card practice-question"
      tabIndex={-1}
      aria-label={label}
      aria-describedby={stemId}
    >
      <div className="row wrap">
        <b>{label}</b>
        <Badge tone={question.type === 'multiple_choice' ? 'info' : undefined}>
          {t[question.form ?? question.type]}
        </Badge>
        {question.difficulty && <Badge>{t[question.difficulty]}</Badge>}
        <span className="grow" />
        {!hidesSource && desk.showSource && (
          <button type="button" className="link" onClick={() => desk.showSource?.(question.id)}>
            {p.source}
          </button>
        )}
      </div>
      {passage && (
        <p className="practice-passage">
          <RichText text={passage} />
        </p>
      )}
      <p id={stemId} className="practice-stem">
        <RichText text={question.lead ?? question.content.slice(passage.length).trimStart()} />
      </p>
      <Answering question={question} response={response} onChange={onChange} stemId={stemId} />
      {children}
    </article>
  )
}
