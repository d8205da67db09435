import type { KeyboardEvent, ReactNode } from 'react'
import type { Action } from '../../../main/hosts/electron/menu.ts'
import { isTyping, perform } from '../../app/actions.ts'
import { useMessages } from '../../i18n/index.ts'
import { dropRepeatedClick } from '../../ui/repeated-click.ts'
import { VirtualList } from '../../ui/VirtualList.tsx'
import { CardView } from './CardView.tsx'
import type { Row } from './fold.ts'
import { messages } from './messages.ts'
import { rowIndexOf } from './rows.ts'
import { useSuggestions } from './store.ts'

const KEYS: Record<string, Action> = {
  j: 'next',
  arrowdown: 'next',
  k: 'previous',
  arrowup: 'previous',
  a: 'accept',
  r: 'reject',
  e: 'edit',
  arrowleft: 'previous-batch',
  arrowright: 'next-batch',
}

const USUAL_HEIGHT = 86
const keyOf = (row: Row): Row['key'] => row.key

function handleKey(event: KeyboardEvent): void {
  if (event.nativeEvent.isComposing || event.ctrlKey || event.metaKey || event.altKey || isTyping()) return
  const action = KEYS[event.key.toLowerCase()]
  if (!action) return
  event.preventDefault()
  // A key that is held down must not decide cards that nobody has read.
  if (event.repeat && (action === 'accept' || action === 'reject')) return
  perform(action === 'accept' && event.shiftKey ? 'accept-group' : action)
}

export function CardList({ rows }: { rows: Row[] }): ReactNode {
  const t = useMessages(messages)
  const selected = useSuggestions((state) => state.byId.get(state.selected ?? 0))
  const editing = useSuggestions((state) => state.editing)
  const at = rowIndexOf(rows, selected?.id ?? null)
  return (
    <VirtualList
      rows={rows}
      keyOf={keyOf}
      usualHeight={USUAL_HEIGHT}
      padding={6}
      selection={{ at, id: selected?.id }}
      focusFollows={!editing}
      className="card-list"
      role="group"
      aria-label={t.list}
      tabIndex={0}
      onKeyDown={handleKey}
      onClickCapture={dropRepeatedClick}
      data-pane-focus
    >
      {(row, index) => (
        <CardView row={row} selected={index === at ? selected : undefined} position={index + 1} total={rows.length} />
      )}
    </VirtualList>
  )
}
