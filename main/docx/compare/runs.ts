import { firstWhere } from '../../core/bisect.ts'
import type { Span } from '../../core/block.ts'
import type { XmlElement } from '../xml/element.ts'
import { escapeXml } from '../xml/text.ts'
import { lengthOf, type Stretch } from './hunks.ts'
import type { Line, Piece, Wrapper } from './line.ts'
import type { Pair, Properties } from './properties.ts'
import type { Redline, Sheet } from './redline.ts'

/** A paragraph of the redline. `old` and `now` are the paragraphs whose mark ends it. */
export interface Written extends Pair {
  content: string
  moved?: { side: Revising; end: string }
}

/** Marks the notes and text boxes that an object leads to, and gives the object's XML. */
export type Nested = (objects: { old: XmlElement; now?: XmlElement }) => string

type Revising = 'w:ins' | 'w:del' | 'w:moveFrom' | 'w:moveTo'

const sharedStart = (
  a: readonly Wrapper[],
  b: readonly Wrapper[],
  same: (x: Wrapper, y: Wrapper) => boolean,
): Wrapper[] => {
  const end = a.findIndex((wrapper, i) => !b[i] || !same(wrapper, b[i]))
  return a.slice(0, end < 0 ? a.length : end)
}

/** The pieces that a span covers. A marker goes with the character after it. */
function piecesIn({ pieces }: Line, { start, end }: Span): Piece[] {
  const from = firstWhere(pieces.length, (i) => pieces[i]!.end > start || pieces[i]!.start >= start)
  return start === end
    ? []
    : pieces.slice(
        from,
        firstWhere(pieces.length, (i) => pieces[i]!.start >= end),
      )
}

const pieceAt = (line: Line | undefined, at: number): Piece | undefined =>
  line && at >= 0 ? piecesIn(line, { start: at, end: at + 1 }).at(-1) : undefined

/** Turns stretches of lines into paragraphs of text runs, with revision marks around those that came or went. */
export class RunWriter {
  readonly #redline: Redline
  readonly #sheet: Sheet
  readonly #properties: Properties
  readonly #nested: Nested
  readonly #written: Written[] = []
  readonly #bookmarks = new Map<string, number>()
  #xml = ''
  #wrappers: readonly Wrapper[] = []
  #revising: readonly Revising[] = []

  constructor(redline: Redline, sheet: Sheet, properties: Properties, nested: Nested) {
    this.#redline = redline
    this.#sheet = sheet
    this.#properties = properties
    this.#nested = nested
  }

  changed(old: Line, now: Line, stretches: readonly Stretch[]): Written[] {
    for (const stretch of stretches) {
      if (stretch.kept) this.#keep(old, now, stretch)
      else {
        this.#remove(old, stretch.old, 'w:del')
        this.#add(now, stretch.now, 'w:ins', [pieceAt(old, stretch.old.end - 1), pieceAt(old, stretch.old.end)])
      }
    }
    return this.#written
  }

  removed(old: Line, as: Revising): Written[] {
    this.#remove(old, { start: 0, end: old.flat.length }, as)
    return this.#written
  }

  added(now: Line): Written[] {
    this.#add(now, { start: 0, end: now.flat.length }, 'w:ins')
    return this.#written
  }

  /** As Word has it: the old paragraph arrives whole, and is edited where it now stands. */
  arrived(old: Line, now: Line, stretches: readonly Stretch[]): Written[] {
    for (const stretch of stretches) {
      for (const piece of stretch.kept ? [] : piecesIn(old, stretch.old))
        if (piece.kind === 'text')
          this.#put([], ['w:moveTo', 'w:del'], this.#run(old, piece, stretch.old, { old: piece.format?.parent }, true))
      this.#add(now, stretch.now, stretch.kept ? 'w:moveTo' : 'w:ins')
    }
    return this.#written
  }

  /** Closes and opens what is needed for `xml` to stand inside exactly these. */
  #put(wrappers: readonly Wrapper[], revising: readonly Revising[], xml: string): void {
    const shared = sharedStart(this.#wrappers, wrappers, (a, b) => a === b).length
    if (shared < Math.max(wrappers.length, this.#wrappers.length) || revising.join() !== this.#revising.join()) {
      for (const name of this.#revising.toReversed()) this.#xml += `</${name}>`
      for (const { element } of this.#wrappers.slice(shared).reverse())
        this.#xml += element ? (element.child('w:sdtContent')?.closeTag ?? '') + element.closeTag : '</w:hyperlink>'
      for (const wrapper of wrappers.slice(shared)) this.#xml += this.#opening(wrapper)
      if (revising.length > 0) this.#redline.noteBound(wrappers.map(({ element }) => element))
      for (const name of revising) this.#xml += `<${name} ${this.#redline.marks.attributes()}>`
    }
    ;[this.#wrappers, this.#revising] = [wrappers, revising]
    this.#xml += xml
  }

  #opening({ element, anchor }: Wrapper): string {
    if (!element) return `<w:hyperlink w:anchor="${escapeXml(anchor!)}">`
    if (this.#redline.old.partOf(element) === '') return this.#redline.importer.open(element, this.#sheet)
    const properties = element.children.filter(({ name }) => /^w:(?:sdt|sdtEnd|customXml|smartTag)Pr$/.test(name))
    return (
      element.openTag + properties.map(({ source }) => source).join('') + (element.child('w:sdtContent')?.openTag ?? '')
    )
  }

  #end(marks: Pair): void {
    // A new bookmark that ends in a later paragraph is closed here, so that none is left open.
    const ends = [...this.#bookmarks.values()].map((id) => `<w:bookmarkEnd w:id="${id}"/>`)
    this.#put([], [], ends.join(''))
    this.#written.push({ ...marks, content: this.#xml })
    this.#bookmarks.clear()
    this.#xml = ''
  }

  #run(line: Line, piece: Piece, { start, end }: Span, runs: Pair, deleted = false, object?: string): string {
    const { kind, element, fieldEdge } = piece
    const text = escapeXml(line.flat.slice(Math.max(start, piece.start), Math.min(end, piece.end)))
    const name = kind === 'text' ? (deleted ? 'w:delText' : 'w:t') : deleted ? 'w:delInstrText' : 'w:instrText'
    let content = `<${name} xml:space="preserve">${text}</${name}>`
    if (kind !== 'text' && kind !== 'code') content = element ? object! : `<w:fldChar w:fldCharType="${fieldEdge}"/>`
    return kind === 'island' ? content : `<w:r>${this.#properties.of('w:rPr', runs)}${content}</w:r>`
  }

  #oldMarker({ element, wrappers }: Piece, revising: Revising[] = []): void {
    const isInRun = element!.parent?.name === 'w:r'
    const xml = isInRun
      ? `<w:r>${element!.parent!.child('w:rPr')?.source ?? ''}${element!.source}</w:r>`
      : element!.source
    this.#put(wrappers, isInRun ? revising : [], xml)
  }

  /** Cross-references in new text need the new draft's bookmarks. */
  #newMarker({ element }: Piece): void {
    const { bookmarks, marks } = this.#redline
    const [id = '', name] = [element!.attribute('w:id'), element!.attribute('w:name')]
    if (element!.name === 'w:bookmarkStart' && name && name !== '_GoBack' && !bookmarks.has(name)) {
      bookmarks.add(name)
      this.#bookmarks.set(id, marks.freshId())
      this.#put(this.#wrappers, [], `<w:bookmarkStart w:id="${this.#bookmarks.get(id)}" w:name="${escapeXml(name)}"/>`)
    } else if (element!.name === 'w:bookmarkEnd' && this.#bookmarks.has(id)) {
      this.#put(this.#wrappers, [], `<w:bookmarkEnd w:id="${this.#bookmarks.get(id)}"/>`)
      this.#bookmarks.delete(id)
    }
  }

  #keep(old: Line, now: Line, stretch: Stretch): void {
    const shift = stretch.now.start - stretch.old.start
    const inStep = lengthOf(stretch.old) === lengthOf(stretch.now)
    for (const piece of piecesIn(old, stretch.old)) {
      if (piece.kind === 'marker') this.#oldMarker(piece)
      const [start, end] = [Math.max(piece.start, stretch.old.start), Math.min(piece.end, stretch.old.end)]
      if (!inStep && start < end)
        this.#put(piece.wrappers, [], this.#run(old, piece, piece, { old: runOf(piece) }, false, piece.element?.source))
      for (const twin of inStep ? piecesIn(now, { start: start + shift, end: end + shift }) : []) {
        if (twin.kind === 'marker') this.#newMarker(twin)
        else if (piece.kind === 'mark') this.#end({ old: piece.element, now: twin.element })
        else {
          const isObject = (piece.kind === 'object' || piece.kind === 'island') && twin.kind === piece.kind
          const object = isObject ? this.#nested({ old: piece.element!, now: twin.element! }) : piece.element?.source
          const span = { start: Math.max(start, twin.start - shift), end: Math.min(end, twin.end - shift) }
          const [was, is] = [runOf(piece), runOf(twin)]
          this.#put(piece.wrappers, [], this.#run(old, piece, span, { old: was, now: was && is }, false, object))
        }
      }
    }
  }

  #remove(old: Line, span: Span, as: Revising): void {
    const deleted = as === 'w:del'
    const isWhole = lengthOf(span) === old.flat.length
    for (const piece of piecesIn(old, span)) {
      const { kind, element } = piece
      if (kind === 'marker') this.#oldMarker(piece, isWhole && deleted ? [as] : [])
      else if (kind === 'mark') this.#end({ old: element })
      else {
        const object = element && kind !== 'text' && kind !== 'code' ? this.#nested({ old: element }) : undefined
        this.#put(piece.wrappers, [as], this.#run(old, piece, span, { old: runOf(piece) }, deleted, object))
      }
    }
  }

  /** `neighbours` are the old pieces on either side, whose link or content control the new text may belong in. */
  #add(now: Line, span: Span, as: Revising, [before, after]: (Piece | undefined)[] = []): void {
    const [left, right] = [before?.wrappers ?? [], after?.wrappers ?? []]
    for (const piece of piecesIn(now, span)) {
      const { kind, element } = piece
      if (kind === 'marker') this.#newMarker(piece)
      else if (kind === 'mark') this.#end({ now: element })
      else {
        const [shared = []] = [left, right]
          .map((side) => sharedStart(side, piece.wrappers, (a, b) => a.link === b.link))
          .sort((a, b) => b.length - a.length)
        const own = piece.wrappers.slice(shared.length)
        if (own.some((wrapper) => wrapper.element?.name === 'w:sdt'))
          this.#redline.omit('controls', now.flat.slice(piece.start, piece.end))
        const object =
          element && kind !== 'text' && kind !== 'code' ? this.#redline.importer.copy(element, this.#sheet) : undefined
        this.#put(
          [...shared, ...own.filter(({ link }) => link !== undefined)],
          [as],
          this.#run(now, piece, span, { now: runOf(piece) }, false, object),
        )
      }
    }
  }
}

const runOf = ({ element, kind }: Piece): XmlElement | undefined => (kind === 'island' ? undefined : element?.parent)
