import { CalendarClock, ListOrdered, RotateCcw, Shuffle } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { isDue } from '../../../../main/features/exam/progress.ts'
import { FORMS, type Question } from '../../../../main/features/exam/question.ts'
import { useLanguage, useMessages } from '../../../i18n/index.ts'
import { Badge } from '../../../ui/Banner.tsx'
import { Button } from '../../../ui/Button.tsx'
import { Dialog } from '../../../ui/Dialog.tsx'
import { Checkbox, Field } from '../../../ui/Field.tsx'
import { commonMessages } from '../../../ui/messages.ts'
import { Select } from '../../../ui/Select.tsx'
import { LEVELS, TYPES } from '../kinds.ts'
import { messages } from '../messages.ts'
import { desk } from './desk.ts'
import { practiceMessages } from './messages.ts'
import { practiseInOrder, resetProgress, resumeAt, shuffled, startDrill, usePractice, type Filter } from './store.ts'

const BOOK_PAGE = 20

function idsOf(questions: Question[]): string[] {
  return questions.map(({ id }) => id)
}

/** Each question's kind, tags and difficulty. */
const FACETS = {
  type: ({ form, type }: Question): string[] => [form ?? type],
  tag: ({ tags }: Question): string[] => tags,
  difficulty: ({ difficulty }: Question): string[] => (difficulty ? [difficulty] : []),
}
const FACET_NAMES = Object.keys(FACETS) as (keyof typeof FACETS)[]

/** A choice that no question has any more, such as a tag that was removed, filters nothing. */
function stillMeant(filter: Filter, questions: Question[]): Filter {
  const gone = FACET_NAMES.filter(
    (name) => !questions.some((question) => FACETS[name](question).includes(filter[name])),
  )
  return { ...filter, ...Object.fromEntries(gone.map((name) => [name, ''])) }
}

function Filters({ questions, filter }: { questions: Question[]; filter: Filter }): ReactNode {
  const t = useMessages(messages)
  const p = useMessages(practiceMessages)
  const change = (patch: Partial<Filter>): void => usePractice.setState({ filter: { ...filter, ...patch } })
  const menus = [
    [
      'type',
      t.type,
      [...TYPES, ...FORMS]
        .filter((type) => questions.some((one) => (one.form ?? one.type) === type))
        .map((type) => [type, t[type]] as const),
    ],
    ['tag', p.tag, [...new Set(questions.flatMap(({ tags }) => tags))].map((tag) => [tag, tag] as const)],
    [
      'difficulty',
      t.difficulty,
      LEVELS.filter((level) => questions.some((one) => one.difficulty === level)).map(
        (level) => [level, t[level]] as const,
      ),
    ],
  ] as const
  return (
    <section className="practice-card" aria-label={p.choose}>
      <div className="exam-fields">
        {menus.map(([name, label, options]) => (
          <Field key={name} label={label}>
            <Select
              value={filter[name]}
              disabled={options.length === 0}
              options={[['', p.any], ...options]}
              onChange={(value) => change({ [name]: value })}
            />
          </Field>
        ))}
      </div>
      <Checkbox label={p.onlyNew} checked={filter.onlyNew} onChange={(onlyNew) => change({ onlyNew })} />
    </section>
  )
}

/** What was once answered wrongly comes back at growing intervals. */
function Due({ tried }: { tried: Question[] }): ReactNode {
  const p = useMessages(practiceMessages)
  const language = useLanguage((state) => state.language)
  const { progress, loadedAt } = usePractice()
  const due = tried.filter(({ id }) => isDue(progress[id], loadedAt))
  const next = tried.reduce((first, { id }) => Math.min(first, progress[id]!.schedule?.due ?? Infinity), Infinity)
  if (due.length === 0 && next === Infinity) return null
  return (
    <section className="practice-card" aria-label={p.due}>
      <div className="row">
        <h2 className="grow">{p.due}</h2>
        <Button icon={CalendarClock} disabled={due.length === 0} onClick={() => startDrill(shuffled(idsOf(due)))}>
          {p.reviewDue}
        </Button>
      </div>
      <p className="muted">
        {due.length > 0
          ? p.dueNow(due.length)
          : p.dueOn(new Date(next).toLocaleDateString(language, { dateStyle: 'long' }))}
      </p>
    </section>
  )
}

function Book({ wrong }: { wrong: Question[] }): ReactNode {
  const p = useMessages(practiceMessages)
  const progress = usePractice((state) => state.progress)
  const [shown, setShown] = useState(BOOK_PAGE)
  const ids = idsOf(wrong)
  return (
    <section className="practice-card" aria-label={p.book}>
      <div className="row">
        <h2 className="grow">{p.book}</h2>
        <Button icon={RotateCcw} disabled={wrong.length === 0} onClick={() => startDrill(ids)}>
          {p.retryWrong}
        </Button>
      </div>
      <p className="muted">{wrong.length > 0 ? p.bookHint : p.bookEmpty}</p>
      {wrong.length > 0 && (
        <div className="practice-rows">
          {wrong.slice(0, shown).map(({ id, content, passage }, at) => (
            <button key={id} type="button" onClick={() => startDrill([...ids.slice(at), ...ids.slice(0, at)])}>
              <span className="grow ellipsis">{content.slice(passage?.length).replace(/⟦\d+⟧/g, '▢')}</span>
              <Badge tone="danger">{p.wrongTimes(progress[id]!.mistakes)}</Badge>
            </button>
          ))}
        </div>
      )}
      {wrong.length > shown && <Button onClick={() => setShown(shown * 3)}>{p.showMore}</Button>}
    </section>
  )
}

function Reset(): ReactNode {
  const p = useMessages(practiceMessages)
  const common = useMessages(commonMessages)
  const [isAsking, setIsAsking] = useState(false)
  const close = (): void => setIsAsking(false)
  const actions = (
    <>
      <Button data-autofocus onClick={close}>
        {common.cancel}
      </Button>
      <Button variant="danger" onClick={() => desk.attempt(resetProgress().then(close))}>
        {p.confirmReset}
      </Button>
    </>
  )
  return (
    <div>
      <Button variant="quiet" onClick={() => setIsAsking(true)}>
        {p.reset}
      </Button>
      {isAsking && (
        <Dialog title={p.resetTitle} onClose={close} actions={actions}>
          <p>{p.resetText}</p>
        </Dialog>
      )}
    </div>
  )
}

/** `children` gives further cards for the questions that are chosen. */
export function Home({
  questions,
  children,
}: {
  questions: Question[]
  children?: (chosen: Question[]) => ReactNode
}): ReactNode {
  const p = useMessages(practiceMessages)
  const { filter: asked, progress, mocks, position } = usePractice()
  const filter = stillMeant(asked, questions)
  const matching = questions.filter((question) =>
    FACET_NAMES.every((name) => !filter[name] || FACETS[name](question).includes(filter[name])),
  )
  const chosen = filter.onlyNew ? matching.filter(({ id }) => !progress[id]) : matching
  const next = resumeAt(idsOf(chosen), position)
  const tried = matching.filter(({ id }) => progress[id])
  const wrong = tried.filter(({ id }) => !progress[id]!.lastCorrect)
  const figures = [
    [p.total, matching.length],
    [p.tried, tried.length],
    [p.accuracy, tried.length > 0 ? `${Math.round(100 - (100 * wrong.length) / tried.length)}%` : '–'],
    [p.book, wrong.length],
  ] as const
  return (
    <>
      <dl className="practice-figures">
        {figures.map(([label, value]) => (
          <div key={label} className="practice-card">
            <dt className="muted">{label}</dt>
            <dd>{value.toLocaleString()}</dd>
          </div>
        ))}
      </dl>
      <Filters questions={questions} filter={filter} />
      <section className="practice-card" aria-label={p.drill}>
        <div className="row wrap">
          <div className="grow practice-intro">
            <h2>{p.drill}</h2>
            <p className="muted">{p.drillHint(chosen.length)}</p>
          </div>
          <Button
            variant="primary"
            autoFocus
            icon={ListOrdered}
            disabled={chosen.length === 0}
            onClick={() => practiseInOrder(idsOf(chosen), next)}
          >
            {next > 0 ? p.goOnAt(next + 1) : p.inOrder}
          </Button>
          {next > 0 && <Button onClick={() => practiseInOrder(idsOf(chosen), 0)}>{p.fromStart}</Button>}
          <Button icon={Shuffle} disabled={chosen.length === 0} onClick={() => startDrill(shuffled(idsOf(chosen)))}>
            {p.shuffled}
          </Button>
        </div>
      </section>
      {children?.(chosen)}
      <Due tried={tried} />
      <Book wrong={wrong} />
      {Object.keys(progress).length + mocks.length > 0 && <Reset />}
    </>
  )
}
