import { Banknote, Building2, CalendarDays, ChevronLeft, ChevronRight, Tag, TriangleAlert } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import type { Place } from '../../../main/core/block.ts'
import type { Fact } from '../../../main/features/checks/document/facts.ts'
import { reveal } from '../../app/focus.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Badge } from '../../ui/Banner.tsx'
import { IconButton } from '../../ui/Button.tsx'
import { messages } from './messages.ts'

const ICONS = { key: Tag, amount: Banknote, date: CalendarDays, name: Building2 }
const REASONS_SHOWN = 3

/** The places in conflict first, then the value's other places. */
function placesOf({ conflicts, places }: Fact): Place[] {
  const all = [...conflicts.flatMap((conflict) => conflict.places), ...places]
  return [...new Map(all.map((place) => [`${place.block} ${place.end}`, place])).values()]
}

export function FactRow({
  fact,
  selected,
  onSelect,
}: {
  fact: Fact
  selected: boolean
  onSelect: () => void
}): ReactNode {
  const t = useMessages(messages)
  const wording = useWording()
  const places = useMemo(() => placesOf(fact), [fact])
  const [position, setPosition] = useState(0)
  const go = (to: number): void => {
    const next = (to + places.length) % places.length
    setPosition(next)
    onSelect()
    reveal(places[next]!)
  }
  const Icon = ICONS[fact.kind]
  const reasons = [...new Set(fact.conflicts.map(({ reason }) => wording(reason)))]
  return (
    <div className="fact pickable">
      <button
        type="button"
        className="bare-button"
        aria-current={selected}
        onClick={() => go(selected ? position + 1 : 0)}
      >
        <span className="row">
          <Icon size={15} className="muted" role="img" aria-label={t[fact.kind]} />
          {fact.label && <span className="muted fact-label">{wording(fact.label)}</span>}
          <strong className="grow ellipsis">{fact.text}</strong>
          <Badge>{t.places(places.length)}</Badge>
        </span>
        {reasons.length === 0 && fact.context.trim() !== fact.text && (
          <span className="muted small ellipsis fact-detail">{fact.context}</span>
        )}
        {reasons.slice(0, REASONS_SHOWN).map((reason) => (
          <span key={reason} className="fact-conflict small">
            <TriangleAlert size={14} role="img" aria-label={t.conflicts} />
            {reason}
          </span>
        ))}
        {reasons.length > REASONS_SHOWN && (
          <span className="muted small fact-detail">{t.more(reasons.length - REASONS_SHOWN)}</span>
        )}
      </button>
      {selected && places.length > 1 && (
        <div className="row fact-steps">
          <IconButton icon={ChevronLeft} label={t.previous} onClick={() => go(position - 1)} />
          <span className="small" role="status">
            {t.position(position + 1, places.length)}
          </span>
          <IconButton icon={ChevronRight} label={t.next} onClick={() => go(position + 1)} />
        </div>
      )}
    </div>
  )
}
