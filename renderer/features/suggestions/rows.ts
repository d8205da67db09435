import type { Card } from '../../../main/service/cards.ts'
import { fold, foldsAlike, refold, type Row } from './fold.ts'
import { authorsOf, isOpen, kindOf, matches, useSuggestions, type Filter } from './store.ts'

/** All that the list derives from the cards. */
export interface Rows {
  rows: Row[]
  states: Record<Filter['state'], number>
  categories: Set<string>
  /** Empty where the file came with nobody's revisions or comments. */
  authors: Set<string>
  rounds: Set<number>
}

/** The row of each card that is shown, in the latest rows. */
const rowById = new Map<number, Row>()

/** Decided cards keep their groups in place in the list of open ones. */
function widened(filter: Filter): Filter {
  return filter.state === 'pending' ? { ...filter, state: 'all' } : filter
}

function tally(states: Rows['states'], { state, unreviewed }: Card, by: 1 | -1): void {
  states[state] += by
  if (state === 'accepted' && unreviewed) states.pending += by
  if (state !== 'held') states.all += by
}

function buildRows(cards: readonly Card[], filter: Filter): Rows {
  const states = { pending: 0, accepted: 0, rejected: 0, outdated: 0, held: 0, all: 0 }
  const [categories, authors, rounds] = [new Set<string>(), new Set<string>(), new Set<number>()]
  const hasOthers = cards.some(({ kind }) => kind === 'resolve' || kind === 'thread')
  const [shown, known]: [Card[], Card[]] = [[], []]
  const wider = widened(filter)
  for (const card of cards) {
    tally(states, card, 1)
    categories.add(kindOf(card))
    if (hasOthers) for (const author of authorsOf(card)) authors.add(author)
    if (card.round) rounds.add(card.round)
    if (!matches(card, wider)) continue
    known.push(card)
    if (wider === filter || isOpen(card)) shown.push(card)
  }
  const rows = fold(shown, known)
  rowById.clear()
  for (const row of rows) for (const { id } of row.cards) rowById.set(id, row)
  return { rows, states, categories, authors, rounds }
}

/** The rows after a decision, without reading the other cards. Undefined where they must be built again. */
function patchRows(before: Rows, pairs: readonly [Card, Card][], filter: Filter): Rows | undefined {
  const [rows, states, wider] = [before.rows.slice(), { ...before.states }, widened(filter)]
  const facets = (card: Card): string =>
    JSON.stringify([kindOf(card), card.round, authorsOf(card), matches(card, wider)])
  for (const [was, now] of pairs) {
    const row = rowById.get(was.id)
    const isShown = matches(now, filter)
    if (facets(was) !== facets(now) || !foldsAlike(was, now) || (isShown && !row)) return undefined
    tally(states, was, -1)
    tally(states, now, 1)
    if (!row) continue
    const inBlock = useSuggestions.getState().byBlock.get(now.place.block) ?? []
    const next = refold(row, now.id, isShown ? now : undefined, inBlock)
    if (!next) return undefined
    rows.splice(rows.indexOf(row), 1, ...(next.cards.length > 0 ? [next] : []))
    rowById.delete(was.id)
    for (const { id } of next.cards) rowById.set(id, next)
  }
  return { ...before, rows, states }
}

let latest: (Rows & { cards: readonly Card[]; filter: Filter }) | undefined

/** Amounts and facts first, then document order. */
export function currentRows({ cards, filter, replaced } = useSuggestions.getState()): Rows {
  if (latest?.cards === cards && latest.filter === filter) return latest
  const patched =
    latest?.filter === filter && latest.cards === replaced?.from ? patchRows(latest, replaced.pairs, filter) : undefined
  latest = { ...(patched ?? buildRows(cards, filter)), cards, filter }
  return latest
}

/** `rows` are the current ones. */
export function rowIndexOf(rows: readonly Row[], id: number | null): number {
  const row = id === null ? undefined : rowById.get(id)
  return row ? rows.indexOf(row) : -1
}
