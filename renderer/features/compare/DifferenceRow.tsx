import { Check, RotateCcw, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Decision } from '../../../main/core/edit/suggestion.ts'
import type { Difference } from '../../../main/features/compare/differences.ts'
import type { Card } from '../../../main/service/cards.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Badge } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Where } from '../suggestions/Change.tsx'
import { messages } from './messages.ts'

interface Props {
  difference: Difference
  card: Card | undefined
  selected: boolean
  onSelect: () => void
  onDecide: (decision: Decision) => void
}

const [BRIEF, FULL] = [
  { context: 32, text: 90 },
  { context: 200, text: 800 },
]

const head = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text
const tail = (text: string, length: number): string =>
  text.length > length ? `…${text.slice(-length).replace(/^[A-Za-z\uDC00-\uDFFF]+/, '')}` : text
const shown = (text: string, length: number): string =>
  head(text, length).replaceAll('\n', '¶ ').replaceAll('\t', ' │ ')

export function DifferenceRow({ difference, card, selected, onSelect, onDecide }: Props): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const { summary, importance, location, before, deleted, inserted, after, kind } = difference
  const { context, text } = selected ? FULL : BRIEF
  const decision = card?.decision === 'accepted' || card?.decision === 'rejected' ? card.decision : undefined
  return (
    <div className="difference pickable" data-importance={importance} aria-current={selected} tabIndex={-1}>
      <button type="button" className="bare-button" onClick={onSelect}>
        <span className="row">
          <span className="grow difference-summary">{word(summary)}</span>
          {decision && <Badge tone={decision === 'accepted' ? 'success' : undefined}>{t[decision]}</Badge>}
        </span>
        <span className="change">
          {tail(before, context)}
          {deleted && kind !== 'move' && <del>{shown(deleted, text)}</del>}
          {inserted && <ins>{shown(inserted, text)}</ins>}
          {head(after, context)}
        </span>
        <Where location={location} />
      </button>
      {selected && card && (
        <div className="row difference-actions">
          {decision ? (
            <Button icon={RotateCcw} onClick={() => onDecide('pending')}>
              {t.reopen}
            </Button>
          ) : (
            <>
              <Button variant="primary" icon={Check} onClick={() => onDecide('accepted')}>
                {t.accept}
              </Button>
              <Button icon={X} onClick={() => onDecide('rejected')}>
                {t.reject}
              </Button>
            </>
          )}
        </div>
      )}
    </div>
  )
}
