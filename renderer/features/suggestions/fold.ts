import type { Card } from '../../../main/service/cards.ts'

/** One entry of the list: a card, the repeats of one finding, or rival fixes for the same characters. */
export interface Row {
  key: string | number
  kind: 'single' | 'repeats' | 'rivals'
  cards: Card[]
}

const FEWEST_REPEATS = 3

function areRivals(a: Card, b: Card): boolean {
  if (a.state !== 'pending' || b.state !== 'pending' || a.kind !== 'text' || b.kind !== 'text') return false
  return a.place.block === b.place.block && (b.place.start < a.place.end || a.place.start === b.place.start)
}

/**
 * Repeats are counted and placed by `known`, which is `shown` with decided cards among them. So a group holds its position
 * while its places are decided one by one, and does not carry the person past the cards in between.
 */
export function fold(shown: readonly Card[], known: readonly Card[]): Row[] {
  const counts = new Map<string, number>()
  for (const { repeatKey } of known) counts.set(repeatKey, (counts.get(repeatKey) ?? 0) + 1)
  const groups = new Map<string, Row>()
  const rows: Row[] = []
  let previous: Row | undefined
  let next = 0
  for (const card of known) {
    const isShown = shown[next] === card
    if (isShown) next++
    const { repeatKey: key, kind, headline } = card
    if (headline || (counts.get(key)! >= FEWEST_REPEATS && (kind === 'text' || kind === 'remark'))) {
      const group = groups.get(key) ?? { key, kind: 'single', cards: [] }
      if (!groups.has(key)) rows.push(group)
      groups.set(key, group)
      if (isShown && group.cards.push(card) > 1) group.kind = 'repeats'
    } else if (!isShown) continue
    else if (previous && areRivals(previous.cards[0]!, card)) {
      previous.kind = 'rivals'
      previous.cards.push(card)
    } else rows.push((previous = { key: card.id, kind: 'single', cards: [card] }))
  }
  const [important, others]: [Row[], Row[]] = [[], []]
  for (const row of rows) if (row.cards[0]) (row.cards[0].important ? important : others).push(row)
  return important.concat(others)
}

/** Whether `fold` would place the one where it placed the other, given that both are known. */
export function foldsAlike(a: Card, b: Card): boolean {
  const traits = ({ repeatKey, kind, headline, important, place }: Card): string =>
    JSON.stringify([repeatKey, kind, !!headline, !!important, place.block, place.start, place.end])
  return traits(a) === traits(b)
}

/**
 * What `fold` would make of a row when its card `id` becomes `now`, or is no longer shown. `inBlock` are the cards of
 * its paragraph as they are now. A row with no cards goes. Undefined where other rows may change too.
 */
export function refold(row: Row, id: number, now: Card | undefined, inBlock: readonly Card[]): Row | undefined {
  const cards = row.cards.flatMap((card) => (card.id === id ? (now ?? []) : card))
  if (cards[0] && !cards[0].important !== !row.cards[0]!.important) return undefined
  if (typeof row.key === 'string') return { ...row, kind: cards.length > 1 ? 'repeats' : 'single', cards }
  const hasRival = (a: Card): boolean =>
    inBlock.some((b) => a !== b && a.place.start <= b.place.start && areRivals(a, b))
  return row.kind === 'rivals' || inBlock.some(hasRival) ? undefined : { ...row, cards }
}
