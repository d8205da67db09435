import { firstWhere } from '../../core/bisect.ts'
import type { Place } from '../../core/block.ts'
import type { PropertyChange, Revision, RevisionKind } from '../../core/revision.ts'
import { isNoteReference, noteKey, PROPERTY_CHANGES } from '../read/annotations.ts'
import { CHARACTERS, type ScannedBlock } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import { changedProperties, Groups, type Group, type RevisionList } from './groups.ts'
import { ADDING, holding, isRevisionMark, markedParts, REMOVING, REVISION_RANGE } from './marks.ts'
import type { Marked, MarkedPart } from './marks.ts'
import { whole } from './tree.ts'

/** A mark in force around the content being read. */
interface Cover {
  mark: XmlElement
  group: Group
  author: string
}

const OBJECTS: Record<string, Revision['objects'][number]> = {
  'w:drawing': 'picture',
  'w:pict': 'picture',
  'w:object': 'picture',
  'm:t': 'equation',
  'w:footnoteReference': 'note',
  'w:endnoteReference': 'note',
  'w:fldChar': 'field',
}
const TABLE_CHANGES = /^w:(tbl|tr|tc|cell)/

const known = new WeakMap<Marked['stories'], RevisionList>()

/** Every revision in the file. Each mark belongs to exactly one, so that settling them all leaves none. */
export function listRevisions(document: Marked): RevisionList {
  return known.getOrInsertComputed(document.stories, () => {
    const groups = new Groups()
    const notes = new Map<string, Cover[]>()
    for (const part of markedParts(document)) new Lister(part, groups, notes).list()
    return groups.finish()
  })
}

const authorOf = (mark: XmlElement): string => mark.attribute('w:author') ?? ''
const isContentMark = ({ name }: XmlElement): boolean => ADDING.has(name) || REMOVING.has(name)

/** Reads one part in order, passing over whatever holds no mark. */
class Lister {
  readonly #part: MarkedPart
  readonly #groups: Groups
  /** The marks around each note's reference. */
  readonly #notes: Map<string, Cover[]>
  readonly #holds: (element: XmlElement) => boolean
  readonly #paragraphs: { element: XmlElement; scanned: ScannedBlock }[]
  /** Revisions that the next mark may continue, as nothing unrevised has come since. */
  readonly #chains = new Map<string, Group>()
  /** Open ranges of moves and content controls, by kind and id. */
  readonly #ranges = new Map<string, Cover>()
  /** Revisions whose marks lie far apart: a move by its name, a table's or a content control's by position. */
  readonly #named = new Map<string, Group>()
  /** The marks around the beginning of each open field. */
  readonly #fields: Cover[][] = []
  readonly #read: Cover[] = []
  #cursor = { scanned: undefined as ScannedBlock | undefined, index: 0, offset: 0 }
  #table = 0

  constructor(part: MarkedPart, groups: Groups, notes: Map<string, Cover[]>) {
    this.#part = part
    this.#groups = groups
    this.#notes = notes
    const positions = part.annotations.filter(({ name }) => isRevisionMark(name)).map(({ start }) => start)
    this.#holds = holding(positions)
    this.#paragraphs = (positions.length > 0 ? (part.blocks ?? []) : [])
      .flatMap((scanned) => scanned.paragraphs.map((element) => ({ element, scanned })))
      .sort((a, b) => a.element.start - b.element.start)
  }

  list(): void {
    if (this.#holds(this.#part.root)) this.#children(this.#part.root, [])
  }

  #children(parent: XmlElement, covers: Cover[]): void {
    for (const child of whole(parent).children) this.#element(child, covers)
  }

  #element(element: XmlElement, covers: Cover[]): void {
    const { name } = element
    if (isRevisionMark(name)) return this.#mark(element, covers)
    if (name === 'w:r' || name === 'm:r') return this.#textRun(element, covers)
    if (/^w:(p|tr|tc|tbl|footnote|endnote|comment|style)$/.test(name) && !this.#holds(element) && covers.length === 0)
      return this.#chains.clear()
    if (name === 'w:p') return this.#paragraph(whole(element), covers)
    if (name === 'w:tr' || name === 'w:tc') return this.#rowOrCell(whole(element), covers)
    if (name === 'mc:AlternateContent') return this.#alternatives(whole(element), covers)
    if (name === 'w:footnote' || name === 'w:endnote') covers = this.#notes.get(noteKey(element)) ?? []
    if (name === 'w:sdt' || name === 'w:customXml') return this.#control(element, covers)
    if (name === 'w:txbxContent') return this.#apart(() => this.#children(element, covers))
    const table = this.#table
    if (name === 'w:tbl') this.#table = element.start
    this.#content(element, covers)
    if (name.endsWith('Pr') && !this.#holds(element)) return
    if (name !== 'w:t' && name !== 'w:delText') this.#children(element, covers)
    this.#table = table
    if (/^w:(footnote|endnote|comment|style|lvl)$/.test(name)) this.#chains.clear()
  }

  /** A text box is a story of its own, in the middle of another. */
  #apart(read: () => void): void {
    const chains = [...this.#chains]
    this.#chains.clear()
    read()
    this.#chains.clear()
    for (const [key, group] of chains) this.#chains.set(key, group)
  }

  #mark(mark: XmlElement, covers: Cover[]): void {
    const { name } = mark
    if (REVISION_RANGE.test(name)) return this.#range(mark, covers)
    if (mark.parent?.name === 'w:numPr' || name === 'w:numberingChange') this.#own(mark, this.#numbering(mark, covers))
    else if (PROPERTY_CHANGES.has(name) || name === 'w:cellMerge') this.#change(mark, covers)
    else {
      const cover = this.#cover(mark, covers)
      if (mark.parent?.name === 'm:ctrlPr') cover.group.objects.add('equation')
      this.#children(mark, [...covers, cover])
      this.#place(cover.group, mark.start, mark.end)
    }
  }

  #own(mark: XmlElement, group: Group): Cover {
    const cover = { mark, group, author: authorOf(mark) }
    this.#groups.add(group, this.#part.part, mark)
    this.#read.push(cover)
    group.firstMark ??= this.#placeAt(mark.start, mark.start)
    return cover
  }

  #start(kind: RevisionKind): Group {
    return this.#groups.start(this.#part.root.name === 'w:styles' ? 'style' : kind, this.#part.part)
  }

  /** Finds the revision for a mark that adds or removes content. */
  #cover(mark: XmlElement, covers: Cover[], kind: RevisionKind = 'insertion'): Cover {
    const author = authorOf(mark)
    const moves = mark.name.startsWith('w:move')
    const ranges = [...this.#ranges.values()].filter((range) => range.author === author)
    const around = moves
      ? ranges.findLast((range) => range.mark.name.startsWith(mark.name))
      : (covers.findLast((cover) => cover.author === author && ADDING.has(cover.mark.name) === ADDING.has(mark.name)) ??
        ranges.findLast((range) => /Xml(Ins|Del)/.test(range.mark.name)))
    const key = `${moves ? mark.name : kind} ${author}`
    const group = around?.group ?? this.#chains.get(key) ?? this.#start(moves ? 'move' : kind)
    if (!around) this.#chains.set(key, group)
    return this.#own(mark, group)
  }

  #range(mark: XmlElement, covers: Cover[]): void {
    const [, kind, side] = REVISION_RANGE.exec(mark.name)!
    const key = `${kind} ${mark.attribute('w:id')}`
    const open = this.#ranges.get(key)
    if (side === 'End') {
      const nearest = open ?? this.#read.at(-1)
      this.#own(mark, nearest?.group ?? this.#start('move'))
      return void this.#ranges.delete(key)
    }
    const name = `move ${mark.attribute('w:name') ?? mark.start}`
    const moves = /move/i.test(kind!)
    const group = moves ? this.#named.getOrInsertComputed(name, () => this.#start('move')) : undefined
    const cover = group ? this.#own(mark, group) : this.#cover(mark, covers)
    cover.group.removes ||= kind === 'customXmlDel'
    // A moved content control has a range of its own, which overlaps that of the move.
    for (const other of this.#ranges.values())
      if (moves && other.mark.name.toLowerCase().includes(/move(from|to)/.exec(kind!.toLowerCase())![0]))
        if (other.mark.name !== mark.name && other.author === cover.author) this.#groups.join(other.group, cover.group)
    this.#ranges.set(key, cover)
  }

  /** One range covers a content control's start tags, and another its end tags. */
  #control(element: XmlElement, covers: Cover[]): void {
    const open = (): Cover | undefined => [...this.#ranges.values()].findLast(({ mark }) => mark.name.includes('Xml'))
    const first = open()
    this.#children(element, covers)
    const last = open()
    if (first && last) this.#groups.join(first.group, last.group)
  }

  /** Whoever adds something and formats it has made one change. */
  #addedBy(mark: XmlElement, covers: Cover[]): Group | undefined {
    return covers.findLast((cover) => ADDING.has(cover.mark.name) && cover.author === authorOf(mark))?.group
  }

  #numbering(mark: XmlElement, covers: Cover[]): Group {
    const key = `paragraph numbering ${authorOf(mark)}`
    return this.#addedBy(mark, covers) ?? this.#chains.getOrInsertComputed(key, () => this.#start('numbering'))
  }

  #tableChange(mark: XmlElement): Group {
    // A change of the grid names no author, so it goes with the first other change of the table.
    const author = mark.name === 'w:tblGridChange' ? undefined : authorOf(mark)
    const [own, first] = [`table ${this.#table} ${author}`, `table ${this.#table} undefined`]
    const unclaimed = this.#named.get(first)?.author === undefined ? this.#named.get(first) : undefined
    const group = this.#named.getOrInsertComputed(own, () => unclaimed ?? this.#start('table-format'))
    if (!this.#named.has(first)) this.#named.set(first, group)
    if (mark.name.startsWith('w:cell')) group.kind = 'cells'
    return group
  }

  #change(mark: XmlElement, covers: Cover[]): Group {
    const { name } = mark
    const properties = changedProperties(mark)
    const group = this.#addedBy(mark, covers) ?? this.#changeGroup(mark, properties)
    this.#own(mark, group)
    if (group.kind !== 'insertion')
      for (const change of properties) if (!group.properties.has(change.name)) group.properties.set(change.name, change)
    // The old properties repeat the marks beside them, and are settled with those.
    for (const copy of name === 'w:cellMerge' ? [] : whole(mark).descendants()) {
      if (!isRevisionMark(copy.name)) continue
      const beside = copy.parent?.parent?.start === mark.start ? mark.parent?.child(copy.name) : undefined
      this.#groups.add(
        (beside && this.#read.findLast((read) => read.mark.start === beside.start)?.group) ?? group,
        this.#part.part,
        copy,
      )
    }
    return group
  }

  #changeGroup(mark: XmlElement, properties: PropertyChange[]): Group {
    const { name } = mark
    if (TABLE_CHANGES.test(name)) return this.#tableChange(mark)
    if (name === 'w:sectPrChange') return this.#start('section')
    const renumbers = properties.some((change) => change.name === 'numPr')
    const kind = name === 'w:rPrChange' ? 'format' : renumbers ? 'numbering' : 'paragraph-format'
    const key = `${kind === 'format' ? 'text' : 'paragraph'} ${kind} ${authorOf(mark)} ${JSON.stringify(properties)}`
    return this.#chains.getOrInsertComputed(key, () => this.#start(kind))
  }

  /** Ends the revisions of this sort that do not cover what has just been read. */
  #continueOnly(groups: readonly Group[], paragraphs = false): void {
    for (const [key, group] of this.#chains)
      if (key.startsWith('paragraph ') === paragraphs && !groups.includes(group)) this.#chains.delete(key)
  }

  /** Reads a `w:rPr`, and gives the marks in it that cover its text run or paragraph mark. */
  #textProperties(rPr: XmlElement | undefined, covers: Cover[]): { own: Cover[]; format: Group[] } {
    const own: Cover[] = []
    const format: Group[] = []
    for (const child of rPr && this.#holds(rPr) ? rPr.children : []) {
      if (isContentMark(child)) own.push(this.#cover(child, [...covers, ...own]))
      else if (child.name === 'w:rPrChange') format.push(this.#change(child, [...covers, ...own]))
      else this.#element(child, covers)
    }
    return { own, format }
  }

  #textRun(run: XmlElement, outer: Cover[]): void {
    const { own, format } = this.#textProperties(run.child('w:rPr'), outer)
    const covers = [...outer, ...own]
    const first = this.#read.length
    const content = run.children.filter(({ name }) => name !== 'w:rPr')
    for (const child of content) this.#element(child, covers)
    for (const group of [...format, ...own.map((cover) => cover.group)]) this.#place(group, run.start, run.end)
    // A comment's mark in the middle of an insertion does not cut it in two.
    if (content.every(({ name }) => /^w:(commentReference|lastRenderedPageBreak)$/.test(name))) return
    const inner = run.name === 'm:r' ? this.#read.slice(first) : []
    this.#continueOnly([...format, ...[...covers, ...inner].map(({ group }) => group)])
  }

  #content(element: XmlElement, covers: Cover[]): void {
    const { name } = element
    if (name === 'w:fldChar') this.#field(element.attribute('w:fldCharType'), covers)
    if (covers.length === 0) return
    if (isNoteReference(name)) this.#notes.set(noteKey(element), covers)
    const isText = name === 'w:t' || name === 'w:delText' || name === 'm:t'
    const text = isText ? element.text : element.parent?.name === 'w:r' ? CHARACTERS.get(name) : undefined
    if (text) this.#say(text, covers)
    if (OBJECTS[name]) for (const { group } of covers) group.objects.add(OBJECTS[name])
  }

  #say(text: string, covers: Cover[]): void {
    for (const [i, { mark, group }] of covers.entries()) {
      const side = ADDING.has(mark.name) ? 'inserted' : 'deleted'
      const isRepeat = covers.some(
        (other, j) => j < i && other.group === group && ADDING.has(other.mark.name) === ADDING.has(mark.name),
      )
      if (!isRepeat && group.part === this.#part.part) group[side] += text
    }
  }

  /** A field that lost only one of its marks would be broken, so their revisions are one. */
  #field(type: string | undefined, covers: Cover[]): void {
    if (type === 'begin') return void this.#fields.push(covers)
    for (const begin of (type === 'end' ? this.#fields.pop() : this.#fields.at(-1)) ?? [])
      for (const cover of covers) if (cover.mark.name === begin.mark.name) this.#groups.join(begin.group, cover.group)
  }

  #paragraph(paragraph: XmlElement, outer: Cover[]): void {
    const pPr = paragraph.child('w:pPr')
    for (const child of paragraph.children) if (child !== pPr) this.#element(child, outer)
    // Its mark is its last character, though the file has it first.
    const { own, format } = this.#textProperties(pPr?.child('w:rPr'), outer)
    const covers = [...outer, ...own]
    const isLastInCell =
      paragraph.parent?.name === 'w:tc' && paragraph.parent.children.at(-1)?.start === paragraph.start
    this.#say(isLastInCell ? '\t' : '\n', covers)
    const end = paragraph.end - 1
    for (const group of [...format, ...own.map((cover) => cover.group)]) this.#place(group, end, end)
    this.#continueOnly([...format, ...covers.map(({ group }) => group)])
    const first = this.#read.length
    for (const child of pPr && this.#holds(pPr) ? pPr.children : [])
      if (child.name !== 'w:rPr') this.#element(child, covers)
    const groups = this.#read.slice(first).map(({ group }) => group)
    for (const group of groups) if (group.kind !== 'insertion') this.#place(group, paragraph.start, end)
    this.#continueOnly(groups, true)
  }

  #rowOrCell(element: XmlElement, outer: Cover[]): void {
    const isRow = element.name === 'w:tr'
    const outline = element.child(`${element.name}Pr`)
    const properties = outline && this.#holds(outline) ? whole(outline).children : []
    const own = properties
      .filter(isContentMark)
      .map((mark) =>
        isRow
          ? this.#cover(mark, outer, ADDING.has(mark.name) ? 'row-insertion' : 'row-deletion')
          : this.#own(mark, this.#addedBy(mark, outer) ?? this.#tableChange(mark)),
      )
    const covers = [...outer, ...own]
    this.#continueOnly(covers.map(({ group }) => group))
    for (const child of properties) if (!isContentMark(child)) this.#element(child, covers)
    for (const child of element.children) if (child !== outline) this.#element(child, covers)
    if (isRow)
      for (const { group } of own)
        for (const side of ['inserted', 'deleted'] as const) group[side] = group[side].replace(/\t$/, '\n')
    this.#continueOnly(covers.map(({ group }) => group))
  }

  /** A fallback repeats the marks of the branch that is read. */
  #alternatives(element: XmlElement, covers: Cover[]): void {
    const [chosen, ...fallbacks] = element.children
    const first = this.#read.length
    if (chosen) this.#children(chosen, covers)
    const originals = this.#read.slice(first)
    for (const fallback of fallbacks) {
      const twins = Map.groupBy(originals.toReversed(), ({ mark }) => mark.name)
      const marks = this.#holds(fallback)
        ? whole(fallback)
            .descendants()
            .filter(({ name }) => isRevisionMark(name))
        : []
      for (const queue of twins.values()) queue.sort((a, b) => b.mark.start - a.mark.start)
      for (const mark of marks) {
        const twin = twins.get(mark.name)?.pop() ?? originals.at(-1)
        this.#groups.add(twin?.group ?? this.#start('format'), this.#part.part, mark)
      }
    }
  }

  /** The text between two byte positions. What stands in no block, such as a deleted row, is put at the next one. */
  #placeAt(start: number, end: number): Place | undefined {
    const paragraphs = this.#paragraphs
    const next = firstWhere(paragraphs.length, (i) => paragraphs[i]!.element.start > start)
    let around = paragraphs[next - 1]?.scanned
    const contains = (scanned: ScannedBlock): boolean =>
      scanned.paragraphs.some((paragraph) => paragraph.contains(start))
    while (around && !contains(around)) around = around.host?.scanned
    const scanned = around ?? (paragraphs[next] ?? paragraphs.at(-1))?.scanned
    return scanned && { block: scanned.block.id, start: this.#offset(scanned, start), end: this.#offset(scanned, end) }
  }

  #place(group: Group, start: number, end: number): void {
    const place = group.part === this.#part.part ? this.#placeAt(start, end) : undefined
    if (!place) return
    const last = group.places.at(-1)
    if (last?.block !== place.block || place.start > last.end || place.end < last.start) group.places.push(place)
    else Object.assign(last, { start: Math.min(last.start, place.start), end: Math.max(last.end, place.end) })
  }

  #offset(scanned: ScannedBlock, position: number): number {
    const { texts } = scanned
    if (this.#cursor.scanned !== scanned) this.#cursor = { scanned, index: 0, offset: 0 }
    const cursor = this.#cursor
    while (cursor.index > 0 && texts[cursor.index - 2]! >= position) cursor.offset -= texts[(cursor.index -= 2) + 1]!
    for (; cursor.index < texts.length && texts[cursor.index]! < position; cursor.index += 2)
      cursor.offset += texts[cursor.index + 1]!
    return cursor.offset
  }
}
