import { formatNumber } from '../../../core/text/numerals.ts'
import type { Fault } from './check.ts'
import type { Grid } from './parse/grids.ts'
import { bareName, columnScale, SERIAL_HEADER, type Entry, type Line } from './parse/ledger.ts'

const QUANTITY =
  /数量|工程量|工作量|用量|人[月天日数]|[天台件套月]数|工时|面积|\b(?:qty|quantity|units|hours|days|months|volume|no\. of|number of)\b/i
export const UNIT_PRICE =
  /单价|单位价格|费用标准|\b(?:unit (?:price|cost|rate)|(?:price|cost|fee) (?:per|each)|each)\b|^(?:(?:daily|hourly|day|monthly) )?rate\b|^price\b/i
export const AMOUNT =
  /金额|合价|总价|总额|[小合总]计|费用|报价|价格|预算|成本|\b(?:amount|total|sub-?total|extended|cost|fees?|value|price|budget)\b|[元$£€]/i
const ROW_TOTAL = /[合总小共]计|^总.{1,3}$|^全年$|\btotals?\b|^sum$/i

/** A way to work out one cell of a row from the others. */
interface Formula {
  inputs: number[]
  compute(values: number[]): number
  show(texts: string[]): string
  /** How far rounding in the inputs can move the result. */
  slack(entries: Entry[]): number
}

/** A row whose own arithmetic is wrong, and what its cell should hold. */
export interface RowFault extends Fault {
  at: Entry
  expected: number
}

/** 13%, or 13 or 0.13 under a header that names a rate. */
const asRate = (value: number): number => (Math.abs(value) < 1 ? value : value / 100)

function productFormulas(quantity: number, price: number, others: readonly number[], scale: number): Formula[] {
  // A whole price is exact; one with decimals may have been rounded.
  const slack = ([count, each]: Entry[]): number =>
    each!.step < 1 ? (Math.abs(count!.value) * each!.step * scale) / 2 : 0
  const adjusted = (other: number, sign: string, adjust: (product: number, value: number) => number): Formula => ({
    inputs: [quantity, price, other],
    compute: ([a, b, c]) => adjust(a! * b! * scale, c!),
    show: ([a, b, c]) => `${a} × ${b} ${sign.replace('n', () => c!)}`,
    slack,
  })
  return [
    { inputs: [quantity, price], compute: ([a, b]) => a! * b! * scale, show: (texts) => texts.join(' × '), slack },
    ...others.flatMap((other) => [
      adjusted(other, '× n', (product, value) => product * value),
      adjusted(other, '× n', (product, value) => product * asRate(value)),
      adjusted(other, '× n', (product, value) => (product * value) / 10),
      adjusted(other, '× (1 + n)', (product, value) => product * (1 + asRate(value))),
      adjusted(other, '× (1 − n)', (product, value) => product * (1 - asRate(value))),
      adjusted(other, '+ n', (product, value) => product + value),
      adjusted(other, '− n', (product, value) => product - Math.abs(value)),
    ]),
  ]
}

function sumFormula(inputs: number[]): Formula {
  return {
    inputs,
    compute: (values) => values.reduce((sum, value) => sum + value, 0),
    show: (texts) => texts.join(' + '),
    slack: (entries) => entries.reduce((sum, { step }) => sum + step / 2, 0),
  }
}

function apply(formula: Formula, { entries }: Line, column: number): { holds: boolean; fault: () => RowFault } | null {
  const [at, inputs] = [entries.get(column), formula.inputs.flatMap((input) => entries.get(input) ?? [])]
  if (!at || inputs.length < formula.inputs.length) return null
  const expected = formula.compute(inputs.map(({ value }) => value))
  const holds = Math.abs(Math.abs(expected) - Math.abs(at.value)) <= Math.max(at.step / 2, formula.slack(inputs)) + 1e-6
  const fault = (): RowFault => {
    const working = `${formula.show(inputs.map(({ text }) => text))} = ${formatNumber(expected)}`
    const reason = { en: `${working}, but the row says ${at.text}.`, zh: `${working}，但该行写的是 ${at.text}。` }
    return { at, expected, related: inputs, reason }
  }
  return { holds, fault }
}

/** The rows that no formula explains, provided that the table as a whole follows one of them. */
function exceptions(
  formulas: readonly Formula[],
  lines: readonly Line[],
  column: number,
  isCertain: boolean,
): RowFault[] {
  const results = formulas.map((formula) => lines.map((line) => apply(formula, line, column)))
  const score = (rows: (typeof results)[number]): number => rows.filter((row) => row?.holds).length
  const best = results.reduce((a, b) => (score(b) > score(a) ? b : a))
  const wrong = best.filter((row, i) => row && !results.some((rows) => rows[i]?.holds))
  const trusted = isCertain ? score(best) > 0 || wrong.length === 1 : score(best) >= Math.max(2, wrong.length)
  return trusted ? wrong.map((row) => row!.fault()) : []
}

/** Quantity × price = amount, and a 合计 column = the sum of its row. */
export function rowFaults(grid: Grid, lines: readonly Line[]): RowFault[] {
  const items = lines.filter(({ kind }) => kind === 'item')
  const header = (column: number): string => grid.headers[column] ?? ''
  const columns = [...new Set(items.flatMap(({ entries }) => [...entries.keys()]))]
    .filter((column) => !SERIAL_HEADER.test(header(column)) && !/型号|规格|编[码号]|model|code/i.test(header(column)))
    .toSorted((a, b) => a - b)
  const price = columns.find((column) => UNIT_PRICE.test(header(column)))
  const quantity = columns.find((column) => column !== price && QUANTITY.test(header(column)))
  const later = columns.filter(
    (column) => column > (price ?? Infinity) && column !== quantity && !/单价|税[额率]/.test(header(column)),
  )
  const named = later.find((column) => AMOUNT.test(header(column)))
  // Under any other name, a column is the amount only if most of its rows show it to be.
  const amount = named ?? later.at(-1)
  if (price !== undefined && quantity !== undefined && amount !== undefined) {
    const others = columns.filter((column) => ![price, quantity, amount].includes(column))
    const formulas = productFormulas(quantity, price, others, columnScale(grid, price) / columnScale(grid, amount))
    const taxed = /含税|incl/i.test(header(amount)) && !/(?<!不)含税|incl/i.test(header(price))
    // A row may say in words what changes its amount: a discount, or a term of years.
    const plain = items.filter(
      ({ name }) =>
        !/折|优惠|赠|免费|减免|[\d二两三四五]\s?(?:年|个月)|\d[ -](?:year|month)|discount|free|waived|% off/i.test(
          name,
        ),
    )
    return exceptions(
      formulas,
      plain,
      amount,
      named !== undefined && others.every((column) => column > amount) && !taxed,
    )
  }
  const total = columns.find((column) => ROW_TOTAL.test(bareName(header(column))))
  const addends = columns.filter(
    (column) => column !== total && !/[率%]|占比|年份|排名|year$|rank/i.test(header(column)),
  )
  if (total === undefined || addends.length < 2) return []
  const left = addends.filter((column) => column < total)
  return exceptions([sumFormula(left.length >= 2 ? left : addends)], items, total, false)
}
