import type { Block, BlockId, CellPosition, Span, TableId } from './block.ts'
import type { FormattedSpan, Margins, ParagraphChange, ParagraphFormat, Picture, TableOf } from './format.ts'

export interface Table extends TableOf<BlockId> {
  id: TableId
  /** Set on a nested table. */
  parent?: CellPosition
}

/** A field or hyperlink; the span is its shown text in the block. */
export interface Field extends Span {
  /** The field code (`REF _Ref123 \r \h`); a `w:hyperlink` reads as `HYPERLINK "url"` or `HYPERLINK \l "name"`. */
  code: string
}

/** What stands at an atom, as far as it can be shown outside the pages. */
export type AtomContent =
  | { kind: 'picture'; picture: Picture }
  | { kind: 'equation'; mathml: string }
  | { kind: 'symbol'; text: string }
  | { kind: 'opaque' }

/** Content that holds no text that Stet can check. */
export interface Unread {
  pictures: number
  equations: number
  objects: number
  embeddedChunks: number
}

/** Text outside the paragraphs, which a blind bid must not leak through. */
export interface HiddenText {
  where: 'property' | 'alt-text' | 'comment' | 'author' | 'link'
  name: string
  text: string
  block?: BlockId
}

/** A revision or comment that was already in the file. */
export interface ExistingMark extends Span {
  kind: 'insertion' | 'deletion' | 'comment'
  block: BlockId
  author: string
  text: string
}

/** A document as it was opened. The methods parse on demand, one block at a time. */
export interface DocumentSource {
  /** Every paragraph in reading order: the body, then the other parts by name. */
  readonly blocks: readonly Block[]
  readonly unread: Unread
  readonly warnings: readonly ('signed' | 'protected')[]
  block(id: BlockId): Block | undefined
  tables(): readonly Table[]
  /** Effective formatting, styles resolved, covering the whole text in order. With `restyled`, as that style would make it. */
  textRuns(id: BlockId, restyled?: ParagraphChange): FormattedSpan[]
  paragraphFormat(id: BlockId, restyled?: ParagraphChange): ParagraphFormat
  /** Includes a field that began in an earlier block, such as a contents list or a bibliography. */
  fields(id: BlockId): Field[]
  /** `atom` indexes the block's `atoms`. */
  atomContent(id: BlockId, atom: number): AtomContent
  /** Each bookmark by name, with the block in which it starts and the text it covers there. */
  bookmarks(): ReadonlyMap<string, { block: BlockId } & Span>
  hiddenText(): HiddenText[]
  existingMarks(): ExistingMark[]
  /** Of the last section. */
  margins(): Margins
}

/** The document as it reads now: the original with the accepted suggestions applied. */
export interface DocumentView {
  readonly source: DocumentSource
  /** In reading order, new blocks included and deleted ones left out. */
  blocks(): readonly Block[]
  block(id: BlockId): Block | undefined
  tables(): readonly Table[]
  textRuns(id: BlockId): FormattedSpan[]
  paragraphFormat(id: BlockId): ParagraphFormat
  atomContent(id: BlockId, atom: number): AtomContent
  margins(): Margins
}
