import type { Span } from '../../core/block.ts'
import { CODE_STYLE } from '../../core/code-styles.ts'
import type { Proposal } from '../../core/edit/suggestion.ts'
import type { FormattedSpan } from '../../core/format.ts'
import { proposalFor, wordedStray, type Context } from './context.ts'
import { isPlainRun, isProse, type Paragraph } from './paragraph.ts'
import { isDull, TEXT_KEYS, TEXT_PROPERTIES, type TextKey } from './properties.ts'
import type { StyledRole } from './style.ts'

const SYMBOL_FONT = /symbol|dings|math|emoji|mt extra|awesome/i
const EMPHATIC_FONT = /黑体|楷|SimHei|KaiTi/i

/** Whether a text run differs on purpose: as code, a symbol, a link or emphasis. */
function isDeliberate(
  context: Context,
  paragraph: Paragraph,
  key: TextKey,
  { start, end, format }: FormattedSpan,
): boolean {
  const { font = '', styleName = '' } = format
  if (format.hidden || CODE_STYLE.test(styleName)) return true
  // Chinese that is typed after a word of code keeps that word's font.
  const isChinese = (): boolean => TEXT_PROPERTIES.east_asian_font.shows.test(paragraph.block.text.slice(start, end))
  if ((context.isCodeFont(font) || SYMBOL_FONT.test(font)) && (key === 'font' || !isChinese())) return true
  if (key === 'size' && !isPlainRun(format)) return true
  const { read, same } = TEXT_PROPERTIES[key]
  const value = read(format)
  const isUsualHere = same(value, paragraph.look[key] ?? '', 0)
  const isHeading = paragraph.level !== undefined || paragraph.role === 'title' || paragraph.role === 'caption'
  if (key === 'bold' || key === 'italic') return !isUsualHere || !(isHeading || isProse(paragraph))
  if (key === 'color') {
    if (/link|超链接/i.test(styleName)) return true
    return !isDull(value) && !(isUsualHere && (isHeading || context.style))
  }
  const isMarked = (mark: 'bold' | 'italic'): boolean => !!format[mark] && !isHeading
  if (isUsualHere) return !context.style && !isProse(paragraph) && isMarked('bold') && paragraph.role !== 'table'
  return isMarked('bold') || isMarked('italic') || (key === 'east_asian_font' && EMPHATIC_FONT.test(value))
}

/** Each stretch reaches over text that is right already, so that a paragraph has one fix where it can. */
function strayStretches(
  context: Context,
  paragraph: Paragraph,
  key: TextKey,
  allowed: readonly string[],
): (Span & { value: string })[] {
  const { read, same, shows } = TEXT_PROPERTIES[key]
  const stretches: (Span & { value: string })[] = []
  let open: (typeof stretches)[number] | undefined
  /** Where the spaces and marks begin that stray unseen before a stretch. */
  let from: number | undefined
  for (const { start, end, format } of paragraph.textRuns) {
    const value = read(format)
    const isSeen = (): boolean => shows.test(paragraph.block.text.slice(start, end))
    if (allowed.some((other) => same(value, other, 0))) {
      if (value !== allowed[0] && !same(value, allowed[0]!, 0)) open = undefined
      from = undefined
    } else if (isDeliberate(context, paragraph, key, { start, end, format })) [open, from] = [undefined, undefined]
    else if (open) open.end = end
    else if (isSeen()) stretches.push((open = { start: from ?? start, end, value }))
    else from ??= start
  }
  return stretches
}

/** Fonts, sizes, weights and colours that are not those of the paragraph's role. */
export function* textStrays(context: Context, paragraph: Paragraph): Generator<Proposal> {
  for (const key of TEXT_KEYS) {
    const allowed = paragraph.look[key] === undefined ? undefined : context.expected(paragraph, key)
    if (!allowed) continue
    for (const { value, ...span } of strayStretches(context, paragraph, key, allowed)) {
      const format = TEXT_PROPERTIES[key].fix(allowed[0]!)
      const fault = wordedStray(context, paragraph.role as StyledRole, key, value, allowed[0]!)
      yield proposalFor(paragraph, { ...fault, span, fix: (anchor) => ({ kind: 'format', anchor, format }) })
    }
  }
}
