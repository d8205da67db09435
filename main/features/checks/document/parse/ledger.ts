import { figuresIn, scaleNamedIn, type Figure } from './amounts.ts'
import type { Cell, Grid } from './grids.ts'
import { parseLabel } from '../../../../core/text/labels.ts'

/** A cell's number, with its sign, in the unit of its column. */
export interface Entry extends Figure {
  cell: Cell
  /** What follows the number, such as 台 or "kg". */
  unit: string
}

export type RowKind = 'item' | 'title' | 'part' | 'subtotal' | 'total'

/** A row of a table of numbers. */
export interface Line {
  cells: Cell[]
  kind: RowKind
  /** Its words, without its numbers. */
  name: string
  /** By grid column. */
  entries: Map<number, Entry>
  /** The form of its serial number (一, 1, 1.1), which tells a group from its members. */
  rank: string
}

const TOTAL_ZH = /(?:[合总共]计|总[价额和分]|总[金报费造][额价用]|合价|汇总)(?:金额|人民币|报价)?$|^[合总共]计/
const TOTAL_EN = /^(?:grand |overall )?totals?\b|\btotals?$|^sum$/i
const SUBTOTAL = /小计|sub-?\s?total|本页合计|(?:carried|brought) forward/i
const PART = /^[\s(（]*(?:其中|含[:：]|of which|including|incl\.|thereof)/i
export const SERIAL_HEADER = /^(?:序\s*号|编\s*号|项\s*次|no\.?|#|item(?: no\.?)?|s\/n|ref\.?)$/i
/** A cell that says that there is nothing to add. */
export const NOTHING = /^(?:[-–—/\\\s]*|无|免费|赠送|已?包?含|n\/?a|nil|none|free|included)$/i

/** The name of a row without its notes and spacing: 合 计（元）： is 合计. */
export function bareName(name: string): string {
  return name
    .replace(/[(（][^()（）]*[)）]|[:：¥￥$£€]/g, '')
    .replace(/(?<![a-z])\s+|\s+(?![a-z])/gi, '')
    .trim()
}

function entryOf(cell: Cell, scale: number): Entry | null {
  if (cell.text.length > 90 || !/\d/.test(cell.text)) return null
  const figures = cell.paragraphs.flatMap((paragraph) => figuresIn(paragraph).map((figure) => ({ figure, paragraph })))
  if (figures.length !== 1) return null
  const [{ figure, paragraph }] = figures as [(typeof figures)[number]]
  const [lead, tail] = [paragraph.text.slice(0, figure.start).trim(), paragraph.text.slice(figure.end).trim()]
  const plain =
    /^[-−–+(（△]?$/.test(lead) && /^(?:[)）*]|\/?[\p{L}²³/]{1,5})?$/u.test(tail) && cell.paragraphs.length === 1
  if (!plain && !/[合总小]\s*计|总价|[大小]写|[元圆]整|total/i.test(cell.text)) return null
  if (!plain && figure.kind !== 'money' && !/[:：]$/.test(lead)) return null
  const factor = figure.hasUnit && figure.kind !== 'percent' ? 1 / scale : 1
  const sign = plain && /^[-−–(（△]$/.test(lead) ? -1 : 1
  const unit = plain ? tail.replace(/[)）*]/, '') : ''
  return { ...figure, value: sign * figure.value * factor, step: figure.step * factor, cell, unit }
}

/** The multiplier of a column's bare numbers. */
export function columnScale(grid: Grid, column: number): number {
  const header = grid.headers[column] ?? ''
  const note = /单位\s?[:：].{0,8}|\(in .{0,20}/.exec(grid.lead)?.[0] ?? ''
  return scaleNamedIn(header) ?? (/元/.test(header) ? 1 : (scaleNamedIn(note) ?? 1))
}

function kindOf(names: readonly string[], hasNumbers: boolean): RowKind {
  const short = names
    .slice(0, 3)
    .map((name) => bareName(name.replace(/[\d,.]{3,}.*/s, '')))
    .filter((name) => name.length <= 40)
  if (short.some((name) => SUBTOTAL.test(name))) return 'subtotal'
  if (short.slice(0, 2).some((name) => TOTAL_ZH.test(name) || TOTAL_EN.test(name))) return 'total'
  if (names.some((name) => PART.test(name))) return 'part'
  return hasNumbers ? 'item' : 'title'
}

export function linesOf(grid: Grid): Line[] {
  const scales = new Map<number, number>()
  const scaleOf = (column: number): number =>
    scales.get(column) ?? scales.set(column, columnScale(grid, column)).get(column)!
  return grid.rows.slice(grid.headerRows).map((cells) => {
    const entries = new Map<number, Entry>()
    for (const cell of cells) {
      const entry = entryOf(cell, scaleOf(cell.column + cell.colSpan - 1))
      if (entry && (cell.column > 0 || cells.length === 1 || cell.colSpan > 1)) entries.set(cell.column, entry)
    }
    const names = cells.map((cell) => cell.text).filter((text) => /\p{L}{2}|\p{L}\s+\p{L}/u.test(text))
    const first = cells[0]?.column === 0 ? cells[0] : undefined
    const serial = first?.paragraphs[0]?.label ?? parseLabel(`${first?.text ?? ''}、`, true)
    const indented = /^\s/.test(first?.paragraphs[0]?.text ?? '')
    const rank = serial ? `${serial.style}${serial.path.length}` : `${indented} ${Boolean(first?.text)}`
    return { cells, kind: kindOf(names, entries.size > 0), name: names.join(' '), entries, rank }
  })
}
