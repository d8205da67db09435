import type { Block } from './block.ts'
import { essence, fold } from './text/fold.ts'
import { looksLikeTitle, PAGE_NUMBER, rankOf } from './text/headings.ts'
import { isTyped, labelOf, parseLabel, type Label } from './text/labels.ts'

/** A paragraph whose number could head a clause. */
interface Numbered {
  block: Block
  /** Equal for siblings. */
  series: string
  label: Label
  rank: number
  /** With its typed number; absent where the paragraph has no title. */
  title?: string
}

export interface ClauseHeading {
  level: number
  title: string
}

/** "Payment. The buyer shall…", 【付款】买方应… */
const RUN_IN =
  /^\s*(?:[A-Z][\w’'-]*(?:[,;]? (?:[A-Z][\w’'-]*|of|and|or|to|the|for|on|in|&)){0,7}(?=\.\s+[A-Z“"(])|【[^】]{1,16}】)/
/** With fewer styled headings than this, the styles mark only a title or an annex. */
const FEWEST_STYLED = 3

function numbered(block: Block): Numbered | null {
  const text = fold(block.text.slice(0, 200))
  const label = labelOf(block, text) ?? (/^\s*\d{1,2}\s+[A-Z\u4e00-\u9fff]/.test(text) ? parseLabel(text, true) : null)
  const rank = label && rankOf(label)
  if (!rank || block.cell || PAGE_NUMBER.test(text) || /^(?:toc|目录) ?\d/i.test(block.styleName ?? '')) return null
  const words = text.slice(label.end).replace(/^[\s.:：—–-]+|[\s:：]+$/g, '')
  const isTitle = looksLikeTitle(words.replace(/(?<=^\S+(?: [A-Z]\S*){0,4}[A-Za-z])\.$/, ''))
  const length = isTitle ? Infinity : RUN_IN.exec(text.slice(label.end).replace(/^[.:]/, ' '))?.[0].length
  const isTitled =
    length && (label.named || (/^[\p{Lu}\p{Script=Han}【“]/u.test(words) && !(isTitle && words.includes('，'))))
  // 1. and 1、 are two series, as are two of Word's own lists. Typed chapters count with automatic ones.
  const variant = label.style !== '1.' ? '' : isTyped(label) ? label.text.replace(/[\d\s]/g, '') : block.list?.id
  const series = `${label.style} ${rank} ${variant}`
  return { block, series, label, rank, title: isTitled ? block.text.slice(0, label.end + length) : undefined }
}

/** The titled paragraphs that head some text, and are not lines of a list or of a typed contents list. */
function heads(numberedLines: readonly (Numbered | null)[]): Set<Numbered> {
  const keyOf = (line: Numbered | null): string | undefined =>
    line?.title && `${line.series} ${line.label.path.join()} ${essence(line.title)}`
  const isInList = (all: readonly (Numbered | null)[], i: number): boolean =>
    [all[i - 1], all[i + 1]].some((near) => near && near.series === all[i]?.series && near.title === near.block.text)
  const lastAt = new Map(numberedLines.map((line, i) => [keyOf(line), i]))
  const recurs = (i: number): boolean => Boolean(numberedLines[i]?.title) && lastAt.get(keyOf(numberedLines[i]!))! > i
  // An entry may be worded differently from its heading.
  const isEntry = (i: number): boolean => isInList(numberedLines, i) && (recurs(i) || (recurs(i - 1) && recurs(i + 1)))
  const lines = numberedLines.map((line, i) => (line?.title && isEntry(i) ? null : line))
  const found = lines.filter((line, i): line is Numbered => {
    if (!line?.title || line.block.headingLevel) return false
    return line.label.named || line.title !== line.block.text || !isInList(lines, i)
  })
  const all = Map.groupBy(lines, (line) => line?.series)
  // A bare number opens list items too, so most of its series must be titles.
  const isTitled = (series: Numbered[]): boolean =>
    series[0]!.label.named || (series.length >= 2 && series.length * 2 >= all.get(series[0]!.series)!.length)
  return new Set([...Map.groupBy(found, ({ series }) => series).values()].filter(isTitled).flat())
}

/** The numbered titles of `body` that have no heading style, each one level under the title that holds it. */
export function clauseHeadings(body: readonly Block[]): Map<Block, ClauseHeading> {
  const lines = body.map(numbered)
  const isStyled = body.filter(({ headingLevel }) => headingLevel).length >= FEWEST_STYLED
  const styledLevels = new Map(
    lines.flatMap((line) => (line?.block.headingLevel ? [[line.series, line.block.headingLevel]] : [])),
  )
  const titled = heads(lines)
  const found = new Map<Block, ClauseHeading>()
  let open: { level: number; rank: number }[] = []
  for (const [i, block] of body.entries()) {
    const line = lines[i]
    let level = block.headingLevel
    if (line && titled.has(line) && (!isStyled || line.label.named)) {
      const above = open.findLast(({ rank }) => rank < line.rank)
      level = styledLevels.get(line.series) ?? Math.min(9, (above?.level ?? 0) + 1)
      found.set(block, { level, title: line.title! })
    }
    if (level) open = [...open.filter((outer) => outer.level < level), { level, rank: line?.rank ?? 0 }]
  }
  return found
}
