import { letterOf } from '../question.ts'
import { join, marked, type Line } from './marked-text.ts'
import { leadingOption } from './options.ts'
import { FIELD_LABELS, readHeading, readNumbering, splitFields } from './syntax.ts'
import { readLetters, readTruth } from './vocabulary.ts'

type Cell = Line[]
type Row = Cell[]

/** What a column's title may be, and the label that its cells are given. The order is that of a question's lines. */
const COLUMNS = (
  [
    ['number', '序号|题号|编号|no\\.?|#|number|id|q'],
    [
      'stem',
      '(?:题目|试题|问题)(?:内容|描述|名称|正文|题干)?|题干|内容|questions?(?: text)?|stem|statement|prompt|item',
    ],
    ['option', '(?:选项|答案|option|choice)? ?[A-H](?:选项|项)?|(?:选项|option|choice) ?[1-8]'],
    ['options', FIELD_LABELS.options],
    ['Answer: ', `${FIELD_LABELS.answer}|t/f|true/false|对错|判断`],
    ['Explanation: ', FIELD_LABELS.explanation],
    ['Type: ', `${FIELD_LABELS.type}|类型`],
    ['Difficulty: ', FIELD_LABELS.difficulty],
    ['Tags: ', FIELD_LABELS.tags],
  ] as const
).map(([name, titles]) => ({ name, title: new RegExp(`^\\*?(?:${titles})\\s*(?:[(（].*[)）])?[:：]?$`, 'i') }))
type Column = (typeof COLUMNS)[number]['name']

const NUMBER = /^(\d{1,5})[.．、]?$/

function textOf(cell: Cell | undefined): string {
  return cell?.map((line) => line.text).join('\n') ?? ''
}

function columnOf(cell: Cell): Column | undefined {
  const text = textOf(cell).replace(/(?<=\p{Script=Han})\s+/gu, '')
  return COLUMNS.find(({ title }) => title.test(text))?.name
}

function numberOf(cell: Cell | undefined): string | undefined {
  return NUMBER.exec(textOf(cell))?.[1]
}

function isAnswer(cell: Cell | undefined): boolean {
  return (readLetters(textOf(cell)) ?? readTruth(textOf(cell)))?.rest === ''
}

function labelled(label: string, [first, ...rest]: Cell = [], role?: Line['role']): Line[] {
  return first ? [{ ...first, ...join([marked(label), first]), headingLevel: undefined, role }, ...rest] : []
}

function asStem(cell: Cell | undefined, number: string | undefined): Line[] {
  return labelled(
    number && !readNumbering(textOf(cell))?.style.match(/dot|comma/) ? `${number}. ` : '',
    cell,
    'question',
  )
}

function asOption(cell: Cell, index: number): Line[] {
  return labelled(leadingOption(textOf(cell)) === index ? '' : `${letterOf(index)}. `, cell)
}

/** One question to a row, under titles such as 题干, A, B, C, D, 答案. */
function titledRow(row: Row, columns: (Column | undefined)[]): Line[] {
  const cellsOf = (name: Column): Cell[] => row.filter((_, at) => columns[at] === name)
  const [stem] = cellsOf('stem')
  if (!stem?.length || row.filter((cell) => cell.length > 0).length === 1) return row.flat()
  if (columnOf(stem) === 'stem') return []
  return COLUMNS.flatMap(({ name }) => {
    if (name === 'number') return []
    if (name === 'stem') return asStem(stem, numberOf(cellsOf('number')[0]))
    if (name === 'option') return cellsOf(name).flatMap(asOption)
    if (name !== 'options') return cellsOf(name).flatMap((cell) => labelled(name, cell))
    const lines = cellsOf(name).flat()
    const isLettered = lines.length === 1 || leadingOption(textOf(lines)) === 0
    return isLettered ? lines : lines.flatMap((line, at) => asOption([line], at))
  })
}

/** A key with the numbers in one row and the answers under them. An unfilled answer grid gives no lines. */
function keyAcross(rows: Row[]): Line[] | undefined {
  const isNumbers = (row: Row): boolean => {
    const numbers = row.filter((cell, at) => cell.length > 0 && (at > 0 || columnOf(cell) !== 'number')).map(numberOf)
    return numbers.length > 0 && numbers.every((number, at) => Number(number) === Number(numbers[0]) + at)
  }
  if (rows.length % 2 === 1 || rows[0]!.length < 3 || !rows.every((row, at) => at % 2 === 1 || isNumbers(row)))
    return undefined
  const answers = rows[1]!
  if (columnOf(answers[0] ?? []) !== 'Answer: ' && !answers.slice(1).every((cell) => !cell.length || isAnswer(cell)))
    return undefined
  return rows.flatMap((row, at) =>
    row.flatMap((cell, column) =>
      at % 2 === 0 && numberOf(cell) ? labelled(`${numberOf(cell)}. `, rows[at + 1]![column], 'key') : [],
    ),
  )
}

/** A key with each answer to the right of its number. */
function keyDown(row: Row, columns: (Column | undefined)[]): Line[] {
  return row.flatMap((cell, at) => {
    if (columns[at] === 'Explanation: ') return labelled('Explanation: ', cell)
    const number = columns[at] === 'Answer: ' && numberOf(row[at - 1])
    return number ? labelled(`${number}. `, cell, 'key') : []
  })
}

/** A row of a table without titles: a question, a label with its value, or data that belongs to a stem. */
function plainRow(row: Row): Line[] {
  const cells = row.filter((cell) => cell.length > 0)
  const [first, second, ...others] = cells
  if (!first || !second) return first ?? []
  if (cells.length % 2 === 0 && cells.every((cell, at) => (at % 2 === 0 ? numberOf(cell) : isAnswer(cell))))
    return keyDown(cells, Array<Column>(cells.length).fill('Answer: '))

  const number = numberOf(first)
  const [stem, ...rest] = number ? cells.slice(1) : cells
  const answerAt = rest.findLastIndex(isAnswer)
  const hasOptions = [...stem!, ...rest.flat()].some((line) => leadingOption(line.text) === 0)
  if (!columnOf(first) && textOf(stem).length > 5 && (answerAt >= 0 || (number && hasOptions))) {
    const options = answerAt < 0 ? rest : rest.slice(0, answerAt)
    const answer = answerAt < 0 ? [] : labelled('Answer: ', rest[answerAt])
    // Tables of data also hold "Yes" and "A": a row without a number or options has to prove itself.
    if (hasOptions || (options.length >= 3 && readLetters(textOf(rest[answerAt]))))
      return [...asStem(stem, number), ...(hasOptions ? options.flat() : options.flatMap(asOption)), ...answer]
    if (options.length === 0 && /^(?:[√×对错TF]|正确|错误|true|false)$/i.test(textOf(rest[0])) && rest.length === 1)
      if (number || readNumbering(textOf(stem))) return [...asStem(stem, number), ...answer]
  }
  if (cells.length % 2 === 0 && cells.every((cell, at) => at % 2 === 1 || columnOf(cell)))
    return cells.flatMap((cell, at) => (at % 2 === 0 ? labelledValue(cell, cells[at + 1]!) : []))
  if (number && others.length === 0 && /\p{L}/u.test(textOf(second))) return labelled(`${number}. `, second)

  const lines = cells.flat()
  const isLayout = lines.some(
    (line) => leadingOption(line.text) !== undefined || splitFields(line).fields.length > 0 || readHeading(line),
  )
  return isLayout ? lines : [{ ...join(lines, ' | '), blocks: [...new Set(lines.flatMap((line) => line.blocks))] }]
}

function labelledValue(label: Cell, value: Cell): Line[] {
  const column = columnOf(label)!
  if (column === 'number') return []
  if (column === 'stem') return asStem(value, undefined)
  if (column === 'option') return labelled(`${/[A-H](?=\W*$)/i.exec(textOf(label))?.[0] ?? textOf(label)}. `, value)
  return column === 'options' ? value : labelled(column, value)
}

/** Puts a table into the words that the same questions or answers would have as paragraphs. */
export function tableLines(rows: Row[]): Line[] {
  if (rows.length === 0) return []
  const key = keyAcross(rows)
  if (key) return key
  for (const [at, row] of rows.slice(0, 3).entries()) {
    const columns = row.map(columnOf)
    const has = (name: Column): boolean => columns.includes(name)
    const before = rows.slice(0, at).flat(2)
    const beside = columns.indexOf('Answer: ') - 1
    if ((columns[beside] === 'number' ? !has('stem') : beside === 0) && numberOf(rows[at + 1]?.[beside]))
      return [...before, ...rows.slice(at + 1).flatMap((body) => keyDown(body, columns))]
    if (has('stem') && (has('Answer: ') || has('option') || has('options')))
      return [...before, ...rows.slice(at + 1).flatMap((body) => titledRow(body, columns))]
  }
  return rows.flatMap(plainRow)
}
