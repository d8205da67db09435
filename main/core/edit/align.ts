import type { Block, BlockId, Span } from '../block.ts'

/** Pairs the paragraphs of two versions of a file: by their text, then by standing next to a pair. */
export function alignBlocks(before: readonly Block[], after: readonly Block[]): Map<BlockId, Block> {
  const key = ({ story, text }: Block): string => `${story} ${text}`
  const [olds, news] = [Map.groupBy(before, key), Map.groupBy(after, key)]
  const pairs = new Map<BlockId, Block>()
  const taken = new Set<BlockId>()
  const pair = (old: Block, now: Block): void => {
    pairs.set(old.id, now)
    taken.add(now.id)
  }

  for (const [text, group] of olds) {
    const others = news.get(text)
    if (others?.length === group.length) group.forEach((old, i) => pair(old, others[i]!))
  }
  const extend = (step: 1 | -1, fits: (old: Block, now: Block) => boolean): void => {
    for (const old of step === 1 ? before : before.toReversed()) {
      const neighbour = before[old.index - step]
      const paired = neighbour && pairs.get(neighbour.id)
      const now = neighbour ? paired && after[paired.index + step] : after.at(step === 1 ? 0 : -1)
      if (now && !pairs.has(old.id) && !taken.has(now.id) && fits(old, now)) pair(old, now)
    }
  }
  for (const step of [1, -1] as const) extend(step, (old, now) => key(old) === key(now))
  for (const step of [1, -1] as const) extend(step, (old, now) => old.story === now.story)
  return pairs
}

/** Characters before and after a span by which it is recognised, the most telling first. */
const CONTEXTS = [
  [48, 48],
  [12, 12],
  [12, 2],
  [2, 12],
  [3, 3],
] as const

/** A span of `before` in an edited version of that text, if it and enough around it are there exactly once. */
export function alignSpan(before: string, after: string, { start, end }: Span): Span | null {
  if (before === after) return { start, end }
  // An insertion at a paragraph's edge, such as a missing full stop, holds only while that is still the edge.
  const edge = start === end ? '\0' : ''
  const [was, now] = [edge + before + edge, edge + after + edge]
  for (const [left, right] of CONTEXTS) {
    const from = Math.max(0, start + edge.length - left)
    const quote = was.slice(from, end + edge.length + right)
    const at = now.indexOf(quote)
    if (at < 0 || now.includes(quote, at + 1) || was.indexOf(quote) !== was.lastIndexOf(quote)) continue
    return { start: at + start - from, end: at + end - from }
  }
  return null
}
