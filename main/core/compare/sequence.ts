import { diffArrays } from 'diff'
import { firstWhere } from '../bisect.ts'

export type Match = [old: number, now: number]

/** The exact search costs the square of the edits, so it gives up past this many. */
const MOST_EDITS = 600
const MOST_NESTING = 12

/** The longest run of matches that is in order on both sides. They come in the old side's order. */
function longestRising(matches: readonly Match[]): Match[] {
  const ends: number[] = []
  const previous = matches.map(([, now], i) => {
    const length = firstWhere(ends.length, (k) => matches[ends[k]!]![1] >= now)
    ends[length] = i
    return ends[length - 1]
  })
  const rising: Match[] = []
  for (let i = ends.at(-1); i !== undefined; i = previous[i]) rising.push(matches[i]!)
  return rising.reverse()
}

/** Keys that stand once on each side, or failing those, equally often. */
function anchors(old: readonly string[], now: readonly string[]): Match[] {
  const [olds, news] = [old, now].map((keys) => Map.groupBy(keys.keys(), (i) => keys[i]!))
  const even = [...olds!].filter(([key, places]) => news!.get(key)?.length === places.length)
  const unique = even.filter(([, places]) => places.length === 1)
  const matches = (unique.length > 0 ? unique : even).flatMap(([key, places]) =>
    places.map((place, i): Match => [place, news!.get(key)![i]!]),
  )
  return longestRising(matches.sort((a, b) => a[0] - b[0]))
}

function exactly(old: string[], now: string[]): Match[] | undefined {
  const parts = diffArrays(old, now, { maxEditLength: MOST_EDITS })
  let [i, j] = [0, 0]
  return parts?.flatMap(({ added, removed, count }) => {
    if (added) j += count
    else if (removed) i += count
    return added || removed ? [] : Array.from({ length: count }, (): Match => [i++, j++])
  })
}

/**
 * Pairs equal keys, in order. A short stretch gets the most pairs possible. A long one is first cut at its rare keys,
 * so that time stays in proportion to length however little the sides share.
 */
export function matchSequences(old: readonly string[], now: readonly string[]): Match[] {
  const matches: Match[] = []
  const search = (i: number, oldEnd: number, j: number, nowEnd: number, depth: number): void => {
    while (i < oldEnd && j < nowEnd && old[i] === now[j]) matches.push([i++, j++])
    let tail = 0
    while (i < oldEnd && j < nowEnd && old[oldEnd - 1] === now[nowEnd - 1])
      [oldEnd, nowEnd, tail] = [oldEnd - 1, nowEnd - 1, tail + 1]
    if (i < oldEnd && j < nowEnd) {
      const [a, b] = [old.slice(i, oldEnd), now.slice(j, nowEnd)]
      const cuts = a.length + b.length > MOST_EDITS && depth < MOST_NESTING ? anchors(a, b) : []
      if (cuts.length === 0) {
        const shared = new Set(a)
        if (b.some((key) => shared.has(key))) for (const [x, y] of exactly(a, b) ?? []) matches.push([i + x, j + y])
      } else {
        let [fromOld, fromNow] = [i, j]
        for (const [x, y] of cuts) {
          search(fromOld, i + x, fromNow, j + y, depth + 1)
          matches.push([i + x, j + y])
          ;[fromOld, fromNow] = [i + x + 1, j + y + 1]
        }
        search(fromOld, oldEnd, fromNow, nowEnd, depth + 1)
      }
    }
    for (let k = 0; k < tail; k++) matches.push([oldEnd + k, nowEnd + k])
  }
  search(0, old.length, 0, now.length, 0)
  return matches
}

/** How far from the diagonal a pair is looked for, once there are too many to try them all. */
const BAND = 12
const MOST_TRIED = 20_000

/** The pairs, in order, whose worth adds up to the most. A pair that is worth nothing is never made. */
export function bestPairs(olds: number, news: number, worth: (old: number, now: number) => number): Match[] {
  if (olds === 0 || news === 0) return []
  const reach = Math.max(BAND + Math.ceil(news / olds), Math.floor(MOST_TRIED / olds))
  interface Chain {
    total: number
    match: Match
    before: Chain | undefined
  }
  // The best chain among the old items so far, by how many new items it may use.
  const best = Array.from<Chain | undefined>({ length: news + 1 })
  const better = (a: Chain | undefined, b: Chain | undefined): Chain | undefined =>
    (b?.total ?? 0) > (a?.total ?? 0) ? b : a
  for (let i = 0; i < olds; i++) {
    const middle = Math.floor((i * news) / olds)
    const from = Math.max(0, middle - reach)
    let diagonal = best[from]
    for (let j = from; j < Math.min(news, middle + reach + 1); j++) {
      const gain = worth(i, j)
      const chain =
        gain > 0 ? { total: gain + (diagonal?.total ?? 0), match: [i, j] as Match, before: diagonal } : undefined
      diagonal = better(best[j + 1], diagonal)
      best[j + 1] = better(better(best[j + 1], best[j]), chain)
    }
  }
  const pairs: Match[] = []
  for (let chain = best[news]; chain; chain = chain.before) pairs.push(chain.match)
  return pairs.reverse()
}
