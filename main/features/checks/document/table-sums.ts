import type { DocumentSource } from '../../../core/document.ts'
import { formatNumber } from '../../../core/text/numerals.ts'
import { defineCheck, type Fault } from './check.ts'
import { cellAt, gridsOf, type Grid } from './parse/grids.ts'
import { bareName, linesOf, NOTHING, SERIAL_HEADER, type Entry, type Line } from './parse/ledger.ts'
import { AMOUNT, rowFaults, UNIT_PRICE } from './table-rows.ts'

const NOT_ADDED =
  /率|年份|^年度$|日期|均|系数|指数|排名|最[高低大小]|标准差|型号|规格|增[长幅速]|同比|环比|\b(?:rate|ratio|date|average|avg|mean|median|sd|min|max|rank|index|per(?! (?:year|annum|month|week))|growth|margin|age|df)\b|^(?:year|p|f)$|\b[pf][ -]value/i
const SHARE = /占比|比[例重]|权重|百分比|%|\b(?:share|weight(?:ing)?|percent(?:age)?|proportion)\b/i
const DEDUCTION = /折扣|优惠|折让|让利|扣[除减]|^减|抵扣|\b(?:discount|less|rebate|credit|deduct\w*|deposit|refund)\b/i
const TAX = /税|\b(?:tax|VAT|GST)\b/i
const PLAIN_TOTAL = /^(?:[合总共小]计|(?:grand |sub-? ?)?totals?|sum)$/i
/** Bounds the search for earlier subtotals, so that time stays linear in a table that has thousands. */
const LOOK_BACK = 40

const isSum = ({ kind }: Line): boolean => kind === 'total' || kind === 'subtotal'

/** The sets of rows that a total may reasonably add up, the likeliest first. */
function* scopesOf(lines: readonly Line[], index: number, carried: readonly Line[]): Generator<readonly Line[]> {
  const earlier: number[] = []
  let first = index
  while (first > 0 && earlier.length < LOOK_BACK) if (isSum(lines[--first]!)) earlier.push(first)
  const run = lines.slice((earlier[0] ?? -1) + 1, index)
  const sums = earlier.map((i) => lines[i]!)
  const subtotals = sums.filter(({ kind }) => kind === 'subtotal')
  const isGrand = lines[index]!.kind === 'total'
  if (isGrand && sums[0]?.kind === 'subtotal') {
    const since = lines.slice(lines.findLastIndex((line, i) => i < index && line.kind === 'total') + 1, index)
    yield [...since.filter(({ kind }) => kind === 'subtotal'), ...run]
    yield since.filter((line) => !isSum(line))
  }
  yield run
  yield run.slice(run.findLastIndex(({ kind }) => kind === 'title') + 1)
  for (let count = 1; count <= sums.length; count++) yield [...sums.slice(0, count), ...run]
  yield [...subtotals, ...run]
  yield [...sums.filter(({ kind }) => kind === 'total'), ...run]
  const above = [...carried, ...lines.slice(isGrand && index >= lines.length - LOOK_BACK ? 0 : first, index)]
  yield above.filter((line) => !isSum(line))
  yield lines.slice(first, index).filter((line) => !isSum(line))
  yield [...above.filter(isSum), ...run]
  let end = index + 1
  while (end < lines.length && !isSum(lines[end]!)) end++
  yield lines.slice(index + 1, end)
  if (index === 0) yield lines.slice(1).filter(isSum)
}

/** The ways to read one set of rows: 其中 rows and the members of a group repeat what is already counted. */
function* readingsOf(scope: readonly Line[]): Generator<readonly Line[]> {
  const rows = scope.filter(({ kind }) => kind !== 'title' && kind !== 'part')
  const ranks = [...new Set(rows.map(({ rank }) => rank))].slice(0, 4)
  yield rows
  if (ranks.length > 1) {
    for (const rank of ranks) yield rows.filter((line) => line.rank === rank)
    yield rows.filter((line, i) => ranks.indexOf(rows[i + 1]?.rank ?? '') <= ranks.indexOf(line.rank))
  }
  // The rows after 其中 often go on listing parts without saying so again.
  for (let extra = 1; extra <= 5 && scope.some(({ kind }) => kind === 'part'); extra++) {
    yield scope.filter((_, i) => !scope.slice(Math.max(0, i - extra), i + 1).some(({ kind }) => kind === 'part'))
  }
  yield rows.filter(({ name }) => !TAX.test(name) && !DEDUCTION.test(name))
}

interface Sum {
  value: number
  slack: number
  addends: Entry[]
}

function add(rows: readonly Line[], column: number, valueOf: (entry: Entry) => number, deduct: boolean): Sum {
  const sum: Sum = { value: 0, slack: 0, addends: [] }
  for (const { entries, name } of rows) {
    const entry = entries.get(column) ?? [...entries.values()].find(({ cell }) => cellAt([cell], column))
    if (!entry) continue
    const value = deduct && DEDUCTION.test(name) ? -Math.abs(entry.value) : valueOf(entry)
    const isAdjustment = entry.kind === 'percent' && sum.addends.some(({ kind }) => kind !== 'percent')
    sum.value += isAdjustment ? (sum.value * value) / 100 : value
    sum.slack += entry.step / 2
    sum.addends.push(entry)
  }
  return sum
}

/** Whether the column's cells are all numbers of one kind, so that their sum means something. */
function isSummable(rows: readonly Line[], column: number, header: string, { addends }: Sum): boolean {
  const unreadable = rows.some(({ cells, entries, kind }) => {
    const cell = cellAt(cells, column)
    return (
      kind !== 'part' &&
      cell?.column === column &&
      !entries.has(column) &&
      !NOTHING.test(cell.text) &&
      cell.text !== header
    )
  })
  const kinds = (key: 'unit' | 'currency'): number => new Set(addends.map((entry) => entry[key]).filter(Boolean)).size
  return !unreadable && kinds('unit') <= 1 && kinds('currency') <= 1
}

/** Whether a total that adds up no way is worth reporting: it may be an average, or no total at all. */
function isMeantAsSum(line: Line, total: Entry, header: string, { addends, value }: Sum): boolean {
  const isMoney = AMOUNT.test(header) || total.kind === 'money'
  if (
    SERIAL_HEADER.test(header) ||
    UNIT_PRICE.test(header) ||
    (NOT_ADDED.test(header) && !/金额|费用|amount|cost|fee/i.test(header))
  )
    return false
  if (total.kind === 'percent' || (SHARE.test(header) && !isMoney))
    return total.value === 100 && Math.abs(value - 100) < 30
  if (addends.every((entry) => /^(?:19|20)\d\d$/.test(entry.text)) && !isMoney) return false
  if (!isMoney && addends.some((entry) => entry.value >= total.value)) return false
  const isPlain = PLAIN_TOTAL.test(bareName(line.name.split(/\s{2,}|[:：]/)[0]!))
  // 投标总价 or "Total staff" may be just one more fact in a table of facts.
  return (
    isPlain ||
    (addends.every((entry) => entry.value < total.value && entry.cell.row < total.cell.row) &&
      Math.abs(Math.log2(total.value / value)) < (isMoney && AMOUNT.test(header) ? 4 : 1))
  )
}

function checkTotal(
  grid: Grid,
  scopes: readonly (readonly Line[])[],
  line: Line,
  total: Entry,
  corrected: ReadonlyMap<Entry, number>,
): Fault | null {
  const { column, colSpan } = total.cell
  const spanned = Array.from({ length: Math.min(colSpan, 64) }, (_, i) => column + i)
  const everyColumn = [
    ...new Set(scopes.flatMap((scope) => scope.slice(0, 5).flatMap(({ entries }) => [...entries.keys()]))),
  ]
  // A lone total often sits under the wrong column, or in a merged cell.
  const columns = line.entries.size === 1 ? everyColumn : spanned
  const values = [(entry: Entry): number => entry.value, (entry: Entry): number => corrected.get(entry) ?? entry.value]
  for (const scope of scopes) {
    for (const rows of readingsOf(scope)) {
      for (const candidate of columns) {
        for (const sum of values.flatMap((valueOf) =>
          [false, true].map((deduct) => add(rows, candidate, valueOf, deduct)),
        )) {
          const slack = Math.max(sum.slack, total.step / 2) + 1e-6
          const scales = total.hasUnit && !sum.addends[0]?.hasUnit ? [1, 1e4] : [1]
          if (
            sum.addends.length > 0 &&
            scales.some((scale) => Math.abs(sum.value * scale - total.value) <= slack * scale)
          )
            return null
        }
      }
    }
  }
  const own = everyColumn.filter((candidate) => spanned.includes(candidate)).toSorted((a, b) => a - b)
  const meant = own.findLast((candidate) => AMOUNT.test(grid.headers[candidate] ?? '')) ?? own.at(-1)
  if (meant === undefined || /折后|优惠后|下浮|after discount/i.test(line.name)) return null
  const header = grid.headers[meant] ?? ''
  const sumOf = (scope: readonly Line[]): Sum =>
    add(
      scope.filter(({ kind }) => kind !== 'part'),
      meant,
      values[0]!,
      true,
    )
  const rows = scopes.find((scope) => sumOf(scope).addends.length >= 2)
  const sum = rows && sumOf(rows)
  if (!sum || !isSummable(rows, meant, header, sum) || !isMeantAsSum(line, total, header, sum)) return null
  if (
    TAX.test(line.name) &&
    [1, 3, 5, 6, 9, 10, 13, 20].some(
      (rate) => Math.abs(sum.value * (1 + rate / 100) - total.value) <= sum.slack + total.step,
    )
  )
    return null
  // The stages of a schedule may overlap.
  if (/天|工期|days|duration/i.test(header) && total.value < sum.value && /开始|起止|start/i.test(grid.headers.join()))
    return null
  const [expected, count] = [formatNumber(sum.value), sum.addends.length]
  return {
    at: total,
    related: sum.addends,
    reason: {
      en: `The ${count} rows add up to ${expected}, but the total says ${total.text}.`,
      zh: `${count} 项相加为 ${expected}，但合计写的是 ${total.text}。`,
    },
  }
}

function continues(grid: Grid): boolean {
  const width = (table: Grid): number => table.rows.at(-1)?.reduce((sum, cell) => sum + cell.colSpan, 0) ?? 0
  const { previous, headers, lead } = grid
  if (!previous) return false
  return (
    /续|continued|cont['’]?d/i.test(lead) ||
    (headers.length > 0 ? headers.join() === previous.headers.join() : width(grid) === width(previous))
  )
}

function* find(document: DocumentSource): Generator<Fault> {
  let carried: Line[] = []
  for (const grid of gridsOf(document).values()) {
    const lines = linesOf(grid)
    if (!continues(grid)) carried = []
    const faults = rowFaults(grid, lines)
    yield* faults
    // One wrong cell is one finding: a total that agrees with the right value is not reported as well.
    const corrected = new Map(faults.map(({ at, expected }) => [at, expected]))
    for (const [index, line] of lines.entries()) {
      if (!isSum(line) || line.entries.size === 0) continue
      const scopes = [...scopesOf(lines, index, line.kind === 'total' ? carried : carried.slice(-500))]
      for (const total of line.entries.values()) {
        const fault = checkTotal(grid, scopes, line, total, corrected)
        if (fault) yield fault
      }
    }
    if (lines.at(-1)?.kind === 'total') carried = []
    else for (const line of lines) carried.push(line)
  }
}

export const tableSums = defineCheck({
  id: 'table-sums',
  title: { en: 'Table sums', zh: '表格合计' },
  category: 'consistency',
  important: true,
  find,
})
