/** A paragraph's part and its ordinal in the original bytes (`body:412`), or `new:…` for one that an edit made. */
export type BlockId = string

/** `table:N`, counted over the original in reading order, or `new:…` for one that an edit made. */
export type TableId = string

export type Story = 'body' | 'header' | 'footer' | 'footnotes' | 'endnotes'

/** Offsets are UTF-16 units of a block's text; `end` is exclusive. */
export interface Span {
  start: number
  end: number
}

export interface Place extends Span {
  block: BlockId
}

/** Something that stands between two characters and adds no text. No text edit removes or moves it. */
export interface Atom {
  at: number
  kind: 'picture' | 'equation' | 'note' | 'symbol' | 'object' | 'textbox' | 'field'
}

export interface CellPosition {
  table: TableId
  row: number
  /** The grid column at which the cell starts. */
  column: number
}

/** A stretch of a block's current text, named by where it came from. */
export interface Piece extends Span {
  /** The suggestion that wrote it, or `ORIGINAL`. The span counts in that source's text. */
  source: number
}

export const ORIGINAL = 0

/** One paragraph, read with other authors' revisions as if they were accepted. Never mutated. */
export interface Block {
  id: BlockId
  /** Position in `DocumentSource.blocks`. A new block shares that of the block it follows. */
  index: number
  /** The zip entry that holds it, such as `word/document.xml`. */
  part: string
  story: Story
  text: string
  /** Text that no edit may touch: field results, data-bound content controls. Sorted, disjoint. */
  locked: readonly Span[]
  atoms: readonly Atom[]
  styleName?: string
  /** 1 to 9. */
  headingLevel?: number
  /** The automatic list number as Word shows it ("12.3", "(b)", "•"). It is not part of `text`. */
  label?: string
  /** The list that numbers it, and its level there from 0. */
  list?: { id: string; level: number }
  /** The innermost table cell around it. */
  cell?: CellPosition
  inTextBox?: boolean
  /** It holds only the large first letter of the next block, which names it as its `dropCap`. */
  isDropCap?: boolean
  dropCap?: BlockId
  /** Absent, none of its text is hidden, struck, raised, lowered or tagged as foreign: `visibleText` need not look. */
  mayBeAdorned?: boolean
  /** The earlier block that holds its text box or its note's mark. Deleting that one deletes this one. */
  owner?: BlockId
  /** Present once accepted edits have changed the text; absent, the text is the original's. */
  pieces?: readonly Piece[]
}

/** An empty span at either edge of the other is outside it. */
export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end
}

/** Whether replacing `span` would change locked text. Inserting at a locked span's edge does not. */
export function touchesLocked(block: Block, span: Span): boolean {
  return block.locked.some((locked) => overlaps(locked, span))
}
