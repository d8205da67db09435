import type { XmlElement } from '../xml/element.ts'
import type { Marked } from './marks.ts'
import { childrenOf, type Settled } from './tree.ts'

/** An attribute by its local name. The later comment parts have namespaces that nothing else in Stet reads. */
export function localAttribute(element: XmlElement, name: string): string | undefined {
  return element.attributes().find(([full]) => full.endsWith(`:${name}`))?.[1]
}

/** Takes comments out of the comments part, and their entries out of the three parts that extend it. */
export function dropComments({ files, stories }: Marked, ids: ReadonlySet<string>, parts: Map<string, Settled>): void {
  const drop = (role: string, goes: (entry: XmlElement) => boolean): XmlElement[] =>
    files.related(stories[0].part, role).flatMap((part) => {
      if (!files.entry(part)?.size) return []
      const root = parts.get(part) ?? { element: files.parse(part) }
      const { gone = [], kept = [] } = Object.groupBy(childrenOf(root), ({ element }) =>
        goes(element) ? 'gone' : 'kept',
      )
      if (gone.length > 0) parts.set(part, { element: root.element, children: kept })
      return gone.map(({ element }) => element)
    })
  const valuesOf = (entries: XmlElement[], name: string): Set<string | undefined> =>
    new Set(entries.flatMap((entry) => localAttribute(entry, name) ?? []))

  if (ids.size === 0) return
  const comments = drop('comments', (comment) => ids.has(comment.attribute('w:id') ?? ''))
  const paragraphs = valuesOf(
    comments.flatMap(({ children }) => children),
    'paraId',
  )
  const isOfThem = (entry: XmlElement): boolean => paragraphs.has(localAttribute(entry, 'paraId'))
  drop('commentsExtended', isOfThem)
  const durable = valuesOf(drop('commentsIds', isOfThem), 'durableId')
  drop('commentsExtensible', (entry) => durable.has(localAttribute(entry, 'durableId')))
}
