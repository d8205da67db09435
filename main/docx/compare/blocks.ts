import { align, type Step } from '../../core/compare/align.ts'
import { isNoteReference } from '../read/annotations.ts'
import { whole } from '../revisions/tree.ts'
import { readPatched, type Patch } from '../write/splicer.ts'
import type { XmlElement } from '../xml/element.ts'
import { stretchesOf } from './hunks.ts'
import { itemsOf, type Item } from './items.ts'
import { Line, textBoxesIn } from './line.ts'
import { childOf, Properties, type Pair } from './properties.ts'
import type { Redline, Sheet } from './redline.ts'
import { RunWriter, type Written } from './runs.ts'

/** The sets of properties that each has, in order, and the mark that says it came or went. */
const FRAMES: Record<string, { sets: string[]; added?: string; removed?: string }> = {
  'w:tbl': { sets: ['w:tblPr', 'w:tblGrid'] },
  'w:tr': { sets: ['w:tblPrEx', 'w:trPr'], added: 'w:ins', removed: 'w:del' },
  'w:tc': { sets: ['w:tcPr'], added: 'w:cellIns', removed: 'w:cellDel' },
}

const at = (position: number, xml: string): Patch => ({ start: position, end: position, xml })
const elementsOf = (items: readonly Item[]): XmlElement[] => items.map(({ element }) => element)

/** Works out the patches that mark, in one part, how its paragraphs, tables, rows and cells changed. */
export class BlockMarker {
  readonly #redline: Redline
  readonly #sheet: Sheet
  readonly #properties: Properties
  readonly #moveNames = new Map<object, string>()

  constructor(redline: Redline, sheet: Sheet) {
    this.#redline = redline
    this.#sheet = sheet
    this.#properties = new Properties(redline, sheet)
  }

  /** The content of a container that only the new draft has. */
  added(container: XmlElement): string {
    return this.#patches({ now: container })
      .map(({ xml }) => xml)
      .join('')
  }

  /** Marks a story, a note or a header of the old draft, as removed where the new one has none. */
  mark(containers: Pair & { old: XmlElement }): void {
    const { old, now } = containers
    for (const patch of this.#patches(containers)) this.#sheet.patches.push(patch)
    const section = old.child('w:sectPr')
    if (!section || !now) return
    const xml = this.#properties.ofSection(containers)
    if (xml !== this.#properties.ofSection({ old }))
      this.#sheet.patches.push({ start: section.start, end: section.end, xml })
  }

  #patches({ old, now }: Pair): Patch[] {
    const olds = old ? itemsOf(this.#redline.old, old) : []
    const news = now ? itemsOf(this.#redline.now, now) : []
    const steps = align(olds, news)
    const last = lastMarks(steps)
    const written = new Map<Step<Item>, Written[]>()
    const patches: Patch[] = []
    const paragraphs = (step: Step<Item>): Written[] => written.get(step) ?? this.#paragraphs(step)
    if (last) {
      for (const step of last) written.set(step, this.#paragraphs(step))
      passOnMark(written.get(last[0])!.at(-1)!, written.get(last[1])!.at(-1)!)
    }
    let passed = 0
    for (const step of steps) {
      const [was, is] = [step.old[0], step.now[0]]
      passed += step.old.length
      const isAlone = step.old.length === 1 && step.now.length === 1 && !written.has(step)
      if (isAlone && this.#redline.untouched(was!.element, is!.element)) continue
      const changes = (): number => this.#redline.marks.ours.size + this.#redline.bookmarks.size
      const before = changes()
      const isParagraph = (was ?? is)!.kind === 'paragraph'
      const isWhole = !old || !now
      if (!was) {
        const depth = Math.max(...[olds[passed - 1], olds[passed]].map((item) => item?.wrappers.length ?? 0))
        if (is!.wrappers.length > depth && is!.text) this.#redline.omit('controls', is!.text)
        const xml = isParagraph
          ? paragraphs(step)
              .map((one) => this.#paragraph(one))
              .join('')
          : this.#addedFrame(is!.element, isWhole)
        patches.push(at(old ? placeFor(is!, news, olds[passed - 1], olds[passed], old) : 0, xml))
      } else if (!isParagraph)
        for (const patch of this.#frame({ old: was.element, now: is?.element }, isWhole)) patches.push(patch)
      else {
        const replaced = this.#replacing(elementsOf(step.old), paragraphs(step))
        if (isAlone && changes() === before) continue
        patches.push(...replaced)
        this.#redline.noteBound(was.wrappers)
      }
    }
    if (!old || old.contentStart < old.end || patches.length === 0) return patches
    return [
      { start: old.start, end: old.end, xml: old.openTag + patches.map(({ xml }) => xml).join('') + old.closeTag },
    ]
  }

  /** One patch for each old paragraph, so that bookmarks between them stay. */
  #replacing(olds: readonly XmlElement[], written: readonly Written[]): Patch[] {
    const patches = olds.map(({ start, end }) => ({ start, end, xml: '' }))
    let index = 0
    for (const paragraph of written) {
      patches[Math.min(index, patches.length - 1)]!.xml += this.#paragraph(paragraph)
      if (paragraph.old) index++
    }
    return patches
  }

  #paragraphs({ old, now, move }: Step<Item>): Written[] {
    const redline = this.#redline
    const writer = new RunWriter(redline, this.#sheet, this.#properties, (objects) => this.#object(objects))
    const was = new Line(redline.old, elementsOf(move ? [move.old] : old))
    if (!move && now.length === 0) return writer.removed(was, 'w:del')
    const is = new Line(redline.now, elementsOf(move ? [move.now] : now))
    if (!move) return old.length === 0 ? writer.added(is) : writer.changed(was, is, stretchesOf(was, is))
    const side = old.length > 0 ? 'w:moveFrom' : 'w:moveTo'
    const name = this.#moveNames.getOrInsertComputed(move, () => `move${redline.marks.freshId()}`)
    const id = redline.marks.ourId()
    const written = old.length > 0 ? writer.removed(was, side) : writer.arrived(was, is, stretchesOf(was, is))
    const start = `<${side}RangeStart ${redline.marks.attributes(id)} w:name="${name}"/>`
    return written.map((one) => ({
      ...one,
      content: start + one.content,
      moved: { side, end: `<${side}RangeEnd w:id="${id}"/>` },
    }))
  }

  #paragraph({ old, now, content, moved }: Written): string {
    const mark = old && now ? '' : this.#redline.marks.mark(moved?.side ?? (old ? 'w:del' : 'w:ins'))
    const properties = this.#properties.ofParagraph({ old, now }, mark)
    // A move's range ends after the paragraph, so as to cover its mark.
    return `${old?.openTag ?? '<w:p>'}${properties}${content}${old?.closeTag ?? '</w:p>'}${moved?.end ?? ''}`
  }

  /** A cell in a row that came or went needs no mark of its own. */
  #sets(owners: Pair, isWhole: boolean): string[] {
    const { name } = (owners.old ?? owners.now)!
    const { sets, added, removed } = FRAMES[name]!
    const mark = (owners.old && owners.now) || (name === 'w:tc' && isWhole) ? undefined : owners.old ? removed : added
    return sets.map((set) =>
      this.#properties.of(set, owners, mark && set === sets.at(-1) ? this.#redline.marks.mark(mark) : ''),
    )
  }

  #addedFrame(now: XmlElement, isWhole: boolean): string {
    const sets = this.#sets({ now }, isWhole).map(
      (xml, i) => xml || (now.name === 'w:tbl' ? `<${FRAMES[now.name]!.sets[i]}/>` : ''),
    )
    return `<${now.name}>${sets.join('')}${this.added(now)}</${now.name}>`
  }

  #frame(owners: Pair & { old: XmlElement }, isWhole: boolean): Patch[] {
    const { old } = owners
    const before = this.#redline.marks.ours.size
    const sets = this.#sets(owners, isWhole)
    let position = old.contentStart
    const patches = FRAMES[old.name]!.sets.flatMap((name, i) => {
      const { start = position, end = position } = old.child(name) ?? {}
      position = end
      return sets[i] ? { start, end, xml: sets[i] } : []
    })
    return [...(this.#redline.marks.ours.size > before ? patches : []), ...this.#patches(owners)]
  }

  /** An object of the old draft, with its note or its text boxes marked. Without `now`, it is being removed. */
  #object({ old, now }: Pair & { old: XmlElement }): string {
    const redline = this.#redline
    if (isNoteReference(old.name)) {
      const note = redline.old.noteOf(old)
      if (note && !redline.markedNotes.has(note)) {
        redline.markedNotes.add(note)
        const sheet = redline.sheet(redline.old.partOf(note))
        sheet.lastNote = note
        new BlockMarker(redline, sheet).mark({ old: note, now: now && redline.now.noteOf(now) })
      }
      return old.source
    }
    if (!now) return asDeleted(old)
    const [shown = []] = textBoxesIn(now)
    if (shown.length === 0) return old.source
    if (redline.old.describe(old) !== redline.now.describe(now))
      redline.omit('shapes', itemsOf(redline.now, shown[0]!)[0]?.text ?? '')
    const patches = textBoxesIn(old).flatMap((boxes) =>
      boxes.length === shown.length ? boxes.flatMap((box, i) => this.#patches({ old: box, now: shown[i] })) : [],
    )
    return readPatched(old.bytes, old, patches)
  }
}

/** Deleted text has an element of its own, even inside a ruby or an equation. A text box is a story apart. */
function asDeleted(element: XmlElement): string {
  const { name, children } = element
  if (name === 'w:t')
    return `<w:delText xml:space="preserve">${element.bytes.toString('utf8', element.contentStart, element.contentEnd)}</w:delText>`
  return children.length === 0 || name === 'w:txbxContent'
    ? element.source
    : element.openTag + children.map(asDeleted).join('') + element.closeTag
}

/** Where a container's last paragraph came or went: the step with the other draft's last one, and the last step. */
function lastMarks(steps: readonly Step<Item>[]): [Step<Item>, Step<Item>] | undefined {
  const index = steps.findLastIndex(({ old, now }) => old.length > 0 && now.length > 0)
  const [paired, last] = [steps[index], steps.at(-1)!]
  if (!paired || paired === last) return undefined
  const after = steps.slice(index + 1)
  const isPlain = ({ kind, wrappers, element }: Item): boolean =>
    kind === 'paragraph' && wrappers.length === 0 && !childOf(childOf(whole(element), 'w:pPr'), 'w:sectPr')
  const isOneSided = after.every(({ old }) => old.length === last.old.length)
  return isOneSided && [...paired.old, ...paired.now, ...last.old, ...last.now].every(isPlain)
    ? [paired, last]
    : undefined
}

/** A container's last mark never comes or goes. The mark before the paragraphs that did takes its place. */
function passOnMark(paired: Written, last: Written): void {
  const side = last.old ? 'now' : 'old'
  last[side] = paired[side]
  paired[side] = undefined
}

/** Where a new item goes between two old ones: inside a content control only if it stands in one. */
function placeFor(
  item: Item,
  news: readonly Item[],
  before: Item | undefined,
  after: Item | undefined,
  container: XmlElement,
): number {
  const depth = item.wrappers.length
  const opensControl = depth > 0 && news[news.indexOf(item) - 1]?.parent !== item.parent
  if (after?.wrappers.length === depth && opensControl) return after.element.start
  const outside = (one: Item, other: Item | undefined): XmlElement =>
    one.wrappers.slice(depth).find((wrapper) => !other?.wrappers.includes(wrapper)) ?? one.element
  if (before)
    return before.wrappers.length < depth && after?.wrappers.length === depth
      ? after.element.start
      : outside(before, after).end
  return after ? outside(after, before).start : (container.child('w:sectPr')?.start ?? container.contentEnd)
}
