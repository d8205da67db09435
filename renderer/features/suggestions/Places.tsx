import { useState, type ReactNode } from 'react'
import type { Card } from '../../../main/service/cards.ts'
import { reveal } from '../../app/focus.ts'
import { useMessages } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { Change, Where } from './Change.tsx'
import { decide, ticked, toggleTick, useChoices } from './decide.ts'
import { messages } from './messages.ts'
import { isOpen, select } from './store.ts'

const AT_ONCE = 50

interface GroupProps {
  cards: Card[]
  selected: Card
}

function Choice({ card, selected }: { card: Card; selected: Card }): ReactNode {
  return (
    <button
      type="button"
      className="place bare-button grow"
      aria-current={card === selected}
      onClick={() => select(card.id)}
    >
      <Change card={card} brief />
      <Where location={card.location} />
    </button>
  )
}

/** Every place of a repeated finding, to be taken whole or in part. One kind of format is mostly taken whole. */
export function Repeats({ cards, selected }: GroupProps): ReactNode {
  const t = useMessages(messages)
  const unticked = useChoices((state) => state.unticked)
  const [limit, setLimit] = useState(AT_ONCE)
  const chosen = ticked(cards, unticked)
  const together = cards.some(isOpen) && (
    <div className="row wrap">
      <Button title="Shift+A" disabled={chosen.length === 0} onClick={() => decide(chosen, 'accepted')}>
        {t.acceptTicked(chosen.length)}
      </Button>
      <Button variant="quiet" disabled={chosen.length === 0} onClick={() => decide(chosen, 'rejected')}>
        {t.rejectTicked(chosen.length)}
      </Button>
    </div>
  )
  return (
    <>
      {selected.headline && together}
      <ul className="places">
        {cards.slice(0, limit).map((card, i) => (
          <li key={card.id} className="row">
            {isOpen(card) && (
              <input
                type="checkbox"
                aria-label={t.include(i + 1)}
                checked={!unticked.has(card.id)}
                onChange={() => toggleTick(card.id)}
              />
            )}
            <Choice card={card} selected={selected} />
          </li>
        ))}
        {cards.length > limit && (
          <li>
            <Button variant="quiet" onClick={() => setLimit(limit * 2)}>
              {t.showMore(cards.length - limit)}
            </Button>
          </li>
        )}
      </ul>
      {!selected.headline && together}
    </>
  )
}

export function Rivals({ cards, selected }: GroupProps): ReactNode {
  return (
    <ul className="places">
      {cards.map((card) => (
        <li key={card.id} className="row">
          <Choice card={card} selected={selected} />
        </li>
      ))}
    </ul>
  )
}

/** The other places in a conflict. */
export function Related({ card }: { card: Card }): ReactNode {
  const t = useMessages(messages)
  if (card.related.length === 0) return null
  return (
    <div>
      <p className="muted small">{t.related(card.relatedCount)}</p>
      <ul className="places">
        {card.related.map(({ place, location, text }, i) => (
          <li key={i} className="row">
            <button type="button" className="place bare-button grow" onClick={() => reveal(place)}>
              <span className="link ellipsis">{text || '¶'}</span>
              <Where location={location} />
            </button>
          </li>
        ))}
      </ul>
    </div>
  )
}
