import type { Verdict } from '../../core/revision.ts'
import { PROPERTY_CHANGES } from '../read/annotations.ts'
import type { XmlElement } from '../xml/element.ts'
import { closeGaps, spanOf, withMerge, type Gap } from './cells.ts'
import { ADDING, holding, REMOVING, REVISION_RANGE } from './marks.ts'
import { childNamed, childrenOf, fragment, newElement, type Settled } from './tree.ts'

/** By the byte position of a revision mark. Any other element that is listed is taken out, whatever its verdict. */
export type Verdicts = ReadonlyMap<number, Verdict>

export interface SettleOptions {
  /** Links and content controls stay when nothing is left in them, as they may have been empty before. */
  keepsEmptied?: boolean
  /** Ends of ranges that outlive the content around them. */
  rescued?: readonly XmlElement[]
  /** Told of each element that goes with all that it holds. */
  onRemoved?: (element: XmlElement) => void
}

const words = (list: string): Set<string> => new Set(list.split(' ').map((name) => `w:${name}`))

/** A property change does not cover these, so they stay when it is rejected. */
const BESIDE_CHANGE = new Set([
  ...ADDING,
  ...REMOVING,
  ...words('cellMerge rPr sectPr headerReference footerReference'),
])
/** These mean nothing once all in them is gone. */
const GO_WHEN_EMPTIED = words('hyperlink fldSimple ins del moveTo moveFrom smartTag rPr pPr trPr')
const BLOCK_LEVEL = words('p tbl sdt altChunk')
const NEED_PARAGRAPH = words('body tc hdr ftr footnote endnote txbxContent comment docPartBody')
const DELETED_TEXT: Record<string, string> = { 'w:delText': 't', 'w:delInstrText': 'instrText' }

const isNamed =
  (name: string) =>
  ({ element }: Settled): boolean =>
    element.name === name
const isProperties = isNamed('w:pPr')
const contentOf = (paragraph: Settled): Settled[] => childrenOf(paragraph).filter((child) => !isProperties(child))
const isRangeMark = ({ element }: Settled): boolean => /(Start|End|proofErr)$/.test(element.name)

/** Accepts and rejects revisions in one part, as Word would. Whatever holds none of them is left as it is. */
export function settle(root: XmlElement, verdicts: Verdicts, options: SettleOptions = {}): Settled {
  return { element: root, children: new Settler(verdicts, options).children({ element: root }, false) }
}

/** The children of a properties element, with the old ones back if its change is rejected. */
export function withOldProperties(
  { name }: XmlElement,
  nodes: Settled[],
  verdictOn: (mark: XmlElement) => Verdict | undefined,
): Settled[] {
  const change = nodes.find(({ element }) => PROPERTY_CHANGES.has(element.name))
  // A change of numbering only remembers the old label, so there is nothing to put back.
  if (!change || change.element.name === 'w:numberingChange') return nodes
  if (verdictOn(change.element) !== 'reject') return nodes
  const beside = nodes.filter(({ element }) => BESIDE_CHANGE.has(element.name))
  const old = childrenOf(change)
    .flatMap(childrenOf)
    .filter(({ element }) => !BESIDE_CHANGE.has(element.name))
  return name === 'w:rPr' || name === 'w:sectPr' ? [...beside, ...old] : [...old, ...beside]
}

class Settler {
  readonly #verdicts: Verdicts
  readonly #options: SettleOptions
  readonly #holds: (element: XmlElement) => boolean
  /** The open ranges whose content controls are taken away. */
  readonly #unwrapping = new Set<string>()
  readonly #gaps = new Map<XmlElement, Gap[]>()

  constructor(verdicts: Verdicts, options: SettleOptions) {
    this.#verdicts = verdicts
    this.#options = options
    this.#holds = holding([...verdicts.keys()].sort((a, b) => a - b))
  }

  /** Whether what this mark covers goes. */
  #undoes({ element }: Settled): boolean {
    const verdict = this.#verdicts.get(element.start)
    return verdict !== undefined && (verdict === 'accept' ? REMOVING : ADDING).has(element.name)
  }

  #hasUndoneMark(node: Settled | undefined, ...path: string[]): boolean {
    for (const name of path) node = childNamed(node, name)
    return !!node && childrenOf(node).some((child) => this.#undoes(child))
  }

  /** `restored` is set inside a deletion that was rejected. */
  children(parent: Settled, restored: boolean): Settled[] {
    const { element } = parent
    const flow = new Flow(element)
    const nodes = withOldProperties(element, childrenOf(parent), ({ start }) => this.#verdicts.get(start))
    for (const node of nodes) this.#add(node, flow, restored)
    const kept = flow.finish(nodes)
    if (element.name === 'w:tbl') return closeGaps(kept, this.#gaps)
    const merge = element.name === 'w:tcPr' ? nodes.find(isNamed('w:cellMerge'))?.element : undefined
    const verdict = merge && this.#verdicts.get(merge.start)
    return verdict ? withMerge(element, kept, merge, verdict) : kept
  }

  #add(original: Settled, flow: Flow, restored: boolean): void {
    const { element } = original
    const { name } = element
    if (restored && DELETED_TEXT[name]) return flow.add(asLive(element))
    const unwrapped = this.#unwrapping.size > 0 && (name === 'w:sdt' || name === 'w:customXml')
    if (!this.#holds(element) && !unwrapped && !(restored && mayHoldDeletedText(element))) return flow.add(original)
    const node = { element, children: childrenOf(original) }
    const verdict = this.#verdicts.get(element.start)
    if (verdict && (this.#undoes(node) || !(ADDING.has(name) || REMOVING.has(name)))) {
      this.#passRange(element, verdict)
      return this.#remove(element, flow)
    }
    if (verdict || unwrapped) {
      const content = name === 'w:sdt' ? childNamed(node, 'w:sdtContent') : node
      if (name === 'w:sdt') flow.interrupt()
      for (const child of content ? childrenOf(content) : [])
        if (child.element.name !== 'w:customXmlPr') this.#add(child, flow, restored || REMOVING.has(name))
      if (name === 'w:sdt') flow.interrupt()
      return
    }
    if (this.#goesWhole(node)) {
      if (name === 'w:tc') this.#leaveGap(node, flow)
      return this.#remove(element, flow)
    }
    const joins = name === 'w:p' && this.#hasUndoneMark(node, 'w:pPr', 'w:rPr')
    const settled = { element, children: this.children(node, restored && !REMOVING.has(name)) }
    if (!this.#isLeftEmpty(node, settled) || (name === 'w:sdt' && flow.endsInDeletedMark())) flow.add(settled, joins)
    else if (name === 'w:sdt') flow.interrupt()
    else if (name === 'w:tbl' || name === 'w:tr' || name.startsWith('m:')) this.#remove(element, flow)
  }

  #passRange(element: XmlElement, verdict: Verdict): void {
    const [, kind, side] = REVISION_RANGE.exec(element.name) ?? []
    if (!kind?.startsWith('customXml')) return
    const key = `${kind} ${element.attribute('w:id')}`
    if (side === 'End') this.#unwrapping.delete(key)
    else if (/(Ins|To)$/.test(kind) === (verdict === 'reject')) this.#unwrapping.add(key)
  }

  #goesWhole(node: Settled): boolean {
    const { name } = node.element
    if (name === 'w:tr' || name === 'w:tc') return this.#hasUndoneMark(node, `${name}Pr`)
    if (name === 'w:r') return this.#hasUndoneMark(node, 'w:rPr')
    return name === 'w:numPr' && this.#hasUndoneMark(node)
  }

  #leaveGap(cell: Settled, { parent, kept }: Flow): void {
    const gap = { index: kept.filter(isNamed('w:tc')).length, span: spanOf(cell) }
    this.#gaps.set(parent, [...(this.#gaps.get(parent) ?? []), gap])
  }

  #remove(element: XmlElement, flow: Flow): void {
    this.#options.onRemoved?.(element)
    for (const mark of this.#options.rescued ?? [])
      if (element.contains(mark.start)) flow.add(fragment(mark.openTag + mark.closeTag, element))
    // A range that ends in what goes must not run on to the end of the part.
    if (this.#unwrapping.size > 0 && !REVISION_RANGE.test(element.name)) this.#closeRangesIn({ element })
  }

  #closeRangesIn(node: Settled): void {
    if (node.element.name.endsWith('RangeEnd')) this.#passRange(node.element, 'accept')
    else if (this.#holds(node.element)) for (const child of childrenOf(node)) this.#closeRangesIn(child)
  }

  #isLeftEmpty(before: Settled, node: Required<Settled>): boolean {
    const { element, children } = node
    const { name } = element
    const isEmptied = (inner: string): boolean =>
      children.some((child) => child.element.name === inner && child.children?.length === 0)
    if (name === 'w:tbl') return !holdsAny(node, 'w:tr')
    if (name === 'w:tr') return !holdsAny(node, 'w:tc') && holdsAny(before, 'w:tc')
    if (name === 'w:r' || name === 'm:r') return children.every((child) => child.element.name.endsWith(':rPr'))
    if (name === 'm:oMath') return children.length === 0
    if (name === 'm:oMathPara') return !children.some(isNamed('m:oMath'))
    // A fraction, a root or the like is revised in its control character.
    if (name.startsWith('m:')) return this.#hasUndoneMark(before, `${name}Pr`, 'm:ctrlPr') && !holdsAny(node, 'm:r')
    if (this.#options.keepsEmptied) return false
    if (name === 'w:sdt') return isEmptied('w:sdtContent')
    if (name === 'w:ruby') return isEmptied('w:rubyBase')
    // The old properties inside a change are required, even where there were none.
    return children.length === 0 && GO_WHEN_EMPTIED.has(name) && !PROPERTY_CHANGES.has(element.parent?.name ?? '')
  }
}

/** The children of one element as they are put down. A paragraph that lost its mark runs into the next one. */
class Flow {
  readonly parent: XmlElement
  readonly kept: Settled[] = []
  #waiting: { index: number; content: Settled[] } | undefined

  constructor(parent: XmlElement) {
    this.parent = parent
  }

  add(node: Settled, joins = false): void {
    const { element } = node
    if (element.name !== 'w:p') {
      if (BLOCK_LEVEL.has(element.name)) this.interrupt()
      return void this.kept.push(node)
    }
    if (!this.#waiting && !joins) return void this.kept.push(node)
    const content = this.#waiting?.content ?? []
    if (this.#waiting) this.kept.splice(this.#waiting.index, 1)
    for (const child of contentOf(node)) content.push(child)
    this.#waiting = { index: this.kept.length, content }
    this.kept.push({ element, children: childrenOf(node).filter(isProperties) })
    if (!joins) this.#stopWaiting(false)
  }

  /** No paragraph runs on past a table or the edge of a content control, even one that goes. */
  interrupt(): void {
    this.#stopWaiting(true)
  }

  /** Whether the last paragraph has a deleted mark that is still pending, and would run on if nothing followed it. */
  endsInDeletedMark(): boolean {
    const last = this.kept.findLast(({ element }) => BLOCK_LEVEL.has(element.name))
    const mark = childNamed(childNamed(last, 'w:pPr'), 'w:rPr')
    return !!mark && childrenOf(mark).some(({ element }) => REMOVING.has(element.name))
  }

  /** With no paragraph to join, one that holds only bookmarks and the like may leave them and go. */
  #stopWaiting(mayGo: boolean): void {
    if (!this.#waiting) return
    const { index, content } = this.#waiting
    const paragraph = this.kept[index]!
    if (mayGo && content.every(isRangeMark)) this.kept.splice(index, 1, ...content)
    else paragraph.children = paragraph.children!.concat(content)
    this.#waiting = undefined
  }

  finish(before: readonly Settled[]): Settled[] {
    const { parent, kept } = this
    const isBlock = ({ element }: Settled): boolean => BLOCK_LEVEL.has(element.name) || element.name === 'w:customXml'
    if (this.#waiting) {
      const previous = kept.slice(0, this.#waiting.index).findLast(isBlock)
      const endsSection = !!childNamed(childNamed(previous, 'w:pPr'), 'w:sectPr')
      this.#stopWaiting(parent.name === 'w:sdtContent' || (previous?.element.name === 'w:p' && !endsSection))
    }
    if (!NEED_PARAGRAPH.has(parent.name)) return kept
    const endsWell = (nodes: readonly Settled[]): boolean =>
      (nodes.findLast(isBlock)?.element.name ?? 'w:tbl') !== 'w:tbl'
    if (endsWell(kept) || !(endsWell(before) || (before.some(isBlock) && !kept.some(isBlock)))) return kept
    return kept.toSpliced(kept.length - Number(kept.at(-1)?.element.name === 'w:sectPr'), 0, newElement(parent, 'p'))
  }
}

function holdsAny(node: Settled, name: string): boolean {
  return childrenOf(node).some((child) => child.element.name === name || holdsAny(child, name))
}

function mayHoldDeletedText({ bytes, contentStart, contentEnd, name }: XmlElement): boolean {
  return name !== 'w:rPr' && /del(Instr)?Text/.test(bytes.toString('latin1', contentStart, contentEnd))
}

function asLive(element: XmlElement): Settled {
  const renamed = (tag: string): string => tag.replace(element.name.slice('w:'.length), DELETED_TEXT[element.name]!)
  const text = element.bytes.toString('utf8', element.contentStart, element.contentEnd)
  return fragment(renamed(element.openTag) + text + renamed(element.closeTag), element.parent!)
}
