import { firstWhere } from '../../core/bisect.ts'
import { isInFieldCode } from '../read/fields.ts'
import { elementAt, textElements, type ScannedBlock, type TextElement } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import { expand } from '../xml/reader.ts'

/** A place where something new can stand: at an offset in an element that adds text, or beside any element. */
export interface Slot {
  element: XmlElement
  at: number | 'before' | 'after' | 'inside'
}

const REACH = 40

type Side = 'before' | 'after'

/** Typing at the edge of these continues them, as it does in Word. */
const TRANSPARENT = new Set(['w:r', 'w:ins', 'w:moveTo', 'w:smartTag', 'w:customXml', 'w:dir', 'w:bdo'])
/** Content controls whose content is not free text. */
const CLOSED_CONTROL = /:(dataBinding|checkbox|dropDownList|date|picture|citation|equation|showingPlcHdr)$/

function ancestors(element: XmlElement): XmlElement[] {
  const found: XmlElement[] = []
  for (let parent = element.parent; parent && parent.name !== 'w:p'; parent = parent.parent) found.push(parent)
  return found
}

function isFreeTextControl(element: XmlElement): boolean {
  const control = element.name === 'w:sdtContent' ? element.parent : element
  return control?.name === 'w:sdt' && !control.child('w:sdtPr')?.children.some(({ name }) => CLOSED_CONTROL.test(name))
}

/** The outermost link, control, ruby or the like around an element. */
function enclosure(element: XmlElement): XmlElement | undefined {
  return ancestors(element).findLast(({ name }) => !TRANSPARENT.has(name))
}

/** Finds places in one block's XML by offsets in its text. */
export class Slots {
  readonly trees: XmlElement[]
  readonly texts: TextElement[]
  readonly #scanned: ScannedBlock

  constructor(scanned: ScannedBlock) {
    this.#scanned = scanned
    this.trees = scanned.paragraphs.map(expand)
    this.texts = textElements(scanned, this.trees)
  }

  /** The text on both sides of a span, by which its language is told. */
  around(start: number, end: number): string {
    return this.#scanned.block.text.slice(Math.max(0, start - REACH), end + REACH)
  }

  /** Whether a span, or the characters on both sides of a gap, are all another author's pending insertion. */
  isInPendingInsertion(start: number, end: number): boolean {
    const [from, to] = start < end ? [start, end] : [start - 1, end + 1]
    if (from < 0 || to > this.#scanned.block.text.length) return false
    return this.texts
      .slice(this.indexAt(from), this.indexAt(to - 1) + 1)
      .every(({ element }) => ancestors(element).some(({ name }) => name === 'w:ins' || name === 'w:moveTo'))
  }

  /** The index in `texts` of the element that holds the character at `offset`. */
  indexAt(offset: number): number {
    return firstWhere(this.texts.length - 1, (i) => this.texts[i]!.end > offset)
  }

  /** Right before the character at `offset`, or right after the one that ends there. */
  beside(offset: number, side: Side): Slot {
    const { element, start } = this.texts[this.indexAt(side === 'after' ? offset - 1 : offset)]!
    return { element, at: offset - start }
  }

  /** A replacement follows the text that it replaces, but stays before any atom and on its own side of a link's edge. */
  forReplacement(start: number, end: number): { slot: Slot; rPr: XmlElement | undefined } {
    let index = this.indexAt(start)
    const first = this.texts[index]!.element
    const { block, atomPositions, fields } = this.#scanned
    const inside = (at: number): boolean => start < at && at < end
    const barriers = [
      ...atomPositions.filter((_, i) => inside(block.atoms[i]!.at)),
      ...fields.flatMap(({ field, start, end }) => [
        inside(start) ? field.begin : 0,
        inside(end) ? (field.end ?? 0) : 0,
      ]),
    ]
    const limit = barriers.reduce(
      (least, position) => (position > first.start ? Math.min(least, position) : least),
      Infinity,
    )
    const home = enclosure(first)
    for (let next; (next = this.texts[index + 1]) && next.start < end; index++) {
      if (next.element.start > limit || enclosure(next.element) !== home) break
    }
    return { slot: this.beside(Math.min(end, this.texts[index]!.end), 'after'), rPr: first.parent?.child('w:rPr') }
  }

  /** New text follows the character before it, but stays outside a field, link or ruby that ends there. */
  forInsertion(offset: number): { slot: Slot; rPr: XmlElement | undefined } {
    if (this.texts.length === 0) return this.#inEmptyBlock()
    const side = offset > 0 ? 'after' : 'before'
    const near = this.beside(offset, side)
    const slot = this.#stepOut(
      near,
      side,
      (container) => !isFreeTextControl(container) && this.#endsAt(container, offset, side),
      offset,
    )
    return { slot, rPr: slot === near ? near.element.parent?.child('w:rPr') : this.#plainFormat(near.element, offset) }
  }

  /** After the last atom at `offset`, if there is one that text can follow. */
  pastAtoms(offset: number): Slot | undefined {
    const { block, atomPositions } = this.#scanned
    const atom = elementAt(this.trees, atomPositions[block.atoms.findLastIndex(({ at }) => at === offset)] ?? -1)
    const element = atom && (enclosure(atom) ?? (atom.parent?.name === 'w:r' ? atom.parent : atom))
    const next = this.texts.find(({ end }) => end > offset)?.element
    if (!element || (next && next.start < element.end) || isInFieldCode(this.#scanned, element.end)) return undefined
    return { element, at: 'after' }
  }

  /**
   * Where new text that ends a paragraph goes, in place of `slot` at `offset`. Undefined inside a link, a control or the
   * like: cut in two, it would not come back as one.
   */
  forBreak(slot: Slot, offset: number): Slot | undefined {
    const last = this.trees.at(-1)!
    // Bookmarks and notes' marks at the end of a paragraph stay with its text.
    if (offset === this.#scanned.block.text.length && !isInFieldCode(this.#scanned, last.contentEnd))
      return { element: last, at: 'inside' }
    const around = (element: XmlElement): XmlElement | undefined =>
      ancestors(element).findLast(({ name }) => !/^w:(r|ins|moveTo)$/.test(name))
    const container = slot.at === 'inside' ? undefined : around(slot.element)
    if (!container) return slot
    if (offset === 0) return { element: container, at: 'before' }
    const before = this.beside(offset, 'after')
    const outer = around(before.element)
    if (!outer) return before
    return this.#endsAt(outer, offset, 'after') ? { element: outer, at: 'after' } : undefined
  }

  /** A comment's anchor stands outside fields and controls, whose content Word may rewrite. */
  forAnchor(slot: Slot, side: Side): Slot {
    return slot.at === 'inside' ? slot : this.#stepOut(slot, side, ({ name }) => name !== 'w:hyperlink')
  }

  /** With `offset`, leaves only the fields whose edge is there. */
  #stepOut(from: Slot, side: Side, leaves: (container: XmlElement) => boolean, offset?: number): Slot {
    let { element } = from
    for (const { field, start, end } of this.#scanned.fields) {
      const surrounds = field.complex && field.begin < from.element.start && from.element.start < (field.end ?? 0)
      if (!surrounds || (offset !== undefined && offset !== (side === 'after' ? end : start))) continue
      const edge = elementAt(this.trees, side === 'after' ? field.end! : field.begin)
      if (edge?.parent?.name === 'w:r' && edge.start > element.start === (side === 'after')) element = edge
    }
    let candidate = from.element.parent?.name === 'w:r' || typeof from.at !== 'number' ? element : element.parent!
    for (const container of ancestors(element))
      if (!TRANSPARENT.has(container.name) && leaves(container)) candidate = container
    // Nothing can stand among the parts of a control, a ruby or a drawing.
    while (!this.#holdsRuns(candidate.parent)) candidate = candidate.parent!
    if (candidate === from.element || isInFieldCode(this.#scanned, side === 'after' ? candidate.end : candidate.start))
      return from
    return { element: candidate, at: side }
  }

  #holdsRuns(element: XmlElement | undefined): boolean {
    return (
      !element ||
      TRANSPARENT.has(element.name) ||
      /^(w:(p|hyperlink|fldSimple|sdtContent|rubyBase)|mc:Choice)$/.test(element.name)
    )
  }

  #endsAt(container: XmlElement, offset: number, side: Side): boolean {
    if (side === 'before' || offset === this.#scanned.block.text.length) return true
    return !container.contains(this.texts[this.indexAt(offset)]!.element.start)
  }

  /** Text beside a link or a citation should look like the sentence, not like the link. */
  #plainFormat(neighbour: XmlElement, offset: number): XmlElement | undefined {
    const { fields } = this.#scanned
    const plain = this.texts.filter(
      ({ element, start, end }) => !enclosure(element) && !fields.some((span) => span.start < end && start < span.end),
    )
    const nearest =
      plain.find(({ start }) => start === offset) ?? plain.findLast(({ end }) => end <= offset) ?? plain[0]
    if (nearest) return nearest.element.parent?.child('w:rPr')
    const linked = fields.some(({ field }) => /^\s*HYPERLINK/i.test(field.code))
    return linked ? this.#markFormat() : neighbour.parent?.child('w:rPr')
  }

  #markFormat(): XmlElement | undefined {
    return this.trees.at(-1)!.child('w:pPr')?.child('w:rPr')
  }

  #inEmptyBlock(): { slot: Slot; rPr: XmlElement | undefined } {
    const last = this.trees.at(-1)!
    const opening = this.trees[0]!.children.find(({ name }) => name !== 'w:pPr')
    const atStart =
      opening && (last.children.every(({ name }) => name === 'w:pPr') || isInFieldCode(this.#scanned, last.contentEnd))
    const slot: Slot =
      atStart && !isInFieldCode(this.#scanned, opening.start)
        ? { element: opening, at: 'before' }
        : { element: last, at: 'inside' }
    return { slot, rPr: this.#markFormat() }
  }
}
