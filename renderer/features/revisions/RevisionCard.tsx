import { Check, RotateCcw, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Revision } from '../../../main/core/revision.ts'
import type { Card } from '../../../main/service/cards.ts'
import { reveal } from '../../app/focus.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Badge } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { MoreMenu } from '../../ui/MoreMenu.tsx'
import { Change, Where } from '../suggestions/Change.tsx'
import { decide } from '../suggestions/decide.ts'
import { messages as listMessages, stateNames } from '../suggestions/messages.ts'
import { byAuthor, isOpen, setFilter, useSuggestions } from '../suggestions/store.ts'
import { Author, useName, When } from './Byline.tsx'
import { messages } from './messages.ts'

interface Props {
  card: Card
  revision: Revision
  isSelected: boolean
}

/** A paragraph's or a cell's end is a change that would otherwise not be seen. */
const withEnds = (text: string): string =>
  text.trim() ? text.replaceAll('\t', ' | ').replaceAll('\n', '¶ ') : text.replaceAll('\n', '¶')

function shown(card: Card, { kind }: Revision): Card {
  if (card.replacement === null) return card
  return {
    ...card,
    original: kind === 'move' ? '' : withEnds(card.original),
    replacement: withEnds(card.replacement || (kind === 'move' ? card.original : '')),
  }
}

function Actions({ card, revision }: Omit<Props, 'isSelected'>): ReactNode {
  const t = useMessages(messages)
  const list = useMessages(listMessages)
  const name = useName()(revision)
  const cards = useSuggestions((state) => state.cards)
  if (!isOpen(card)) {
    return (
      <div className="row">
        <Button icon={RotateCcw} onClick={() => decide([card], 'pending')}>
          {list.reopen}
        </Button>
      </div>
    )
  }
  const theirs = cards.filter((other) => other.revision?.author === revision.author && isOpen(other))
  const items = [
    { label: t.acceptAllBy(name, theirs.length), onSelect: () => decide(theirs, 'accepted') },
    { label: t.rejectAllBy(name, theirs.length), onSelect: () => decide(theirs, 'rejected') },
    { label: t.showOnly(name), onSelect: () => setFilter({ author: byAuthor(revision.author) }) },
  ]
  return (
    <div className="row wrap card-actions">
      <Button variant="primary" icon={Check} title="A" onClick={() => decide([card], 'accepted')}>
        {list.accept}
      </Button>
      <Button icon={X} title="R" onClick={() => decide([card], 'rejected')}>
        {list.reject}
      </Button>
      <span className="grow" />
      <MoreMenu label={list.more} items={items} />
    </div>
  )
}

/** The inside of a card for a tracked change that the file came with. */
export function RevisionCard({ card, revision, isSelected }: Props): ReactNode {
  const t = useMessages(messages)
  const states = useMessages(stateNames)
  const word = useWording()
  const source = revision.kind === 'move' ? revision.places.find(({ start, end }) => start === end) : undefined
  const hasText = card.before + card.original + (card.replacement ?? '') + card.after !== ''
  const saysItself = card.replacement !== null && /^(insertion|deletion|replacement)$/.test(revision.kind)
  return (
    <>
      <div className="row card-head">
        <Author author={revision.author} />
        {!isOpen(card) && <Badge tone={card.state === 'accepted' ? 'success' : undefined}>{states[card.state]}</Badge>}
        {revision.places.length > 0 && <Where location={card.location} />}
      </div>
      {hasText && <Change card={shown(card, revision)} brief={!isSelected} />}
      {!isSelected && !saysItself && <p className="muted small ellipsis">{word(card.reason)}</p>}
      {isSelected && (
        <>
          <p className="row wrap revision-facts">
            <span className="reason">{word(card.reason)}</span>
            {source && (
              <button type="button" className="link small" onClick={() => reveal(source)}>
                {t.showSource}
              </button>
            )}
            <When date={revision.date} />
          </p>
          {card.state === 'rejected' && revision.deleted.trim() && <p className="muted small">{t.restored}</p>}
          <Actions card={card} revision={revision} />
        </>
      )}
    </>
  )
}
