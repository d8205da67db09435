import type { Place } from '../../core/block.ts'
import type { PropertyChange, Revision } from '../../core/revision.ts'
import { PROPERTY_CHANGES } from '../read/annotations.ts'
import type { XmlElement } from '../xml/element.ts'
import { isRevisionMark, REMOVING } from './marks.ts'
import { whole } from './tree.ts'

/** A revision while its marks are being collected. Every change of text starts as an `insertion`. */
export interface Group extends Pick<Revision, 'kind' | 'date' | 'part' | 'places' | 'deleted' | 'inserted'> {
  author?: string
  mark?: number
  /** Stands for its places where it covers no text. */
  firstMark?: Place
  objects: Set<Revision['objects'][number]>
  properties: Map<string, PropertyChange>
  adds: boolean
  removes: boolean
  order: number
  joinedTo?: Group
}

export interface RevisionList {
  revisions: Revision[]
  /** For each part, the id of the revision that the mark at a byte position belongs to. */
  owners: Map<string, Map<number, number>>
}

function leaderOf(group: Group): Group {
  while (group.joinedTo) group = group.joinedTo
  return group
}

export class Groups {
  readonly #groups: Group[] = []
  readonly #marks = new Map<string, Map<number, Group>>()

  start(kind: Group['kind'], part: string): Group {
    const order = this.#groups.length
    const nothing = { places: [], deleted: '', inserted: '', adds: false, removes: false }
    this.#groups.push({ kind, part, order, ...nothing, objects: new Set(), properties: new Map() })
    return this.#groups[order]!
  }

  add(group: Group, part: string, mark: XmlElement): void {
    this.#marks.getOrInsertComputed(part, () => new Map()).set(mark.start, group)
    group.mark ??= mark.start
    group.author ??= mark.attribute('w:author')
    group.date ??= mark.attribute('w:date')
    group.adds ||= mark.name === 'w:ins'
    group.removes ||= REMOVING.has(mark.name)
  }

  join(a: Group, b: Group): void {
    const [first, second] = [leaderOf(a), leaderOf(b)].sort((x, y) => x.order - y.order) as [Group, Group]
    if (first !== second) second.joinedTo = first
  }

  finish(): RevisionList {
    const ids = new Map<Group, number>()
    const revisions = [...Map.groupBy(this.#groups, leaderOf)].map(([leader, members], i): Revision => {
      for (const member of members) ids.set(member, i + 1)
      const { kind, author = '', date, part, mark = 0, firstMark } = leader
      const places = members.flatMap((group) => group.places)
      const [adds, removes] = [members.some((group) => group.adds), members.some((group) => group.removes)]
      return {
        id: i + 1,
        kind: kind === 'insertion' && removes ? (adds ? 'replacement' : 'deletion') : kind,
        author,
        ...(date && { date }),
        part,
        mark,
        places: places.length === 0 && firstMark ? [firstMark] : places,
        deleted: members.map(({ deleted }) => deleted).join(''),
        inserted: members.map(({ inserted }) => inserted).join(''),
        objects: [...new Set(members.flatMap(({ objects }) => [...objects]))],
        properties: members.flatMap(({ properties }) => [...properties.values()]),
      }
    })
    const owners = [...this.#marks].map(
      ([part, marks]) =>
        [part, new Map(marks.entries().map(([position, group]) => [position, ids.get(group)!]))] as const,
    )
    return { revisions, owners: new Map(owners) }
  }
}

const UNCOVERED = /^w:(rPr|sectPr|headerReference|footerReference)$/

function valuesOf(properties: XmlElement | undefined): Map<string, string> {
  const valueOf = (element: XmlElement): string =>
    [
      ...element
        .attributes()
        .flatMap(([name, value]) =>
          name.startsWith('xmlns') ? [] : name === 'w:val' ? value : `${name.replace(/.*:/, '')}=${value}`,
        ),
      ...element.children
        .filter(({ name }) => !isRevisionMark(name))
        .map((child) => `${child.name.replace(/.*:/, '')}(${valueOf(child)})`),
    ].join(' ')
  const values = new Map<string, string>()
  for (const child of properties ? whole(properties).children : []) {
    const name = child.name.replace(/.*:/, '')
    if (isRevisionMark(child.name) || UNCOVERED.test(child.name)) continue
    values.set(name, values.has(name) ? `${values.get(name)} ${valueOf(child)}` : valueOf(child))
  }
  return values
}

/** How the properties around a change differ from the old ones in it. */
export function changedProperties(mark: XmlElement): PropertyChange[] {
  if (!PROPERTY_CHANGES.has(mark.name)) return []
  const [was, now] = [valuesOf(whole(mark).children[0]), valuesOf(mark.parent)]
  return [...new Set([...now.keys(), ...was.keys()])]
    .filter((name) => was.get(name) !== now.get(name))
    .map((name) => ({ name, from: was.get(name), to: now.get(name) }))
}
