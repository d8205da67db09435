import { tokensOf } from '../edit/split-edit.ts'
import { bestPairs, matchSequences, type Match } from './sequence.ts'

/** A paragraph, table, row or cell, as far as pairing it needs. */
export interface Alignable {
  kind: string
  text: string
  /** Its text, and the kinds of object in it. '' where it is empty. */
  key: string
  /** The edge of a field that runs over several paragraphs. Two that hold the same edge belong together. */
  tie?: string
  /** Only neighbours with the same one can be split from or joined to each other. */
  parent?: object
}

/** Items that became one another. One side is empty for an addition or a removal; several are a split or a join. */
export interface Step<Item> {
  old: Item[]
  now: Item[]
  /** Shared by the removal and the addition that are one move. */
  move?: { old: Item; now: Item }
}

const ALIKE = 0.3
const ALIKE_WHEN_MOVED = 0.7
/** In characters, of which a Chinese one counts as two. A shorter paragraph may recur by chance. */
const SHORTEST_MOVE = 20
const SHORT = 30
const HAN = /\p{sc=Han}/u

/** The words of a text, each with the characters that it takes up. Chinese counts in pairs of characters. */
interface Bag {
  words: Map<string, number>
  size: number
}

function bagOf(text: string): Bag {
  const bag: Bag = { words: new Map(), size: 0 }
  let previous = ''
  for (const token of tokensOf(text.toLowerCase())) {
    const isHan = HAN.test(token)
    const word = isHan ? previous + token : token
    previous = isHan ? token : ''
    if (token.trim() === '') continue
    bag.words.set(word, (bag.words.get(word) ?? 0) + word.length)
    bag.size += word.length
  }
  return bag
}

function sharedBy(a: Bag, b: Bag): number {
  if (a.words.size > b.words.size) return sharedBy(b, a)
  let shared = 0
  for (const [word, size] of a.words) shared += Math.min(size, b.words.get(word) ?? 0)
  return shared
}

const likeness = (a: Bag, b: Bag, shared = sharedBy(a, b)): number => (2 * shared) / (a.size + b.size || 1)
const isParagraph = (item: Alignable | undefined): boolean => item?.kind === 'paragraph'

class Aligner<Item extends Alignable> {
  readonly #bags = new Map<Item, Bag>()
  readonly #moves = new Map<Item, NonNullable<Step<Item>['move']>>()
  readonly #old: readonly Item[]
  readonly #now: readonly Item[]

  constructor(old: readonly Item[], now: readonly Item[]) {
    this.#old = old
    this.#now = now
  }

  #bag(item: Item): Bag {
    if (!this.#bags.has(item)) this.#bags.set(item, bagOf(item.text))
    return this.#bags.get(item)!
  }

  steps(): Step<Item>[] {
    const [old, now] = [this.#old, this.#now]
    // Empty paragraphs are all alike, so they must not decide what pairs with what.
    const [olds, news] = [old, now].map((items) => [...items.keys()].filter((i) => items[i]!.key !== '')) as [
      number[],
      number[],
    ]
    const equal = matchSequences(
      olds.map((i) => old[i]!.key),
      news.map((j) => now[j]!.key),
    ).map(([i, j]): Match => [olds[i]!, news[j]!])
    const same = withoutChance(equal, old)
    const gaps = between(old, now, same).filter((step) => !step.paired)
    this.#findExactMoves(
      gaps.flatMap((gap) => gap.old),
      gaps.flatMap((gap) => gap.now),
      new Set(equal.map(([i]) => old[i]!.key)),
    )
    const rough = between(old, now, same).flatMap((step) => (step.paired ? step : this.#pairAlike(step)))
    const left = rough.filter((step) => !step.paired)
    this.#findEditedMoves(
      left.flatMap((gap) => gap.old),
      left.flatMap((gap) => gap.now),
    )
    rough.forEach((gap, i) => gap.paired || this.#absorb(rough[i - 1], gap, rough[i + 1]))
    return this.#withLastPaired(rough.flatMap((step) => (step.paired ? step : this.#leftOver(step))))
  }

  #movable(items: Item[]): Item[] {
    return items.filter(
      (item) =>
        isParagraph(item) && item.key === item.text && !this.#moves.has(item) && this.#bag(item).size >= SHORTEST_MOVE,
    )
  }

  #move(old: Item, now: Item): void {
    const move = { old, now }
    this.#moves.set(old, move).set(now, move)
  }

  /** A text that recurs, or that also stays where it was, is more likely a set phrase than a move. */
  #findExactMoves(old: Item[], now: Item[], staying: ReadonlySet<string>): void {
    const [removed, added] = [old, now].map((items) => Map.groupBy(items, ({ key }) => key))
    const isOnce = ({ key }: Item): boolean => removed!.get(key)!.length === 1 && added!.get(key)?.length === 1
    for (const item of this.#movable(old.filter((one) => isOnce(one) && !staying.has(one.key))))
      this.#move(item, added!.get(item.key)![0]!)
  }

  /** Candidates are found by their rarest words, so that the search stays short. */
  #findEditedMoves(old: Item[], now: Item[]): void {
    if (old.length === 0 || now.length === 0) return
    const holders = new Map<string, Item[]>()
    for (const item of this.#movable(now))
      for (const word of this.#bag(item).words.keys()) holders.getOrInsert(word, []).push(item)
    for (const item of this.#movable(old)) {
      const bag = this.#bag(item)
      const rarest = [...bag.words.keys()]
        .flatMap((word) => (holders.has(word) ? [holders.get(word)!] : []))
        .sort((a, b) => a.length - b.length)
      const [best] = [...new Set(rarest.slice(0, 4).flatMap((items) => items.slice(0, 4)))]
        .filter((other) => !this.#moves.has(other))
        .map((other) => ({ other, alike: likeness(bag, this.#bag(other)) }))
        .sort((a, b) => b.alike - a.alike)
      if (best && best.alike >= ALIKE_WHEN_MOVED) this.#move(item, best.other)
    }
  }

  #worth(old: Item, now: Item): number {
    if (old.kind !== now.kind || this.#moves.has(old) || this.#moves.has(now)) return 0
    if (old.tie && old.tie === now.tie) return 1e6
    if (old.key === now.key) return this.#bag(old).size + 0.5
    const [a, b] = [this.#bag(old), this.#bag(now)]
    // The same objects, with the text around them rewritten.
    const objects = old.key.slice(old.text.length)
    const bonus = objects !== '' && objects === now.key.slice(now.text.length) ? 1 : 0
    const shared = sharedBy(a, b)
    const isPart = shared >= SHORTEST_MOVE && shared >= 0.8 * Math.min(a.size, b.size)
    return isPart || likeness(a, b, shared) >= ALIKE ? shared + bonus : bonus
  }

  #pairAlike({ old, now }: Stretch<Item>): Stretch<Item>[] {
    return between(
      old,
      now,
      bestPairs(old.length, now.length, (i, j) => this.#worth(old[i]!, now[j]!)),
    )
  }

  /** Hands a pair the paragraphs beside it that were split from it or joined to it. */
  #absorb(before: Stretch<Item> | undefined, gap: Stretch<Item>, after: Stretch<Item> | undefined): void {
    for (const [side, other] of [
      ['old', 'now'],
      ['now', 'old'],
    ] as const) {
      const fits = (item: Item | undefined, pair: Stretch<Item> | undefined): boolean => {
        if (!item || !pair || !isParagraph(item) || !isParagraph(pair.old[0]) || this.#moves.has(item)) return false
        if (item.parent !== pair[side][0]!.parent || item.text.trim() === '') return false
        const [own, whole] = [pair[side], pair[other]].map((items) => items.map(({ text }) => text).join(' '))
        if (own === whole) return false
        const gain = sharedBy(bagOf(`${own} ${item.text}`), bagOf(whole!)) - sharedBy(bagOf(own!), bagOf(whole!))
        return gain >= 0.6 * this.#bag(item).size
      }
      while (fits(gap[side][0], before)) before![side].push(gap[side].shift()!)
      while (fits(gap[side].at(-1), after)) after![side].unshift(gap[side].pop()!)
    }
  }

  /** What stands in another's place replaces it, if it stands alone or is as short as a figure in a cell. */
  #leftOver({ old, now }: Stretch<Item>): Step<Item>[] {
    const replaces = (item: Item, i: number): boolean =>
      item.kind === now[i]!.kind &&
      ![item, now[i]!].some((one) => this.#moves.has(one)) &&
      (old.length === 1 || item.kind === 'cell' || Math.max(item.text.length, now[i]!.text.length) <= SHORT)
    if (old.length === now.length && old.every(replaces)) return old.map((item, i) => ({ old: [item], now: [now[i]!] }))
    return [
      ...old.map((item) => ({ old: [item], now: [], move: this.#moves.get(item) })),
      ...now.map((item) => ({ old: [], now: [item], move: this.#moves.get(item) })),
    ]
  }

  /** A last paragraph mark cannot come or go, so one of the last two paragraphs has to be in a pair. */
  #withLastPaired(steps: Step<Item>[]): Step<Item>[] {
    const [removal, addition] = [
      steps.findLast(({ old }) => old.length > 0),
      steps.findLast(({ now }) => now.length > 0),
    ]
    if (!isParagraph(removal?.old[0]) || !isParagraph(addition?.now[0])) return steps
    if (removal!.now.length > 0 || addition!.old.length > 0) return steps
    const broken = [removal!.move, addition!.move]
    const rest = steps.filter((step) => step !== removal && step !== addition)
    for (const step of rest) if (broken.includes(step.move)) step.move = undefined
    return [...rest, { old: removal!.old, now: addition!.now }]
  }
}

/** A few short lines that recur, such as the labels of a form, may be equal by chance. They are weighed with the rest. */
function withoutChance(matches: readonly Match[], old: readonly Alignable[]): Match[] {
  const runs: Match[][] = []
  for (const match of matches) {
    const last = runs.at(-1)?.at(-1)
    if (!last || match[0] - last[0] > 1 || match[1] - last[1] > 1) runs.push([])
    runs.at(-1)!.push(match)
  }
  return runs.filter((run) => run.length > 3 || run.reduce((sum, [i]) => sum + old[i]!.key.length, 0) > SHORT).flat()
}

interface Stretch<Item> extends Step<Item> {
  paired: boolean
}

/** The matches, and the stretches between them. */
function between<Item>(old: readonly Item[], now: readonly Item[], matches: readonly Match[]): Stretch<Item>[] {
  const stretches: Stretch<Item>[] = []
  let [i, j] = [0, 0]
  for (const [x, y] of [...matches, [old.length, now.length] as Match]) {
    if (i < x || j < y) stretches.push({ old: old.slice(i, x), now: now.slice(j, y), paired: false })
    if (x < old.length) stretches.push({ old: [old[x]!], now: [now[y]!], paired: true })
    ;[i, j] = [x + 1, y + 1]
  }
  return stretches
}

/** Says what became of each item: equal ones pair first, then moves, then those that are alike. */
export function align<Item extends Alignable>(old: readonly Item[], now: readonly Item[]): Step<Item>[] {
  const [first] = old
  if (old.length === 1 && now.length === 1 && first!.kind === now[0]!.kind) return [{ old: [...old], now: [...now] }]
  return new Aligner(old, now).steps()
}
