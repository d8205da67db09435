import type { Revision, Verdict } from '../../core/revision.ts'
import { repack } from '../package/repack.ts'
import { listRevisions } from './list.ts'
import type { Marked } from './marks.ts'
import { settleParts, type Judge } from './settle-parts.ts'
import { serialize } from './tree.ts'

/** The revisions that the file came with. The list is made once for each document. */
export function revisionsOf(document: Marked): readonly Revision[] {
  return listRevisions(document).revisions
}

/** Judges each mark of `document` by the revision that it belongs to. */
export function judgeOf(document: Marked, verdictOn: (revision: Revision) => Verdict | undefined): Judge {
  const { revisions, owners } = listRevisions(document)
  const verdicts = revisions.map(verdictOn)
  return (mark, part) => verdicts[(owners.get(part)?.get(mark.start) ?? 0) - 1]
}

/** The file with every revision given one verdict, or each its own. One with none stays pending. */
export async function settledCopy(
  document: Marked,
  verdict: Verdict | ((revision: Revision) => Verdict | undefined),
): Promise<Buffer> {
  const parts = settleParts(document, judgeOf(document, typeof verdict === 'string' ? () => verdict : verdict))
  return repack(document.files, new Map(parts.entries().map(([part, root]) => [part, serialize(root)])))
}
