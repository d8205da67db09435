import type { Place } from './block.ts'

export type Verdict = 'accept' | 'reject'

export type RevisionKind =
  | 'insertion'
  | 'deletion'
  | 'replacement'
  | 'move'
  | 'format'
  | 'paragraph-format'
  | 'numbering'
  | 'row-insertion'
  | 'row-deletion'
  | 'cells'
  | 'table-format'
  | 'section'
  | 'style'

/** A property that a revision changed, by its OOXML name (`b`, `jc`). A missing side means that it is not set there. */
export interface PropertyChange {
  name: string
  from?: string
  to?: string
}

/** A tracked change that was already in the file: all the marks that a reader takes for one change. */
export interface Revision {
  /** From 1, in the order of the file. */
  id: number
  kind: RevisionKind
  author: string
  /** As the file has it: ISO 8601, in the author's local time. */
  date?: string
  /** The zip entry that holds its first mark, and that mark's byte position. Unlike `id`, they name it for good. */
  part: string
  mark: number
  /** In the text as read, so a deletion is an empty span. None for a change of a style, a list or a comment. */
  places: Place[]
  /** \n ends a paragraph and \t a cell. */
  deleted: string
  inserted: string
  /** What it adds or removes besides text. */
  objects: ('picture' | 'equation' | 'note' | 'field')[]
  properties: PropertyChange[]
}

/** Where its card points. For a move, that is where the text now stands. */
export function placeOfRevision({ kind, places }: Revision): Place | undefined {
  return (kind === 'move' ? places.find(({ start, end }) => start < end) : undefined) ?? places[0]
}
