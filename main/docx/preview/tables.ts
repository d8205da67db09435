import { modelRow } from '../../core/edit/rows.ts'
import { points, wholeNumber } from '../read/properties.ts'
import type { XmlElement } from '../xml/element.ts'
import { inherit, type Style } from './cascade.ts'
import { ours, type Flow } from './draft.ts'
import { revisionsAmong } from './inlines.ts'
import { readBack } from './new-content.ts'
import {
  attributesOf,
  borderXml,
  clamp,
  copied,
  isOn,
  isTrue,
  overlay,
  readProps,
  tag,
  twips,
  valueOf,
  type Props,
} from './props.ts'
import { reach } from './source.ts'
import type { TableShape } from './table-shape.ts'
import type { Revision } from './types.ts'

/** A row as a whole tree, with its index in its table. */
export interface Row {
  element: XmlElement
  index: number
}

type WriteContent = (container: XmlElement, flow: Flow) => string

/** Which edges of the table a cell touches, and where it stands. */
interface Position {
  row: number
  column: number
  top: boolean
  bottom: boolean
  left: boolean
  right: boolean
}

const MOST_COLUMNS = 200
const USUAL_PADDING = { top: 0, left: 5.4, bottom: 0, right: 5.4 }
const OTHER_NAMES: Record<string, string> = { left: 'start', right: 'end' }
/** The bits of `w:tblLook`'s value, for files that do not spell them out. */
const LOOKS = { firstRow: 0x20, lastRow: 0x40, firstColumn: 0x80, lastColumn: 0x100, noHBand: 0x200, noVBand: 0x400 }

function side(props: Props | undefined, name: string): Props | undefined {
  return props?.children.get(name) ?? props?.children.get(OTHER_NAMES[name] ?? '')
}

/** The conditional formats that apply to a cell, weakest first (ECMA-376 §17.7.6). */
function conditionsAt({ properties }: TableShape, at: Position): string[] {
  const look = attributesOf(properties, 'tblLook')
  const has = (name: keyof typeof LOOKS): boolean =>
    look[name] === undefined ? (Number.parseInt(look.val ?? '4A0', 16) & LOOKS[name]) !== 0 : isTrue(look[name])
  const band = (index: number, size: string): number =>
    1 + (Math.floor(index / (wholeNumber(valueOf(properties, size)) || 1)) % 2)
  const [firstRow, lastRow] = [has('firstRow') && at.top, has('lastRow') && at.bottom]
  const [firstColumn, lastColumn] = [has('firstColumn') && at.left, has('lastColumn') && at.right]
  return [
    !has('noVBand') &&
      !firstColumn &&
      !lastColumn &&
      `band${band(at.column - Number(has('firstColumn')), 'tblStyleColBandSize')}Vert`,
    !has('noHBand') &&
      !firstRow &&
      !lastRow &&
      `band${band(at.row - Number(has('firstRow')), 'tblStyleRowBandSize')}Horz`,
    firstColumn && 'firstCol',
    lastColumn && 'lastCol',
    firstRow && 'firstRow',
    lastRow && 'lastRow',
    (firstRow || lastRow) && (firstColumn || lastColumn) && `${firstRow ? 'n' : 's'}${firstColumn ? 'w' : 'e'}Cell`,
  ].filter((name) => name !== false)
}

/** docx-preview knows neither inner borders nor most of a table's style, so each cell is told everything. */
function cellPropertiesXml(table: Props, cell: Props, at: Position): string {
  const sides = ['top', 'left', 'bottom', 'right'] as const
  const borders = sides.map((name) => {
    const inner = name === 'top' || name === 'bottom' ? 'insideH' : 'insideV'
    return borderXml(
      name,
      side(cell.children.get('tcBorders'), name) ?? side(table.children.get('tblBorders'), at[name] ? name : inner),
    )
  })
  const padding = sides.map((name) => {
    const stated = side(cell.children.get('tcMar'), name) ?? side(table.children.get('tblCellMar'), name)
    return tag(name, { w: twips(points(stated?.attributes.w) ?? USUAL_PADDING[name]) })
  })
  const direction = /^(btLr|tbRl)/.exec(valueOf(cell, 'textDirection') ?? '')?.[0]
  return [
    `<tcBorders>${borders.join('')}</tcBorders><tcMar>${padding.join('')}</tcMar>`,
    copied(table, ['shd']),
    copied(cell, ['shd', 'vAlign']),
    direction ? tag('textDirection', { val: direction }) : '',
  ].join('')
}

function rowRevisions(row: XmlElement, { draft, addresses, revisions }: Flow): Revision[] {
  const blocks = reach(row, ['w:p']).flatMap(({ start }) => addresses.blocks.get(start)?.block ?? [])
  const removed = blocks.length > 0 && blocks.every(({ id }) => draft.deleted.has(id))
  return [...revisions, ...revisionsAmong(row.child('w:trPr')?.children), ...(removed ? [ours('deletion')] : [])]
}

function writeRow(
  table: TableShape,
  { element, index }: Row,
  merging: Set<number>,
  flow: Flow,
  writeContent: WriteContent,
): string {
  const revisions = rowRevisions(element, flow)
  if (flow.draft.hides(revisions)) return ''
  const own = readProps(element.child('w:trPr'))
  const properties = overlay(table.properties, readProps(element.child('w:tblPrEx')))
  const skipped = clamp(wholeNumber(valueOf(own, 'gridBefore')) ?? 0, 0, MOST_COLUMNS)
  const cells = reach(element, ['w:tc'])
  let column = skipped
  const written = cells.map((cell, i) => {
    const direct = readProps(cell.child('w:tcPr'))
    const span = clamp(wholeNumber(valueOf(direct, 'gridSpan')) ?? 1, 1, MOST_COLUMNS)
    const at = {
      row: index,
      column,
      top: index === 0,
      bottom: index === table.rows.length - 1,
      left: i === 0,
      right: i === cells.length - 1,
    }
    const style: Style = inherit(table.style, ...conditionsAt(table, at).map((name) => table.style.children.get(name)))
    const width =
      table.columns.slice(column, column + span).reduce((sum, own) => sum + own, 0) || flow.width / cells.length
    const inner = {
      ...flow,
      cell: style,
      width,
      revisions: [...revisions, ...revisionsAmong(cell.child('w:tcPr')?.children)],
    }
    // A merge that began on an earlier page starts again, and so does one that would hide text.
    const hasText = reach(cell, ['w:p']).some(({ start }) => {
      const { text = '', atoms = [], id = '' } = flow.addresses.blocks.get(start)?.block ?? {}
      return text !== '' || atoms.length > 0 || flow.draft.splices.has(id) || flow.draft.insertions.has(id)
    })
    const merged = direct.children.has('vMerge')
    const continues = merged && valueOf(direct, 'vMerge') !== 'restart' && merging.has(column) && !hasText
    for (let covered = column; covered < column + span; covered++) merging.delete(covered)
    if (merged) merging.add(column)
    column += span
    return `<tc><tcPr>${[
      table.columns.length === 0
        ? tag(
            'tcW',
            attributesOf(direct, 'tcW').w
              ? { w: attributesOf(direct, 'tcW').w, type: attributesOf(direct, 'tcW').type }
              : { type: 'auto' },
          )
        : '',
      tag('gridSpan', { val: span }),
      merged ? tag('vMerge', { val: continues ? 'continue' : 'restart' }) : '',
      cellPropertiesXml(properties, overlay(style.children.get('tcPr'), direct), at),
    ].join('')}</tcPr>${writeContent(cell, inner)}</tc>`
  })
  for (const open of merging) if (open < skipped || open >= column) merging.delete(open)
  return `<tr><trPr>${copied(own, ['trHeight'])}${skipped ? tag('gridBefore', { val: skipped }) : ''}</trPr>${written.join('')}</tr>`
}

/** Writes some rows of a table as a table. Its columns are fixed, so that they line up from page to page. */
export function writeTable(table: TableShape, rows: readonly Row[], flow: Flow, writeContent: WriteContent): string {
  const merging = new Set<number>()
  const write = (row: Row, own: Flow): string => writeRow(table, row, merging, own, writeContent)
  const id = flow.addresses.tables.get(table.element.start)
  const insertions = flow.draft.rows.filter((insertion) => insertion.table === id)
  const added = ({ element, index }: Row, side: 'above' | 'below'): string => {
    const scanned = insertions.length > 0 ? flow.draft.source.document.scannedTable(id!)!.rows : []
    const at = scanned.findIndex((row) => row.element.start === element.start)
    const insertion = insertions.find(({ after }) =>
      side === 'below' ? at >= 0 && after === at : at === 0 && after < 0,
    )
    // A heading row that is repeated on a later page brings no new rows with it.
    const isRepeated = rows.some(
      (row, i) => row.index >= index && row.index < table.headingRows && (rows[i + 1]?.index ?? 0) > row.index + 1,
    )
    if (!insertion || isRepeated) return ''
    const made = readBack(
      { kind: 'table', id: id!, columnWidths: [], rows: insertion.rows },
      flow,
      modelRow(scanned, insertion),
    )
    const like = Math.max(index, Number(side === 'below'))
    return reach(made.root.children[0]!, ['w:tr'])
      .map((row) => write({ element: row, index: like }, made.flow))
      .join('')
  }
  const written = rows.map((row) => added(row, 'above') + write(row, flow) + added(row, 'below')).join('')
  if (written === '') return ''
  const { columns, properties } = table
  const width = columns.reduce((sum, own) => sum + own, 0)
  const spare = flow.width - width
  const floating = attributesOf(properties, 'tblpPr').tblpXSpec
  const alignment = floating ?? valueOf(properties, 'jc') ?? ''
  const stated = Math.min(points(attributesOf(properties, 'tblInd').w) ?? 0, Math.max(0, spare, spare / 2 + 36))
  const indent =
    alignment === 'center' ? spare / 2 : /right|end/.test(alignment) ? spare : spare < -36 ? spare / 2 : stated
  const layout =
    width > 0
      ? tag('tblW', { w: twips(width), type: 'dxa' }) +
        tag('tblLayout', { val: 'fixed' }) +
        tag('ind', { left: twips(indent) })
      : tag('tblW', { w: '100%', type: 'pct' })
  const grid = columns.map((own) => tag('gridCol', { w: twips(own) })).join('')
  return `<tbl><tblPr>${layout}${isOn(properties, 'bidiVisual') ? '<bidi/>' : ''}</tblPr><tblGrid>${grid}</tblGrid>${written}</tbl>`
}
