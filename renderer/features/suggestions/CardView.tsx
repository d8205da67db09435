import { memo, type CSSProperties, type MouseEvent, type ReactNode } from 'react'
import type { Card } from '../../../main/service/cards.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Badge } from '../../ui/Banner.tsx'
import { colourOf, useName } from '../revisions/Byline.tsx'
import { RevisionCard } from '../revisions/RevisionCard.tsx'
import { ThreadCard } from '../revisions/ThreadCard.tsx'
import { CardActions } from './CardActions.tsx'
import { Change, MarkNames, Where } from './Change.tsx'
import type { Row } from './fold.ts'
import { categoryNames, messages, stateNames } from './messages.ts'
import { Related, Repeats, Rivals } from './Places.tsx'
import { isOpen, select } from './store.ts'

type Words = (typeof messages)['en']

function spoken({ original, replacement }: Card, t: Words): string {
  if (replacement === null) return t.spokenRemark(original)
  if (original && replacement) return t.spokenReplace(original, replacement)
  return replacement ? t.spokenInsert(replacement) : t.spokenDelete(original)
}

function Badges({ row, card }: { row: Row; card: Card }): ReactNode {
  const t = useMessages(messages)
  const states = useMessages(stateNames)
  return (
    <>
      {row.kind === 'rivals' && <Badge tone="info">{t.alternatives(row.cards.length)}</Badge>}
      {card.important && isOpen(card) && <Badge tone="warning">{t.important}</Badge>}
      {card.unverified && !card.confirmedBy && <Badge tone="warning">{t.unverified}</Badge>}
      {card.changesFact && <Badge tone="danger">{t.changesFact}</Badge>}
      {card.unreviewed && isOpen(card) && <Badge tone="info">{t.unreviewed}</Badge>}
      {!isOpen(card) && <Badge tone={card.state === 'accepted' ? 'success' : undefined}>{states[card.state]}</Badge>}
    </>
  )
}

function Details({ row, card }: { row: Row; card: Card }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  return (
    <>
      <MarkNames card={card} />
      <p className="reason">{word(card.reason)}</p>
      {card.changesFact && <p className="caution small">{word(card.changesFact)}</p>}
      {card.state === 'outdated' && <p className="caution small">{t.outdatedHint}</p>}
      <Related card={card} />
      {row.kind === 'rivals' && <Rivals cards={row.cards} selected={card} />}
      <CardActions key={card.id} card={card} isOneOfMany={row.kind === 'repeats'} />
      {row.kind === 'repeats' && <Repeats cards={row.cards} selected={card} />}
    </>
  )
}

function SuggestionCard({ row, card, selected }: { row: Row; card: Card; selected?: Card }): ReactNode {
  const t = useMessages(messages)
  const categories = useMessages(categoryNames)
  const word = useWording()
  const isByAgent = card.origin.editsAtOnce
  return (
    <>
      <div className="row card-head">
        <span className="category small">
          {isByAgent ? (card.confirmedBy ? t.fromBoth : word(card.origin.label)) : categories[card.category]}
        </span>
        <Badges row={row} card={card} />
        <Where location={card.location} />
      </div>
      {(row.kind === 'repeats' || card.headline) && (
        <p className="row repeat-title">
          {card.headline ? (
            <strong className="grow">{word(card.headline)}</strong>
          ) : (
            <strong className="ellipsis">
              {card.phrase ? `${card.phrase.from || '∅'} → ${card.phrase.to || '∅'}` : card.original}
            </strong>
          )}
          {row.kind === 'repeats' && <Badge tone="info">{t.places(row.cards.length)}</Badge>}
        </p>
      )}
      <Change card={card} brief={!selected} />
      {!selected && !card.headline && card.replacement === null && (
        <p className="muted small ellipsis">{word(card.reason)}</p>
      )}
      {card.heldBack && <p className="caution small">{word(card.heldBack.reason)}</p>}
      {selected && <Details row={row} card={card} />}
      {selected && !isByAgent && (
        <p className="muted small" title={card.confirmedBy ?? card.source}>
          {[card.confirmedBy ? t.fromBoth : word(card.origin.label), card.round && t.roundNumber(card.round)]
            .filter(Boolean)
            .join(' · ')}
        </p>
      )}
    </>
  )
}

interface CardViewProps {
  row: Row
  /** The selected card, if it is in this row. */
  selected?: Card
  position: number
  total: number
}

export const CardView = memo(function CardView({ row, selected, position, total }: CardViewProps): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const nameOf = useName()
  const card = selected ?? row.cards[0]!
  const { revision, thread } = card
  const signature = revision ?? thread?.posts[0]
  const open = ({ target }: MouseEvent): void => {
    if (!(target as Element).closest('button, input, form')) select(card.id)
  }
  return (
    <article
      className="card"
      style={{ '--category': signature ? colourOf(signature) : `var(--category-${card.category})` } as CSSProperties}
      tabIndex={-1}
      aria-current={!!selected}
      aria-label={`${signature ? `${nameOf(signature)}: ` : ''}${spoken(card, t)}, ${word(card.reason)}, ${t.spokenPosition(position, total)}`}
      aria-posinset={position}
      aria-setsize={total}
      data-state={card.state}
      onClick={open}
    >
      {revision && <RevisionCard card={card} revision={revision} isSelected={!!selected} />}
      {thread && <ThreadCard card={card} thread={thread} isSelected={!!selected} />}
      {!signature && <SuggestionCard row={row} card={card} selected={selected} />}
    </article>
  )
})
