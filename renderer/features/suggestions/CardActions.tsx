import { Check, Pencil, RotateCcw, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { RejectionReason } from '../../../main/core/edit/suggestion.ts'
import type { Card } from '../../../main/service/cards.ts'
import { call } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { MoreMenu, type MenuItem } from '../../ui/MoreMenu.tsx'
import { amend, canAmend, decide, ignore, restore } from './decide.ts'
import { messages, rejectionNames } from './messages.ts'
import { isOpen, useSuggestions } from './store.ts'

const DICTIONARY_RULES = ['en-spelling', 'en-dialect', 'zh-near-word', 'zh-known-slip']

function setEditing(editing: boolean): void {
  useSuggestions.setState({ editing })
}

function FixEditor({ card }: { card: Card }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const [text, setText] = useState(card.replacement ?? card.original)
  return (
    <form
      className="row wrap"
      onSubmit={(event) => {
        event.preventDefault()
        amend(card, text)
      }}
      onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !nativeEvent.isComposing && setEditing(false)}
    >
      <input
        className="grow"
        aria-label={t.replacement}
        value={text}
        autoFocus
        onFocus={(event) => event.target.select()}
        onChange={(event) => setText(event.target.value)}
      />
      <Button type="submit" variant="primary" disabled={text === card.original}>
        {t.accept}
      </Button>
      <Button onClick={() => setEditing(false)}>{common.cancel}</Button>
    </form>
  )
}

function MoreActions({ card }: { card: Card }): ReactNode {
  const t = useMessages(messages)
  const rejections = useMessages(rejectionNames)
  const withReason = Object.entries(card.origin.isCostly ? rejections : {}).map(([because, label]): MenuItem => ({
    label: String(label),
    onSelect: () => decide([card], 'rejected', because as RejectionReason),
  }))
  const word = card.phrase?.from
  const items = [
    ...withReason,
    ...(word && (DICTIONARY_RULES.includes(card.source) || (card.source === 'thorough' && card.category === 'spell'))
      ? [{ label: t.addToDictionary(word), onSelect: () => attempt(call('checks.addWords', { words: [word] })) }]
      : []),
    { label: t.ignoreInFile, onSelect: () => ignore(card, 'file') },
    { label: t.ignoreAlways, onSelect: () => ignore(card, 'always') },
  ]
  return <MoreMenu label={t.more} items={items} />
}

export function CardActions({ card, isOneOfMany }: { card: Card; isOneOfMany: boolean }): ReactNode {
  const t = useMessages(messages)
  const editing = useSuggestions((state) => state.editing)
  if (editing) return <FixEditor card={card} />
  if (!isOpen(card)) {
    if (card.state === 'outdated' && card.decision === 'pending') return null
    return (
      <div className="row">
        <Button icon={RotateCcw} onClick={() => (card.state === 'held' ? restore([card]) : decide([card], 'pending'))}>
          {card.state === 'held' ? t.restore : t.reopen}
        </Button>
      </div>
    )
  }
  const accept = card.kind === 'remark' ? t.comment : isOneOfMany ? t.acceptThis : t.accept
  return (
    <div className="row wrap card-actions">
      <Button variant="primary" icon={Check} title="A" onClick={() => decide([card], 'accepted')}>
        {card.unreviewed ? t.keep : accept}
      </Button>
      <Button icon={X} title="R" onClick={() => decide([card], 'rejected')}>
        {card.unreviewed ? t.undo : t.reject}
      </Button>
      {canAmend(card) && (
        <Button variant="quiet" icon={Pencil} title="E" onClick={() => setEditing(true)}>
          {t.edit}
        </Button>
      )}
      <span className="grow" />
      {!card.unreviewed && <MoreActions card={card} />}
    </div>
  )
}
