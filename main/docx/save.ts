import type { Changes } from '../core/edit/changes.ts'
import type { WordDocument } from './document.ts'
import { deflatedEntry, writeZip } from './package/zip-writer.ts'
import { checkAccepting, checkParts, checkRejecting, readBack, type ReadBack, type Receipt } from './receipt/receipt.ts'
import { serialize, settle } from './receipt/settle.ts'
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
  const { parts, ours, comments } = writeTracked(document, vetted, author.trim() || 'Stet', date, note)

  let { bytes, copy } = await repack(document, parts)
  checkRejecting(document, copy, ours)
  if (marks === 'clean') ({ bytes, copy } = await repack(copy, accepted(document, copy, ours)))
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

/** Every other entry is copied still compressed. `parts` is emptied, so that its memory is free for reading back. */
async function repack({ files }: ReadBack, parts: Map<string, Buffer>): Promise<{ bytes: Buffer; copy: ReadBack }> {
  const entries = new Map(files.entries.map((entry) => [entry.name, entry]))
  const changed = await Promise.all(
    [...parts].map(([name, data]) => deflatedEntry(files.entry(name)?.name ?? name, data)),
  )
  parts.clear()
  for (const entry of changed) entries.set(entry.name, entry)
  const bytes = writeZip([...entries.values()])
  return { bytes, copy: readBack(bytes) }
}

/** The stories of a tracked copy with our revisions accepted. A note goes with its reference. */
function accepted(original: WordDocument, tracked: ReadBack, ours: ReadonlySet<number>): Map<string, Buffer> {
  const lostNotes = tracked.stories[0].deletedNotes.difference(original.stories[0].deletedNotes)
  const changed = tracked.stories.filter(
    ({ story, ids }) =>
      ids.some(({ id }) => ours.has(id)) || [...lostNotes].some((key) => story === key.replace(/:.*/, 's')),
  )
  return new Map(changed.map((story) => [story.part, serialize(settle(story, ours, 'accept', lostNotes))]))
}
