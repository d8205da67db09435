import type { Span } from '../../core/block.ts'
import { isNoteReference } from '../read/annotations.ts'
import { CHARACTERS } from '../read/story.ts'
import { whole } from '../revisions/tree.ts'
import type { XmlElement } from '../xml/element.ts'
import type { Draft } from './draft.ts'
import { contentOf } from './items.ts'

/** A link or a content control around text runs. */
export interface Wrapper {
  /** Absent on a link that was written as a field, which has its `anchor` instead. */
  element?: XmlElement
  anchor?: string
  /** Where a link leads. */
  link?: string
}

/** The smallest thing that a paragraph holds, with its place in the line. */
export interface Piece extends Span {
  /** A `marker`, such as a bookmark, takes up no room. An `island`, such as an equation, stands outside any run. */
  kind: 'text' | 'code' | 'field' | 'object' | 'island' | 'marker' | 'mark'
  /** For a `mark`, its paragraph. Absent in a simple field, which is spelt out here as Word would track it. */
  element?: XmlElement
  fieldEdge?: string
  format?: XmlElement
  wrappers: readonly Wrapper[]
}

/** A stretch that is kept or replaced whole, or plain text, which is compared by its words. */
export interface Unit extends Span {
  key: string
  /** Set on plain text: the link that it stands in, or ''. */
  link?: string
}

const OBJECT = '\ufffc'
const MARK = '\u2029'
const DROPPED = /^w:(?:[rp]Pr|proofErr|lastRenderedPageBreak|customXmlPr|smartTagPr)$/
const INNER_LINK = /^\s*HYPERLINK\s+\\l\s+"?([^\s"]+)"?\s*(?:\\h\s*)?$/
const PAGE_COUNTS = /^(?:PAGE|NUMPAGES|SECTIONPAGES)\b/i

/** Word names the targets of a contents list afresh at each update. */
const steady = (code: string): string =>
  code
    .replace(/_Toc\d+/g, '_Toc')
    .replace(/\s+/g, ' ')
    .trim()
const linkOf = ({ wrappers }: Piece): string => wrappers.findLast(({ link }) => link !== undefined)?.link ?? ''

/** The outermost text boxes in an object, for each branch of it. The first branch is the one shown. */
export function textBoxesIn(object: XmlElement): XmlElement[][] {
  const boxes = (element: XmlElement): XmlElement[] =>
    element.name === 'w:txbxContent' ? [element] : element.children.flatMap(boxes)
  return (object.name === 'mc:AlternateContent' ? object.children : [object]).map(boxes)
}

/** Neighbouring paragraphs as one string, in which an object or a paragraph mark is one character. */
export class Line {
  readonly draft: Draft
  pieces: Piece[] = []
  readonly units: Unit[] = []
  flat = ''

  constructor(draft: Draft, paragraphs: readonly XmlElement[]) {
    this.draft = draft
    for (const paragraph of paragraphs.map(whole)) {
      this.#read(paragraph, [])
      this.#add(MARK, { kind: 'mark', element: paragraph, wrappers: [] })
    }
    this.#foldLinks()
    const solid = this.pieces.filter(({ kind }) => kind !== 'marker')
    for (let i = 0; i < solid.length;) {
      const count = solid[i]!.fieldEdge === 'begin' ? fieldLength(solid, i) : 1
      const unit = count > 1 ? this.#field(solid.slice(i, i + count)) : this.#unit(solid[i]!)
      const last = this.units.at(-1)
      if (last && unit.link !== undefined && last.link === unit.link) {
        last.key += this.flat.slice(unit.start, unit.end)
        last.end = unit.end
      } else this.units.push(unit)
      i += count
    }
  }

  /** One program writes a link within the document as a field, and another as an element. Both become a wrapper. */
  #foldLinks(): void {
    const { pieces, flat } = this
    const dropped = new Set<Piece>()
    for (const [begin, { fieldEdge }] of pieces.entries()) {
      const field = fieldEdge === 'begin' ? pieces.slice(begin, begin + fieldLength(pieces, begin)) : []
      if (field.at(-1)?.fieldEdge !== 'end') continue
      const opening = field.slice(0, field.findIndex((piece) => piece.fieldEdge === 'separate') + 1)
      const code = opening.map(({ kind, start, end }) => (kind === 'code' ? flat.slice(start, end) : '')).join('')
      const anchor = INNER_LINK.exec(code)?.[1]
      const shown = field.slice(opening.length, -1)
      if (!anchor || !shown.some(({ kind }) => kind === 'text')) continue
      const wrapper = { anchor, link: steady(`#${anchor}`) }
      for (const piece of shown) piece.wrappers = piece.wrappers.toSpliced(field[0]!.wrappers.length, 0, wrapper)
      for (const piece of [...opening, field.at(-1)!]) if (piece.kind !== 'marker') dropped.add(piece)
    }
    if (dropped.size === 0) return
    ;[this.pieces, this.flat] = [[], '']
    for (const piece of pieces) if (!dropped.has(piece)) this.#add(flat.slice(piece.start, piece.end), piece)
  }

  #add(text: string, { kind, element, fieldEdge, format, wrappers }: Omit<Piece, keyof Span>): void {
    const start = this.flat.length
    this.flat += text
    if (text || kind === 'marker')
      this.pieces.push({ kind, element, fieldEdge, format, wrappers, start, end: start + text.length })
  }

  #read(parent: XmlElement, wrappers: readonly Wrapper[]): void {
    for (const element of parent.children) {
      const { name } = element
      const content = contentOf(element)
      if (name === 'w:r') this.#readRun(element, wrappers)
      else if (DROPPED.test(name)) continue
      else if (name === 'w:hyperlink') {
        const anchor = element.attribute('w:anchor')
        const address = this.draft.targetOf(this.draft.partOf(element), element.attribute('r:id'))
        this.#read(element, [...wrappers, { element, link: steady(anchor ? `${address}#${anchor}` : address) }])
      } else if (name === 'w:fldSimple') {
        const edge = (fieldEdge: string): void => this.#add(OBJECT, { kind: 'field', fieldEdge, wrappers })
        edge('begin')
        this.#add(element.attribute('w:instr') ?? '', { kind: 'code', wrappers })
        edge('separate')
        this.#read(element, wrappers)
        edge('end')
      } else if (content) {
        const count = this.pieces.length
        this.#read(content, [...wrappers, { element }])
        if (this.pieces.length === count) this.#add('', { kind: 'marker', element, wrappers })
      } else if (name === 'w:sdt' || element.children.length === 0) this.#add('', { kind: 'marker', element, wrappers })
      else this.#add(OBJECT, { kind: 'island', element, wrappers })
    }
  }

  #readRun(run: XmlElement, wrappers: readonly Wrapper[]): void {
    const format = run.child('w:rPr')
    for (const element of run.children) {
      const { name } = element
      const add = (text: string, kind: Piece['kind'], fieldEdge?: string): void =>
        this.#add(text, { kind, element, format, wrappers, fieldEdge })
      if (name === 'w:t') add(element.text, 'text')
      else if (name === 'w:instrText') add(element.rawText, 'code')
      else if (name === 'w:fldChar') add(OBJECT, 'field', element.attribute('w:fldCharType'))
      else if (name === 'w:commentReference') add('', 'marker')
      else if (!DROPPED.test(name)) add(CHARACTERS.get(name) ?? OBJECT, 'object')
    }
  }

  #unit(piece: Piece): Unit {
    const { start, end, kind } = piece
    const link = linkOf(piece)
    const own = this.flat.slice(start, end)
    if (kind === 'text') return { start, end, link, key: `${link}\0${own}` }
    const key = kind === 'code' || kind === 'field' ? (piece.fieldEdge ?? own) : this.#objectKey(piece.element!)
    return { start, end, key: `${link}\0\0${key}` }
  }

  /** What a note or a text box holds is compared apart, so any one matches another. */
  #objectKey(element: XmlElement): string {
    const { name } = element
    if (name === 'w:p') return element.child('w:pPr')?.child('w:sectPr') ? 'section' : 'paragraph'
    if (isNoteReference(name)) return name
    if (name === 'w:br' || name === 'w:cr') return element.attribute('w:type') ?? 'textWrapping'
    const boxes = textBoxesIn(element)[0]?.length
    return boxes ? `${boxes} text boxes` : this.draft.describe(element)
  }

  /** A field goes or stays whole. Word rewrites a page count on opening, so the one stored means nothing. */
  #field(pieces: Piece[]): Unit {
    const of = (kind: Piece['kind']): string =>
      pieces.map((piece) => (piece.kind === kind ? this.flat.slice(piece.start, piece.end) : '')).join('')
    const [code, text] = [steady(of('code')), of('text')]
    const objects = pieces.flatMap((piece) =>
      piece.kind === 'object' || piece.kind === 'island' ? this.#unit(piece).key : [],
    )
    const form = pieces[0]!.element?.child('w:ffData')
    const shown = PAGE_COUNTS.test(code) ? [] : [text, ...objects, form ? this.draft.describe(form) : '']
    const key = [linkOf(pieces[0]!), '', code, pieces.at(-1)!.fieldEdge === 'end', ...shown].join('\0')
    return { start: pieces[0]!.start, end: pieces.at(-1)!.end, key }
  }
}

/** The pieces of a field, or only of its opening where it ends in a later paragraph. */
function fieldLength(pieces: readonly Piece[], begin: number): number {
  let [depth, opening] = [0, 0]
  let i = begin
  for (; pieces[i]!.kind !== 'mark'; i++) {
    const { fieldEdge } = pieces[i]!
    if (fieldEdge === 'begin') depth++
    else if (fieldEdge === 'separate' && depth === 1) opening ||= i - begin + 1
    else if (fieldEdge === 'end' && --depth === 0) return i - begin + 1
  }
  return opening || i - begin
}
