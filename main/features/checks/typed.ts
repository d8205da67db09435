import { hash } from 'node:crypto'
import type { BlockId } from '../../core/block.ts'
import { pieceKey } from '../../core/edit/anchor.ts'
import { EditedDocument, editsOf } from '../../core/edit/edited-document.ts'
import { PERSON } from '../../core/edit/origins.ts'
import type { Suggestion } from '../../core/edit/suggestion.ts'
import type { Session } from '../../service/session.ts'

/** What the checks read: the original, but the paragraphs that a person has written in as they are now. */
export interface Typed {
  edits: Suggestion[]
  document: EditedDocument
  /** For each of those paragraphs, something that changes whenever it does. */
  digests: Record<BlockId, string>
}

export function typedIn({ review, document: source }: Session): Typed {
  const edits = editsOf(review, (suggestion) => suggestion.source === PERSON)
  const document = new EditedDocument(source, edits)
  const digests = document.changed.map(({ id, text, pieces = [] }) => [id, hash('sha256', pieceKey(pieces) + text)])
  return { edits, document, digests: Object.fromEntries(digests) as Typed['digests'] }
}
