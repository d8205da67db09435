import { z } from 'zod'
import type { Block } from '../../../core/block.ts'
import type { Table } from '../../../core/document.ts'
import type { NewParagraph, NewTable } from '../../../core/edit/changes.ts'
import { isNew } from '../../../core/edit/new-content.ts'
import type { Review } from '../../../core/edit/review.ts'
import { modelRow, rowPlaceOf } from '../../../core/edit/rows.ts'
import { MAX_NEW_PARAGRAPHS, paraIdOf, requireParagraph } from '../../../service/tools/para-id.ts'
import { refusal } from '../../../service/tools/refusal.ts'
import { integer } from '../../../service/tools/tool.ts'
import { checkCharacters } from '../docx-json/write.ts'
import { factIn, NOTHING_SEEN } from './structure.ts'
import { documentTool, reason } from './tool.ts'

const INSERTED = { en: 'New table rows', zh: '插入表格行' }
const DELETED = { en: 'Table rows removed', zh: '删除表格行' }

function rowAround(review: Review, paraId: number): { block: Block; table: Table; row: number } {
  const block = requireParagraph(review, paraId)
  const table = review.tables().find(({ id }) => id === block.cell?.table)
  if (!table || !block.cell)
    throw refusal('place-invalid', `paraID ${paraId} is not in a table. Give a paragraph in a cell of the row.`)
  if (isNew(table.id))
    throw refusal(
      'place-invalid',
      'This table is new. Delete it, and generate it again with the rows that it should have.',
    )
  return { block, table, row: block.cell.row }
}

/** `gap` is the index of the row below it. */
function checkNoMergeCrosses({ rows }: Table, gap: number): void {
  if (!rows.slice(0, gap).some(({ cells }, row) => cells.some(({ rowSpan }) => row + rowSpan > gap))) return
  throw refusal(
    'range-cuts-table',
    'A merged cell reaches across that place. Choose a row where the merge begins or ends.',
  )
}

/** The columns at which a row's cells start, those that continue a merge from above included. */
function columnsOf({ rows }: Table, row: Table['rows'][number]): Table['rows'][number]['cells'] {
  const index = rows.indexOf(row)
  const reaching = rows
    .slice(0, index + 1)
    .flatMap(({ cells }, at) => cells.filter(({ rowSpan }) => at + rowSpan > index))
  return reaching.sort((a, b) => a.column - b.column)
}

function paragraphsOf(text: string): NewParagraph[] {
  checkCharacters(text, 'rows')
  return text.split('\n').map((line) => ({ kind: 'paragraph', format: {}, inlines: line ? [{ text: line }] : [] }))
}

export const insertTableRows = documentTool({
  access: 'edit',
  description:
    'Inserts rows into a table, below or above the row that holds paraID. They take the borders, widths and ' +
    'formatting of the rows around them. Each row is a list of texts, one for each cell.',
  input: z.object({
    paraID: integer.describe('Any paragraph in the row'),
    rows: z
      .array(z.array(z.union([z.string(), z.number()])))
      .min(1)
      .max(1000),
    position: z.enum(['below', 'above']).nullish(),
    reason,
  }),
  run(input, context) {
    const { review } = context
    const { table, row } = rowAround(review, input.paraID)
    const gap = input.position === 'above' ? row : row + 1
    checkNoMergeCrosses(table, gap)
    const { slot, follows } = review.rowAnchor(table.id, gap)
    const original = review.source.tables().find(({ id }) => id === table.id)!
    const columns = columnsOf(original, modelRow(original.rows, rowPlaceOf(slot)!))
    const content = input.rows.map((texts, i): NewTable => {
      if (texts.length !== columns.length)
        throw refusal(
          'document-invalid',
          `rows[${i}] has ${texts.length} cells, and a row there has ${columns.length}. Give "" for an empty cell.`,
        )
      const cells = columns.map(({ column, colSpan }, at) => ({
        column,
        colSpan,
        rowSpan: 1,
        content: paragraphsOf(String(texts[at])),
      }))
      return { kind: 'table', columnWidths: [], rows: [{ cells }] }
    })
    const texts = input.rows.flat().flatMap((text) => String(text).split('\n'))
    if (texts.length > MAX_NEW_PARAGRAPHS)
      throw refusal('document-invalid', `A call takes at most ${MAX_NEW_PARAGRAPHS} paragraphs.`)
    const op = review.insertAfter(follows ?? slot, content)
    context.apply([
      {
        op,
        seen: NOTHING_SEEN,
        category: 'style',
        reason: input.reason || INSERTED,
        changesFact: factIn(texts, 'added'),
      },
    ])
    const rows = review
      .tables()
      .find(({ id }) => id === table.id)!
      .rows.slice(gap, gap + content.length)
    return {
      success: true,
      cellParaIDs: rows.map(({ cells }) => cells.map((cell) => paraIdOf(review.block(cell.content[0]!)!))),
    }
  },
})

export const deleteTableRows = documentTool({
  access: 'edit',
  description: 'Deletes the rows of one table from the one that holds startParaID to the one that holds endParaID.',
  input: z.object({ startParaID: integer, endParaID: integer.nullish().describe('Absent for one row'), reason }),
  run(input, context) {
    const { review } = context
    const { block, table, row: first } = rowAround(review, input.startParaID)
    const end = rowAround(review, input.endParaID || input.startParaID)
    if (end.table.id !== table.id || end.row < first)
      throw refusal(
        'range-invalid',
        'Both paragraphs must be in one table, and endParaID must not be above startParaID.',
      )
    for (const gap of [first, end.row + 1]) checkNoMergeCrosses(table, gap)
    const parents = new Map(review.tables().map(({ id, parent }) => [id, parent]))
    const blocks = review.blocks().filter(({ cell }) => {
      while (cell && cell.table !== table.id) cell = parents.get(cell.table)
      return cell && first <= cell.row && cell.row <= end.row
    })
    context.apply([
      {
        op: { kind: 'delete', blocks: blocks.map(({ id }) => id) },
        seen: { text: block.text, start: 0, end: block.text.length },
        category: 'style',
        reason: input.reason || DELETED,
        changesFact: factIn(
          blocks.map(({ text }) => text),
          'removed',
        ),
      },
    ])
    return { success: true, deletedRows: end.row - first + 1 }
  },
})
