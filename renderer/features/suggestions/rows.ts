import type { Card } from '../../../main/service/cards.ts'
import { fold, type Row } from './fold.ts'
import { authorsOf, isOpen, kindOf, matches, useSuggestions, type Filter } from './store.ts'

/** All that the list derives from the cards, in one pass, since it is made again at every decision. */
export interface Rows {
  rows: Row[]
  /** The cards that the rows hold, and those of them that await a decision. */
  shown: Card[]
  open: Card[]
  states: Record<Filter['state'], number>
  categories: Set<string>
  /** Empty where the file came with nobody's revisions or comments. */
  authors: Set<string>
  rounds: Set<number>
}

function buildRows(cards: readonly Card[], filter: Filter): Rows {
  const states = { pending: 0, accepted: 0, rejected: 0, outdated: 0, held: 0, all: 0 }
  const [categories, authors, rounds] = [new Set<string>(), new Set<string>(), new Set<number>()]
  const hasOthers = cards.some(({ kind }) => kind === 'resolve' || kind === 'thread')
  const [shown, open, known]: [Card[], Card[], Card[]] = [[], [], []]
  const wider: Filter = filter.state === 'pending' ? { ...filter, state: 'all' } : filter
  for (const card of cards) {
    const { state, round } = card
    states[state]++
    if (state === 'accepted' && card.unreviewed) states.pending++
    categories.add(kindOf(card))
    if (hasOthers) for (const author of authorsOf(card)) authors.add(author)
    if (round) rounds.add(round)
    if (!matches(card, wider)) continue
    known.push(card)
    if (isOpen(card)) open.push(card)
    if (wider === filter || isOpen(card)) shown.push(card)
  }
  states.all = cards.length - states.held
  return { rows: fold(shown, known), shown, open, states, categories, authors, rounds }
}

let latest: (Rows & { cards: readonly Card[]; filter: Filter }) | undefined

/** Amounts and facts first, then document order. */
export function currentRows({ cards, filter } = useSuggestions.getState()): Rows {
  if (latest?.cards !== cards || latest.filter !== filter) latest = { ...buildRows(cards, filter), cards, filter }
  return latest
}

export function rowIndexOf(rows: readonly Row[], id: number | null): number {
  return id === null ? -1 : rows.findIndex((row) => row.cards.some((card) => card.id === id))
}
