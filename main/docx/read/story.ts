import { firstWhere } from '../../core/bisect.ts'
import type { Atom, Block, CellPosition, Span, Story, TableId } from '../../core/block.ts'
import type { ExistingMark, Unread } from '../../core/document.ts'
import type { XmlElement } from '../xml/element.ts'

/** A complex field, a `w:fldSimple` or a `w:hyperlink`. Positions are those of its `w:fldChar`s, in bytes. */
export interface ScannedField {
  code: string
  /** A hyperlink's target, which the relationships hold. */
  relationship?: string
  complex: boolean
  begin: number
  separate?: number
  end?: number
  /** The first and last block that a complex field reaches. */
  first?: ScannedBlock
  last?: ScannedBlock
}

export interface FieldSpan extends Span {
  field: ScannedField
}

/** A block with the XML behind it. */
export interface ScannedBlock {
  /** Its id, index and what comes from styles are filled in once every part is scanned. */
  block: Block & { atoms: Atom[]; locked: Span[] }
  /** Of the text so far, which reaches `block` only at the paragraph's end. */
  length: number
  /** Without children: `expand` them. More than one where a deleted paragraph mark joins them. */
  paragraphs: XmlElement[]
  /** For each element that adds text, in order: its byte position, then the length that it adds. */
  texts: number[]
  /** The byte position of each atom's element. */
  atomPositions: number[]
  fields: FieldSpan[]
  /** The same paragraph in the other branches of `mc:AlternateContent`. */
  twins: ScannedBlock[]
  /** Blocks in its text boxes, which follow it in reading order. */
  inner: ScannedBlock[]
  /** The block that holds its text box, and the offset there. */
  host?: { scanned: ScannedBlock; at: number }
  /** The key of the note that it stands in. */
  note?: string
  properties: ListProperties
  /** Another author deleted its last mark, with no paragraph beside it to run into. */
  markDeleted: boolean
  /** It holds something, be it only an empty run. */
  filled: boolean
  /** Its mark was deleted and nothing is left in it, so it is no block at all. */
  dropped: boolean
}

/** What a paragraph or its style says about lists and the outline. */
export interface ListProperties {
  styleId?: string
  numId?: string
  level?: number
  outlineLevel?: number
}

export interface ScannedCell {
  element: XmlElement
  position: CellPosition
  blocks: ScannedBlock[]
}

export interface ScannedRow {
  element: XmlElement
  cells: ScannedCell[]
}

/** Rows and cells that another author deleted are left out. */
export interface ScannedTable {
  id: TableId
  element: XmlElement
  rows: ScannedRow[]
  parent: CellPosition | undefined
  /** The same table in the other branches of `mc:AlternateContent`. */
  twins: ScannedTable[]
}

export interface ScannedRange extends Span {
  scanned: ScannedBlock
}

export interface NoteReference extends ScannedRange {
  /** `footnote:2` or `endnote:1`. */
  key: string
  position: number
  /** It shows a mark of its own, and takes no number. */
  custom: boolean
}

/** One part that holds paragraphs, read with every revision in it as if it were accepted. */
export interface ScannedStory {
  part: string
  story: Story
  /** Every element down to the paragraphs. Paragraphs and properties have no children: `expand` them. */
  root: XmlElement
  blocks: ScannedBlock[]
  tables: ScannedTable[]
  /** Every `w:sectPr` in force, as a whole tree. */
  sections: XmlElement[]
  noteReferences: NoteReference[]
  /** Notes whose reference was deleted. */
  deletedNotes: Set<string>
  bookmarks: Map<string, ScannedRange>
  /** By comment id. */
  commentRanges: Map<string, ScannedRange>
  revisions: (ScannedRange & Pick<ExistingMark, 'kind' | 'author'> & { deletedText?: string })[]
  altTexts: { scanned: ScannedBlock | undefined; text: string }[]
  /** Of every revision, bookmark, comment anchor and drawing, in document order. */
  ids: { id: number; position: number }[]
  /** The start tags of revision marks, of both ends of ranges, and of references to notes and comments. */
  annotations: XmlElement[]
  authors: Set<string>
  unread: Unread
}

/** An element that adds text to a block: `w:t`, or one of `CHARACTERS`. */
export interface TextElement extends Span {
  element: XmlElement
}

export const CHARACTERS: ReadonlyMap<string, string> = new Map([
  ['w:tab', '\t'],
  ['w:ptab', '\t'],
  ['w:br', '\n'],
  ['w:cr', '\n'],
  ['w:noBreakHyphen', '\u2011'],
])

/** The element of a tree that starts at a byte position. */
export function elementAt(trees: readonly XmlElement[], position: number): XmlElement | undefined {
  const next = firstWhere(trees.length, (i) => trees[i]!.start > position)
  const found = trees[next - 1]
  if (!found?.contains(position)) return undefined
  return found.start === position ? found : elementAt(found.children, position)
}

/** Maps a block's text to its XML. `trees` are its paragraphs, expanded. */
export function textElements({ texts }: ScannedBlock, trees: readonly XmlElement[]): TextElement[] {
  const found: TextElement[] = []
  for (let i = 0, start = 0; i < texts.length; i += 2) {
    const end = start + texts[i + 1]!
    found.push({ element: elementAt(trees, texts[i]!)!, start, end })
    start = end
  }
  return found
}

/** Whether a `w:pPr` says that its paragraph mark was deleted or moved away. */
export function hasDeletedMark(properties: XmlElement | undefined): boolean {
  return properties?.child('w:rPr')?.children.some(({ name }) => name === 'w:del' || name === 'w:moveFrom') ?? false
}
