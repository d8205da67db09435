import type { Atom, Block } from '../../../core/block.ts'
import type { DocumentView } from '../../../core/document.ts'
import type { Picture, TextFormat } from '../../../core/format.ts'
import { estimateTokens } from '../../../llm/tokens.ts'
import { paraIdOf } from '../../../service/tools/para-id.ts'
import type { Flow, ParagraphRef } from '../flow.ts'
import type { RunJson } from './schema.ts'
import {
  HEIGHT_RULES,
  paragraphStyleOf,
  rounded,
  runStyleOf,
  StyleNames,
  TABLE_ALIGNMENTS,
  type Style,
  type StyleArray,
} from './styles.ts'

export interface ReadParagraph extends ParagraphRef {
  pStyle?: string
  runs: RunJson[]
  /** The automatic list number, which is not part of the text. */
  label?: string
  headingLevel?: number
  inTextBox?: boolean
  /** Texts that an edit must keep: citations, cross-references and other fields. */
  locked?: string[]
  /** Things between two characters that every edit keeps. */
  marks?: Atom[]
}

type ReadCell = { paragraphs?: ReadParagraph[] } & ({ cStyle?: string; omitted?: true } | { rowSpan: 0; colSpan: 0 })

export interface ReadTable {
  rows: number
  columns: number
  cells: ReadCell[][]
  tStyle?: string
  columnWidths?: number[]
  rowHeights?: number[]
  rowHeightRules?: number[]
  paraID: number
  endParaID: number
  /** Set where the read holds only some of the rows. */
  firstRow?: number
  totalRows?: number
}

export interface ReadDocument {
  paragraphs: (ReadParagraph | { tables: ReadTable[] })[]
  styles: Record<string, StyleArray>
}

export interface StyledText {
  text: string
  style: Style<'rS'>
}

/** A larger picture is named instead of spelled out, since a model cannot see base64. */
const MAX_INLINE_PICTURE = 4000
/** What a cell's own keys add to its paragraphs. */
const CELL_TOKENS = 12

function pictureRun(picture: Picture, block: Block, atom: number): RunJson {
  const { mediaType, base64, width, height, altText, floating } = picture
  return {
    url:
      base64.length > MAX_INLINE_PICTURE ? `picture:${paraIdOf(block)}/${atom}` : `data:${mediaType};base64,${base64}`,
    width: rounded(width),
    height: rounded(height),
    wrapType: floating?.wrap ?? 'inline',
    ...(floating && { left: rounded(floating.left), top: rounded(floating.top) }),
    ...(altText && { altText }),
  }
}

/** The block's text, cut only where the formatting that DocxJson shows changes. */
export function styledTexts(view: DocumentView, block: Block): StyledText[] {
  const merged: { text: string; format: TextFormat; key: string }[] = []
  for (const { start, end, format } of view.textRuns(block.id)) {
    const key = JSON.stringify([runStyleOf(format, ''), format.eastAsianFont])
    const last = merged.at(-1)
    if (last?.key === key) last.text += block.text.slice(start, end)
    else if (start < end) merged.push({ text: block.text.slice(start, end), format, key })
  }
  return merged.map(({ text, format }) => ({ text, style: runStyleOf(format, text) }))
}

/** Turns a range of paragraphs into DocxJson. Without `names` it gives text and ids only. */
class Reader {
  private readonly view: DocumentView
  private readonly flow: Flow
  private readonly names?: StyleNames

  constructor(view: DocumentView, flow: Flow, names?: StyleNames) {
    this.view = view
    this.flow = flow
    this.names = names
  }

  paragraph(block: Block): ReadParagraph {
    const { label, headingLevel, inTextBox, text } = block
    const marks = block.atoms.filter(({ kind }) => !this.names || (kind !== 'picture' && kind !== 'equation'))
    return {
      ...this.flow.refTo(block),
      ...(this.names && { pStyle: this.names.name('pS', paragraphStyleOf(this.view.paragraphFormat(block.id))) }),
      runs: this.names ? this.runs(block, this.names) : text ? [{ text }] : [],
      ...(label && { label }),
      ...(headingLevel && { headingLevel }),
      ...(inTextBox && { inTextBox }),
      ...(block.locked.length > 0 && { locked: block.locked.map(({ start, end }) => text.slice(start, end)) }),
      ...(marks.length > 0 && { marks }),
    }
  }

  private runs(block: Block, names: StyleNames): RunJson[] {
    const objects = block.atoms.flatMap(({ at, kind }, i) => {
      if (kind !== 'picture' && kind !== 'equation') return []
      const content = this.view.atomContent(block.id, i)
      if (content.kind === 'picture') return [{ at, run: pictureRun(content.picture, block, i) }]
      if (content.kind !== 'equation') return []
      return [
        { at, run: { formulaError: `An equation with no LaTeX form: ${content.mathml.replace(/<[^>]*>/g, '')}` } },
      ]
    })
    const runs: RunJson[] = []
    let offset = 0
    const addObjects = (): void => {
      while (objects[0] && objects[0].at <= offset) runs.push(objects.shift()!.run)
    }
    for (const { text, style } of styledTexts(this.view, block)) {
      const rStyle = names.name('rS', style)
      for (const end = offset + text.length; offset < end;) {
        addObjects()
        const to = Math.min(end, objects[0]?.at ?? end)
        for (const part of block.text.slice(offset, to).split(/(\n)/)) if (part) runs.push({ text: part, rStyle })
        offset = to
      }
    }
    addObjects()
    return runs
  }

  /** `read` holds consecutive paragraphs of one table. */
  table(read: readonly { block: Block; json: ReadParagraph }[]): ReadTable {
    const { flow, names } = this
    const { table, first, last } = flow.tableAround(read[0]!.block)!
    const byCell = Map.groupBy(read, ({ block }) => `${flow.cellOf(block)?.row}:${flow.cellOf(block)?.column}`)
    const whole = read.length === last - first + 1
    const firstRow = whole ? 0 : flow.cellOf(read[0]!.block)!.row
    const rows = whole ? table.rows : table.rows.slice(firstRow, flow.cellOf(read.at(-1)!.block)!.row + 1)
    const columns = rows
      .flatMap((row) => row.cells)
      .reduce((most, cell) => Math.max(most, cell.column + cell.colSpan), table.columnWidths.length)

    const cells = rows.map((row, i) =>
      Array.from({ length: columns }, (_, column): ReadCell => {
        const cell = row.cells.find((candidate) => candidate.column === column)
        const content = byCell.get(`${firstRow + i}:${column}`)
        const paragraphs = content?.map(({ json }) => json) ?? []
        if (!cell) return { rowSpan: 0, colSpan: 0, ...(content && { paragraphs }) }
        const cStyle = names?.name('cS', {
          rowSpan: Math.min(cell.rowSpan, rows.length - i),
          colSpan: cell.colSpan,
          alignment: (content && this.view.paragraphFormat(content[0]!.block.id).alignment) ?? 'left',
          verticalAlignment: cell.verticalAlign ?? 'top',
        })
        return { ...(cStyle && { cStyle }), ...(content || whole ? { paragraphs } : { omitted: true }) }
      }),
    )
    return {
      rows: rows.length,
      columns,
      cells,
      ...(names && {
        tStyle: names.name('tS', { tableAlignment: TABLE_ALIGNMENTS.indexOf(table.alignment ?? 'left') }),
        ...(table.columnWidths.length === columns && { columnWidths: table.columnWidths.map(rounded) }),
        ...(rows.some((row) => row.height) && {
          rowHeights: rows.map((row) => rounded(row.height ?? 0)),
          rowHeightRules: rows.map((row) => (row.height ? HEIGHT_RULES.indexOf(row.heightRule ?? 'atLeast') : 0)),
        }),
      }),
      paraID: paraIdOf(flow.blocks[first]!),
      endParaID: paraIdOf(flow.blocks[last]!),
      ...(rows.length < table.rows.length && { firstRow, totalRows: table.rows.length }),
    }
  }
}

export interface ReadRange {
  /** Indexes in the flow, both inclusive. */
  first: number
  last: number
  withStyles: boolean
  /** The read stops before the paragraph that would pass this, though never before the first. */
  maxTokens: number
}

export function readDocxJson(view: DocumentView, flow: Flow, range: ReadRange): { json: ReadDocument; next: number } {
  const names = range.withStyles ? new StyleNames() : undefined
  const reader = new Reader(view, flow, names)
  const groups: { table?: string; read: { block: Block; json: ReadParagraph }[] }[] = []
  let [next, tokens] = [range.first, 0]
  for (; next <= range.last; next++) {
    const block = flow.blocks[next]!
    const json = reader.paragraph(block)
    const table = flow.cellOf(block)?.table
    tokens += estimateTokens(JSON.stringify(json)) + (table ? CELL_TOKENS : 0)
    if (tokens > range.maxTokens && next > range.first) break
    if (table && groups.at(-1)?.table === table) groups.at(-1)?.read.push({ block, json })
    else groups.push({ table, read: [{ block, json }] })
  }
  const paragraphs = groups.map(({ table, read }) => (table ? { tables: [reader.table(read)] } : read[0]!.json))
  return { json: { paragraphs, styles: names?.styles ?? {} }, next }
}
