import type { BlockId, TableId } from '../../core/block.ts'
import { noChanges, type Changes } from '../../core/edit/changes.ts'
import { points } from '../read/properties.ts'
import type { XmlElement } from '../xml/element.ts'
import { PACKAGE_NAMESPACES, TRANSITIONAL_DIALECT } from '../xml/namespaces.ts'
import { Draft, type Flow } from './draft.ts'
import { readBack } from './new-content.ts'
import { writeParagraph } from './paragraphs.ts'
import type { PlannedPage, Unit } from './plan.ts'
import { NO_PROPS, valueOf } from './props.ts'
import { textWidth, withMargins, withSize, type Section } from './sections.ts'
import { BLOCK_LEVEL, forEachBlock, reach, type Passage, type PreviewSource } from './source.ts'
import { readTableShape, type TableShape } from './table-shape.ts'
import { writeTable, type Row } from './tables.ts'
import type { Figure, Slice, View } from './types.ts'
import { expanderFor, type Expander } from './verdicts.ts'

export interface SliceRequest {
  page: PlannedPage
  isFirst: boolean
  /** What a field for the number of pages shows. */
  pageCount: string
  view: View
  /** The review's net changes. Text changes are needed only for these blocks. */
  changesIn(blocks: BlockId[]): Changes
}

const USUAL_TAB = 36

/** `elements` are whole trees. */
function writeElements(elements: readonly XmlElement[], flow: Flow): string {
  let [xml, carried] = ['', '']
  for (const element of elements) {
    if (element.name === 'w:p') {
      const written = writeParagraph(element, flow, carried)
      carried = written.carried
      xml += written.xml + writeElements(written.nested, flow) + writeInsertions(written.block?.id, flow)
    } else if (element.name === 'w:tbl') {
      const table = readTableShape(element, flow.draft.source.cascade, flow.width)
      xml += writeRows(
        table,
        table.rows.map((row, index) => ({ element: row, index })),
        flow,
      )
    } else xml += writeChunkBox(flow)
  }
  // The paragraph that it runs into is on the next page.
  return carried ? `${xml}<p>${carried}</p>` : xml
}

function writeContent(container: XmlElement, flow: Flow): string {
  return writeElements(reach(container, BLOCK_LEVEL), flow)
}

function writeRows(table: TableShape, rows: readonly Row[], flow: Flow): string {
  const ends = rows.at(-1)?.index === table.rows.length - 1
  return (
    writeTable(table, rows, flow, writeContent) +
    (ends ? writeInsertions(flow.addresses.tables.get(table.element.start), flow) : '')
  )
}

function writeInsertions(after: BlockId | TableId | null | undefined, flow: Flow): string {
  const content = after === undefined ? undefined : flow.draft.insertions.get(after)
  const written = content?.map((item) => {
    const made = readBack(item, flow)
    const endsSection = item.kind === 'paragraph' && item.sectionBreak
    return (
      writeContent(made.root, made.flow) +
      (endsSection ? `<p>${flow.draft.textRun({ kind: 'notice', notice: 'sectionBreak' })}</p>` : '')
    )
  })
  return written?.join('') ?? ''
}

/** An embedded HTML or RTF chunk could run script, so it is only named. */
function writeChunkBox({ draft, width }: Flow): string {
  const frame = { x: 0, y: 0, width, height: 32 }
  const figure: Figure = { ...frame, placement: { wrap: 'inline' }, shapes: [{ ...frame, missing: { what: 'chunk' } }] }
  return `<p>${draft.textRun({ kind: 'figure', figure })}</p>`
}

/** Neighbours that share a key, in order. */
function stretches<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const found: [Item, ...Item[]][] = []
  for (const item of items) {
    const last = found.at(-1)
    if (last && keyOf(last[0]) === keyOf(item)) last.push(item)
    else found.push([item])
  }
  return found
}

/** A table that began on an earlier page repeats its heading rows. */
function withHeadingRows(units: readonly Unit[]): Unit[] {
  const [first] = units
  const repeated = first?.table?.rows.slice(0, Math.min(first.row, first.table.headingRows)) ?? []
  return [...repeated.map((element, row) => ({ ...first!, element, row })), ...units]
}

function writeUnits(units: readonly Unit[], expand: Expander, flowIn: (passage: Passage) => Flow): string {
  return stretches(units, ({ table, addresses }) => table ?? addresses)
    .map((stretch) => {
      const [first] = stretch
      const trees = stretch.map(({ element, row }) => ({ element: expand(element, first.addresses.part), index: row }))
      return first.table
        ? writeRows(first.table, trees, flowIn(first))
        : writeElements(
            trees.map(({ element }) => element),
            flowIn(first),
          )
    })
    .join('')
}

export function writeSlice(source: PreviewSource, request: SliceRequest): Slice {
  const { page, view } = request
  const units = withHeadingRows(page.units)
  const blocks: BlockId[] = []
  let isCover = true
  for (const passage of [...units, ...page.footnotes, page.header, page.footer]) {
    if (passage)
      forEachBlock(passage, ({ block }) => {
        blocks.push(block.id)
        isCover &&= block.story !== 'body' || block.inTextBox === true || block.text.trim() === ''
      })
  }
  const changes = view === 'original' ? noChanges() : request.changesIn(blocks)
  const expand = expanderFor(source.document, changes)
  const paper = withMargins(withSize(page.section.paper, changes.paper), changes.margins)
  const draft = new Draft(source, view, changes, { paper, label: page.label, count: request.pageCount, isCover })
  const flowIn = ({ addresses }: Passage, section: Section): Flow => {
    const width = textWidth(paper) / section.columns
    return { draft, addresses, section, width, cell: NO_PROPS, revisions: [], writeBox: writeContent }
  }
  const aside = (area: 'header' | 'notes' | 'footer', passages: (Passage | undefined)[]): string => {
    const section = { ...page.section, columns: 1, pitch: 0 }
    const present = passages.filter((passage) => passage !== undefined)
    if (present.length === 0) return ''
    return (
      draft.region(area) +
      present
        .map((passage) => writeContent(expand(passage.element, passage.addresses.part), flowIn(passage, section)))
        .join('')
    )
  }

  let xml = aside('header', [page.header]) + draft.region('body')
  if (page.unplaced) xml += `<p>${draft.textRun({ kind: 'notice', notice: 'unplaced' })}</p>`
  if (request.isFirst) xml += writeInsertions(null, flowIn(source.body, page.section))
  for (const stretch of stretches(units, ({ section }) => section)) {
    const [{ section }] = stretch
    xml += draft.region('body', section.columns) + writeUnits(stretch, expand, (passage) => flowIn(passage, section))
  }
  xml += aside('notes', page.footnotes) + aside('footer', [page.footer])

  // Threads come for the whole document, and a resolved one leaves the page.
  const resolved = new Map(changes.threads?.map((thread) => [thread.comment, thread.resolved]))
  const theirComments = blocks
    .flatMap((id) => source.comments.get(id) ?? [])
    .filter((comment) => view === 'original' || !(resolved.get(comment.id) ?? comment.resolved))
  const ourComments = changes.comments
    .filter(({ block, thread }) => !thread || (!thread.resolved && blocks.includes(block)))
    .map(({ block, start, end, text }) => ({ block, start, end, text, author: null }))
  return {
    files: packageOf(xml + draft.boxes.join('')),
    marks: draft.marks,
    pictures: draft.pictures,
    comments: view === 'final' ? [] : [...theirComments, ...ourComments],
    paper,
    marginsChanged: view === 'markup' && (changes.margins ?? changes.paper) !== undefined,
    defaultTab: Math.max(1, points(valueOf(source.settings, 'defaultTabStop')) || USUAL_TAB),
  }
}

function packageOf(body: string): Slice['files'] {
  const { w, r } = TRANSITIONAL_DIALECT
  const relationship = `<Relationship Id="main" Type="${r}/officeDocument" Target="document.xml"/>`
  return {
    '_rels/.rels': `<Relationships xmlns="${PACKAGE_NAMESPACES.relationships}">${relationship}</Relationships>`,
    'document.xml': `<document xmlns="${w}"><body>${body}</body></document>`,
  }
}
