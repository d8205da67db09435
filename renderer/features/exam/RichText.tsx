import { useEffect, useState, type ReactNode } from 'react'
import type { ShownFigure } from '../../../main/features/exam/figure.ts'
import { alternativesIn } from '../../../main/features/exam/marking.ts'
import { answersOf, type Question } from '../../../main/features/exam/question.ts'
import { useMessages } from '../../i18n/index.ts'
import { Badge } from '../../ui/Banner.tsx'
import { messages } from './messages.ts'
import { desk } from './practice/desk.ts'

function Figure({ number }: { number: number }): ReactNode {
  const t = useMessages(messages)
  const [figure, setFigure] = useState<ShownFigure>()
  useEffect(() => desk.attempt(desk.figure(number).then(setFigure)), [number])
  if (!figure) return null
  if (figure.kind === 'opaque') return <Badge tone="warning">{t.opaque}</Badge>
  // The markup is Stet's own, with the equation's text escaped.
  if (figure.kind === 'equation') return <span dangerouslySetInnerHTML={{ __html: figure.mathml }} />
  return (
    <img
      src={figure.url}
      alt={figure.altText || t.picture}
      style={{ width: `${figure.width}pt` }}
      onError={() => setFigure({ kind: 'opaque' })}
    />
  )
}

/** A question's text, with its pictures and equations in place. */
export function RichText({ text }: { text: string }): ReactNode {
  const parts = text.split(/⟦(\d+)⟧/)
  return (
    <span className="exam-text">
      {parts.map((part, at) => (at % 2 ? <Figure key={`${at} ${part}`} number={Number(part)} /> : part))}
    </span>
  )
}

function wordingOf({ type, answer }: Pick<Question, 'type' | 'answer'>, t: (typeof messages)['en']): string {
  if (type === 'true_false' && (answer === '对' || answer === '错')) return t[answer]
  const answers = answersOf({ answer })
  return type === 'fill_blank'
    ? answers.map((filling) => alternativesIn(filling).join(t.or)).join('; ')
    : answers.join('')
}

/** The right answer, whose it is, and why. */
export function Solution({ question }: { question: Question }): ReactNode {
  const t = useMessages(messages)
  const { answer, answerSource, explanation, parts, form } = question
  const text = !parts?.every((part) => part.answer !== null)
    ? wordingOf(question, t)
    : form === 'ordering'
      ? parts.map((part) => wordingOf(part, t)).join(' → ')
      : parts.map((part) => `${part.label} ${wordingOf(part, t)}`).join(form === 'parts' ? '\n' : '\u2003')
  return (
    <>
      <p>
        {answer === null ? t.noAnswer : <b>{t.answerIs}</b>}
        <RichText text={text} /> {answerSource === 'model' && <Badge tone="warning">{t.modelAnswer}</Badge>}
      </p>
      {explanation && (
        <p className="muted">
          <RichText text={explanation} />
        </p>
      )}
    </>
  )
}
