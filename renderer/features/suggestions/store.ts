import { create } from 'zustand'
import type { BlockId } from '../../../main/core/block.ts'
import { PERSON } from '../../../main/core/edit/origins.ts'
import type { Category, State } from '../../../main/core/edit/suggestion.ts'
import type { Card } from '../../../main/service/cards.ts'
import { call, onEvent } from '../../api/index.ts'
import { reveal } from '../../app/focus.ts'
import { attempt } from '../../app/notices.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'

export type Kind = Category | 'revision' | 'comment'

export const MINE = 'mine'
export const NOT_FROM_PEOPLE = 'stet'
export const byAuthor = (name: string): string => `by ${name}`

export function kindOf({ revision, thread, category }: Card): Kind {
  return revision ? 'revision' : thread ? 'comment' : category
}

/** A thread is by all who speak in it. */
export function authorsOf({ revision, thread, source }: Card): string[] {
  const ofSource = (own: string): string => (own === PERSON ? MINE : NOT_FROM_PEOPLE)
  if (thread) return thread.posts.map((post) => (post.source ? ofSource(post.source) : byAuthor(post.author ?? '')))
  return [revision ? byAuthor(revision.author) : ofSource(source)]
}

export interface Filter {
  state: State | 'all'
  category: Kind | 'all'
  /** One of `byAuthor`, `MINE` or `NOT_FROM_PEOPLE`. */
  author: string
  round: number | 'all'
}

interface SuggestionsState {
  /** In document order. A new array at every change. */
  cards: Card[]
  /** How `cards` came from the array before it, where a few were replaced and nothing else. */
  replaced: { from: Card[]; pairs: [was: Card, now: Card][] } | null
  /** These two are kept up to date in place, as there may be 20,000 cards: watch `cards`. */
  byId: Map<number, Card>
  byBlock: Map<BlockId, Card[]>
  selected: number | null
  /** Whether the selected card's fix is being edited. */
  editing: boolean
  filter: Filter
  canUndo: boolean
  canRedo: boolean
  loaded: boolean
}

const FEW_CARDS = 50

export const OPEN_ONES: Filter = { state: 'pending', category: 'all', author: 'all', round: 'all' }

function initial(): SuggestionsState {
  return {
    cards: [],
    replaced: null,
    byId: new Map(),
    byBlock: new Map(),
    selected: null,
    editing: false,
    filter: OPEN_ONES,
    canUndo: false,
    canRedo: false,
    loaded: false,
  }
}

export const useSuggestions = create<SuggestionsState>(initial)

/** An agent's edit is in effect, but still waits for a person. */
export function isOpen(card: Card): boolean {
  return card.state === 'pending' || (card.state === 'accepted' && card.unreviewed === true)
}

export function matches(card: Card, { state, category, author, round }: Filter): boolean {
  const inState = state === 'pending' ? isOpen(card) : state === 'all' ? card.state !== 'held' : card.state === state
  return (
    inState &&
    (category === 'all' || kindOf(card) === category) &&
    (author === 'all' || authorsOf(card).includes(author)) &&
    (round === 'all' || card.round === round)
  )
}

export function setFilter(change: Partial<Filter>): void {
  useSuggestions.setState(({ filter }) => ({ filter: { ...filter, ...change }, selected: null }))
}

function inDocumentOrder(a: Card, b: Card): number {
  return a.index - b.index || a.place.start - b.place.start || a.id - b.id
}

function receive(news: { cards: Card[]; removed?: number[]; canUndo: boolean; canRedo: boolean }): void {
  const { cards, byId, byBlock, selected } = useSuggestions.getState()
  const forget = (id: number): void => {
    const block = byId.get(id)?.place.block
    if (block) byBlock.set(block, byBlock.get(block)?.filter((card) => card.id !== id) ?? [])
    byId.delete(id)
  }
  const added = news.cards.filter(({ id }) => !byId.has(id))
  const isSmall = added.length === 0 && !news.removed?.length && news.cards.length <= FEW_CARDS
  const pairs = isSmall ? news.cards.map((card): [Card, Card] => [byId.get(card.id)!, card]) : null
  news.removed?.forEach(forget)
  for (const card of news.cards) {
    forget(card.id)
    byId.set(card.id, card)
    byBlock.set(card.place.block, [...(byBlock.get(card.place.block) ?? []), card])
  }
  const kept = pairs ? cards.slice() : cards.map(({ id }) => byId.get(id)).filter((card) => card !== undefined)
  for (const [was, now] of pairs ?? []) kept[cards.indexOf(was)] = now
  useSuggestions.setState({
    cards: added.length > 0 ? kept.concat(added).sort(inDocumentOrder) : kept,
    replaced: pairs && { from: cards, pairs },
    selected: selected !== null && byId.has(selected) ? selected : null,
    canUndo: news.canUndo,
    canRedo: news.canRedo,
  })
}

/** Opens a card, widening the filter if it hides that card, and shows its place in the pages. */
export function select(id: number | null): void {
  const { byId, filter } = useSuggestions.getState()
  const card = id === null ? undefined : byId.get(id)
  if (!card) return useSuggestions.setState({ selected: null, editing: false })
  const wider: Filter = { ...OPEN_ONES, state: isOpen(card) ? 'pending' : card.state === 'held' ? 'held' : 'all' }
  useSuggestions.setState({ selected: id, editing: false, filter: matches(card, filter) ? filter : wider })
  reveal(card.place)
}

async function load(session: string): Promise<void> {
  const list = await call('suggestions.list', { session })
  if (session !== sessionId()) return
  receive(list)
  useSuggestions.setState({ loaded: true })
}

onSessionChange((session) => {
  useSuggestions.setState(initial())
  if (session) attempt(load(session))
})

onEvent('suggestions', (event) => {
  if (event.session === sessionId()) receive(event)
})
