import type { Block } from '../../core/block.ts'
import type { Edit } from '../../core/edit/narrow.ts'
import { hunksOf, joinEdits } from '../../core/edit/split-edit.ts'
import { refusal } from '../../service/tools/refusal.ts'

/** `from` is where the replacement starts in the new text. */
export type Hunk = Edit & { from: number }

const CONTEXT = 40

function sharedLength(a: string, b: string, index: (i: number) => number): number {
  let length = 0
  while (length < Math.min(a.length, b.length) && a.at(index(length)) === b.at(index(length))) length++
  return length
}

/** Where each locked span stands in the new text: in order, and amid the most of its old neighbours. */
function placeLocked(block: Block, text: string): number[] {
  const quotes = block.locked.map(({ start, end }) => block.text.slice(start, end))
  const latest: number[] = []
  for (let i = quotes.length - 1; i >= 0; i--) {
    latest[i] = text.slice(0, latest[i + 1]).lastIndexOf(quotes[i]!)
    if (latest[i]! >= 0) continue
    const advice = 'Keep it exactly, and in the same order, or remove the whole paragraph with delete_document.'
    throw refusal(
      'text-locked',
      `${JSON.stringify(quotes[i])} is a field, such as a citation or a reference. ${advice}`,
    )
  }
  let cursor = 0
  return block.locked.map(({ start, end }, i) => {
    const before = (source: string, at: number): string => source.slice(Math.max(0, at - CONTEXT), at)
    const fit = (at: number): number =>
      sharedLength(before(block.text, start), before(text, at), (n) => -1 - n) +
      sharedLength(block.text.slice(end, end + CONTEXT), text.slice(at + end - start), (n) => n)
    let best = latest[i]!
    for (let at = best - 1; at >= cursor; at--) if (text.startsWith(quotes[i]!, at) && fit(at) >= fit(best)) best = at
    cursor = best + end - start
    return best
  })
}

/** A lone space or Chinese character that two rewritten stretches happen to share is no reason for two cards. */
function joinNeighbours(block: Block, edits: readonly Edit[]): Edit[] {
  const size = (edit: Edit): number => Math.max(edit.end - edit.start, edit.replacement.length)
  const joined: Edit[] = []
  for (const edit of edits) {
    const last = joined.at(-1)
    const gap = block.text.slice(last?.end, edit.start)
    const joins =
      last &&
      (gap === ' ' || (/^\p{sc=Han}$/u.test(gap) && size(last) > 2 && size(edit) > 2)) &&
      !block.atoms.some(({ at }) => last.end <= at && at <= edit.start)
    joined.push(joins ? joinEdits(block.text, [joined.pop()!, edit]) : edit)
  }
  return joined
}

/** The edits that turn a block's text into `text`. They never touch each other or locked text. */
export function diffParagraph(block: Block, text: string): Hunk[] {
  const places = placeLocked(block, text)
  let [start, from, shift] = [0, 0, 0]
  const edits = [...block.locked, { start: block.text.length, end: block.text.length }].flatMap((locked, i) => {
    const to = places[i] ?? text.length
    const stretch = { start, end: locked.start, replacement: text.slice(from, to) }
    start = locked.end
    from = to + locked.end - locked.start
    return joinNeighbours(block, hunksOf(block.text, stretch))
  })
  return edits.map((edit) => {
    const hunk = { ...edit, from: edit.start + shift }
    shift += edit.replacement.length - (edit.end - edit.start)
    return hunk
  })
}
