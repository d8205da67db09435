import type { Changes, NewParagraph } from '../../core/edit/changes.ts'
import { modelRow } from '../../core/edit/rows.ts'
import type { WordDocument } from '../document.ts'
import { ANNOTATIONS } from '../read/annotations.ts'
import type { ScannedBlock, ScannedRow } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import { expand } from '../xml/reader.ts'
import { minutesApart } from './apart.ts'
import { applyEdits, deleteContent, type BlockEdits } from './block.ts'
import { CommentWriter, type PlacedComment } from './comments.ts'
import { ContentBuilder } from './content.ts'
import { Deletions } from './deletions.ts'
import { InlineEditor } from './inline.ts'
import { Marks } from './marks.ts'
import type { AddNote } from './notes.ts'
import { PackageEditor } from './package-editor.ts'
import { insertedMark, originalMark } from './paragraph-mark.ts'
import { pictureXml } from './picture.ts'
import { declarationsAt, sectionProperties } from './properties.ts'
import { Reformatting } from './reformatting.ts'
import { rowXml } from './rows.ts'
import { Slots } from './slots.ts'
import { Splicer, type Read } from './splicer.ts'
import { splitOff } from './splits.ts'
import { breaksSection, StructurePlan, type Insertion } from './structure.ts'

export interface Written {
  /** The parts that are new or have changed. */
  parts: Map<string, Buffer>
  /** The ids of the revisions and comments that this save made. */
  ours: ReadonlySet<number>
  pieces: Marks['pieces']
  comments: CommentWriter
}

/** Writes vetted changes as tracked changes, splicing only the touched paragraphs into the original XML. */
export function writeTracked(
  document: WordDocument,
  changes: Changes,
  author: string,
  date: Date,
  note: AddNote,
  forClean = false,
): Written {
  return new Writer(document, changes, author, date, note, forClean).write()
}

class Writer {
  readonly #document: WordDocument
  readonly #changes: Changes
  readonly #note: AddNote
  readonly #marks: Marks
  readonly #files: PackageEditor
  readonly #comments: CommentWriter
  readonly #deletions: Deletions
  readonly #reformatting: Reformatting
  readonly #structure: StructurePlan
  readonly #forClean: boolean
  readonly #minutesApart: Map<ScannedBlock, number>
  readonly #edits = new Map<ScannedBlock, BlockEdits>()
  readonly #parts = new Map<string, { splicer: Splicer; builder: ContentBuilder }>()

  constructor(document: WordDocument, changes: Changes, author: string, date: Date, note: AddNote, forClean: boolean) {
    this.#forClean = forClean
    this.#document = document
    this.#changes = changes
    this.#note = note
    this.#marks = new Marks(author, date, takenIds(document))
    this.#files = new PackageEditor(document)
    this.#comments = new CommentWriter(document, this.#marks, note)
    this.#deletions = new Deletions(document, changes)
    this.#reformatting = new Reformatting(document, changes)
    this.#structure = new StructurePlan(document, changes, this.#deletions, this.#reformatting, note)
    this.#minutesApart = minutesApart(document, changes, this.#structure)
  }

  write(): Written {
    this.#collectEdits()
    const unwritten = new Map(this.#structure.marks)
    for (const scanned of new Set([...this.#edits.keys(), ...this.#deletions.blocks, ...this.#reformatting.blocks])) {
      this.#writeBlock(scanned)
      for (const paragraph of scanned.paragraphs) unwritten.delete(paragraph)
    }
    for (const [paragraph, { part }] of unwritten) {
      this.#part(part).splicer.replace(paragraph, (read) =>
        this.#paragraph(paragraph, expand(paragraph), new InlineEditor(this.#marks, read), read),
      )
    }
    for (const insertion of this.#structure.insertions.values()) {
      this.#part(insertion.part).splicer.insert(insertion.position, () => this.#newContent(insertion))
    }
    for (const insertion of this.#changes.rows ?? []) this.#insertRows(insertion)
    for (const [row, part] of this.#deletions.rows) this.#deleteRow(row, part)
    this.#changeSections()

    const stories = [...this.#parts].map(
      ([name, { splicer }]) => [name, splicer.finish(this.#document.dialect.w)] as const,
    )
    if (this.#comments.count > 0) this.#files.addComments(this.#comments.xml)
    return {
      parts: new Map([...stories, ...this.#files.finish()]),
      ours: this.#marks.ours,
      pieces: this.#marks.pieces,
      comments: this.#comments,
    }
  }

  #part(name: string): { splicer: Splicer; builder: ContentBuilder } {
    const document = this.#document
    let part = this.#parts.get(name)
    if (part) return part
    const builder = new ContentBuilder(document, {
      inserted: (content, author) => this.#marks.mark('w:ins', content, author),
      picture: (picture) =>
        pictureXml(picture, this.#files.addPicture(name, picture), this.#marks.freshId(), document.dialect),
    })
    part = { splicer: new Splicer(document.stories.find((story) => story.part === name)!.root), builder }
    this.#parts.set(name, part)
    return part
  }

  #editsOf(scanned: ScannedBlock): BlockEdits {
    let edits = this.#edits.get(scanned)
    if (edits) return edits
    edits = { splices: [], formats: [], comments: [] }
    // No comment stands in a text box, so its copies can share all that it gets.
    for (const copy of [scanned, ...scanned.twins]) this.#edits.set(copy, edits)
    return edits
  }

  #collectEdits(): void {
    const document = this.#document
    const keep = (comment: PlacedComment | undefined): unknown =>
      comment && this.#editsOf(comment.scanned).comments.push(comment)
    for (const splice of this.#changes.splices) {
      const scanned = document.scanned(splice.block)!
      const comment = splice.comment === undefined ? undefined : this.#comments.add(splice, splice.comment)
      const anchors = comment?.scanned === scanned ? comment.anchors : undefined
      this.#editsOf(scanned).splices.push({ ...splice, anchors })
      if (!anchors) keep(comment)
    }
    for (const span of this.#changes.formats) this.#editsOf(document.scanned(span.block)!).formats.push(span)
    for (const comment of this.#changes.comments) this.#comments.addWhole(comment).forEach(keep)
  }

  /** The paragraphs of a block are written together, with whatever stands between them. */
  #writeBlock(scanned: ScannedBlock): void {
    const { paragraphs, block } = scanned
    const { splicer, builder } = this.#part(block.part)
    const whole = { start: paragraphs[0]!.start, end: paragraphs.at(-1)!.end }
    splicer.replace(whole, (read) =>
      this.#marks.backdated(this.#minutesApart.get(scanned), () => {
        const marked = this.#marks.ours.size
        const slots = new Slots(scanned)
        const editor = new InlineEditor(
          this.#marks,
          read,
          this.#deletions.authorOf(scanned),
          this.#reformatting.textIn(scanned),
        )
        const edits = this.#edits.get(scanned)
        if (edits) applyEdits(edits, slots, editor, builder, this.#forClean)
        if (this.#deletions.blocks.has(scanned)) deleteContent(scanned, slots, editor, this.#deletions.survives)
        const ending = { paragraph: paragraphs.at(-1)!, tree: slots.trees.at(-1)! }
        const xml = paragraphs
          .map((paragraph, i) => {
            const between = i > 0 ? read({ start: paragraphs[i - 1]!.end, end: paragraph.start }) : ''
            return between + this.#paragraph(paragraph, slots.trees[i]!, editor, read, ending)
          })
          .join('')
        // A format that the text has already leaves no mark, and must not even cut a run.
        const isAnnotated = edits && edits.comments.length + edits.splices.length > 0
        return isAnnotated || this.#marks.ours.size > marked ? xml : read(whole)
      }),
    )
  }

  /** `ending` is the block's last paragraph, whose look the whole block has, and so each part that is split off. */
  #paragraph(
    paragraph: XmlElement,
    tree: XmlElement,
    editor: InlineEditor,
    read: Read,
    ending = { paragraph, tree },
  ): string {
    const pPr = tree.child('w:pPr')
    const plan = this.#structure.marks.get(paragraph)
    const look = this.#reformatting.markOf(paragraph, pPr)
    const blockLook = this.#reformatting.markOf(ending.paragraph, ending.tree.child('w:pPr'))
    const { leading, rest } = splitOff(editor.content(tree), ending.tree, blockLook, this.#marks)
    const written = (properties: string): string => leading + tree.openTag + properties + rest + tree.closeTag
    if (!plan) return written(originalMark(pPr, look, this.#marks, read))
    const { part, deleted, author, looksLike, followers } = plan
    const { builder } = this.#part(part)
    if (!followers) {
      return written(
        originalMark(pPr, { ...look, deleted, author, formatting: looksLike ?? look.formatting }, this.#marks, read),
      )
    }
    const last = followers.at(-1) as NewParagraph
    const lastMark = originalMark(pPr, { formatting: builder.properties(last) }, this.#marks, read)
    const first = plan.isReplaced
      ? ''
      : `<w:p${declarationsAt(pPr?.child('w:rPr') ?? pPr ?? tree)}>${insertedMark(pPr, { ...look, deleted, author }, this.#marks)}${rest}</w:p>`
    const between = this.#newContent({ part, position: paragraph.end, content: followers.slice(0, -1) })
    return (
      leading +
      first +
      between +
      tree.openTag +
      lastMark +
      (plan.isReplaced ? rest : '') +
      builder.inlines(last.inlines) +
      tree.closeTag
    )
  }

  #newContent({ part, position, content }: Insertion): string {
    const { builder } = this.#part(part)
    const next = content.some(breaksSection) ? this.#sectionAt(position) : undefined
    return content
      .map((item, i) => {
        if (item.kind === 'table') return builder.table(item)
        const section = item.sectionBreak
          ? `<w:sectPr${declarationsAt(next)}>${sectionProperties(next, this.#changes, content.slice(0, i).some(breaksSection))}</w:sectPr>`
          : ''
        return builder.paragraph(item, { section })
      })
      .join('')
  }

  #insertRows({ rows, ...place }: NonNullable<Changes['rows']>[number]): void {
    const table = this.#document.scannedTable(place.table)!
    const { part } = this.#document.stories.find(({ tables }) => tables.includes(table))!
    const { splicer, builder } = this.#part(part)
    for (const copy of [table, ...table.twins]) {
      const position = copy.rows[place.after]?.element.end ?? copy.rows[0]!.element.start
      splicer.insert(position, () => rows.map((row) => rowXml(builder, modelRow(copy.rows, place), row)).join(''))
    }
  }

  #deleteRow({ element, cells }: ScannedRow, part: string): void {
    const mark = (): string => this.#marks.mark('w:del', '', this.#deletions.authorOf(cells[0]?.blocks[0]))
    const { splicer } = this.#part(part)
    const outline = element.child('w:trPr')
    if (!outline) {
      splicer.insert(element.child('w:tblPrEx')?.end ?? element.contentStart, () => `<w:trPr>${mark()}</w:trPr>`)
      return
    }
    splicer.replace(outline, (read) => {
      const trPr = expand(outline)
      const split = trPr.child('w:trPrChange')?.start ?? trPr.contentEnd
      const [before, after] = [
        read({ start: trPr.contentStart, end: split }),
        read({ start: split, end: trPr.contentEnd }),
      ]
      return trPr.openTag + before + mark() + after + trPr.closeTag
    })
  }

  #sectionAt(position: number): XmlElement | undefined {
    return this.#document.stories[0].sections.find(({ start }) => start >= position)
  }

  /** It is the section after a break that says whether the break starts a page (ECMA-376 §17.6.22). */
  #changeSections(): void {
    const { stories, blocks, mainPart } = this.#document
    const { margins, paper } = this.#changes
    const positions = [
      ...this.#structure.insertions
        .values()
        .filter(({ content }) => content.some(breaksSection))
        .map(({ position }) => position),
      ...this.#structure.marks
        .entries()
        .filter(([, { followers }]) => followers?.some(breaksSection))
        .map(([{ end }]) => end),
    ]
    const afterBreak = new Set(positions.map((position) => this.#sectionAt(position)))
    const unchanged = (): void => this.#note(blocks[0]?.id ?? '', 'sectionUnchanged')
    if ((margins ?? paper) && stories[0].sections.length === 0) unchanged()
    for (const section of stories[0].sections) {
      const onNewPage = afterBreak.has(section) && /^(continuous|nextColumn)$/.test(section.value('w:type') ?? '')
      const properties = sectionProperties(section, this.#changes, onNewPage)
      if (properties === sectionProperties(section)) continue
      if (section.child('w:sectPrChange')) {
        unchanged()
        continue
      }
      this.#part(mainPart).splicer.replace(section, () => {
        const old = section.children.filter(({ name }) => !name.endsWith('Reference')).map(({ source }) => source)
        return (
          section.openTag +
          properties +
          this.#marks.mark('w:sectPrChange', `<w:sectPr>${old.join('')}</w:sectPr>`) +
          section.closeTag
        )
      })
    }
  }
}

function takenIds(document: WordDocument): Set<number> {
  const taken = new Set<number>()
  for (const { ids } of document.stories) for (const { id } of ids) taken.add(id)
  // LibreOffice blanks a note whose id a comment has.
  for (const { key } of document.stories[0].noteReferences) taken.add(Number(key.split(':')[1]))
  for (const element of document.parseRelated('comments')?.descendants() ?? []) {
    if (ANNOTATIONS.has(element.name)) taken.add(Number(element.attribute('w:id')))
  }
  return taken
}
