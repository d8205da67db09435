import type { XmlElement } from '../xml/element.ts'
import type { XmlReader } from '../xml/reader.ts'
import type { ScannedBlock, ScannedRange, ScannedStory } from './story.ts'

const words = (list: string): string[] => list.split(' ').map((name) => `w:${name}`)

export const PROPERTY_CHANGES: ReadonlySet<string> = new Set(
  words(
    'rPrChange pPrChange sectPrChange tblPrChange tblPrExChange trPrChange tcPrChange tblGridChange numberingChange',
  ),
)

/** Elements whose `w:id` must be unique in the whole document. */
export const ANNOTATIONS: ReadonlySet<string> = new Set([
  ...PROPERTY_CHANGES,
  ...words(
    'ins del moveFrom moveTo cellIns cellDel cellMerge bookmarkStart comment commentRangeStart commentRangeEnd commentReference',
  ),
  ...words('moveFromRangeStart moveToRangeStart customXmlInsRangeStart customXmlDelRangeStart'),
  ...words('customXmlMoveFromRangeStart customXmlMoveToRangeStart'),
])

const WITHOUT_OWN_ID: ReadonlySet<string> = new Set([
  ...words('bookmarkEnd permStart permEnd footnoteReference endnoteReference moveFromRangeEnd moveToRangeEnd'),
  ...words('customXmlInsRangeEnd customXmlDelRangeEnd customXmlMoveFromRangeEnd customXmlMoveToRangeEnd'),
])

export function isAnnotation(name: string): boolean {
  return ANNOTATIONS.has(name) || WITHOUT_OWN_ID.has(name)
}

export function noteKey(element: XmlElement): string {
  return `${element.name.startsWith('w:footnote') ? 'footnote' : 'endnote'}:${element.attribute('w:id')}`
}

export function isNoteReference(name: string): boolean {
  return name === 'w:footnoteReference' || name === 'w:endnoteReference'
}

/** Records the id and author of the tag that `reader` has just read. */
export function recordIdentity(reader: XmlReader, { ids, authors, annotations }: ScannedStory): void {
  if (isAnnotation(reader.name)) annotations.push(reader.open())
  if (!ANNOTATIONS.has(reader.name) && reader.name !== 'wp:docPr') return
  for (const [name, value] of reader.open().attributes()) {
    if (name === 'w:id' || name === 'id') ids.push({ id: Number(value), position: reader.start })
    else if (name === 'w:author') authors.add(value)
  }
}

/** Follows bookmarks and comment ranges. Each is kept as the text that it covers in its first block. */
export class RangeTracker {
  readonly #story: ScannedStory
  readonly #open = new Map<string, ScannedRange>()
  /** Starts that stand between paragraphs, and belong to the next. */
  #waiting: XmlElement[] = []

  constructor(story: ScannedStory) {
    this.#story = story
  }

  start(element: XmlElement, scanned: ScannedBlock | undefined): void {
    if (!scanned) return void this.#waiting.push(element)
    const id = element.attribute('w:id') ?? ''
    const isBookmark = element.name === 'w:bookmarkStart'
    const [ranges, key] = isBookmark
      ? [this.#story.bookmarks, element.attribute('w:name') ?? '']
      : [this.#story.commentRanges, id]
    if (ranges.has(key)) return
    const start = scanned.length
    const range = { scanned, start, end: element.name === 'w:commentReference' ? start : Infinity }
    ranges.set(key, range)
    this.#open.set(`${isBookmark}${id}`, range)
  }

  end(element: XmlElement): void {
    const range = this.#open.get(`${element.name === 'w:bookmarkEnd'}${element.attribute('w:id')}`)
    if (range) range.end = range.scanned.length
  }

  enter(scanned: ScannedBlock): void {
    if (this.#waiting.length === 0) return
    for (const element of this.#waiting) this.start(element, scanned)
    this.#waiting = []
  }

  finish(): void {
    for (const range of this.#open.values()) range.end = Math.min(range.end, range.scanned.length)
  }
}
