import type { Span } from '../../core/block.ts'
import { matchSequences } from '../../core/compare/sequence.ts'
import { tokensOf } from '../../core/edit/split-edit.ts'
import { lazily } from '../../core/lazily.ts'
import type { Line } from './line.ts'

/** A stretch of each line. In a hunk they differ, and one may be empty; in a kept stretch they read the same. */
export interface Stretch {
  kept: boolean
  old: Span
  now: Span
}

interface Token extends Span {
  key: string
  isText: boolean
}

/** Below this share of the shorter text, what two paragraphs have in common is chance. */
const LEAST_KEPT = 0.2
const LONGEST_SCRAP = 3
const words = lazily(() => new Intl.Segmenter('zh', { granularity: 'word' }))

export const lengthOf = ({ start, end }: Span): number => end - start

function tokensIn({ units, flat }: Line): Token[] {
  return units.flatMap(({ start, end, key, link }): Token | Token[] => {
    if (link === undefined) return { start, end, key, isText: false }
    let at = start
    return tokensOf(flat.slice(start, end)).map((text) => ({
      start: at,
      end: (at += text.length),
      key: link ? `${link}\0${text}` : text,
      isText: true,
    }))
  })
}

/** Whether a cut there would split a number such as 1,500.25, or a Chinese word. */
function wordCutter({ flat }: Line): (offset: number) => boolean {
  const REACH = 12
  return (offset) => {
    const around = flat.slice(Math.max(0, offset - 2), offset + 2)
    if (offset === 0 || !/\p{sc=Han}{2}|\d[.,]\d/u.test(around)) return false
    const from = Math.max(0, offset - REACH)
    return (
      (words()
        .segment(flat.slice(from, offset + REACH))
        .containing(offset - from)?.index ?? offset - from) !==
      offset - from
    )
  }
}

/** Runs of matched tokens, less what would cut a word, and less a scrap between two larger changes. */
function keptRuns(old: Line, now: Line, [olds, news]: [Token[], Token[]]): [Token, Token][][] {
  const runs: [Token, Token][][] = []
  for (const [i, j] of matchSequences(
    olds.map(({ key }) => key),
    news.map(({ key }) => key),
  )) {
    const last = runs.at(-1)?.at(-1)
    if (!last || last[0] !== olds[i - 1] || last[1] !== news[j - 1]) runs.push([])
    runs.at(-1)!.push([olds[i]!, news[j]!])
  }
  const [cutsOld, cutsNow] = [wordCutter(old), wordCutter(now)]
  const whole = runs.flatMap((run) => {
    const cuts = ([a, b]: [Token, Token], edge: keyof Span): boolean =>
      a.isText && (cutsOld(a[edge]) || cutsNow(b[edge]))
    const from = run.findIndex((pair) => !cuts(pair, 'start'))
    const kept = from < 0 ? [] : run.slice(from, run.findLastIndex((pair) => !cuts(pair, 'end')) + 1)
    return kept.length === 0 ? [] : [kept]
  })
  const gap = (before: Token[] | undefined, after: Token[] | undefined): number =>
    Math.max(
      ...[old, now].map(({ flat }, side) => (after?.[side]!.start ?? flat.length - 1) - (before?.[side]!.end ?? 0)),
    )
  return whole.filter((run, i) => {
    const length = run.at(-1)![0].end - run[0]![0].start
    const around = Math.min(gap(whole[i - 1]?.at(-1), run[0]), gap(run.at(-1), whole[i + 1]?.[0]))
    return length > Math.min(LONGEST_SCRAP, around) || run.some(([{ isText }]) => !isText)
  })
}

/** Both lines from start to end, in stretches. Their last marks always pair, unless only one ends a section. */
export function stretchesOf(old: Line, now: Line): Stretch[] {
  let pairs: [Span, Span][]
  if (old.units.length === now.units.length && old.units.every(({ key }, i) => key === now.units[i]!.key)) {
    pairs = old.units.map((unit, i) => [unit, now.units[i]!])
  } else {
    const tokens: [Token[], Token[]] = [tokensIn(old), tokensIn(now)]
    const marks = tokens.map((side) => side.pop()!) as [Token, Token]
    const matched = keptRuns(old, now, tokens).flat()
    const text = matched.reduce((sum, [token]) => sum + lengthOf(token), 0)
    const isChance = text < LEAST_KEPT * (Math.min(old.flat.length, now.flat.length) - 1)
    pairs = isChance ? matched.filter(([{ isText, start }]) => !isText && !/\s/.test(old.flat[start]!)) : matched
    if (marks[0].key === marks[1].key) pairs.push(marks)
  }
  const stretches: Stretch[] = []
  let [i, j] = [0, 0]
  const hunkUpTo = (oldEnd: number, nowEnd: number): void => {
    if (i < oldEnd || j < nowEnd)
      stretches.push({ kept: false, old: { start: i, end: oldEnd }, now: { start: j, end: nowEnd } })
  }
  for (const [a, b] of pairs) {
    hunkUpTo(a.start, b.start)
    const last = stretches.at(-1)
    // A field may be spelt at another length, and then stands alone.
    if (last?.kept && lengthOf(a) === lengthOf(b) && lengthOf(last.old) === lengthOf(last.now))
      [last.old.end, last.now.end] = [a.end, b.end]
    else stretches.push({ kept: true, old: { start: a.start, end: a.end }, now: { start: b.start, end: b.end } })
    ;[i, j] = [a.end, b.end]
  }
  hunkUpTo(old.flat.length, now.flat.length)
  return stretches
}
