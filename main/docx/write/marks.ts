import { wallTime } from '../../core/thread.ts'
import { ANNOTATIONS } from '../read/annotations.ts'
import type { XmlElement } from '../xml/element.ts'
import { escapeXml } from '../xml/text.ts'

const LARGEST_ID = 2 ** 31 - 1
/** More than any save needs. Nearer the limit than this, free ids are taken from the bottom. */
const HEADROOM = 50_000_000

/** Writes the revision marks of one save, and hands out ids that nothing in the file has. */
export class Marks {
  /** Ours are known by id, as the author's name may already be in the file. */
  readonly ours = new Set<number>()
  /** The revision of another author that each further piece of one was cut from, by the piece's id. */
  readonly pieces = new Map<number, XmlElement>()
  readonly #author: string
  readonly #date: Date
  #stamp: string
  readonly #taken: ReadonlySet<number>
  #next: number

  constructor(author: string, date: Date, taken: ReadonlySet<number>) {
    this.#author = author
    this.#date = date
    this.#stamp = wallTime(date)
    this.#taken = taken
    const highest = taken.values().reduce((most, id) => (id > most ? id : most), 0)
    this.#next = highest < LARGEST_ID - HEADROOM ? Math.floor(highest) + 1 : 1
  }

  /** The marks that `write` makes are dated this much earlier. */
  backdated(minutes: number | undefined, write: () => string): string {
    if (!minutes) return write()
    const usual = this.#stamp
    this.#stamp = wallTime(new Date(this.#date.getTime() - minutes * 60_000))
    const xml = write()
    this.#stamp = usual
    return xml
  }

  freshId(): number {
    while (this.#taken.has(this.#next)) this.#next++
    return this.#next++
  }

  ourId(): number {
    const id = this.freshId()
    this.ours.add(id)
    return id
  }

  attributes(id = this.ourId(), author = this.#author, stamp = this.#stamp): string {
    return `w:id="${id}" w:author="${escapeXml(author)}" w:date="${escapeXml(stamp)}"`
  }

  /** `name` is `w:ins`, `w:del` or a property change. */
  mark(name: string, content = '', author?: string): string {
    const attributes = this.attributes(this.ourId(), author)
    return content ? `<${name} ${attributes}>${content}</${name}>` : `<${name} ${attributes}/>`
  }

  /** The start tag for a further piece of another author's revision that we split. */
  reopened(element: XmlElement): string {
    const id = element.attributes().find(([name]) => name === 'w:id')?.[2]
    if (!id) return element.openTag
    const fresh = this.freshId()
    this.pieces.set(fresh, element)
    return element.openTag.replace(id, ` w:id="${fresh}"`)
  }

  /** A copy of properties, with new ids for the other authors' revisions in them. */
  copied(element: XmlElement): string {
    if (!hasAnnotations(element)) return element.source
    const open = ANNOTATIONS.has(element.name) ? this.reopened(element) : element.openTag
    return open + element.children.map((child) => this.copied(child)).join('') + element.closeTag
  }
}

function hasAnnotations(element: XmlElement): boolean {
  return ANNOTATIONS.has(element.name) || element.children.some(hasAnnotations)
}

/** A copy of properties for new content, which must not repeat anyone's revisions. */
export function withoutRevisions(element: XmlElement): string {
  if (!hasAnnotations(element)) return element.source
  return ANNOTATIONS.has(element.name)
    ? ''
    : element.openTag + element.children.map(withoutRevisions).join('') + element.closeTag
}
