import type { Proposal } from '../../core/edit/suggestion.ts'
import { proposalFor, wordedStray, type Context } from './context.ts'
import { sizeWanted } from './expectations.ts'
import { isProse, wraps, type Paragraph } from './paragraph.ts'
import { isIndent, PARAGRAPH_KEYS, PARAGRAPH_PROPERTIES, type ParagraphKey } from './properties.ts'
import type { StyledRole } from './style.ts'
import { typedIndent, valueOf } from './values.ts'

const RAGGED_OR_NOT = new Set(['left', 'justify'])

/** How many paragraphs of the text have each value of a property. */
const usesOf = new WeakMap<Context, Map<ParagraphKey, Map<string, unknown[]>>>()

function isUsedAgain(context: Context, key: ParagraphKey, { format }: Paragraph): boolean {
  const { read } = PARAGRAPH_PROPERTIES[key]
  const uses = usesOf.get(context) ?? usesOf.set(context, new Map()).get(context)!
  if (!uses.has(key)) {
    const text = context.flow.filter(({ role }) => role === 'body' || role === 'list')
    uses.set(
      key,
      Map.groupBy(text, (paragraph) => read(paragraph.format)),
    )
  }
  return (uses.get(key)!.get(read(format))?.length ?? 0) > 1
}

/** A quotation, and what goes on under a list's item or a term, stand in from the margin. */
function isSetIn(context: Context, paragraph: Paragraph, key: ParagraphKey): boolean {
  const { format, text, position } = paragraph
  const above = context.paragraphs.slice(Math.max(0, position - 3), position).findLast(({ role }) => role !== 'empty')
  const { indentLeft = 0, indentRight = 0 } = format
  if (/^[“"].*[”"]$/.test(text) || (indentLeft > 0 && indentRight > 12)) return true
  if (above?.role === 'list' && above.format.indentLeft === indentLeft) return true
  const leadsIn =
    above &&
    (above.role === 'list' || /[:：]$/.test(above.text) || (!above.level && above.text !== '' && !isProse(above)))
  return !!leadsIn && indentLeft > 0 && (!!context.style || isUsedAgain(context, key, paragraph))
}

/** Whom a letter is for stands at the margin, and so do an abstract and its keywords. */
function standsAtMargin({ flow, paragraphs }: Context, paragraph: Paragraph): boolean {
  const { text, position } = paragraph
  if (/^(?:关键[词字]|key ?words?)\s*[:：]/i.test(text) || /^abstract$/i.test(paragraphs[position - 1]?.text ?? ''))
    return true
  return /^[^。]*[：:]$/.test(text) && flow.find(({ role, level }) => role === 'body' || level) === paragraph
}

/** A single line shows only the sum of its two indents. */
function startsInPlace({ expected }: Context, paragraph: Paragraph): boolean {
  const [left, first] = (['indent_left', 'first_line'] as const).map((key) => {
    const wanted = expected(paragraph, key)?.[0]
    return wanted && PARAGRAPH_PROPERTIES[key].fix(wanted, paragraph.size)
  })
  const { indentLeft = 0, indentFirstLine = 0 } = paragraph.format
  if (!left || !first || wraps(paragraph) || indentFirstLine >= 0) return false
  return Math.abs(left.indentLeft! + first.indentFirstLine! - indentLeft - indentFirstLine) < 3
}

/** Whether a difference cannot be seen, or has a reason in what stands around the paragraph. */
function isExcused(context: Context, paragraph: Paragraph, key: ParagraphKey, found: string, wanted: string): boolean {
  const { role, position, isChinese } = paragraph
  const [previous, next] = [context.paragraphs[position - 1], context.paragraphs[position + 1]]
  // An exact height would cut off a picture or an equation.
  if (key === 'line_spacing') return paragraph.block.atoms.some(({ kind }) => /picture|equation|object/.test(kind))
  if (key === 'alignment') {
    const isSubtle = RAGGED_OR_NOT.has(found) && RAGGED_OR_NOT.has(wanted)
    return isSubtle && (!wraps(paragraph) || (isChinese && !context.style))
  }
  if (isIndent(key) && key !== 'indent_right' && startsInPlace(context, paragraph)) return true
  if (role !== 'body' && role !== 'list') return false
  if (key === 'first_line' && standsAtMargin(context, paragraph)) return true
  if (key !== 'first_line' && isIndent(key) && role === 'body' && isSetIn(context, paragraph, key)) return true
  if (context.style) return false
  if (key === 'space_before') return previous?.role === 'table'
  if (key === 'space_after') {
    const endsStretch = next?.role === 'table' || (role === 'list') !== (next?.role === 'list')
    return endsStretch && (found === '0pt' || isUsedAgain(context, key, paragraph))
  }
  // Short lines are labels, or are set in together as a list would be.
  const isTogether = [previous, next].some((near) => near?.text && valueOf(near, key, near.size) === found)
  return role === 'body' && !isProse(paragraph) && (found === '0pt' || key !== 'first_line' || isTogether)
}

function typedIndentFix(context: Context, paragraph: Paragraph, lead: string, size: number): Proposal | undefined {
  const wanted = context.expected(paragraph, 'first_line')?.[0]
  if (wanted === undefined || (!context.style && !isProse(paragraph))) return undefined
  const format = PARAGRAPH_PROPERTIES.first_line.fix(wanted, size)
  const { en, zh } = PARAGRAPH_PROPERTIES.first_line.describe(wanted, context.script)
  return proposalFor(paragraph, {
    rule: 'format-typed-indent',
    headline: { en: 'Spaces or tabs are typed in place of an indent', zh: '段首用空格或制表符代替了缩进' },
    reason: {
      en: `Spaces or tabs are typed in place of an indent. The first-line indent should be ${en}.`,
      zh: `段首用空格或制表符代替了缩进。首行缩进应为 ${zh}。`,
    },
    span: { start: 0, end: lead.length },
    fix: (anchor) => ({ kind: 'text', anchor, replacement: '', paragraph: format }),
  })
}

/** Alignment, indents and spacing that are not those of the paragraph's role. */
export function* paragraphStrays(context: Context, paragraph: Paragraph): Generator<Proposal> {
  const size = sizeWanted(context.expected, paragraph)
  const lead = typedIndent(paragraph)
  const retyped = lead && typedIndentFix(context, paragraph, lead, size)
  if (retyped) yield retyped
  for (const key of PARAGRAPH_KEYS) {
    const allowed = context.expected(paragraph, key)
    if (!allowed || (lead && key === 'first_line')) continue
    const { same, fix } = PARAGRAPH_PROPERTIES[key]
    const [found, wanted] = [valueOf(paragraph, key, size)!, allowed[0]!]
    if (allowed.some((value) => value === found || same(found, value, size))) continue
    if (isExcused(context, paragraph, key, found, wanted)) continue
    const fault = wordedStray(context, paragraph.role as StyledRole, key, found, wanted)
    const format = fix(wanted, size)
    yield proposalFor(paragraph, { ...fault, fix: (anchor) => ({ kind: 'paragraph', anchor, format }) })
  }
}
