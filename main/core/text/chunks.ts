import type { Span } from '../block.ts'
import { sentenceEnds } from './sentences.ts'

/** The last place up to `limit` where a sentence too long for one piece can be cut without harm. */
function softCut(text: string, start: number, limit: number): number {
  const window = text.slice(start, limit)
  const afterPause = /^[^]*[\s，、,;]/.exec(window)?.[0].length ?? 0
  const beforePlaceholder = /⟦[^⟧]*$/.exec(window)?.index ?? 0
  const cut = start + (afterPause > window.length / 2 ? afterPause : beforePlaceholder || window.length)
  return /[\uDC00-\uDFFF]/.test(text[cut] ?? '') ? cut + 1 : cut
}

/** Cuts a text into spans of at most about `size` characters, between sentences where it can. */
export function cutText(text: string, size: number): Span[] {
  if (text.length <= size) return [{ start: 0, end: text.length }]
  const spans: Span[] = []
  let [start, lastEnd] = [0, 0]
  for (const end of sentenceEnds(text)) {
    while (end - start > size) {
      const cut = lastEnd > start ? lastEnd : softCut(text, start, start + size)
      spans.push({ start, end: cut })
      start = cut
    }
    lastEnd = end
  }
  return start < text.length ? [...spans, { start, end: text.length }] : spans
}

/** Groups items in order, each group weighing at most `size` unless one item alone is heavier. */
export function pack<Item>(items: readonly Item[], size: number, weigh: (item: Item) => number): Item[][] {
  const groups: Item[][] = []
  let room = 0
  for (const item of items) {
    const weight = weigh(item)
    if (groups.length === 0 || weight > room) {
      groups.push([])
      room = size
    }
    groups.at(-1)!.push(item)
    room -= weight
  }
  return groups
}
