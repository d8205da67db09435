import type { Atom, Story } from '../../core/block.ts'
import type { XmlElement } from '../xml/element.ts'
import { XmlReader } from '../xml/reader.ts'
import { isNoteReference, noteKey, RangeTracker, recordIdentity } from './annotations.ts'
import { addIfBlank, FieldStack, lockedSpans } from './fields.ts'
import { Grid } from './grid.ts'
import { foreignLanguageOf, readListProperties } from './properties.ts'
import { flatten, newBlock, newStory, pairBranches, refineDrawing, type Branch } from './scan-support.ts'
import { CHARACTERS, hasDeletedMark, type ScannedBlock, type ScannedField, type ScannedStory } from './story.ts'
import { TextBuffer } from './text-buffer.ts'

/** Where the scanner stands. Copied on the way down, so that it is restored on the way up. */
interface Context extends Branch {
  fields: FieldStack
  scanned: ScannedBlock | undefined
  host: ScannedBlock['host']
  note: string | undefined
  grid: Grid | undefined
  drawing: Atom | undefined
  /** Inside a content control that Word refills from its data. */
  bound: boolean
  /** Inside a branch of `mc:AlternateContent` that is not the one read. */
  shadow: boolean
}

/** What an element turned out to be, for its parent to act on. */
type Verdict = 'removed' | 'bound' | 'joins' | undefined

const ADORNMENTS = new Set(['w:vanish', 'w:strike', 'w:dstrike', 'w:vertAlign', 'w:rStyle'])
const OUTSIDE = { scanned: undefined, grid: undefined, drawing: undefined }

/** Reads one part in a single pass. `deletedNotes` are the notes whose references earlier parts deleted. */
export function scanStory(bytes: Buffer, part: string, story: Story, deletedNotes: ReadonlySet<string>): ScannedStory {
  return new Scanner(new XmlReader(bytes, part), part, story, deletedNotes).scan()
}

class Scanner {
  readonly #reader: XmlReader
  readonly #story: ScannedStory
  readonly #ranges: RangeTracker
  readonly #buffer = new TextBuffer()
  readonly #deletedNotes: ReadonlySet<string>
  readonly #identify = (): void => recordIdentity(this.#reader, this.#story)

  constructor(reader: XmlReader, part: string, story: Story, deletedNotes: ReadonlySet<string>) {
    reader.nextChild()
    this.#reader = reader
    this.#story = newStory(part, story, reader.open())
    this.#ranges = new RangeTracker(this.#story)
    this.#deletedNotes = deletedNotes
  }

  scan(): ScannedStory {
    const story = this.#story
    const { root, tables } = story
    const blocks: ScannedBlock[] = []
    const fields = new FieldStack()
    this.#children(root, root.name, 0, {
      ...OUTSIDE,
      blocks,
      tables,
      fields,
      host: undefined,
      note: undefined,
      bound: false,
      shadow: false,
    })
    this.#reader.close(root)
    this.#ranges.finish()
    story.blocks = flatten(blocks)
    for (const scanned of story.blocks) scanned.block.locked = lockedSpans(scanned)
    for (const { key } of story.noteReferences) story.deletedNotes.delete(key)
    return story
  }

  /**
   * Reads to the end of the open element. `outline` is that element where its children are kept, outside paragraphs.
   * `level` is 1 for a paragraph's own children, revision marks not counted.
   */
  #children(outline: XmlElement | undefined, parent: string, level: number, context: Context): Verdict {
    const reader = this.#reader
    let result: Verdict
    // A paragraph whose mark was deleted runs on into the next one beside it (ECMA-376 §17.13.5.15).
    let unfinished: ScannedBlock | undefined
    while (reader.nextChild()) {
      const { name } = reader
      const element =
        outline || name === 'w:p' || name === 'w:tbl' || name === 'w:txbxContent' ? reader.open(outline) : undefined
      let verdict: Verdict
      if (name === 'w:p') unfinished = this.#paragraph(element!, unfinished, context)
      else verdict = this.#element(name, element, parent, level, context)
      if (element) outline?.append(element)
      if (element) reader.close(element)
      if (verdict === 'joins') result = verdict
      else if (verdict === 'bound') context = { ...context, bound: true }
      else if (verdict === 'removed' && (name === 'w:trPr' || name === 'w:tcPr')) return this.#restRemoved(outline)
      else if (unfinished && !verdict && (name === 'w:tbl' || name === 'w:sdt' || name === 'w:altChunk')) {
        unfinished.dropped = !unfinished.filled
        unfinished = undefined
      }
    }
    if (unfinished && parent === 'w:sdtContent') unfinished.dropped = !unfinished.filled
    return result
  }

  /** Returns its block if that goes on in the next paragraph. */
  #paragraph(element: XmlElement, unfinished: ScannedBlock | undefined, outer: Context): ScannedBlock | undefined {
    const cell = outer.grid?.cell
    const scanned = unfinished ?? newBlock(this.#story, outer.host, outer.note, cell?.position)
    if (unfinished) outer.blocks.splice(outer.blocks.lastIndexOf(scanned), 1)
    else cell?.blocks.push(scanned)
    outer.blocks.push(scanned)
    scanned.paragraphs.push(element)
    scanned.properties = {}
    if (!outer.shadow) this.#ranges.enter(scanned)
    outer.fields.reach(scanned)
    this.#buffer.flush(outer.scanned)
    const verdict = this.#children(undefined, 'w:p', 1, { ...outer, scanned, blocks: scanned.inner })
    this.#buffer.flush(scanned)
    outer.fields.reach(scanned)
    if (outer.bound) scanned.block.locked.push({ start: 0, end: scanned.length })
    scanned.markDeleted = verdict === 'joins'
    return scanned.markDeleted ? scanned : undefined
  }

  #element(name: string, element: XmlElement | undefined, parent: string, level: number, context: Context): Verdict {
    const reader = this.#reader
    const { scanned } = context
    if (name === 'w:del' || name === 'w:moveFrom') return this.#deletion(context)
    if (name === 'w:ins' || name === 'w:moveTo') return this.#insertion(element, level, context)
    if (level > 1 && scanned) scanned.filled = true
    switch (name) {
      case 'w:r':
        break
      case 'w:rPr':
        return this.#runProperties(scanned)
      case 'w:rt':
      case 'w:tblPr':
      case 'w:tblPrEx':
      case 'w:tblGrid':
        reader.skip(this.#identify)
        return undefined
      case 'w:t':
        return this.#text(parent, context)
      case 'w:pPr':
        return this.#paragraphProperties(parent === 'w:p' ? scanned : undefined, context)
      case 'w:tbl':
        return this.#table(element!, context)
      case 'w:tr':
      case 'w:tc':
        return this.#rowOrCell(element ?? reader.open(), context)
      case 'w:trPr':
      case 'w:tcPr': {
        const properties = reader.tree(undefined, this.#identify)
        if (properties.children.some(({ name }) => /^w:(del|cellDel|moveFrom)$/.test(name))) return 'removed'
        context.grid?.passColumns(properties)
        return undefined
      }

      case 'w:sectPr':
        return void this.#story.sections.push(reader.tree(undefined, this.#identify))
      case 'w:bookmarkStart':
      case 'w:commentRangeStart':
      case 'w:commentReference':
        this.#identify()
        if (!context.shadow) this.#ranges.start(reader.open(), scanned)
        break
      case 'w:bookmarkEnd':
      case 'w:commentRangeEnd':
        this.#identify()
        if (!context.shadow) this.#ranges.end(reader.open())
        break
      case 'w:fldChar':
        context.fields.mark(reader.open().attribute('w:fldCharType'), reader.start, scanned)
        break
      case 'w:instrText':
        context.fields.addCode(reader.tree().rawText)
        return undefined
      case 'w:fldSimple':
      case 'w:hyperlink':
        return this.#wrappedField(element, level, context)
      case 'w:sdtPr': {
        const { children } = reader.tree(undefined, this.#identify)
        // A bound repeating section only says how often its items recur.
        const bound = children.some(({ name }) => name.endsWith(':dataBinding'))
        return bound && !children.some(({ name }) => name === 'w15:repeatingSection') ? 'bound' : undefined
      }
      case 'w:sdtContent': {
        const start = scanned?.length ?? 0
        this.#children(element, name, level && level + 1, context)
        if (context.bound) scanned?.block.locked.push({ start, end: scanned.length })
        return undefined
      }
      case 'w:footnote':
      case 'w:endnote': {
        const tag = reader.open()
        const note = noteKey(tag)
        if ((tag.attribute('w:type') ?? 'normal') !== 'normal' || this.#deletedNotes.has(note)) return this.#removed()
        context = { ...context, note }
        break
      }
      case 'mc:AlternateContent':
        return this.#alternatives(element, level, context)
      case 'w:txbxContent': {
        const host = scanned && { scanned, at: scanned.length }
        if (context.drawing) context.drawing.kind = 'textbox'
        this.#buffer.flush(scanned)
        return void this.#children(element, name, 0, { ...context, ...OUTSIDE, host, fields: new FieldStack() })
      }
      case 'm:oMath':
        this.#atom('equation', context)
        reader.skip(() => {
          this.#identify()
          if (scanned && reader.name.startsWith('m:')) scanned.filled = true
        })
        return undefined
      default:
        if (CHARACTERS.has(name)) return this.#text(parent, context, CHARACTERS.get(name))
        context = this.#other(name, context)
    }
    this.#children(element, name, level && level + 1, context)
    return undefined
  }

  #other(name: string, context: Context): Context {
    const reader = this.#reader
    const { scanned, shadow } = context
    this.#identify()
    if (name === 'w:drawing' || name === 'w:pict' || name === 'w:object') {
      return { ...context, drawing: this.#atom(name === 'w:object' ? 'object' : 'picture', context) }
    }
    if (name === 'w:sym') this.#atom('symbol', context)
    else if (isNoteReference(name) && scanned && !shadow) {
      this.#atom('note', context)
      const tag = reader.open()
      const at = scanned.length
      const custom = /^(1|true|on)$/.test(tag.attribute('w:customMarkFollows') ?? '')
      this.#story.noteReferences.push({ key: noteKey(tag), scanned, start: at, end: at, position: tag.start, custom })
    } else if (!shadow) refineDrawing(reader, this.#story, scanned, context.drawing)
    return context
  }

  /** Reads a `w:t`, or an element that stands for `character`. */
  #text(parent: string, { scanned, fields }: Context, character?: string): undefined {
    const reader = this.#reader
    const position = reader.start
    const shown = scanned && !fields.inCode
    if (!shown || character) reader.skip()
    if (!shown) return
    const length = character ? this.#buffer.add(scanned, character) : this.#buffer.addContent(scanned, reader)
    if (length === 0) return
    scanned.texts.push(position, length)
    // Only a run can be marked as deleted.
    if (parent !== 'w:r') scanned.block.locked.push({ start: scanned.length, end: scanned.length + length })
    scanned.length += length
  }

  #atom(kind: Atom['kind'], { scanned, fields, shadow }: Context): Atom | undefined {
    if (!scanned || fields.inCode) return undefined
    const atom = { at: scanned.length, kind }
    scanned.block.atoms.push(atom)
    scanned.atomPositions.push(this.#reader.start)
    if (!shadow && kind === 'equation') this.#story.unread.equations++
    if (!shadow && kind === 'object') this.#story.unread.objects++
    return atom
  }

  #runProperties(scanned: ScannedBlock | undefined): undefined {
    const reader = this.#reader
    reader.skip(() => {
      this.#identify()
      const mayAdorn = ADORNMENTS.has(reader.name) || (reader.name === 'w:lang' && foreignLanguageOf(reader.open()))
      if (scanned && mayAdorn) scanned.block.mayBeAdorned = true
    })
  }

  #paragraphProperties(scanned: ScannedBlock | undefined, { shadow }: Context): Verdict {
    const properties = this.#reader.tree(scanned?.paragraphs.at(-1), this.#identify)
    if (!scanned) return undefined
    scanned.properties = readListProperties(properties)
    if (/^(?:drop|margin)$/.test(properties.child('w:framePr')?.attribute('w:dropCap') ?? ''))
      scanned.block.isDropCap = true
    if (hasDeletedMark(properties)) return 'joins'
    const section = properties.child('w:sectPr')
    if (section && !shadow) this.#story.sections.push(section)
    return undefined
  }

  #removed(visit?: () => void): Verdict {
    const reader = this.#reader
    reader.skip(() => {
      this.#identify()
      if (isNoteReference(reader.name)) this.#story.deletedNotes.add(noteKey(reader.open()))
      visit?.()
    })
    return 'removed'
  }

  /** The rest of a deleted row or cell holds no blocks, but stays in the outline. */
  #restRemoved(outline: XmlElement | undefined): Verdict {
    const reader = this.#reader
    while (reader.nextChild()) {
      const element = reader.open(outline)
      this.#identify()
      this.#removed()
      outline?.append(reader.close(element))
    }
    return 'removed'
  }

  #deletion({ scanned, shadow }: Context): Verdict {
    const reader = this.#reader
    const author = reader.open().attribute('w:author') ?? ''
    let deletedText = ''
    this.#identify()
    this.#removed(() => {
      if (reader.name === 'w:delText' || reader.name === 'w:t') deletedText += reader.tree().text
    })
    const at = scanned?.length ?? 0
    if (scanned && !shadow)
      this.#story.revisions.push({ kind: 'deletion', author, scanned, start: at, end: at, deletedText })
    return 'removed'
  }

  #insertion(element: XmlElement | undefined, level: number, context: Context): undefined {
    const { scanned } = context
    const author = this.#reader.open().attribute('w:author') ?? ''
    const start = scanned?.length ?? 0
    this.#identify()
    this.#children(element, 'w:ins', level, context)
    const end = scanned?.length ?? 0
    if (scanned && !context.shadow && start < end)
      this.#story.revisions.push({ kind: 'insertion', author, scanned, start, end })
  }

  #wrappedField(element: XmlElement | undefined, level: number, context: Context): undefined {
    const tag = this.#reader.open()
    const { scanned } = context
    const field: ScannedField = {
      code: tag.attribute('w:instr') ?? '',
      complex: false,
      begin: tag.start,
      end: tag.start,
    }
    if (tag.name === 'w:hyperlink') {
      const anchor = tag.attribute('w:anchor')
      field.code = anchor === undefined ? 'HYPERLINK' : `HYPERLINK \\l "${anchor}"`
      field.relationship = tag.attribute('r:id')
    }
    const span = { field, start: scanned?.length ?? 0, end: 0 }
    scanned?.fields.push(span)
    this.#children(element, tag.name, level && level + 1, context)
    span.end = scanned?.length ?? 0
    if (scanned && tag.name === 'w:fldSimple' && !context.fields.inCode) addIfBlank(scanned, span)
  }

  #alternatives(element: XmlElement | undefined, level: number, context: Context): undefined {
    const reader = this.#reader
    let read: Branch | undefined
    while (reader.nextChild()) {
      const branch: Branch = { blocks: [], tables: [] }
      const child = element && reader.open(element)
      const unread = read && {
        scanned: context.scanned && newBlock(this.#story),
        fields: new FieldStack(),
        grid: undefined,
        drawing: undefined,
        shadow: true,
      }
      this.#children(child, reader.name, level && level + 1, { ...context, ...branch, ...unread })
      this.#buffer.flush((unread ?? context).scanned)
      if (child) element.append(reader.close(child))
      if (read) pairBranches(read, branch)
      read ??= branch
    }
    for (const scanned of read?.blocks ?? []) context.blocks.push(scanned)
    for (const table of read?.tables ?? []) context.tables.push(table)
  }

  #table(element: XmlElement, context: Context): Verdict {
    const grid = new Grid(element, context.grid)
    context.tables.push(grid.table)
    this.#children(element, 'w:tbl', 0, { ...context, grid })
    if (grid.table.rows.length > 0) return undefined
    context.tables.splice(context.tables.lastIndexOf(grid.table), 1)
    return grid.hadRows ? 'removed' : undefined
  }

  #rowOrCell(element: XmlElement, context: Context): undefined {
    const survives = (): boolean => this.#children(element, element.name, 0, context) !== 'removed'
    if (!context.grid) survives()
    else if (element.name === 'w:tr') context.grid.readRow(element, survives)
    else context.grid.readCell(element, survives)
  }
}
