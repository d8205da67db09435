import { ChevronLeft, ChevronRight } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import type { ModelReview } from '../../../main/features/model-review/run.ts'
import { onAction } from '../../app/actions.ts'
import { reveal } from '../../app/focus.ts'
import { changeSettings, useSettings } from '../../app/settings.ts'
import { useMessages } from '../../i18n/index.ts'
import { IconButton } from '../../ui/Button.tsx'
import { Checkbox } from '../../ui/Field.tsx'
import { matches, select, useSuggestions } from '../suggestions/store.ts'
import { messages } from './messages.ts'

/** In document order. The dimensions of a deep review read the same stretches, which are listed once. */
function stretchesOf({ batches }: ModelReview): ModelReview['batches'] {
  return [...new Map(batches.map((batch) => [batch.block, batch])).values()].sort((a, b) => a.index - b.index)
}

/** Whether the pages keep up with the review. Scrolling or opening a card takes the wheel until the box is ticked again. */
function useFollowing(run: ModelReview): [following: boolean, follow: (on: boolean) => void, steer: () => void] {
  const autoFollow = useSettings((settings) => settings.autoFollow)
  const [isSteered, setSteered] = useState(false)
  useEffect(() => {
    const steer = (): void => setSteered(true)
    window.addEventListener('wheel', steer, { passive: true })
    const unsubscribe = useSuggestions.subscribe(({ selected }, before) => selected !== before.selected && steer())
    return () => {
      window.removeEventListener('wheel', steer)
      unsubscribe()
    }
  }, [])
  const follow = (on: boolean): void => {
    setSteered(false)
    changeSettings({ autoFollow: on })
  }
  return [autoFollow && !isSteered && run.status === 'running', follow, () => setSteered(true)]
}

/** Steps through the batches, and follows the review as they finish. */
export function BatchSteps({ run }: { run: ModelReview }): ReactNode {
  const t = useMessages(messages)
  const stretches = stretchesOf(run)
  const [following, follow, steer] = useFollowing(run)
  /** The index of the block that the person was last taken to. */
  const [position, setPosition] = useState(0)
  const current = Math.max(
    0,
    stretches.findLastIndex(({ index }) => index <= position),
  )

  const latest = following ? stretches.findLast(({ state }) => state === 'done') : undefined
  if (latest && latest.index !== position) setPosition(latest.index)
  const followed = latest?.block
  useEffect(() => {
    if (followed) reveal({ block: followed, start: 0, end: 0 })
  }, [followed])
  useEffect(
    () =>
      useSuggestions.subscribe(({ selected, byId }, before) => {
        if (selected !== null && selected !== before.selected) setPosition(byId.get(selected)?.index ?? 0)
      }),
    [],
  )

  const step = (by: number): void => {
    const [target, next] = [stretches[current + by], stretches[current + by + 1]]
    if (!target) return
    const { cards, filter } = useSuggestions.getState()
    const first = cards.find((card) => card.index >= target.index && matches(card, filter))
    steer()
    setPosition(target.index)
    if (first && first.index < (next?.index ?? Infinity)) select(first.id)
    else reveal({ block: target.block, start: 0, end: 0 })
  }
  useEffect(() => onAction('previous-batch', () => step(-1)))
  useEffect(() => onAction('next-batch', () => step(1)))

  if (stretches.length < 2) return null
  const stepByKey = ({ key }: { key: string }): void => {
    if (key === 'ArrowLeft' || key === 'ArrowRight') step(key === 'ArrowLeft' ? -1 : 1)
  }
  return (
    <div className="row wrap small">
      <IconButton icon={ChevronLeft} label={t.previousBatch} onClick={() => step(-1)} onKeyDown={stepByKey} />
      <span>{t.batchAt(current + 1, stretches.length)}</span>
      <IconButton icon={ChevronRight} label={t.nextBatch} onClick={() => step(1)} onKeyDown={stepByKey} />
      <span className="grow" />
      {run.status === 'running' && <Checkbox label={t.follow} checked={following} onChange={follow} />}
    </div>
  )
}
