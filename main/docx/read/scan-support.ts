import type { Atom, CellPosition, Story } from '../../core/block.ts'
import type { XmlElement } from '../xml/element.ts'
import type { XmlReader } from '../xml/reader.ts'
import type { ScannedBlock, ScannedStory, ScannedTable } from './story.ts'

/** What one branch of `mc:AlternateContent`, or a whole part, holds. */
export interface Branch {
  blocks: ScannedBlock[]
  tables: ScannedTable[]
}

export function newStory(part: string, story: Story, root: XmlElement): ScannedStory {
  return {
    part,
    story,
    root,
    blocks: [],
    tables: [],
    sections: [],
    noteReferences: [],
    deletedNotes: new Set(),
    bookmarks: new Map(),
    commentRanges: new Map(),
    revisions: [],
    altTexts: [],
    ids: [],
    annotations: [],
    authors: new Set(),
    unread: { pictures: 0, equations: 0, objects: 0, embeddedChunks: 0 },
  }
}

export function newBlock(
  { part, story }: ScannedStory,
  host?: ScannedBlock['host'],
  note?: string,
  cell?: CellPosition,
): ScannedBlock {
  const block: ScannedBlock['block'] = { id: '', index: 0, part, story, text: '', locked: [], atoms: [] }
  if (cell) block.cell = cell
  if (host) block.inTextBox = true
  return {
    block,
    length: 0,
    paragraphs: [],
    texts: [],
    atomPositions: [],
    fields: [],
    twins: [],
    inner: [],
    host,
    note,
    properties: {},
    markDeleted: false,
    filled: false,
    dropped: false,
  }
}

/** Reading order: a text box's paragraphs follow the paragraph that holds it. */
export function flatten(blocks: readonly ScannedBlock[], into: ScannedBlock[] = []): ScannedBlock[] {
  for (const scanned of blocks) {
    if (!scanned.dropped) into.push(scanned)
    flatten(scanned.inner, into)
  }
  return into
}

/** Finds each paragraph's copy in a fallback branch. A copy that already reads differently is left alone. */
export function pairBranches(read: Branch, fallback: Branch): void {
  const copies = Map.groupBy(flatten(fallback.blocks).reverse(), ({ block }) => block.text)
  for (const scanned of flatten(read.blocks)) {
    const copy = copies.get(scanned.block.text)?.pop()
    if (copy) scanned.twins.push(copy, ...copy.twins)
  }
  if (read.tables.length !== fallback.tables.length) return
  fallback.tables.forEach((copy, i) => read.tables[i]!.twins.push(copy, ...copy.twins))
}

/** Learns from a tag what the drawing around it is, and counts what cannot be read. */
export function refineDrawing(
  reader: XmlReader,
  story: ScannedStory,
  scanned: ScannedBlock | undefined,
  drawing: Atom | undefined,
): void {
  const { name } = reader
  if (name === 'w:altChunk') story.unread.embeddedChunks++
  if (!drawing) return
  if ((name === 'a:blip' || name === 'v:imagedata') && drawing.kind !== 'object') story.unread.pictures++
  else if (name === 'a:graphicData' && /chart|diagram/i.test(reader.open().attribute('uri') ?? '')) {
    drawing.kind = 'object'
    story.unread.objects++
  } else if (name === 'wp:docPr' || name === 'v:shape') {
    for (const [attribute, text] of reader.open().attributes()) {
      if (['descr', 'title', 'alt'].includes(attribute) && text.trim()) story.altTexts.push({ scanned, text })
    }
  }
}
