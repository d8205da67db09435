import { posix } from 'node:path'
import type { Block, BlockId, Span, TableId } from '../core/block.ts'
import type { AtomContent, DocumentSource, ExistingMark, Field, HiddenText, Table, Unread } from '../core/document.ts'
import { StetError } from '../core/errors.ts'
import type { FormattedSpan, Margins, ParagraphChange, ParagraphFormat } from '../core/format.ts'
import { Package } from './package/package.ts'
import { readAtom } from './read/atoms.ts'
import { numberNotes, readComments, readExistingMarks, readHiddenText, type ExistingComment } from './read/metadata.ts'
import { Numbering } from './read/numbering.ts'
import { currentSource, defined, readMargins, readParagraphFormat } from './read/properties.ts'
import { findMainPart, scanStories } from './read/stories.ts'
import { elementAt, textElements, type ScannedBlock, type ScannedStory, type ScannedTable } from './read/story.ts'
import { Styles } from './read/styles.ts'
import { readTable } from './read/tables.ts'
import type { XmlElement } from './xml/element.ts'
import { STRICT_DIALECT, TRANSITIONAL_DIALECT, type Dialect } from './xml/namespaces.ts'
import { expand, expandFirstChild } from './xml/reader.ts'

const LONGEST_DROP_CAP = 12

/** Throws a `StetError` that names the file and the cause where the bytes are no Word document, or are past a limit. */
export async function openDocument(
  bytes: Uint8Array,
  fileName: string,
  beforeScan?: (files: Package) => Promise<void>,
): Promise<WordDocument> {
  try {
    const files = new Package(bytes, fileName)
    if (beforeScan) await beforeScan(files)
    return new WordDocument(files)
  } catch (error) {
    if (!(error instanceof StetError)) throw error
    const { en, zh } = error.wording
    throw new StetError(error.code, { en: `Cannot open ${fileName}. ${en}`, zh: `无法打开“${fileName}”。${zh}` })
  }
}

export class WordDocument implements DocumentSource {
  readonly blocks: readonly Block[]
  readonly unread: Unread = { pictures: 0, equations: 0, objects: 0, embeddedChunks: 0 }
  readonly warnings: ('signed' | 'protected')[] = []

  // The fields and methods that `DocumentSource` lacks are for the writer and the preview.
  readonly files: Package
  readonly mainPart: string
  readonly dialect: Dialect
  /** The body, then the other parts by name. */
  readonly stories: readonly [ScannedStory, ...ScannedStory[]]
  readonly styles: Styles
  readonly numbering: Numbering
  /** The mark of each note, by `footnote:ID` or `endnote:ID`. */
  readonly noteLabels: ReadonlyMap<string, string>
  readonly comments: readonly ExistingComment[]
  readonly #scanned = new Map<BlockId, ScannedBlock>()
  readonly #scannedTables = new Map<TableId, ScannedTable>()
  readonly #paragraphFormats = new Map<string, ParagraphFormat>()
  #tables: Table[] | undefined
  #bookmarks: Map<string, { block: BlockId } & Span> | undefined

  constructor(files: Package) {
    this.files = files
    this.mainPart = findMainPart(files)
    this.stories = scanStories(files, this.mainPart)
    const [body] = this.stories
    this.dialect = body.root.namespace === STRICT_DIALECT.w ? STRICT_DIALECT : TRANSITIONAL_DIALECT
    const settings = this.parseRelated('settings')
    const language = settings?.child('w:themeFontLang')?.attribute('w:eastAsia')
    this.styles = new Styles(this.parseRelated('styles'), this.parseRelated('theme'), language)
    this.numbering = new Numbering(this.parseRelated('numbering'), this.styles)
    this.comments = readComments(this.parseRelated('comments'))
    this.noteLabels = numberNotes(body, settings)
    for (const story of this.stories) this.#index(story)
    this.blocks = Array.from(this.#scanned.values(), ({ block }) => block)
    if (files.entries.some(({ name }) => /^_xmlsignatures\/sig/i.test(name))) this.warnings.push('signed')
    const enforced = /^(1|true|on)$/.test(settings?.child('w:documentProtection')?.attribute('w:enforcement') ?? '')
    if (enforced || settings?.child('w:writeProtection')) this.warnings.push('protected')
  }

  #index({ part, story, blocks, tables, sections, unread }: ScannedStory): void {
    const short = story === 'body' ? 'body' : posix.parse(part).name
    const prefix = this.#scanned.has(`${short}:0`) || short === 'new' || short === 'table' ? part : short
    const nextLabel = this.numbering.counter()
    const references = Map.groupBy(story === 'body' ? [] : this.stories[0].noteReferences, ({ key }) => key)
    const sectionEnds = new Set(sections.map((section) => section.parent?.parent))
    blocks.forEach((scanned, ordinal) => {
      const { block, properties } = scanned
      const style = this.styles.paragraphStyle(properties.styleId)
      const outlineLevel = properties.outlineLevel ?? style.list.outlineLevel
      const list = this.numbering.place(properties)
      // Word gives no number to a paragraph that holds nothing but a section break.
      const isBreak = !scanned.filled && sectionEnds.has(scanned.paragraphs.at(-1))
      const label = list && !isBreak && nextLabel(list)
      block.id = `${prefix}:${ordinal}`
      block.index = this.#scanned.size
      if (style.name) block.styleName = style.name
      if (outlineLevel !== undefined && outlineLevel < 9) block.headingLevel = outlineLevel + 1
      if (style.text.hidden || style.text.strike || style.text.verticalAlign) block.mayBeAdorned = true
      // A frame with a whole phrase in it, or with nothing after it, is read as the paragraph that it is.
      if (block.isDropCap && (block.text.length > LONGEST_DROP_CAP || !blocks[ordinal + 1])) delete block.isDropCap
      if (blocks[ordinal - 1]?.block.isDropCap) block.dropCap = blocks[ordinal - 1]!.block.id
      if (list) block.list = list
      if (label) block.label = label
      const marks = references.get(scanned.note ?? '')
      const owner = scanned.host ?? (marks?.length === 1 ? marks[0] : undefined)
      if (owner) block.owner = owner.scanned.block.id
      this.#scanned.set(block.id, scanned)
    })
    for (const table of tables) {
      table.id = `table:${this.#scannedTables.size}`
      for (const { cells } of table.rows) for (const { position } of cells) position.table = table.id
      this.#scannedTables.set(table.id, table)
    }
    for (const kind of Object.keys(unread) as (keyof Unread)[]) this.unread[kind] += unread[kind]
  }

  /** The whole tree of a small part of the main one, such as `styles` or `settings`. */
  parseRelated(role: string): XmlElement | undefined {
    const [part] = this.files.related(this.mainPart, role)
    return part === undefined || this.files.entry(part)?.size === 0 ? undefined : this.files.parse(part)
  }

  scanned(id: BlockId): ScannedBlock | undefined {
    return this.#scanned.get(id)
  }

  scannedTable(id: TableId): ScannedTable | undefined {
    return this.#scannedTables.get(id)
  }

  block(id: BlockId): Block | undefined {
    return this.#scanned.get(id)?.block
  }

  tables(): readonly Table[] {
    return (this.#tables ??= Array.from(this.#scannedTables.values(), readTable))
  }

  /** The id of the style that a paragraph has, or would have after a change. */
  styleIdOf({ properties }: Pick<ScannedBlock, 'properties'>, { styleName }: ParagraphChange = {}): string | undefined {
    return (styleName && this.styles.idOf(styleName)) || properties.styleId
  }

  /** What a paragraph takes from its style and its list, or would after a change. */
  inheritedFormat(scanned: Pick<ScannedBlock, 'properties'>, change: ParagraphChange = {}): ParagraphFormat {
    const own = { ...scanned.properties, styleId: this.styleIdOf(scanned, change) }
    const list = change.unnumbered ? undefined : this.numbering.level(this.numbering.place(own))
    return this.styles.inheritedFormat(
      own.styleId,
      list?.element.child('w:pPr'),
      (own.numId ?? own.level) !== undefined,
    )
  }

  textRuns(id: BlockId, restyled?: ParagraphChange): FormattedSpan[] {
    const scanned = this.#scanned.get(id)
    const spans: FormattedSpan[] = []
    if (!scanned) return spans
    const styleId = this.styleIdOf(scanned, restyled)
    for (const { element, start, end } of textElements(scanned, scanned.paragraphs.map(expand))) {
      const format = this.styles.textFormat(styleId, element.parent?.child('w:rPr'))
      const last = spans.at(-1)
      if (last && (last.format === format || JSON.stringify(last.format) === JSON.stringify(format))) last.end = end
      else spans.push({ start, end, format })
    }
    return spans
  }

  paragraphFormat(id: BlockId, restyled?: ParagraphChange): ParagraphFormat {
    const scanned = this.#scanned.get(id)
    return scanned ? this.formatOf(scanned, restyled) : {}
  }

  /** It may be a paragraph of a saved copy, which has the same styles. */
  formatOf(scanned: ScannedBlock, restyled?: ParagraphChange): ParagraphFormat {
    const pPr = expandFirstChild(scanned.paragraphs.at(-1)!, 'w:pPr')
    const key = `${restyled?.styleName} ${restyled?.unnumbered} ${currentSource(pPr)}`
    const known = this.#paragraphFormats.get(key)
    if (known) return known
    const { styleName, ...inherited } = this.inheritedFormat(scanned, restyled)
    return this.#paragraphFormats.set(key, defined({ ...inherited, ...readParagraphFormat(pPr), styleName })).get(key)!
  }

  fields(id: BlockId): Field[] {
    const scanned = this.#scanned.get(id)
    return (scanned?.fields ?? []).map(({ field, start, end }) => {
      const link = field.relationship && this.files.relationship(scanned!.block.part, field.relationship)
      const code = link ? field.code.replace('HYPERLINK', () => `HYPERLINK "${link.target}"`) : field.code
      return { start, end, code: code.trim() }
    })
  }

  atomContent(id: BlockId, atom: number): AtomContent {
    const scanned = this.#scanned.get(id)
    const position = scanned?.atomPositions[atom]
    if (!scanned || position === undefined) return { kind: 'opaque' }
    return readAtom(elementAt(scanned.paragraphs.map(expand), position), scanned.block.part, this.files)
  }

  bookmarks(): ReadonlyMap<string, { block: BlockId } & Span> {
    return (this.#bookmarks ??= new Map(
      this.stories
        .flatMap(({ bookmarks }) => [...bookmarks])
        .filter(([, { scanned }]) => !scanned.dropped)
        .map(([name, { scanned, start, end }]) => [name, { block: scanned.block.id, start, end }]),
    ))
  }

  hiddenText(): HiddenText[] {
    return readHiddenText(this.files, this.stories, this.comments)
  }

  existingMarks(): ExistingMark[] {
    return readExistingMarks(this.stories, this.comments)
  }

  margins(): Margins {
    return readMargins(this.stories[0].sections.at(-1))
  }
}
