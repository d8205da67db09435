import { Check, X } from 'lucide-react'
import { useId, type KeyboardEvent, type ReactNode } from 'react'
import { isCorrect, joinResponses, responsesOf, slotsOf } from '../../../../main/features/exam/marking.ts'
import { answersOf, isWorded, type Part, type Question } from '../../../../main/features/exam/question.ts'
import { useMessages } from '../../../i18n/index.ts'
import { Select } from '../../../ui/Select.tsx'
import { LETTERS, VERDICTS } from '../kinds.ts'
import { messages } from '../messages.ts'
import { RichText } from '../RichText.tsx'
import { useKeys } from './keys.ts'
import { practiceMessages } from './messages.ts'

interface Props<Asked> {
  question: Asked
  response: string[]
  /** Absent once the answer is shown. */
  onChange?: (response: string[]) => void
  /** The element that says what is asked. */
  stemId: string
}

type Simple = Props<Omit<Part, 'label'> & { label?: string }>

function Options({ question, response, onChange, stemId }: Simple): ReactNode {
  const t = useMessages(messages)
  const p = useMessages(practiceMessages)
  const isSeveral = question.type === 'multiple_choice'
  const options: [value: string, text: string][] =
    question.type === 'true_false'
      ? VERDICTS.map((value) => [value, t[value]])
      : question.options.map((text, at) => [LETTERS[at]!, text])
  const choose = (value: string): void => {
    const others = response.filter((one) => one !== value)
    onChange?.(!isSeveral ? [value] : response.includes(value) ? others : [...others, value].sort())
  }
  // Among several parts, a key could mean any of them.
  const hasKeys = onChange !== undefined && question.label === undefined
  const keys = options.flatMap(([value], at) =>
    [String((at + 1) % 10), LETTERS[at]!.toLowerCase(), LETTERS[at]!].map((key) => [key, () => choose(value)] as const),
  )
  useKeys(hasKeys ? Object.fromEntries(keys) : {})
  return (
    <div className="practice-options" role={isSeveral ? 'group' : 'radiogroup'} aria-labelledby={stemId}>
      {options.map(([value, text], at) => {
        const isChosen = response.includes(value)
        const isRevealed = !onChange && question.answer !== null
        const isRight = isRevealed && answersOf(question).includes(value)
        const isWrong = isRevealed && isChosen && !isRight
        return (
          <button
            key={value}
            type="button"
            role={isSeveral ? 'checkbox' : 'radio'}
            className={`practice-option ${isRight ? 'tone-success' : isWrong ? 'tone-danger' : isChosen ? 'tone-info' : ''}`}
            aria-checked={isChosen}
            disabled={!onChange}
            onClick={() => choose(value)}
          >
            <span className="practice-letter">{LETTERS[at]}</span>
            <RichText text={text} />
            {isRight && <Check size={18} role="img" aria-label={p.rightOption} />}
            {isWrong && <X size={18} role="img" aria-label={p.wrongOption} />}
            {hasKeys && <kbd aria-hidden>{(at + 1) % 10}</kbd>}
          </button>
        )
      })}
    </div>
  )
}

/** Enter hands in the whole answer, so it first goes through the fields. */
function toNextField(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
  const card = event.currentTarget.closest('article')!
  const fields = [...card.querySelectorAll<HTMLElement>('input, textarea, select, .practice-option')]
  const next = fields[fields.indexOf(event.currentTarget) + 1]
  if (!next) return
  event.preventDefault()
  next.focus()
}

function Blanks({ question, response, onChange }: Simple): ReactNode {
  const p = useMessages(practiceMessages)
  const values = Array.from({ length: slotsOf(question) }, (_, at) => response[at] ?? '')
  const Input = question.type === 'fill_blank' ? 'input' : 'textarea'
  return values.map((value, at) => {
    const name = values.length > 1 ? p.blank(at + 1) : p.yourAnswer
    return (
      <Input
        key={at}
        aria-label={[question.label, name].filter(Boolean).join(' ')}
        placeholder={onChange && name}
        value={value}
        readOnly={!onChange}
        spellCheck={false}
        autoCapitalize="off"
        onChange={(event) => onChange?.(values.with(at, event.target.value))}
        onKeyDown={onChange && toNextField}
      />
    )
  })
}

/** Where every part chooses from the same list, that is shown once, and each part has a menu. */
function Pick({ question, response, onChange, stemId }: Simple): ReactNode {
  const p = useMessages(practiceMessages)
  const options = question.options.map(
    (text, at) => [LETTERS[at]!, `${LETTERS[at]}. ${text.replace(/⟦\d+⟧/g, '▢')}`] as const,
  )
  return (
    <Select
      aria-labelledby={stemId}
      value={response[0] ?? ''}
      disabled={!onChange}
      options={[['', p.pick], ...options]}
      onChange={(letter) => onChange?.([letter])}
    />
  )
}

function Parts({ question: { form, parts = [] }, response, onChange }: Props<Question>): ReactNode {
  const p = useMessages(practiceMessages)
  const id = useId()
  const responses = responsesOf(parts, response)
  const isShared = form === 'matching' || form === 'ordering'
  return (
    <>
      {isShared && (
        <div className="practice-passage">
          {parts[0]!.options.map((text, at) => (
            <p key={at}>
              <RichText text={`${LETTERS[at]}. ${text}`} />
            </p>
          ))}
        </div>
      )}
      {parts.map((part, at) => {
        const isPicked = form !== 'parts' && part.type === 'single_choice'
        const Fields = isPicked ? Pick : isWorded(part.type) ? Blanks : Options
        const mark = onChange ? null : isCorrect(part, responses[at]!)
        return (
          <div key={at} className="practice-part" data-form={form}>
            <p id={`${id}${at}`}>
              <RichText text={`${part.label} ${part.content}`.trim()} />
              {mark === true && <Check className="tone-success" size={18} role="img" aria-label={p.right} />}
              {mark === false && <X className="tone-danger" size={18} role="img" aria-label={p.wrong} />}
            </p>
            <Fields
              question={part}
              response={responses[at]!}
              onChange={onChange && ((own) => onChange(joinResponses(parts, responses.with(at, own))))}
              stemId={`${id}${at}`}
            />
          </div>
        )
      })}
    </>
  )
}

/** The options, blanks or parts with which a question is answered. */
export function Answering(props: Props<Question>): ReactNode {
  const { parts, type } = props.question
  return parts ? <Parts {...props} /> : isWorded(type) ? <Blanks {...props} /> : <Options {...props} />
}
