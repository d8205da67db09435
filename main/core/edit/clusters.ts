import { ORIGINAL, type Span } from '../block.ts'
import type { Op } from './op.ts'
import type { Suggestion } from './suggestion.ts'

// Most edits of a long paragraph have nothing to do with each other. Knowing which keeps their cost in proportion.

/** The original characters from one neighbour to the other. Null for an op that stands on another, may move, or reaches
 * the whole paragraph. */
function reachOf(op: Op, length: number): Span | null {
  if (!('anchor' in op) || op.kind === 'paragraph') return null
  if (op.kind === 'text' && (op.home !== undefined || op.paragraph)) return null
  const { before, covered, after } = op.anchor
  if ([before, ...covered, after].some((piece) => piece && piece.source !== ORIGINAL)) return null
  return { start: before?.start ?? 0, end: after?.end ?? length }
}

export type Cluster = Span & { suggestions: Suggestion[] }

/** Groups that can be replayed apart, by position; each keeps the order given. Null where that cannot be told. */
export function clustersOf(suggestions: readonly Suggestion[], length: number): Cluster[] | null {
  const reaches: (Span & { order: number })[] = []
  for (const [order, { op }] of suggestions.entries()) {
    const reach = reachOf(op, length)
    if (!reach) return null
    reaches.push({ ...reach, order })
  }
  const groups: (Span & { orders: number[] })[] = []
  for (const { start, end, order } of reaches.sort((a, b) => a.start - b.start)) {
    if (start > (groups.at(-1)?.end ?? -1)) groups.push({ start, end, orders: [] })
    const group = groups.at(-1)!
    group.end = Math.max(group.end, end)
    group.orders.push(order)
  }
  return groups.map(({ orders, ...span }) => {
    return { ...span, suggestions: orders.sort((a, b) => a - b).map((order) => suggestions[order]!) }
  })
}

/** The part of a block that accepted text edits have ever reached. The rest reads as in the original. */
export class Reached {
  private readonly offsets = new Set<number>()
  private isEverywhere = false

  add(op: Op, length: number): void {
    const reach = reachOf(op, length)
    if (!reach) this.isEverywhere = true
    else for (let at = reach.start; at <= reach.end; at++) this.offsets.add(at)
  }

  touches(op: Op, length: number): boolean {
    const reach = reachOf(op, length)
    if (!reach || this.isEverywhere) return true
    for (let at = reach.start; at <= reach.end; at++) if (this.offsets.has(at)) return true
    return false
  }
}
