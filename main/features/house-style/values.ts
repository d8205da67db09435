import { PARAGRAPH_PROPERTIES, isTextKey, type Key } from './properties.ts'
import type { Paragraph } from './paragraph.ts'
import { measure, partsOf } from './units.ts'

const TAB_POINTS = 36

/** The spaces or tab that stand where an indent should. One space is a slip, and no indent. */
export function typedIndent({ block, role }: Paragraph): string | undefined {
  const lead = /^[ \t\u00a0\u3000]+/.exec(block.text)?.[0]
  if (!lead || role !== 'body' || !/[\t\u3000]|../.test(lead)) return undefined
  const isClear =
    block.atoms.every(({ at }) => at >= lead.length) && block.locked.every(({ start }) => start >= lead.length)
  return isClear ? lead : undefined
}

/** A paragraph's value of a property as a reader sees it, in text of `size` points. */
export function valueOf(paragraph: Paragraph, key: Key, size: number): string | undefined {
  if (isTextKey(key)) return paragraph.look[key]
  const value = PARAGRAPH_PROPERTIES[key].read(paragraph.format)
  if (key !== 'first_line') return value
  const { amount, unit } = partsOf(value)
  if (amount === 0 && typedIndent(paragraph)) return paragraph.isChinese ? '2ch' : measure(TAB_POINTS, 'pt')
  // Chinese text is indented by two characters, whether the file counts them or measures them.
  return paragraph.isChinese && unit === 'pt' && Math.abs(amount / size - 2) < 0.35 ? '2ch' : value
}
