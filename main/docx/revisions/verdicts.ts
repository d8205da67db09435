import type { Changes } from '../../core/edit/changes.ts'
import type { XmlElement } from '../xml/element.ts'
import { judgeOf } from './index.ts'
import { listRevisions } from './list.ts'
import { markedParts, type Marked } from './marks.ts'
import type { Judge } from './settle-parts.ts'

/** Judges the marks of the original by a person's verdicts. */
export function judgeBy(original: Marked, verdicts: NonNullable<Changes['verdicts']>): Judge {
  const { owners } = listRevisions(original)
  const byId = new Map(verdicts.map(({ part, mark, verdict }) => [owners.get(part)?.get(mark), verdict]))
  return judgeOf(original, ({ id }) => byId.get(id))
}

/**
 * The same judge for the marks of a copy that holds our changes. Real files repeat ids, so marks pair off by name and id
 * in their order. `pieces` are the further pieces of revisions that our changes split, by their new ids.
 */
export function judgeInCopy(original: Marked, judge: Judge, pieces: ReadonlyMap<number, XmlElement>): Judge {
  const waiting = new Map(
    markedParts(original).map(({ part, annotations }) => [
      part,
      Map.groupBy(annotations.toReversed(), (mark) => `${mark.name} ${mark.attribute('w:id')}`),
    ]),
  )
  return (mark, part) => {
    const id = mark.attribute('w:id')
    const source = waiting.get(part)?.get(`${mark.name} ${id}`)?.pop() ?? pieces.get(Number(id))
    return source?.name === mark.name ? judge(source, part) : undefined
  }
}
