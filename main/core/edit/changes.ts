import type { BlockId, Place, Span, TableId } from '../block.ts'
import type {
  Margins,
  PaperSize,
  ParagraphChange,
  ParagraphFormat,
  Picture,
  TableOf,
  TableRow,
  TextFormat,
} from '../format.ts'
import type { Verdict } from '../revision.ts'
import type { NewPost, ThreadChange } from '../thread.ts'
import type { RowPlace } from './rows.ts'

/** In new text, it splits the paragraph. The block keeps its id, and reads with this character in it. */
export const PARAGRAPH_BREAK = '\u2029'

export interface Signed {
  /** The person who made the change. Absent, it stands under the name that the copy is saved with. */
  author?: string
}

/** In `text`, \t is a tab and \n a line break. With no `format`, inserted text takes that of what it replaces or follows. */
export interface NewText extends Signed {
  text: string
  format?: TextFormat
}

/** An equation is given as MathML. */
export type NewAtom = { picture: Picture } | { equation: string }
export type NewInline = NewText | NewAtom | { pageBreak: true }

export interface NewParagraph {
  kind: 'paragraph'
  format: ParagraphFormat
  inlines: NewInline[]
  /** Ends a section; the next one starts on a new page. */
  sectionBreak?: boolean
}

export interface NewTable<Paragraph = NewParagraph> extends TableOf<Paragraph> {
  kind: 'table'
}

export type NewContent = NewParagraph | NewTable

export type PlacedParagraph = NewParagraph & { id: BlockId }
export type PlacedContent = PlacedParagraph | (NewTable<PlacedParagraph> & { id: TableId })

/** Replaces a span of the original text. Atoms inside the span stay. */
export interface Splice extends Place {
  insert: NewText[]
  comment?: string
  /** The parts of the span that a person deleted. Sorted and disjoint. */
  deletedBy?: (Span & Signed)[]
  /** The new text follows the atoms at the span's end, such as a note's mark, which it would otherwise precede. */
  pastAtoms?: boolean
}

export interface NewComment extends Place, NewPost {
  /** Set on a comment that someone wrote as such. One without is the reason for a suggestion. */
  thread?: ThreadChange
  /** Its part of the last paragraph, where it is about several. */
  until?: Place
}

export interface ParagraphChanged {
  block: BlockId
  format: ParagraphChange
  /** For its paragraph mark, which a list's number looks like. */
  mark?: TextFormat
}

/** Deletes the mark of `block`, so that it runs on into `next` and takes its look. Only deleted blocks lie between. */
export interface Join extends Signed {
  block: BlockId
  next: BlockId
}

/**
 * The net effect of a set of suggestions, in the original's offsets: all that the writer and the preview need.
 * Within a block, splices are sorted and may touch but never overlap.
 */
export interface Changes {
  splices: Splice[]
  /** How original text that stays is to look. Sorted and disjoint within a block. */
  formats: (Place & Signed & { format: TextFormat })[]
  comments: NewComment[]
  /** On other authors' revisions, each named by its first mark. */
  verdicts?: { part: string; mark: number; verdict: Verdict }[]
  /** To threads that the file came with, each named by the id of its first comment. */
  threads?: (ThreadChange & { comment: string })[]
  /** At most one for each block. */
  paragraphs?: ParagraphChanged[]
  /** Whole paragraphs. A table row whose paragraphs are all listed is deleted as a row. */
  deletedBlocks: BlockId[]
  /** The author of each of them that a person deleted. */
  blockDeleters?: Record<BlockId, string>
  joins?: Join[]
  /** At most one for each original block or table; null is the start of the body. */
  insertions: { after: BlockId | TableId | null; content: PlacedContent[] }[]
  /** At most one for each place between two rows. */
  rows?: (RowPlace & { rows: TableRow<PlacedParagraph>[] })[]
  /** For every section. */
  margins?: Margins
  paper?: PaperSize
}

export function noChanges(): Changes {
  return { splices: [], formats: [], comments: [], deletedBlocks: [], insertions: [] }
}
