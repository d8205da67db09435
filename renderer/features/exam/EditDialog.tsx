import { Plus, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Problem } from '../../../main/core/errors.ts'
import { answersOf, type Question, type QuestionText, type QuestionType } from '../../../main/features/exam/question.ts'
import { problemOf } from '../../api/index.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button, IconButton } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { Choices, Field } from '../../ui/Field.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { Select } from '../../ui/Select.tsx'
import { LETTERS, LEVELS, TYPES, VERDICTS } from './kinds.ts'
import { messages } from './messages.ts'
import { correct, useExam } from './store.ts'

/** Each kind of answer has its own field, so that changing the type and back loses nothing. */
interface Form extends Pick<QuestionText, 'type' | 'content' | 'difficulty'> {
  options: { text: string; isRight: boolean }[]
  verdict: string
  words: string
  explanation: string
  tags: string
}

function formOf(question: Question): Form {
  const { type, content, difficulty, options, explanation, tags } = question
  const answers = answersOf(question)
  return {
    type,
    content,
    difficulty,
    options: (options.length > 0 ? options : ['', '']).map((text, at) => ({
      text,
      isRight: answers.includes(LETTERS[at]!),
    })),
    verdict: type === 'true_false' ? answers.join() : '',
    words: type === 'fill_blank' || type === 'short_answer' ? answers.join('\n') : '',
    explanation: explanation ?? '',
    tags: tags.join(', '),
  }
}

function textOf({ type, content, difficulty, options, verdict, words, explanation, tags }: Form): QuestionText {
  const letters = LETTERS.filter((_, at) => options[at]?.isRight)
  const answers: Record<QuestionType, string | string[]> = {
    single_choice: letters,
    multiple_choice: letters,
    true_false: verdict,
    fill_blank: words.split('\n'),
    short_answer: words,
  }
  return {
    type,
    content,
    difficulty,
    explanation,
    options: options.map(({ text }) => text),
    answer: answers[type],
    tags: tags
      .split(/[,，]/)
      .map((tag) => tag.trim())
      .filter(Boolean),
  }
}

function OptionFields({
  form: { type, options },
  change,
}: {
  form: Form
  change: (patch: Partial<Form>) => void
}): ReactNode {
  const t = useMessages(messages)
  const isSingle = type === 'single_choice'
  const tick = (at: number, isRight: boolean): void =>
    change({
      options: options.map((option, own) => ({
        ...option,
        isRight: own === at ? isRight : option.isRight && !isSingle,
      })),
    })
  return (
    <fieldset className="choices">
      <legend>{t.options}</legend>
      {options.map((option, at) => (
        <div key={at} className="row">
          <input
            type={isSingle ? 'radio' : 'checkbox'}
            name="right"
            aria-label={t.isRight(LETTERS[at]!)}
            checked={option.isRight}
            onChange={(event) => tick(at, event.target.checked)}
          />
          <b aria-hidden>{LETTERS[at]}</b>
          <textarea
            className="grow"
            aria-label={t.option(LETTERS[at]!)}
            value={option.text}
            onChange={(event) => change({ options: options.with(at, { ...option, text: event.target.value }) })}
          />
          <IconButton
            once
            icon={X}
            label={t.removeOption(LETTERS[at]!)}
            onClick={() => change({ options: options.toSpliced(at, 1) })}
          />
        </div>
      ))}
      <div>
        <Button
          icon={Plus}
          disabled={options.length >= LETTERS.length}
          onClick={() => change({ options: [...options, { text: '', isRight: false }] })}
        >
          {t.addOption}
        </Button>
      </div>
    </fieldset>
  )
}

function close(): void {
  useExam.setState({ dialog: null })
}

function DiscardDialog({ keep }: { keep: () => void }): ReactNode {
  const t = useMessages(messages)
  const actions = (
    <>
      <Button variant="danger" onClick={close}>
        {t.discard}
      </Button>
      <Button data-autofocus onClick={keep}>
        {t.keepEditing}
      </Button>
    </>
  )
  return (
    <Dialog title={t.discardTitle} onClose={keep} actions={actions}>
      <p>{t.discardText}</p>
    </Dialog>
  )
}

export function EditDialog({ question }: { question: Question }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const [form, setForm] = useState(() => formOf(question))
  const [problem, setProblem] = useState<Problem>()
  const [isDiscarding, setIsDiscarding] = useState(false)
  const leave = (): void =>
    JSON.stringify(form) === JSON.stringify(formOf(question)) ? close() : setIsDiscarding(true)
  const change = (patch: Partial<Form>): void => setForm({ ...form, ...patch })
  const save = (): void =>
    void correct(question.id, textOf(form)).then(close, (error: unknown) => setProblem(problemOf(error)))
  const actions = (
    <>
      {problem && <Banner tone="danger">{word(problem.message)}</Banner>}
      <Button onClick={close}>{common.cancel}</Button>
      <Button variant="primary" onClick={save}>
        {t.save}
      </Button>
    </>
  )
  return (
    <Dialog title={t.editTitle} onClose={leave} actions={actions}>
      <div className="exam-editor stack">
        <div className="exam-fields">
          <Field label={t.type}>
            <Select
              value={form.type}
              options={TYPES.map((type) => [type, t[type]])}
              onChange={(type) => change({ type })}
            />
          </Field>
          <Field label={t.difficulty}>
            <Select
              value={form.difficulty ?? ''}
              options={[['', t.notSet], ...LEVELS.map((level) => [level, t[level]] as const)]}
              onChange={(level) => change({ difficulty: level || null })}
            />
          </Field>
        </div>
        <Field label={t.content} hint={form.content.includes('⟦') ? t.figureHint : undefined}>
          <textarea data-autofocus value={form.content} onChange={(event) => change({ content: event.target.value })} />
        </Field>
        {form.type.endsWith('choice') ? (
          <OptionFields form={form} change={change} />
        ) : form.type === 'true_false' ? (
          <Choices
            label={t.answer}
            value={form.verdict}
            options={VERDICTS.map((value) => ({ value, label: t[value] }))}
            onChange={(verdict) => change({ verdict })}
          />
        ) : (
          <Field label={t.answer} hint={form.type === 'fill_blank' ? t.blanksHint : undefined}>
            <textarea value={form.words} onChange={(event) => change({ words: event.target.value })} />
          </Field>
        )}
        <Field label={t.explanation}>
          <textarea value={form.explanation} onChange={(event) => change({ explanation: event.target.value })} />
        </Field>
        <Field label={t.tags} hint={t.tagsHint}>
          <input value={form.tags} onChange={(event) => change({ tags: event.target.value })} />
        </Field>
      </div>
      {isDiscarding && <DiscardDialog keep={() => setIsDiscarding(false)} />}
    </Dialog>
  )
}
