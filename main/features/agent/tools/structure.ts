import { z } from 'zod'
import type { Block } from '../../../core/block.ts'
import { anchorAt } from '../../../core/edit/anchor.ts'
import type { NewContent, NewParagraph } from '../../../core/edit/changes.ts'
import { cellContent, inlineText } from '../../../core/edit/new-content.ts'
import type { Review } from '../../../core/edit/review.ts'
import type { Slot } from '../../../core/edit/structure.ts'
import { factChange } from '../../../core/gates/facts.ts'
import type { Wording } from '../../../core/wording.ts'
import { lexicon } from '../../../platform/lexicon.ts'
import { findParagraph, MAX_NEW_PARAGRAPHS, noSuchParagraph, requireParagraph } from '../../../service/tools/para-id.ts'
import { refusal } from '../../../service/tools/refusal.ts'
import { integer } from '../../../service/tools/tool.ts'
import { docxJsonSchema } from '../docx-json/schema.ts'
import { positionsOf } from '../docx-json/styles.ts'
import { contentOf } from '../docx-json/write.ts'
import { flowOf, type Flow, type ParagraphRef } from '../flow.ts'
import { inCentimetres, POINTS_A_CM } from './read.ts'
import { documentTool, reason, type Change, type DocumentContext } from './tool.ts'

/** Of A4, the narrower of the usual papers, in points. */
const PAGE = { width: 595, height: 842 }
const LEAST_TEXT_AREA = 72
export const NOTHING_SEEN = { text: '', start: 0, end: 0 }

const REASONS = {
  insert: { en: 'New content', zh: '新增内容' },
  delete: { en: 'Removed', zh: '删除段落' },
  margins: { en: 'Page margins changed', zh: '调整页边距' },
  wdLineBreak: { en: 'Line break', zh: '插入换行符' },
  wdPageBreak: { en: 'Page break', zh: '插入分页符' },
  wdSectionBreakNextPage: { en: 'Section break', zh: '插入分节符' },
}

/** The first fact that these paragraphs bring in or take away. */
export function factIn(texts: readonly string[], change: 'added' | 'removed'): Wording | undefined {
  for (const text of texts) {
    const [before, replacement] = change === 'added' ? ['', text] : [text, '']
    const fact = factChange(before, { start: 0, end: before.length, replacement }, lexicon())
    if (fact) return fact
  }
  return undefined
}

function isPlainParagraph(item: NewContent): boolean {
  return item.kind === 'paragraph' && !item.sectionBreak && !item.inlines.some((inline) => 'pageBreak' in inline)
}

/** What follows a table's last paragraph goes after the table: nothing else could name that place. */
function slotAfter(review: Review, paraId: number, content: readonly NewContent[]): Slot {
  if (paraId === 0) return null
  const block = requireParagraph(review, paraId)
  const flow = flowOf(review, block.story)
  if (flow.indexOf(block) < 0) throw refusal('paragraph-missing', noSuchParagraph(paraId))
  const around = flow.tableAround(block)
  if (around?.last === flow.indexOf(block)) return around.table.id
  const isConfined = around || block.inTextBox || block.story !== 'body'
  if (around?.table.id.startsWith('new:') || (isConfined && !content.every(isPlainParagraph))) {
    const end = around && flow.refTo(flow.blocks[around.last]!).paraID
    const advice = end
      ? `is inside a table. To go after the table, use its endParaID, ${end}`
      : 'is outside the main text'
    throw refusal('place-invalid', `This cannot be inserted there: paraID ${paraId} ${advice}.`)
  }
  return block.id
}

/** Returns the last new paragraph. */
function insert(context: DocumentContext, paraId: number, content: NewContent[], why: Wording): ParagraphRef {
  const { review } = context
  const paragraphs = content.flatMap((item) => (item.kind === 'table' ? cellContent(item) : item))
  if (paragraphs.length === 0 || paragraphs.length > MAX_NEW_PARAGRAPHS) {
    const needed = `from 1 to ${MAX_NEW_PARAGRAPHS}, each block with "runs" or "tables"`
    throw refusal('document-invalid', `The document holds ${paragraphs.length} paragraphs; a call takes ${needed}.`)
  }
  const texts = paragraphs.map(({ inlines }) => inlines.map(inlineText).join(''))
  const [inserted] = context.apply([
    {
      op: review.insertAfter(slotAfter(review, paraId, content), content),
      seen: NOTHING_SEEN,
      category: texts.some((text) => text.trim()) ? 'style' : 'format',
      reason: why,
      changesFact: factIn(texts, 'added'),
    },
  ])
  const last = review.block(`new:${inserted?.id}:${paragraphs.length - 1}`)!
  return flowOf(review, last.story).refTo(last)
}

export const generateDocument = documentTool({
  access: 'edit',
  description:
    'Inserts DocxJson after a paragraph. Each block is {pStyle, runs} or {tables}. Define every style id in ' +
    `document.styles, with no nulls; lengths are points and colours #RRGGBB. pS_N = [${positionsOf('pS').join(', ')}] ` +
    `(rule: 0 single, 1 one-and-a-half, 2 double, 3 minimum, 4 fixed, 5 multiple); rS_N = [${positionsOf('rS').join(', ')}]; ` +
    `cS_N = [${positionsOf('cS').join(', ')}]; tS_N = [0 left, 1 centre, 2 right]. Example: ` +
    '{"paragraphs":[{"pStyle":"pS_1","runs":[{"text":"Hello","rStyle":"rS_1"}]}],"styles":{"pS_1":["left",12,0,0,0,0,8,"Normal",0],' +
    '"rS_1":["Arial",11,false,false,0,"#000000","#000000",0,false,false,false]}}. Copy the styles of the neighbours from a full read. ' +
    'An equation is a run {"formula": "LaTeX"}.',
  input: z.object({
    document: docxJsonSchema,
    insertParaID: integer.describe("0 is the start of the document; a table's endParaID is after that table"),
    reason,
  }),
  run(input, context) {
    const { review, folder } = context
    const { left = 72, right = 72 } = review.margins()
    const textWidth = Math.max(LEAST_TEXT_AREA, PAGE.width - left - right)
    const content = contentOf(input.document, { view: review, folder, textWidth })
    return {
      success: true,
      lastParagraph: insert(context, input.insertParaID, content, input.reason || REASONS.insert),
    }
  },
})

export const insertBreak = documentTool({
  access: 'edit',
  description:
    'Inserts a line, page or section break after a paragraph. To write after the break, insert after paragraphAfterBreak.',
  input: z.object({
    paraID: integer,
    breakType: z.enum(['wdLineBreak', 'wdPageBreak', 'wdSectionBreakNextPage']),
    reason,
  }),
  run({ paraID, breakType, ...input }, context) {
    const why = input.reason || REASONS[breakType]
    if (breakType === 'wdLineBreak') {
      const block = requireParagraph(context.review, paraID)
      const end = { start: block.text.length, end: block.text.length }
      const op = { kind: 'text', anchor: anchorAt(block, end), replacement: '\n' } as const
      context.apply([{ op, seen: { text: block.text, ...end }, category: 'format', reason: why }])
      return { success: true, paragraphAfterBreak: flowOf(context.review, block.story).refTo(block) }
    }
    const paragraph: NewParagraph =
      breakType === 'wdPageBreak'
        ? { kind: 'paragraph', format: {}, inlines: [{ pageBreak: true }] }
        : { kind: 'paragraph', format: {}, inlines: [], sectionBreak: true }
    return { success: true, paragraphAfterBreak: insert(context, paraID, [paragraph], why) }
  },
})

/** A range may hold whole tables, or lie inside one cell and leave it a paragraph. */
function checkKeepsTablesWhole(flow: Flow, first: number, last: number): void {
  const cellAt = (index: number): string | undefined => JSON.stringify(flow.blocks[index]?.cell)
  const cell = cellAt(first)
  const inOneCell = flow.blocks.slice(first, last + 1).every((_, i) => cellAt(first + i) === cell)
  if (cell && inOneCell && (cellAt(first - 1) === cell || cellAt(last + 1) === cell)) return
  for (const index of [first, last]) {
    const around = flow.tableAround(flow.blocks[index]!)
    if (!around || (first <= around.first && around.last <= last)) continue
    const [from, to] = [around.first, around.last].map((edge) => flow.refTo(flow.blocks[edge]!).paraID)
    const advice = `Take in all of it (paraID ${from} to ${to}) or none, or empty a cell with edit_document.`
    throw refusal('range-cuts-table', `The range cuts a table. ${advice}`)
  }
}

function rangeToDelete(review: Review, start: Block, end: Block): Block[] {
  const flow = flowOf(review, start.story)
  const first = flow.indexOf(start)
  let last = flow.indexOf(end)
  if (first < 0 || last < first || start.part !== end.part) {
    throw refusal('range-invalid', 'endParaID must not come before startParaID, and both must be in the same part.')
  }
  // A text box goes with the paragraph that holds it.
  while (!start.inTextBox && flow.blocks[last + 1]?.inTextBox) last++
  checkKeepsTablesWhole(flow, first, last)
  return flow.blocks.slice(first, last + 1).flatMap((block, i) => {
    const around = flow.tableAround(block)
    return around && around.first >= first && around.last === first + i ? [block, ...around.fillers] : [block]
  })
}

export const deleteDocument = documentTool({
  access: 'edit',
  description:
    'Deletes the paragraphs from startParaID to endParaID, both included. A range that cuts a table is refused.',
  input: z.object({ startParaID: integer, endParaID: integer.nullish().describe('Absent for one paragraph'), reason }),
  run(input, context) {
    const ids = [...new Set([input.startParaID, input.endParaID || input.startParaID])]
    const missingParaIDs = ids.filter((id) => !findParagraph(context.review, id))
    const outcome = { deletedCount: 0, missingParaIDs, failedParaIDs: [] }
    if (missingParaIDs.length > 0) return { success: false, error: noSuchParagraph(missingParaIDs[0]!), ...outcome }

    const [start, end = start] = ids.map((id) => requireParagraph(context.review, id))
    const blocks = rangeToDelete(context.review, start!, end!)
    const texts = blocks.map((block) => block.text)
    const change: Change = {
      op: { kind: 'delete', blocks: blocks.map(({ id }) => id) },
      seen: { text: start!.text, start: 0, end: start!.text.length },
      category: 'style',
      reason: input.reason || REASONS.delete,
      changesFact: factIn(texts, 'removed'),
    }
    context.apply([change])
    return { success: true, ...outcome, deletedCount: blocks.length }
  },
})

const margin = z.number().min(0).optional()

export const adjustDocument = documentTool({
  access: 'edit',
  description: 'Sets the page margins of every section, in centimetres. Sides that are left out stay as they are.',
  input: z.strictObject({
    pageMarginsCm: z
      .strictObject({ top: margin, bottom: margin, left: margin, right: margin })
      .refine((sides) => Object.keys(sides).length > 0, 'give at least one of top, bottom, left and right'),
    reason,
  }),
  run(input, context) {
    const margins = Object.fromEntries(
      Object.entries(input.pageMarginsCm).map(([side, cm]) => [side, cm * POINTS_A_CM]),
    )
    const { top = 0, bottom = 0, left = 0, right = 0 } = { ...context.review.margins(), ...margins }
    if (Math.min(PAGE.width - left - right, PAGE.height - top - bottom) < LEAST_TEXT_AREA) {
      throw refusal('margins-invalid', 'These margins leave no room for text. They are centimetres; 2.54 is an inch.')
    }
    const why = input.reason || REASONS.margins
    context.apply([{ op: { kind: 'margins', margins }, seen: NOTHING_SEEN, category: 'format', reason: why }])
    return { success: true, pageMarginsCm: inCentimetres(context.review.margins()) }
  },
})
