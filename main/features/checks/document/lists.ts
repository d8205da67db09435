import { parse } from 'csv-parse/sync'
import { messageOf, StetError } from '../../../core/errors.ts'
import { LONGEST_ENTRY } from './options.ts'

/** Headers of columns that hold names, and of columns that say something about them. */
const NAMES_HEADER =
  /^(?:(?:(?:old|former|past) )?(?:client|customer|company|firm|project|bidder|supplier|contact|word|term)s?(?: names?)?|(?:full |short )?names?|companies|(?:旧|原|历史)?(?:客户|单位|公司|项目|供应商|投标人|联系人)(?:名称?|[全简]称)?|名称|名单|姓名|词语|[全简]称)$/i
const OTHER_HEADER =
  /^(?:#|no\.?|id|year|date|notes?|remarks?|comments?|status|type|amount|value|序号|编号|年份|年度|日期|时间|备注|说明|状态|类[型别]|(?:合同)?金额)$/i
const MOST_TITLE_ROWS = 2
/** What follows the comma inside a firm's name. */
const LEGAL_FORM = /^\s*(?:inc|ltd|llc|llp|l\.?p|plc|corp|co|n\.?a|s\.?a|gmbh|limited)\.?\s*$/i

function rowsOf(text: string): string[][] {
  // A spreadsheet that separates by tabs or semicolons leaves commas unquoted.
  const unquoted = text.replace(/"[^"]*"/g, '')
  const delimiter = ['\t', ';'].find((mark) => unquoted.includes(mark)) ?? ','
  const options = { delimiter, record_delimiter: ['\r\n', '\n', '\r'], relax_quotes: true, relax_column_count: true }
  const rejoined = (cells: string[], cell: string): string[] =>
    cells.length > 0 && LEGAL_FORM.test(cell) ? [...cells.slice(0, -1), `${cells.at(-1)},${cell}`] : [...cells, cell]
  return parse(text.replace(/^sep=.\s*\n/i, ''), options)
    .map((row) => row.reduce(rejoined, []).map((cell) => cell.trim()))
    .filter((row) => row.some(Boolean))
}

/** Every cell, less a header, the title above it, and the columns that it says hold no names. */
function namesIn(rows: string[][]): string[] {
  const at = rows.slice(0, MOST_TITLE_ROWS + 1).findIndex((row) => row.some((cell) => NAMES_HEADER.test(cell)))
  const header = rows[at] ?? []
  return rows.slice(at + 1).flatMap((row) => row.filter((_cell, column) => !OTHER_HEADER.test(header[column] ?? '')))
}

function cellsOf(text: string, fileName: string): string[] {
  try {
    return namesIn(rowsOf(text))
  } catch (error) {
    throw new StetError('bad-list', {
      en: `${fileName} cannot be read as CSV. ${messageOf(error)}`,
      zh: `${fileName} 无法按 CSV 读取。${messageOf(error)}`,
    })
  }
}

/** The entries of a list: one a line, or in a CSV file one a cell. */
export function parseList(text: string, fileName: string): string[] {
  const cells = /\.[ct]sv$/i.test(fileName) ? cellsOf(text, fileName) : text.split(/[\r\n]+/)
  const entries = [...new Set(cells.map((cell) => cell.trim()).filter((cell) => /[\p{L}\p{N}]/u.test(cell)))]
  if (/[\0-\x08]/.test(text) || entries.some((entry) => entry.length > LONGEST_ENTRY)) {
    throw new StetError('bad-list', {
      en: `${fileName} is not a list of names. Save it as text or CSV, with one name of at most ${LONGEST_ENTRY} characters a line.`,
      zh: `${fileName} 不是名单文件。请另存为文本或 CSV，每行一个名称，每个不超过 ${LONGEST_ENTRY} 个字。`,
    })
  }
  return entries
}
