import type { Place } from '../../core/block.ts'
import type { Post, Thread } from '../../core/thread.ts'
import { CHARACTERS } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import { localAttribute } from './comment-parts.ts'
import type { Marked } from './marks.ts'

/** The whole tree of the part in this role, if the file has one with anything in it. */
export function partIn({ files, stories }: Marked, role: string): { part: string; root: XmlElement } | undefined {
  const [part] = files.related(stories[0].part, role)
  return part !== undefined && files.entry(part)?.size ? { part, root: files.parse(part) } : undefined
}

/** A comment is known to the parts that extend it by the id of its last paragraph. */
export function lastParagraph(comment: XmlElement): XmlElement | undefined {
  return comment.descendants().findLast(({ name }) => name === 'w:p')
}

function textOf(element: XmlElement): string {
  if (element.name === 'w:t') return element.text
  if (/^w:(del|moveFrom|pPr)$/.test(element.name)) return ''
  return CHARACTERS.get(element.name) ?? element.children.map(textOf).join('') + (element.name === 'w:p' ? '\n' : '')
}

function postOf(comment: XmlElement): Post & { id: string } {
  const date = comment.attribute('w:date')
  return {
    id: comment.attribute('w:id') ?? '',
    author: comment.attribute('w:author') ?? '',
    ...(date && { date }),
    text: textOf(comment).replace(/\n$/, ''),
  }
}

/** The file's comments as threads, in the order of the comments part. */
export function threadsOf(document: Marked): Thread[] {
  const comments = partIn(document, 'comments')?.root.childrenNamed('w:comment') ?? []
  const entries = comments.length > 0 ? (partIn(document, 'commentsExtended')?.root.children ?? []) : []
  const keyOf = (element: XmlElement | undefined, name = 'paraId'): string | undefined =>
    element && localAttribute(element, name)?.toUpperCase()
  const extended = new Map(entries.map((entry) => [keyOf(entry), entry]))
  const byParagraph = new Map(comments.map((comment) => [keyOf(lastParagraph(comment)), comment]))
  for (const map of [extended, byParagraph]) map.delete(undefined)
  const entryOf = (comment: XmlElement): XmlElement | undefined => extended.get(keyOf(lastParagraph(comment)))
  const rootOf = (comment: XmlElement): XmlElement => {
    const passed = new Set<XmlElement>()
    for (let at: XmlElement | undefined = comment; at; at = byParagraph.get(keyOf(entryOf(at), 'paraIdParent'))) {
      if (passed.has(at)) return comment
      passed.add(at)
    }
    return [...passed].at(-1)!
  }
  const placeOf = (id: string): Place | undefined => {
    const range = document.stories.map(({ commentRanges }) => commentRanges.get(id)).find(Boolean)
    return range?.scanned.block.id ? { block: range.scanned.block.id, start: range.start, end: range.end } : undefined
  }
  return [...Map.groupBy(comments, rootOf)].map(([root, members]) => {
    const post = postOf(root)
    const entry = entryOf(root)
    return {
      ...post,
      place: placeOf(post.id),
      resolved: /^(1|true|on)$/.test((entry && localAttribute(entry, 'done')) ?? ''),
      replies: members.filter((member) => member !== root).map(postOf),
    }
  })
}
