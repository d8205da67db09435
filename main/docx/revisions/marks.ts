import { firstWhere } from '../../core/bisect.ts'
import type { WordDocument } from '../document.ts'
import { isAnnotation, PROPERTY_CHANGES } from '../read/annotations.ts'
import type { ScannedStory } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'

export const ADDING: ReadonlySet<string> = new Set(['w:ins', 'w:moveTo', 'w:cellIns'])
export const REMOVING: ReadonlySet<string> = new Set(['w:del', 'w:moveFrom', 'w:cellDel'])
/** Bounds a move, or the tags of a content control that was added or removed. */
export const REVISION_RANGE = /^w:(move(?:From|To)|customXml(?:Ins|Del|MoveFrom|MoveTo))Range(Start|End)$/

export function isRevisionMark(name: string): boolean {
  return (
    ADDING.has(name) ||
    REMOVING.has(name) ||
    PROPERTY_CHANGES.has(name) ||
    name === 'w:cellMerge' ||
    REVISION_RANGE.test(name)
  )
}

/** A part that may hold revisions. Only a story has `blocks`. */
export type MarkedPart = Pick<ScannedStory, 'part' | 'root' | 'annotations'> & Partial<Pick<ScannedStory, 'blocks'>>

export type Marked = Pick<WordDocument, 'files' | 'stories'>

const known = new WeakMap<Marked['stories'], MarkedPart[]>()

/** The stories, then the other parts in which Word tracks changes. */
export function markedParts({ files, stories }: Marked): MarkedPart[] {
  return known.getOrInsertComputed(stories, () => {
    const names = files.related(
      stories[0].part,
      'styles',
      'stylesWithEffects',
      'numbering',
      'comments',
      'glossaryDocument',
    )
    const others = names.flatMap((part) => {
      if (stories.some((story) => story.part === part) || !files.read(part)?.includes('author')) return []
      const root = files.parse(part)
      return { part, root, annotations: root.descendants().filter(({ name }) => isAnnotation(name)) }
    })
    return [...stories, ...others]
  })
}

/** Tells whether an element is at, or holds, one of these sorted byte positions. */
export function holding(positions: readonly number[]): (element: XmlElement) => boolean {
  return ({ start, end }) => (positions[firstWhere(positions.length, (i) => positions[i]! >= start)] ?? Infinity) < end
}
