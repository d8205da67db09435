import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import type { Card } from '../../main/service/cards.ts'
import { currentRows, rowIndexOf } from '../../renderer/features/suggestions/rows.ts'
import { OPEN_ONES, useSuggestions } from '../../renderer/features/suggestions/store.ts'

const window = vi.hoisted(() => ({ announce: (_event: object) => {} }))
vi.mock('../../renderer/api/index.ts', () => ({
  onEvent: (_: string, listener: never) => (window.announce = listener),
}))
vi.mock('../../renderer/app/session.ts', () => ({ onSessionChange: () => {}, sessionId: () => 'open' }))
vi.mock('../../renderer/app/focus.ts', () => ({}))
vi.mock('../../renderer/app/notices.ts', () => ({}))

const state = fc.constantFrom('pending', 'pending', 'accepted', 'rejected', 'outdated', 'held')
const finding = fc.record({
  state,
  kind: fc.constantFrom('text', 'text', 'remark'),
  repeatKey: fc.constantFrom(...'aabcdefg'.split('')),
  important: fc.constantFrom(false, false, true),
  index: fc.nat(3),
  start: fc.nat(6),
  length: fc.nat(3),
})
const decisions = fc.array(fc.uniqueArray(fc.tuple(fc.nat(11), state), { selector: ([at]) => at, maxLength: 2 }))

test('the rows after a decision are those that building the list again gives', () => {
  const findings = fc.array(finding, { minLength: 12, maxLength: 12 })
  const filters = fc.constantFrom('pending', 'all', 'accepted')
  const law = fc.property(findings, decisions, filters, (found, steps, shown) => {
    const cards = found.map(({ start, length, ...rest }, id) => ({
      ...rest,
      id,
      place: { block: `body:${rest.index}`, start, end: start + length },
    })) as Card[]
    useSuggestions.setState({ cards: [], byId: new Map(), byBlock: new Map(), filter: { ...OPEN_ONES, state: shown } })
    window.announce({ session: 'open', cards })
    const look = (store = useSuggestions.getState()) => {
      const { rows, states } = currentRows(store)
      return { rows, states, places: cards.map(({ id }) => rowIndexOf(rows, id)) }
    }
    for (const step of steps) {
      look()
      window.announce({ session: 'open', cards: step.map(([at, now]) => ({ ...cards[at], state: now })) })
      const store = useSuggestions.getState()
      expect(look()).toEqual(look({ ...store, cards: [...store.cards], replaced: null }))
    }
  })
  fc.assert(law, { seed: 1, numRuns: 400 })
})
