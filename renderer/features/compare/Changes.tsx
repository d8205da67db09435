import { ChevronDown, ChevronRight, CircleAlert, Equal, Hourglass } from 'lucide-react'
import { useEffect, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react'
import { describeOmission } from '../../../main/core/compare/omission.ts'
import type { Decision } from '../../../main/core/edit/suggestion.ts'
import type { Problem } from '../../../main/core/errors.ts'
import type { Difference } from '../../../main/features/compare/differences.ts'
import { call, problemOf } from '../../api/index.ts'
import { attempt, notify } from '../../app/notices.ts'
import { sessionId, useSession, useSessionId } from '../../app/session.ts'
import { currentLanguage, useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Empty } from '../../ui/Empty.tsx'
import { dropRepeatedClick } from '../../ui/repeated-click.ts'
import { VirtualList } from '../../ui/VirtualList.tsx'
import { isOpen, select, useSuggestions } from '../suggestions/store.ts'
import { DifferenceRow } from './DifferenceRow.tsx'
import { messages } from './messages.ts'
import { useCompare } from './store.ts'

type Importance = Difference['importance']
type Row = Difference | Importance

const STEPS: Record<string, number> = { j: 1, arrowdown: 1, k: -1, arrowup: -1 }
const VERDICTS: Record<string, Decision> = { a: 'accepted', r: 'rejected' }
const keyOf = (row: Row): string | number => (typeof row === 'string' ? row : row.id)

async function exportTable(): Promise<void> {
  const [session, language] = [sessionId(), currentLanguage()]
  const defaultPath = await call('compare.defaultName', {
    beside: useSession.getState().document!.path,
    kind: 'differences',
    language,
  })
  const out = await call('desktop.chooseToSave', {
    defaultPath,
    filter: { name: messages[language].tables, extensions: ['xlsx', 'csv'] },
  })
  if (!out) return
  await call('compare.export', { session, out, language })
  notify('success', { en: messages.en.exported(out), zh: messages.zh.exported(out) })
}

function DifferenceList({ differences }: { differences: readonly Difference[] }): ReactNode {
  const t = useMessages(messages)
  const cards = useSuggestions((state) => state.cards)
  const selected = useSuggestions((state) => state.byId.get(state.selected ?? 0)?.revision?.id)
  const [folded, setFolded] = useState<ReadonlySet<Importance>>(new Set(['minor']))
  const cardOf = useMemo(
    () => new Map(cards.flatMap((card) => (card.revision ? [[card.revision.id, card] as const] : []))),
    [cards],
  )
  const groups = useMemo(() => Map.groupBy(differences, ({ importance }) => importance), [differences])
  const rows = useMemo(
    () => [...groups].flatMap(([importance, own]): Row[] => [importance, ...(folded.has(importance) ? [] : own)]),
    [groups, folded],
  )
  const listed = rows.filter((row) => typeof row !== 'string')
  const at = listed.findIndex(({ id }) => id === selected)
  const undecided = (some: readonly Difference[]): Difference[] =>
    some.filter(({ id }) => cardOf.has(id) && isOpen(cardOf.get(id)!))

  const choose = (difference: Difference | undefined): void =>
    difference && select(cardOf.get(difference.id)?.id ?? null)
  const send = (some: readonly Difference[], decision: Decision): void =>
    attempt(
      call('suggestions.decide', {
        session: sessionId(),
        ids: some.flatMap(({ id }) => cardOf.get(id)?.id ?? []),
        decision,
      }),
    )
  const decideSelected = (decision: Decision): void => {
    if (at < 0) return
    send([listed[at]!], decision)
    if (decision !== 'pending') choose(undecided(listed.slice(at + 1))[0])
  }
  const handleKey = (event: KeyboardEvent): void => {
    const key = event.key.toLowerCase()
    if (
      event.nativeEvent.isComposing ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      !(STEPS[key] ?? VERDICTS[key])
    )
      return
    event.preventDefault()
    if (STEPS[key]) choose(listed[at < 0 ? 0 : at + STEPS[key]])
    else if (!event.repeat) decideSelected(VERDICTS[key]!)
  }

  const heading = (importance: Importance): ReactNode => {
    const own = groups.get(importance)!
    const Chevron = folded.has(importance) ? ChevronRight : ChevronDown
    return (
      <div className="row difference-group">
        <button
          type="button"
          className="bare-button grow"
          aria-expanded={!folded.has(importance)}
          onClick={() => setFolded(folded.symmetricDifference(new Set([importance])))}
        >
          <Chevron size={14} aria-hidden />
          {`${t[importance]} (${own.length})`}
        </button>
        {importance === 'minor' && undecided(own).length > 0 && (
          <Button variant="quiet" onClick={() => send(undecided(own), 'accepted')}>
            {t.acceptAll}
          </Button>
        )}
      </div>
    )
  }
  return (
    <>
      <div className="row changes-tools">
        <span className="grow">{t.left(undecided(differences).length, differences.length)}</span>
        <Button onClick={() => attempt(exportTable())}>{t.export}</Button>
      </div>
      <VirtualList
        rows={rows}
        keyOf={keyOf}
        usualHeight={84}
        selection={{ at: at < 0 ? -1 : rows.indexOf(listed[at]!), id: selected }}
        focusFollows
        role="group"
        aria-label={t.list}
        tabIndex={0}
        onKeyDown={handleKey}
        onClickCapture={dropRepeatedClick}
      >
        {(row) =>
          typeof row === 'string' ? (
            heading(row)
          ) : (
            <DifferenceRow
              difference={row}
              card={cardOf.get(row.id)}
              selected={row.id === selected}
              onSelect={() => choose(row)}
              onDecide={decideSelected}
            />
          )
        }
      </VirtualList>
    </>
  )
}

/** The side panel's page of tracked changes, those that matter first. */
export function Changes(): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const session = useSessionId()
  const origin = useCompare((state) => state.origin)
  const [result, setResult] = useState<Difference[] | Problem>()
  useEffect(() => void call('compare.differences', { session }).catch(problemOf).then(setResult), [session])

  if (!result) return <Empty icon={Hourglass} title={t.reading} />
  if (!Array.isArray(result))
    return <Empty icon={CircleAlert} tone="danger" title={t.failed} text={word(result.message)} />
  return (
    <div className="changes">
      {origin && (
        <div className="changes-origin" tabIndex={0}>
          <p>{`${origin.old} → ${origin.new}`}</p>
          <p className="muted small">{t.proved}</p>
          {origin.omissions.map((omission) => (
            <Banner key={omission.kind} tone={omission.kind === 'accepted' ? 'info' : 'warning'}>
              {word(describeOmission(omission))}
            </Banner>
          ))}
        </div>
      )}
      {result.length > 0 ? <DifferenceList differences={result} /> : <Empty icon={Equal} title={t.none} />}
    </div>
  )
}
