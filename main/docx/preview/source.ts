import type { BlockId, TableId } from '../../core/block.ts'
import type { WordDocument } from '../document.ts'
import type { ScannedBlock, ScannedStory } from '../read/story.ts'
import { threadsOf } from '../revisions/threads.ts'
import type { XmlElement } from '../xml/element.ts'
import { Cascade } from './cascade.ts'
import { shownChildren } from './drawings.ts'
import { readProps, type Props } from './props.ts'
import { readSections, type Section } from './sections.ts'
import type { PageComment } from './types.ts'

/** A part's blocks and tables by the byte position of their elements. */
export interface Addresses {
  part: string
  blocks: ReadonlyMap<number, ScannedBlock>
  tables: ReadonlyMap<number, TableId>
}

/** A whole header, footer or note. */
export interface Passage {
  addresses: Addresses
  element: XmlElement
}

export function addressesOf({ part, blocks, tables }: ScannedStory): Addresses {
  const byPosition = new Map<number, ScannedBlock>()
  for (const scanned of blocks) for (const { start } of scanned.paragraphs) byPosition.set(start, scanned)
  return { part, blocks: byPosition, tables: new Map(tables.map(({ element, id }) => [element.start, id])) }
}

/** The outermost elements with one of these names, through content controls and other wrappers. */
export function reach(element: XmlElement, names: readonly string[], found: XmlElement[] = []): XmlElement[] {
  for (const child of shownChildren(element)) {
    if (names.includes(child.name)) found.push(child)
    else reach(child, names, found)
  }
  return found
}

export const BLOCK_LEVEL = ['w:p', 'w:tbl', 'w:altChunk']

/** Tells `visit` of every block under an element of the outline, those of text boxes too. */
export function forEachBlock({ addresses, element }: Passage, visit: (scanned: ScannedBlock) => void): void {
  const withInner = (scanned: ScannedBlock | undefined): void => {
    if (!scanned) return
    if (!scanned.dropped) visit(scanned)
    scanned.inner.forEach(withInner)
  }
  if (element.name === 'w:p') withInner(addresses.blocks.get(element.start))
  else for (const { start } of reach(element, ['w:p'])) withInner(addresses.blocks.get(start))
}

/** What the preview looks up in a document, indexed once. */
export class PreviewSource {
  readonly document: WordDocument
  readonly cascade: Cascade
  readonly settings: Props
  readonly sections: Section[]
  readonly body: Passage
  /** By `footnote:ID` or `endnote:ID`. */
  readonly notes = new Map<string, Passage>()
  /** Headers and footers, by part. */
  readonly running = new Map<string, Passage>()
  readonly comments: ReadonlyMap<BlockId, (PageComment & { id: string; resolved: boolean })[]>

  constructor(document: WordDocument) {
    const [body, ...others] = document.stories
    this.document = document
    this.cascade = new Cascade(document)
    this.settings = readProps(document.parseRelated('settings'))
    this.sections = readSections(body.sections)
    this.body = { addresses: addressesOf(body), element: body.root }
    const notes: Passage[] = []
    for (const story of others) {
      const addresses = addressesOf(story)
      if (story.story === 'header' || story.story === 'footer') {
        this.running.set(story.part, { addresses, element: story.root })
      } else for (const element of story.root.children) notes.push({ addresses, element })
    }
    for (const note of notes) {
      const key = `${note.element.name.slice('w:'.length)}:${note.element.attribute('w:id')}`
      // A second note with the same id belongs to no reference, and still has text.
      this.notes.set(this.notes.has(key) ? `${key} ${note.element.start}` : key, note)
    }
    const comments = threadsOf(document).flatMap(({ id, place, author, text, resolved }) =>
      place ? { ...place, id, author, text, resolved } : [],
    )
    this.comments = Map.groupBy(comments, ({ block }) => block)
  }
}
