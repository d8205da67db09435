import writeXlsxFile from 'write-excel-file/node'
import { withoutForbidden } from './xml/text.ts'

const LONGEST_CELL = 32_767
const [NARROWEST, WIDEST] = [8, 48]

/** In the widths of a digit; a Chinese character takes two. */
function widthOf(text: string): number {
  return text.length + (text.match(/[^\0-\u10ff]/g)?.length ?? 0)
}

/** Excel reads `_x0041_` as the letter A, unless its first underscore is escaped (ECMA-376 §22.9.2.19). */
function cellText(text: string): string {
  return withoutForbidden(text.slice(0, LONGEST_CELL)).replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')
}

/** A workbook whose first row is the header. Every cell is stored as text, so none becomes a formula, a number or a date. */
export async function errataXlsx(rows: string[][]): Promise<Uint8Array> {
  const columns = (rows[0] ?? []).map((_, column) => ({
    width: rows.reduce((width, row) => Math.min(WIDEST, Math.max(width, widthOf(row[column] ?? '') + 2)), NARROWEST),
  }))
  const cells = rows.map((row, index) =>
    row.map((text) => ({
      type: String,
      format: '@',
      value: cellText(text),
      wrap: true,
      alignVertical: 'top' as const,
      ...(index === 0 && { fontWeight: 'bold' as const, backgroundColor: '#EEEEEE' }),
    })),
  )
  return writeXlsxFile(cells, { columns, stickyRowsCount: 1 }).toBuffer()
}
