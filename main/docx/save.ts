import type { Changes } from '../core/edit/changes.ts'
import type { WordDocument } from './document.ts'
import { repack } from './package/repack.ts'
import { checkAccepting, checkParts, checkRejecting, readBack, type ReadBack, type Receipt } from './receipt/receipt.ts'
import { isOurs } from './receipt/settle.ts'
import { settleParts } from './revisions/settle-parts.ts'
import { serialize } from './revisions/tree.ts'
import { NOTES, type AddNote, type SaveNote } from './write/notes.ts'
import { vetChanges } from './write/vet.ts'
import { writeTracked } from './write/writer.ts'

export type { Receipt, SaveNote }

export interface SaveOptions {
  author: string
  date?: Date
  /** A clean copy has our changes accepted and none of our comments. Other authors' revisions stay pending. */
  marks: 'tracked' | 'clean'
}

export interface SavedCopy {
  bytes: Uint8Array
  receipt: Receipt
  notes: SaveNote[]
}

/** A pure function of the original and the changes. It reads its own output back, and throws if that is not right. */
export async function saveCopy(
  document: WordDocument,
  changes: Changes,
  { author, date = new Date(), marks }: SaveOptions,
): Promise<SavedCopy> {
  const notes: SaveNote[] = []
  const note: AddNote = (block, kind) => notes.push({ block, message: NOTES[kind] })
  const vetted = vetChanges(document, changes, marks === 'tracked', note)
  const { parts, ours, comments } = writeTracked(
    document,
    vetted,
    author.trim() || 'Stet',
    date,
    note,
    marks === 'clean',
  )

  let { bytes, copy } = await written(document, parts)
  checkRejecting(document, copy, ours)
  if (marks === 'clean') ({ bytes, copy } = await written(copy, accepted(copy, ours)))
  const receipt: Receipt = {
    rejectingRestores: true,
    paragraphsCompared: checkAccepting(document, vetted, copy),
    ...checkParts(document, copy),
    revisions: marks === 'clean' ? 0 : ours.size - comments,
    comments,
    warnings: document.warnings,
  }
  return { bytes, receipt, notes }
}

async function written({ files }: ReadBack, parts: Map<string, Buffer>): Promise<{ bytes: Buffer; copy: ReadBack }> {
  const bytes = await repack(files, parts)
  return { bytes, copy: readBack(bytes) }
}

/** The stories of a tracked copy with our revisions accepted. */
function accepted(tracked: ReadBack, ours: ReadonlySet<number>): Map<string, Buffer> {
  const parts = settleParts(tracked, (mark) => (isOurs(mark, ours) ? 'accept' : undefined))
  return new Map(parts.entries().map(([part, root]) => [part, serialize(root)]))
}
