import { whole } from '../revisions/tree.ts'
import { wrapped } from '../write/properties.ts'
import type { XmlElement } from '../xml/element.ts'
import { coveredBy } from './draft.ts'
import type { Redline, Sheet } from './redline.ts'

/** What one draft has, or both. */
export interface Pair {
  old?: XmlElement
  now?: XmlElement
}

export const childOf = (parent: XmlElement | undefined, name: string): XmlElement | undefined =>
  parent && whole(parent).child(name)
const sources = (elements: readonly XmlElement[]): string => elements.map(({ source }) => source).join('')
const referencesIn = (section: XmlElement | undefined): XmlElement[] =>
  section ? whole(section).children.filter(({ name }) => name.endsWith('erReference')) : []

/** Writes the sets of properties of one part, with a tracked change where the drafts format differently. */
export class Properties {
  readonly #redline: Redline
  readonly #sheet: Sheet

  constructor(redline: Redline, sheet: Sheet) {
    this.#redline = redline
    this.#sheet = sheet
  }

  #copies(elements: readonly XmlElement[]): string {
    return elements.map((element) => this.#redline.importer.copy(element, this.#sheet)).join('')
  }

  /** The properties in force, and the change that records the old ones. */
  #tracked(name: string, { old, now }: Pair): [current: string, change: string] {
    const [was, is] = [childOf(old, name), childOf(now, name)]
    const { marks, old: before, now: after } = this.#redline
    if (!old) return [this.#copies(coveredBy(is)), '']
    if (!now || before.format(was) === after.format(is)) return [sources(coveredBy(was)), '']
    // The schema gives a change of the grid no author.
    const attributes = name === 'w:tblGrid' ? `w:id="${marks.ourId()}"` : marks.attributes()
    return [
      this.#copies(coveredBy(is)),
      `<${name}Change ${attributes}><${name}>${sources(coveredBy(was))}</${name}></${name}Change>`,
    ]
  }

  /** The set `name` of a run, table, row or cell. `mark` says that its owner came or went. */
  of(name: string, owners: Pair, mark = ''): string {
    const [current, change] = this.#tracked(name, owners)
    return wrapped(name, name === 'w:rPr' ? mark + current + change : current + mark + change)
  }

  ofParagraph({ old, now }: Pair, mark: string): string {
    const [current, change] = this.#tracked('w:pPr', { old, now })
    // Where a paragraph has no properties, it stands in for them as the owner of its mark's.
    const sets = { old: old && (childOf(old, 'w:pPr') ?? old), now: now && (childOf(now, 'w:pPr') ?? now) }
    return wrapped('w:pPr', current + this.of('w:rPr', sets, mark) + this.ofSection(sets) + change)
  }

  /** A section keeps its headers, and gains those that only the new draft has. */
  ofSection(owners: Pair): string {
    const [was, is] = [childOf(owners.old, 'w:sectPr'), childOf(owners.now, 'w:sectPr')]
    if (owners.old ? !was : !is) return ''
    const { importer, now } = this.#redline
    const kept = referencesIn(was)
    const gained = referencesIn(is).filter((reference) => {
      const isTwin = (other: XmlElement): boolean =>
        other.name === reference.name && other.attribute('w:type') === reference.attribute('w:type')
      const part = now.document.files.relationship(now.document.mainPart, reference.attribute('r:id'))?.target
      return !kept.some(isTwin) && part !== undefined && importer.headerFor(part) !== ''
    })
    const [current, change] = this.#tracked('w:sectPr', is ? owners : { old: owners.old })
    return `<w:sectPr>${sources(kept)}${this.#copies(gained)}${current}${change}</w:sectPr>`
  }
}
