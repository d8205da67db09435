import type { NewContent, NewInline, NewParagraph, NewTable } from '../../../core/edit/changes.ts'
import { refusal } from '../../../service/tools/refusal.ts'
import { mathmlOf } from './formula.ts'
import { pictureOf, type PictureSources } from './pictures.ts'
import type { CellJson, CellParagraphJson, DocxJson, RunJson, TableJson } from './schema.ts'
import { HEIGHT_RULES, paragraphFormatOf, rounded, StyleSheet, textFormatOf, type Style } from './styles.ts'

const PLAIN_CELL: Style<'cS'> = { rowSpan: 1, colSpan: 1, alignment: 'left', verticalAlignment: 'top' }
const NOT_IN_XML = /[\0-\x08\v\f\r\x0E-\x1F\uFFFE\uFFFF\p{Cs}]/u

function invalid(where: string, fault: string): Error {
  return refusal('document-invalid', `${where} ${fault}`)
}

export function checkCharacters(text: string, where: string): void {
  const code = NOT_IN_XML.exec(text)?.[0].charCodeAt(0)
  if (code === undefined) return
  const name = `U+${code.toString(16).toUpperCase().padStart(4, '0')}`
  throw invalid(where, `holds the character ${name}, which the text of a Word file cannot. Remove it.`)
}

export function lineBreakInText(where: string): Error {
  const advice = 'Make one paragraph for each line, or give a line break a run of its own: {"text": "\\n"}.'
  return invalid(where, `has a line break inside a text. ${advice}`)
}

class Writer {
  private readonly sheet: StyleSheet
  private readonly sources: PictureSources

  constructor(sheet: StyleSheet, sources: PictureSources) {
    this.sheet = sheet
    this.sources = sources
  }

  private inline(run: RunJson, where: string): NewInline[] {
    if (run.formulaError) throw invalid(where, 'is an equation that was read. To write it, give its LaTeX as formula.')
    checkCharacters((run.text ?? '') + (run.altText ?? '') + (run.formula ?? ''), where)
    if (run.formula && (run.text || run.url))
      throw invalid(where, 'has a formula and more. Give the formula a run of its own.')
    if (run.formula) return [{ equation: mathmlOf(run.formula, where) }]
    if (run.url && run.text) throw invalid(where, 'has both text and url. Give the picture a run of its own.')
    if (run.url) return [{ picture: pictureOf(run, run.url, this.sources) }]
    if (typeof run.text !== 'string') throw invalid(where, 'has neither text nor url.')
    if (run.text !== '\n' && run.text.includes('\n')) throw lineBreakInText(where)
    const format = run.rStyle ? textFormatOf(this.sheet.get('rS', run.rStyle)) : undefined
    return run.text ? [{ text: run.text, ...(format && { format }) }] : []
  }

  private inlines({ runs, text, rStyle }: CellParagraphJson, where: string): NewInline[] {
    if (runs) return runs.flatMap((run, i) => this.inline(run, `${where}.runs[${i}]`))
    return this.inline({ text: text ?? '', rStyle }, where)
  }

  paragraph(json: CellParagraphJson, where: string): NewParagraph {
    if (!json.pStyle)
      throw invalid(where, 'has no pStyle. Every paragraph needs one that styles defines, blank ones too.')
    const format = paragraphFormatOf(this.sheet.get('pS', json.pStyle))
    return { kind: 'paragraph', format, inlines: this.inlines(json, where) }
  }

  private cellContent(cell: CellJson, { alignment }: Style<'cS'>, where: string): NewParagraph[] {
    if (cell.omitted) throw invalid(where, 'was left out of a read. Read the whole table, or give the cell its text.')
    if (cell.paragraphs?.length)
      return cell.paragraphs.map((json, i) => this.paragraph(json, `${where}.paragraphs[${i}]`))
    return [{ kind: 'paragraph', format: { alignment }, inlines: this.inlines(cell, where) }]
  }

  table(json: TableJson, where: string): NewTable {
    const { rows, columns, cells } = json
    if (cells.length !== rows || cells.some((row) => row.length !== columns)) {
      throw invalid(
        `${where}.cells`,
        `must be ${rows} rows of ${columns} cells. Give {} for a cell that a merge covers.`,
      )
    }
    const sized = { columnWidths: columns, rowHeights: rows, rowHeightRules: rows }
    for (const [key, count] of Object.entries(sized)) {
      const given = json[key as keyof typeof sized]?.length
      if (given && given !== count) throw invalid(`${where}.${key}`, `has ${given} items and needs ${count}.`)
    }
    const covered = new Set<string>()
    const placeCell = (cell: CellJson, row: number, column: number): NewTable['rows'][number]['cells'] => {
      const at = `${where}.cells[${row}][${column}]`
      const style = cell.cStyle ? this.sheet.get('cS', cell.cStyle) : PLAIN_CELL
      const content = this.cellContent(cell, style, at)
      if (covered.has(`${row}:${column}`)) {
        if (content.every(({ inlines }) => inlines.length === 0)) return []
        throw invalid(at, 'is covered by a merge, so its text would be lost. Move the text to the top-left cell.')
      }
      const [rowSpan, colSpan] = [style.rowSpan || 1, style.colSpan || 1]
      if (row + rowSpan > rows || column + colSpan > columns) throw invalid(at, 'spans past the edge of the table.')
      for (let i = 0; i < rowSpan * colSpan; i++) {
        const key = `${row + Math.floor(i / colSpan)}:${column + (i % colSpan)}`
        if (covered.has(key)) throw invalid(at, 'spans a cell that another merge already covers.')
        covered.add(key)
      }
      return [{ column, rowSpan, colSpan, verticalAlign: style.verticalAlignment, content }]
    }
    const evenWidth = rounded(this.sources.textWidth / columns)
    return {
      kind: 'table',
      alignment: json.tStyle ? this.sheet.get('tS', json.tStyle).tableAlignment : 'left',
      columnWidths: Array.from({ length: columns }, (_, i) => json.columnWidths?.[i] || evenWidth),
      rows: cells.map((line, row) => {
        const [height, rule = json.rowHeightRules?.[row] ?? 1] = [json.rowHeights?.[row] ?? 0].flat()
        return {
          ...(height && rule && { height, heightRule: HEIGHT_RULES[rule] ?? 'atLeast' }),
          cells: line.flatMap((cell, column) => placeCell(cell, row, column)),
        }
      }),
    }
  }
}

export function contentOf(json: DocxJson, sources: PictureSources): NewContent[] {
  if ('tables' in json) {
    throw invalid(
      'The document',
      'has a top-level "tables". Put {"tables": […]} in paragraphs, where the table stands.',
    )
  }
  const writer = new Writer(new StyleSheet(json.styles), sources)
  return json.paragraphs.flatMap((block, i): NewContent[] => {
    const where = `paragraphs[${i}]`
    const tables = (block.tables ?? []).map((table, j) => writer.table(table, `${where}.tables[${j}]`))
    const isParagraph = tables.length > 0 ? block.runs?.length : block.runs
    return isParagraph ? [writer.paragraph(block, where), ...tables] : tables
  })
}
