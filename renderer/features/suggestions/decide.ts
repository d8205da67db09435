import { create } from 'zustand'
import type { Decision, RejectionReason } from '../../../main/core/edit/suggestion.ts'
import type { Card } from '../../../main/service/cards.ts'
import { call } from '../../api/index.ts'
import { showTab, useLayout } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'
import { currentRows, rowIndexOf } from './rows.ts'
import { isOpen, matches, select, useSuggestions } from './store.ts'

interface Choices {
  /** Places that the person has taken out of their group. */
  unticked: ReadonlySet<number>
  /** A finding that has been rejected often enough to offer silencing it. */
  silenceable: Card | null
}

const REJECTIONS_BEFORE_OFFER = 3
const NO_CHOICES: Choices = { unticked: new Set(), silenceable: null }

export const useChoices = create<Choices>(() => NO_CHOICES)
onSessionChange(() => useChoices.setState(NO_CHOICES))

let queue = Promise.resolve()

/** Keys can come faster than answers, and each must act on the card that the one before moved to. */
function inTurn(work: () => void | Promise<void>): void {
  const done = queue.then(work)
  attempt(done)
  queue = done.catch(() => undefined)
}

function selectedCard(): Card | undefined {
  const { byId, selected } = useSuggestions.getState()
  return byId.get(selected ?? 0)
}

function idsOf(cards: readonly Card[]): number[] {
  return cards.map(({ id }) => id)
}

/** Runs a command, then moves to the next card that it left open: within the group first, then down the list. */
async function andMoveOn(command: () => Promise<number[]>, skipGroup = false): Promise<void> {
  const { rows } = currentRows()
  const { selected } = useSuggestions.getState()
  const at = rowIndexOf(rows, selected)
  const changed = new Set(await command())
  const state = useSuggestions.getState()
  if (at < 0 || state.selected !== selected || changed.size === 0) return

  const stays = ({ id }: Card): boolean => {
    const card = state.byId.get(id)
    return !!card && !changed.has(id) && matches(card, state.filter)
  }
  const own = rows[at]!.cards
  const later = skipGroup ? [] : own.slice(own.findIndex(({ id }) => id === selected))
  const firstFrom = (start: number, by: 1 | -1): Card | undefined => {
    let card: Card | undefined
    for (let i = start; !card && rows[i]; i += by) card = rows[i]!.cards.find(stays)
    return card
  }
  select((later.find(stays) ?? firstFrom(at + 1, 1) ?? firstFrom(at, -1))?.id ?? null)
}

async function send(cards: readonly Card[], decision: Decision, because?: RejectionReason): Promise<void> {
  const ids = idsOf(cards)
  await andMoveOn(() => call('suggestions.decide', { session: sessionId(), ids, decision, because }), ids.length > 1)
  const [card] = cards
  const isRepeatable =
    decision === 'rejected' && card?.phrase && cards.every(({ repeatKey }) => repeatKey === card.repeatKey)
  const rejections = isRepeatable
    ? useSuggestions
        .getState()
        .cards.filter(({ state, repeatKey }) => state === 'rejected' && repeatKey === card.repeatKey)
    : []
  useChoices.setState({ silenceable: card && rejections.length >= REJECTIONS_BEFORE_OFFER ? card : null })
}

export function decide(cards: readonly Card[], decision: Decision, because?: RejectionReason): void {
  inTurn(() => send(cards, decision, because))
}

export function amend({ id }: Card, replacement: string): void {
  inTurn(() => andMoveOn(() => call('suggestions.amend', { session: sessionId(), id, replacement })))
}

export function ignore({ id }: Card, scope: 'file' | 'always'): void {
  useChoices.setState({ silenceable: null })
  inTurn(() => andMoveOn(() => call('suggestions.ignore', { session: sessionId(), id, scope })))
}

export function restore(cards: readonly Card[]): void {
  inTurn(async () =>
    select((await call('suggestions.restore', { session: sessionId(), ids: idsOf(cards) }))[0] ?? null),
  )
}

export function toggleTick(id: number): void {
  useChoices.setState(({ unticked }) => ({ unticked: unticked.symmetricDifference(new Set([id])) }))
}

export function ticked(cards: readonly Card[], unticked: ReadonlySet<number>): Card[] {
  return cards.filter((card) => isOpen(card) && !unticked.has(card.id))
}

function move(by: 1 | -1): void {
  const { rows } = currentRows()
  const at = rowIndexOf(rows, useSuggestions.getState().selected)
  const next = rows[at < 0 ? 0 : at + by]?.cards[0]
  if (next) select(next.id)
}

function decideSelected(decision: Decision): Promise<void> | undefined {
  const card = selectedCard()
  return card && send([card], decision)
}

/** Only places that are folded into the selected card, and so in sight. */
function acceptGroup(): Promise<void> | undefined {
  const { rows } = currentRows()
  const row = rows[rowIndexOf(rows, useSuggestions.getState().selected)]
  if (row?.kind !== 'repeats') return decideSelected('accepted')
  return send(ticked(row.cards, useChoices.getState().unticked), 'accepted')
}

export function canAmend({ kind, decision, state, source }: Card): boolean {
  // Editing the fix of a typed indent would lose the indent that goes with it.
  const isText = (kind === 'text' && source !== 'format-typed-indent') || kind === 'remark'
  return isText && decision !== 'accepted' && state !== 'outdated'
}

function startEditing(): void {
  const card = selectedCard()
  if (card && canAmend(card)) useSuggestions.setState({ editing: true })
}

/** Selects the card that changed or, where that has left the list, moves on as a decision does. */
async function travel(command: 'suggestions.undo' | 'suggestions.redo'): Promise<void> {
  let changed: number[] = []
  await andMoveOn(async () => (changed = await call(command, { session: sessionId() })))
  const { byId, filter } = useSuggestions.getState()
  const card = byId.get(changed[0] ?? 0)
  if (card && matches(card, filter)) select(card.id)
}

const LIST_ACTIONS = {
  next: () => move(1),
  previous: () => move(-1),
  accept: () => decideSelected('accepted'),
  reject: () => decideSelected('rejected'),
  edit: startEditing,
  'accept-group': acceptGroup,
  undo: () => travel('suggestions.undo'),
  redo: () => travel('suggestions.redo'),
}

export const listActions = Object.fromEntries(
  Object.entries(LIST_ACTIONS).map(([action, work]) => [
    action,
    (): void => {
      if (!sessionId() || useLayout.getState().fullView) return
      if (action !== 'undo' && action !== 'redo') showTab('suggestions')
      inTurn(work)
    },
  ]),
)
