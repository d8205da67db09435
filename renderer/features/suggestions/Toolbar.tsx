import { Redo2, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Decision } from '../../../main/core/edit/suggestion.ts'
import type { Card } from '../../../main/service/cards.ts'
import { perform } from '../../app/actions.ts'
import { useMessages } from '../../i18n/index.ts'
import { IconButton } from '../../ui/Button.tsx'
import { MoreMenu, type MenuItem } from '../../ui/MoreMenu.tsx'
import { Select } from '../../ui/Select.tsx'
import { decide } from './decide.ts'
import { categoryNames, messages, stateNames } from './messages.ts'
import type { Rows } from './rows.ts'
import { byAuthor, isOpen, matches, MINE, NOT_FROM_PEOPLE, setFilter, useSuggestions, type Filter } from './store.ts'

const LONGEST_SAFE_FIX = 20

/** A short correction of spelling or punctuation that nothing has cast doubt on. */
function isSafe({ kind, category, unverified, unreviewed, important, original, replacement }: Card): boolean {
  const isSmall = Math.max(original.length, replacement?.length ?? 0) <= LONGEST_SAFE_FIX
  const isMechanical = category === 'spell' || category === 'punctuation'
  return kind === 'text' && isMechanical && isSmall && !unverified && !unreviewed && !important
}

/** What others wrote is never decided in the same stroke as Stet's suggestions. */
function bulkItems(t: (typeof messages)['en']): MenuItem[] {
  const { cards: all, filter } = useSuggestions.getState()
  const open = all.filter((card) => isOpen(card) && matches(card, filter))
  const {
    suggestions = [],
    revisions = [],
    threads = [],
  } = Object.groupBy(open, ({ revision, thread }) => (revision ? 'revisions' : thread ? 'threads' : 'suggestions'))
  const item = (label: (n: number) => string, cards: readonly Card[], decision: Decision): MenuItem => ({
    label: label(cards.length),
    disabled: cards.length === 0,
    onSelect: () => decide(cards, decision),
  })
  const areAll = suggestions.length === open.length
  const items = [
    item(t.acceptSafe, suggestions.filter(isSafe), 'accepted'),
    item(areAll ? t.acceptShown : t.acceptSuggestions, suggestions, 'accepted'),
    item(areAll ? t.rejectShown : t.rejectSuggestions, suggestions, 'rejected'),
  ]
  const others = [
    item(t.acceptRevisions, revisions, 'accepted'),
    item(t.rejectRevisions, revisions, 'rejected'),
    item(t.resolveThreads, threads, 'accepted'),
  ]
  return areAll ? items : [...items, ...others].filter(({ disabled }) => !disabled)
}

export function Toolbar({ states, categories, authors, rounds }: Rows): ReactNode {
  const t = useMessages(messages)
  const stateLabels = useMessages(stateNames)
  const categoryLabels = useMessages(categoryNames)
  const filter = useSuggestions((state) => state.filter)
  const canUndo = useSuggestions((state) => state.canUndo)
  const canRedo = useSuggestions((state) => state.canRedo)
  const named: Record<string, string> = { [MINE]: t.mine, [NOT_FROM_PEOPLE]: 'Stet' }
  const nameOf = (author: string): string => named[author] ?? (author.slice(byAuthor('').length) || t.unknownAuthor)

  return (
    <div className="row list-toolbar">
      <span className="row wrap grow list-filters">
        <Select
          aria-label={t.state}
          value={filter.state}
          options={(Object.keys(states) as Filter['state'][]).map((state) => [
            state,
            `${stateLabels[state]} (${states[state]})`,
          ])}
          onChange={(state) => setFilter({ state })}
        />
        <Select
          aria-label={t.category}
          data-narrows={filter.category !== 'all'}
          value={filter.category}
          options={(Object.entries(categoryLabels) as [Filter['category'], string][]).filter(
            ([category]) => category === 'all' || category === filter.category || categories.has(category),
          )}
          onChange={(category) => setFilter({ category })}
        />
        {(authors.size > 1 || filter.author !== 'all') && (
          <Select
            aria-label={t.author}
            data-narrows={filter.author !== 'all'}
            value={filter.author}
            options={[['all', t.anyone], ...[...authors].sort().map((author) => [author, nameOf(author)] as const)]}
            onChange={(author) => setFilter({ author })}
          />
        )}
        {rounds.size > 0 && (
          <Select
            aria-label={t.round}
            data-narrows={filter.round !== 'all'}
            value={String(filter.round)}
            options={[
              ['all', t.allRounds],
              ...[...rounds].sort((a, b) => a - b).map((n) => [String(n), t.roundNumber(n)] as const),
            ]}
            onChange={(round) => setFilter({ round: round === 'all' ? round : Number(round) })}
          />
        )}
      </span>
      <span className="row list-tools">
        <IconButton icon={Undo2} label={t.undo} disabled={!canUndo} onClick={() => perform('undo')} />
        <IconButton icon={Redo2} label={t.redo} disabled={!canRedo} onClick={() => perform('redo')} />
        <MoreMenu label={t.bulk} items={() => bulkItems(t)} />
      </span>
    </div>
  )
}
