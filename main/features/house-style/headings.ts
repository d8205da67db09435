import { typedHeadingLevel } from '../../core/text/headings.ts'
import { endsSentence, isProse, isWholly, wraps, type Paragraph } from './paragraph.ts'
import { headingRole } from './style.ts'
import { tallyOf } from './tally.ts'

const WIDEST_HEADING = 70
/** Numbers that only headings have, whatever they look like. */
const HEADING_MARKER = /^(?:一、|\(一\)|1(?:\.1)+)$/

function isHeadingLike({ text, width, block }: Paragraph): boolean {
  return (
    width <= WIDEST_HEADING &&
    /\p{L}/u.test(text) &&
    !/[。；;，,.!！：:]$|[：:，]\s*\S|\n|\S\t\S.*\t/.test(text) &&
    block.atoms.length === 0
  )
}

/** Short lines that stand out, or are numbered as only headings are, and that have text under them. */
function unstyledHeadings(flow: readonly Paragraph[], bodySize: number, bodyFont: string | undefined): Paragraph[] {
  const filled = flow.filter(({ role }) => role !== 'empty')
  const standsOut = (paragraph: Paragraph): boolean => {
    const { size, look } = paragraph
    const isHeavy =
      (paragraph.marker ? /黑体|SimHei|楷|KaiTi/ : /黑体|SimHei/).test(look.east_asian_font ?? '') &&
      look.east_asian_font !== bodyFont
    return (
      isWholly(paragraph, ({ bold }) => bold) ||
      isHeavy ||
      (size >= bodySize + 2 && (!!paragraph.marker || !paragraph.isChinese))
    )
  }
  return filled.filter((paragraph, i) => {
    const { role, block, marker, format, text } = paragraph
    const [previous, next] = [filled[i - 1], filled[i + 1]]
    if (role !== 'body' || block.headingLevel || !next || !isHeadingLike(paragraph)) return false
    if (marker && !/[\p{L}\d]/u.test(marker)) return false
    const isListed = [previous, next].some((other) => other && !other.level && !!marker && other.marker === marker)
    if (isListed || format.alignment === 'right') return false
    if (typedHeadingLevel(text) || HEADING_MARKER.test(marker ?? '')) return true
    if (!standsOut(paragraph) || next.block.headingLevel) return false
    // A centred line over a table or under a picture is its caption, and bold lines in a row are emphasis.
    if (format.alignment === 'center' && (next.block.cell || previous?.role === 'figure')) return false
    return !!marker || isProse(next) || (!standsOut(next) && !next.block.cell && next.role !== 'code')
  })
}

/** Sets the level and the role of each heading. A level that skips one is closed up. */
export function findHeadings(flow: readonly Paragraph[], bodySize: number, bodyFont: string | undefined): void {
  const styled = flow.filter(({ block, role }) => block.headingLevel && role === 'body')
  for (const paragraph of styled) paragraph.level = paragraph.block.headingLevel
  const unstyled = new Set(unstyledHeadings(flow, bodySize, bodyFont))
  const levelsByMarker = Map.groupBy(styled, ({ marker }) => marker)
  const styledLevelOf = new Map(
    [...levelsByMarker].map(([marker, group]) => [
      marker,
      Number(tallyOf(group.map(({ level }) => `${level}`)).heaviest),
    ]),
  )
  /** The headings above this point, outermost first. `stated` is the level that a style gives. */
  let open: { level: number; stated?: number; kind?: string }[] = []
  for (const paragraph of flow) {
    if (!paragraph.level && !unstyled.has(paragraph)) continue
    const { marker, size } = paragraph
    const stated = paragraph.level ?? (marker ? styledLevelOf.get(marker) : undefined)
    const kind = marker ?? `${size} ${paragraph.format.alignment}`
    if (stated) open = open.filter((above) => above.stated !== undefined && above.stated < stated)
    else {
      const sibling = open.findIndex((above) => above.stated === undefined && above.kind === kind)
      if (sibling >= 0) open = open.slice(0, sibling)
      else if (typedHeadingLevel(paragraph.text) === 1) open = []
      // A numbered heading does not belong under a line that is only bold.
      else if (marker) open = open.filter((above) => above.stated !== undefined || !/^[\d.]+ /.test(above.kind ?? ''))
    }
    const parent = open.at(-1)
    const level = parent ? Math.min(9, parent.level + 1) : (stated ?? 1)
    open.push({ level, stated, kind })
    paragraph.level = level
    // Contracts number their clauses with heading styles. Such a clause has a level, and is no heading to look at.
    paragraph.role =
      paragraph.width > 2 * WIDEST_HEADING || (wraps(paragraph) && endsSentence(paragraph))
        ? 'display'
        : headingRole(level)
  }
}
