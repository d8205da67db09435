import { useDeferredValue, useEffect, useMemo, useState, type ReactNode } from 'react'
import type { BlockId } from '../../../main/core/block.ts'
import type { Heading } from '../../../main/core/location.ts'
import type { Card } from '../../../main/service/cards.ts'
import { call, onEvent } from '../../api/index.ts'
import { reveal, useFocus } from '../../app/focus.ts'
import { attempt } from '../../app/notices.ts'
import { useSessionId } from '../../app/session.ts'
import { count, defineMessages, useMessages } from '../../i18n/index.ts'
import { moveFocus, VirtualList } from '../../ui/VirtualList.tsx'
import { isOpen, useSuggestions } from '../suggestions/store.ts'
import './outline.css'

const messages = defineMessages({
  outline: { en: 'Outline', zh: '大纲' },
  none: { en: 'This document has no headings.', zh: '此文档没有标题。' },
  open: { en: (n: number) => count(n, 'open suggestion'), zh: (n: number) => `${n} 条待处理建议` },
})

const ROW_HEIGHT = 28

/** Open suggestions under each heading, its subheadings included. Both lists are in document order. */
function countsUnder(headings: readonly Heading[], cards: readonly Card[]): number[] {
  const counts = headings.map(() => 0)
  const above: number[] = []
  let next = 0
  for (const card of cards) {
    if (!isOpen(card) || card.location.story !== 'body') continue
    for (; next < headings.length && headings[next]!.index <= card.index; next++) {
      while (above.length > 0 && headings[above.at(-1)!]!.level >= headings[next]!.level) above.pop()
      above.push(next)
    }
    for (const heading of above) counts[heading]!++
  }
  return counts
}

let counted: { headings: readonly Heading[]; cards: readonly Card[]; counts: number[] } | undefined

/** After a decision, only the cards that it changed are counted again. */
function currentCounts(headings: readonly Heading[], cards: readonly Card[]): number[] {
  const { replaced, cards: latest } = useSuggestions.getState()
  const isNext = counted?.headings === headings && cards === latest && counted.cards === replaced?.from
  const counts = isNext ? counted!.counts.slice() : countsUnder(headings, cards)
  for (const [was, now] of isNext ? replaced!.pairs : []) {
    countsUnder(headings, [was]).forEach((open, i) => (counts[i]! -= open))
    countsUnder(headings, [now]).forEach((open, i) => (counts[i]! += open))
  }
  counted = { headings, cards, counts }
  return counts
}

function useHeadings(): Heading[] | null {
  const session = useSessionId()
  const [headings, setHeadings] = useState<Heading[] | null>(null)
  useEffect(() => {
    let known = new Set<string>()
    const load = (): void =>
      attempt(
        call('document.outline', { session }).then((loaded) => {
          known = new Set(loaded.map(({ block }) => block))
          setHeadings(loaded)
        }),
      )
    load()
    return onEvent('suggestions', ({ reshaped, blocks }) => {
      if (reshaped || blocks.some((block) => known.has(block))) load()
    })
  }, [session])
  return headings
}

/** The heading that was clicked, which may never reach the top of the pages. It holds until the reader moves on. */
function useClicked(): [BlockId | null, (block: BlockId) => void] {
  const [clicked, setClicked] = useState<BlockId | null>(null)
  useEffect(() => {
    if (!clicked) return undefined
    const listening = new AbortController()
    let isReaderMoving = false
    const noteInput = ({ target }: Event): void => void (isReaderMoving = !(target as Element).closest('.outline'))
    for (const type of ['wheel', 'keydown', 'pointerdown'])
      window.addEventListener(type, noteInput, { signal: listening.signal, capture: true, passive: true })
    const unsubscribe = useFocus.subscribe(({ topIndex }, previous) => {
      if (isReaderMoving && topIndex !== previous.topIndex) setClicked(null)
    })
    return () => {
      listening.abort()
      unsubscribe()
    }
  }, [clicked])
  const click = (block: BlockId): void => {
    setClicked(block)
    reveal({ block, start: 0, end: 0 })
  }
  return [clicked, click]
}

export function Outline(): ReactNode {
  const t = useMessages(messages)
  const headings = useHeadings()
  const cards = useDeferredValue(useSuggestions((state) => state.cards))
  const counts = useMemo(() => currentCounts(headings ?? [], cards), [headings, cards])
  const [clicked, click] = useClicked()
  const current = useFocus(
    ({ topIndex }) =>
      headings?.findLastIndex(({ block, index }) => (clicked ? block === clicked : index <= topIndex)) ?? -1,
  )

  return (
    <nav className="outline" aria-label={t.outline} data-pane>
      <h2>{t.outline}</h2>
      {headings?.length === 0 && <p className="muted">{t.none}</p>}
      <VirtualList
        rows={headings ?? []}
        usualHeight={ROW_HEIGHT}
        selection={{ at: current, id: current }}
        className="outline-list"
        onKeyDown={moveFocus}
      >
        {({ block, level, title }, index) => {
          const open = counts[index] ?? 0
          return (
            <button
              type="button"
              className="row bare-button"
              style={{ height: ROW_HEIGHT, paddingLeft: 8 + 12 * Math.min(level - 1, 4) }}
              title={title}
              data-level={level}
              aria-current={index === current}
              onClick={() => click(block)}
            >
              <span className="grow ellipsis">{title}</span>
              {open > 0 && (
                <span className="badge" title={t.open(open)}>
                  {open}
                </span>
              )}
            </button>
          )
        }}
      </VirtualList>
    </nav>
  )
}
