import type { Proposal } from '../../core/edit/suggestion.ts'
import { proposalFor, wordedStray, type Context } from './context.ts'
import { sizeWanted } from './expectations.ts'
import { isProse, wraps, type Paragraph } from './paragraph.ts'
import { PARAGRAPH_KEYS, PARAGRAPH_PROPERTIES, type ParagraphKey } from './properties.ts'
import type { StyledRole } from './style.ts'
import { typedIndent, valueOf } from './values.ts'

const RAGGED_OR_NOT = new Set(['left', 'justify'])

/** Whether a difference cannot be seen, or has a reason in what stands around the paragraph. */
function isExcused(context: Context, paragraph: Paragraph, key: ParagraphKey, found: string, wanted: string): boolean {
  const { role, position, isChinese, text } = paragraph
  const [previous, next] = [context.paragraphs[position - 1], context.paragraphs[position + 1]]
  // An exact height would cut off a picture or an equation.
  if (key === 'line_spacing') return paragraph.block.atoms.some(({ kind }) => /picture|equation|object/.test(kind))
  if (key === 'alignment') {
    const isSubtle = RAGGED_OR_NOT.has(found) && RAGGED_OR_NOT.has(wanted)
    return isSubtle && (!wraps(paragraph) || (isChinese && !context.style))
  }
  if (role !== 'body' && role !== 'list') return false
  // Whom a letter is for stands at the margin, and so do the labels of an abstract.
  const isAddress =
    previous?.role !== 'body' &&
    /^[^。，]*[：:]$/.test(text) &&
    !context.paragraphs.slice(Math.max(0, position - 8), position).some((above) => above.role === 'body' || above.level)
  if (key === 'first_line' && (isAddress || /^(?:关键[词字]|key ?words?)\s*[:：]/i.test(text))) return true
  if (key === 'first_line' && /^abstract$/i.test(previous?.text ?? '')) return true
  const isQuotation = found !== '0pt' && (/[:：]$/.test(previous?.text ?? '') || /^[“"].*[”"]$/.test(text))
  if (key.startsWith('indent') && role === 'body' && (isQuotation || previous?.role === 'list')) return true
  if (context.style) return false
  if (key === 'space_before') return previous?.role === 'table'
  if (key === 'space_after') return next?.role === 'table' || (role === 'list') !== (next?.role === 'list')
  return role === 'body' && !isProse(paragraph) && (found === '0pt' || key !== 'first_line')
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
