import { firstWhere } from '../../core/bisect.ts'
import type { Verdict } from '../../core/revision.ts'
import { isNoteReference, noteKey } from '../read/annotations.ts'
import type { XmlElement } from '../xml/element.ts'
import { dropComments } from './comment-parts.ts'
import { markedParts, type Marked, type MarkedPart } from './marks.ts'
import { settle, type SettleOptions } from './settle.ts'
import type { Settled } from './tree.ts'

/** Gives the verdict on a revision mark, or none to leave it pending. With any, a comment's anchor is taken out. */
export type Judge = (mark: XmlElement, part: string) => Verdict | undefined

/** What the two ends of a range share. */
const rangeKey = (mark: XmlElement): string | undefined =>
  /(Start|End)$/.test(mark.name) ? `${mark.name.replace(/(Start|End)$/, '')} ${mark.attribute('w:id')}` : undefined

/** Gives the parts that changed. A note or a comment goes with its reference, and no range is left with one end. */
export function settleParts(document: Marked, judge: Judge, options: SettleOptions = {}): Map<string, Settled> {
  const parts = new Map<string, Settled>()
  const lostNotes = new Set<string>()
  const lostComments = new Set<string>()
  for (const marked of markedParts(document)) {
    const verdicts = new Map<number, Verdict>()
    for (const mark of marked.annotations) {
      const verdict = judge(mark, marked.part)
      if (verdict) verdicts.set(mark.start, verdict)
    }
    if (/^w:(footnotes|endnotes)$/.test(marked.root.name))
      for (const note of marked.root.children) if (lostNotes.has(noteKey(note))) verdicts.set(note.start, 'accept')
    if (verdicts.size > 0) parts.set(marked.part, settlePart(marked, verdicts, lostNotes, lostComments, options))
  }
  dropComments(document, lostComments, parts)
  return parts
}

function settlePart(
  { root, annotations }: MarkedPart,
  verdicts: Map<number, Verdict>,
  lostNotes: Set<string>,
  lostComments: Set<string>,
  options: SettleOptions,
): Settled {
  const removed: XmlElement[] = []
  const settled = settle(root, verdicts, { ...options, onRemoved: (element) => void removed.push(element) })
  // An emptied table is reported after its rows.
  const outermost: XmlElement[] = []
  for (const element of removed.sort((a, b) => a.start - b.start))
    if (!outermost.at(-1)?.contains(element.start)) outermost.push(element)
  const isGone = ({ start }: XmlElement): boolean =>
    outermost[firstWhere(outermost.length, (i) => outermost[i]!.end > start)]?.contains(start) ?? false
  const anchors = annotations.filter(({ name }) => /(Start|End|Reference)$/.test(name))
  const { gone = [], kept = [] } = Object.groupBy(anchors, (mark) => (isGone(mark) ? 'gone' : 'kept'))
  if (gone.length === 0) return settled

  const lost = (isWanted: (name: string) => boolean, key: (mark: XmlElement) => string): Set<string> => {
    const keys = (marks: XmlElement[]): Set<string> => new Set(marks.filter(({ name }) => isWanted(name)).map(key))
    return keys(gone).difference(keys(kept))
  }
  const idOf = (mark: XmlElement): string => mark.attribute('w:id') ?? ''
  for (const key of lost(isNoteReference, noteKey)) lostNotes.add(key)
  for (const id of lost((name) => name === 'w:commentReference', idOf)) lostComments.add(id)

  const isStray = (mark: XmlElement): boolean => mark.name.startsWith('w:commentRange') && lostComments.has(idOf(mark))
  const stray = kept.filter(isStray)
  const living = new Set(kept.filter((mark) => !isStray(mark)).map(rangeKey))
  for (const mark of kept) if (mark.name === 'w:commentReference') living.add(`w:commentRange ${idOf(mark)}`)
  living.delete(undefined)
  const rescued = gone.filter((mark) => !verdicts.has(mark.start) && living.has(rangeKey(mark)))
  if (stray.length + rescued.length === 0) return settled
  for (const { start } of stray) verdicts.set(start, 'accept')
  return settle(root, verdicts, { ...options, rescued })
}
