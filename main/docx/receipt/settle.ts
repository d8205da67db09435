import type { Verdict } from '../../core/revision.ts'
import { ANNOTATIONS } from '../read/annotations.ts'
import type { ScannedStory } from '../read/story.ts'
import { isRevisionMark } from '../revisions/marks.ts'
import { settle as settleMarks } from '../revisions/settle.ts'
import type { Settled } from '../revisions/tree.ts'
import type { XmlElement } from '../xml/element.ts'

/** One of our revision marks or comment anchors. Notes have ids of their own, which may be the same numbers. */
export function isOurs(mark: XmlElement, ours: ReadonlySet<number>): boolean {
  const isNumberedWithOurs = ANNOTATIONS.has(mark.name) || isRevisionMark(mark.name)
  return isNumberedWithOurs && ours.has(Number(mark.attribute('w:id')))
}

/**
 * Settles the revisions with our ids, and removes our comments' anchors.
 * It knows nothing of how they were written, which is what makes it a check on the writer.
 */
export function settle({ root, annotations }: ScannedStory, ours: ReadonlySet<number>, verdict: Verdict): Settled {
  const marks = annotations.filter((mark) => isOurs(mark, ours))
  return settleMarks(root, new Map(marks.map(({ start }) => [start, verdict])), { keepsEmptied: verdict === 'reject' })
}
