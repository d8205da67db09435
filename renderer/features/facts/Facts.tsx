import { CircleAlert, Hourglass, SearchX } from 'lucide-react'
import { useDeferredValue, useEffect, useMemo, useState, type ReactNode } from 'react'
import type { Problem } from '../../../main/core/errors.ts'
import type { Fact } from '../../../main/features/checks/document/facts.ts'
import { call, onEvent, problemOf } from '../../api/index.ts'
import { useLayout } from '../../app/layout.ts'
import { useSessionId } from '../../app/session.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { Empty } from '../../ui/Empty.tsx'
import { Select } from '../../ui/Select.tsx'
import { moveFocus, VirtualList } from '../../ui/VirtualList.tsx'
import { FactRow } from './FactRow.tsx'
import './facts.css'
import { messages } from './messages.ts'
import { useCheckOptions } from './store.ts'

const REST_MS = 700
const FILTERS = ['all', 'conflicts', 'key', 'amount', 'date', 'name'] as const
type Filter = (typeof FILTERS)[number]

function passes(fact: Fact, filter: Filter): boolean {
  return filter === 'all' || (filter === 'conflicts' ? fact.conflicts.length > 0 : fact.kind === filter)
}

function FactList({ facts }: { facts: readonly Fact[] }): ReactNode {
  const t = useMessages(messages)
  const [selected, setSelected] = useState<Fact | null>(null)
  return (
    <VirtualList
      rows={facts}
      usualHeight={58}
      className="fact-list"
      role="list"
      aria-label={t.list}
      onKeyDown={moveFocus}
    >
      {(fact) => <FactRow fact={fact} selected={fact === selected} onSelect={() => setSelected(fact)} />}
    </VirtualList>
  )
}

function FilteredFacts({ facts }: { facts: readonly Fact[] }): ReactNode {
  const t = useMessages(messages)
  const [filter, setFilter] = useState<Filter>('all')
  const [typed, setTyped] = useState('')
  const query = useDeferredValue(typed.trim().toLowerCase())
  const counts = useMemo(() => FILTERS.map((each) => facts.filter((fact) => passes(fact, each)).length), [facts])
  const shown = useMemo(
    () =>
      facts.filter(
        (fact) =>
          passes(fact, filter) &&
          `${fact.text} ${fact.label?.en ?? ''} ${fact.label?.zh ?? ''}`.toLowerCase().includes(query),
      ),
    [facts, filter, query],
  )
  return (
    <div className="facts">
      <div className="row facts-tools">
        <Select
          aria-label={t.show}
          value={filter}
          options={FILTERS.map((each, i) => [each, `${t[each]} (${counts[i]!.toLocaleString('en')})`] as const)}
          onChange={setFilter}
        />
        <input
          type="search"
          className="grow"
          aria-label={t.search}
          placeholder={t.search}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </div>
      {shown.length > 0 ? (
        <FactList key={`${filter} ${query}`} facts={shown} />
      ) : (
        <Empty icon={SearchX} title={t.noMatch} />
      )}
    </div>
  )
}

/** Counts the pauses in editing. Reading the facts is costly, so it stands still while the tab is hidden. */
function useEditsSeen(): number {
  const isShown = useLayout(({ tab }) => tab === 'facts')
  const [made, setMade] = useState(0)
  const [seen, setSeen] = useState(0)
  useEffect(
    () => onEvent('suggestions', ({ blocks, reshaped }) => (reshaped || blocks.length > 0) && setMade((n) => n + 1)),
    [],
  )
  useEffect(() => {
    const timer = isShown ? setTimeout(() => setSeen(made), REST_MS) : undefined
    return () => clearTimeout(timer)
  }, [isShown, made])
  return seen
}

/** The side panel's page of the document's amounts, dates and names, with their conflicts. */
export function Facts(): ReactNode {
  const t = useMessages(messages)
  const wording = useWording()
  const session = useSessionId()
  const oldNames = useCheckOptions(({ options }) => options?.oldNames.join('\n') ?? '')
  const edits = useEditsSeen()
  const [attempts, setAttempts] = useState(0)
  const [result, setResult] = useState<Fact[] | Problem | null>(null)
  useEffect(() => {
    let isWanted = true
    void call('facts.list', { session })
      .catch(problemOf)
      .then((answer) => isWanted && setResult(answer))
    return () => {
      isWanted = false
    }
  }, [session, oldNames, edits, attempts])

  if (!result) return <Empty icon={Hourglass} title={t.reading} />
  if (Array.isArray(result))
    return result.length > 0 ? <FilteredFacts facts={result} /> : <Empty icon={SearchX} title={t.none} />
  const retry = (): void => {
    setResult(null)
    setAttempts(attempts + 1)
  }
  return (
    <Empty icon={CircleAlert} tone="danger" title={t.failed} text={wording(result.message)}>
      <Button onClick={retry}>{t.retry}</Button>
    </Empty>
  )
}
