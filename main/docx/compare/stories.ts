import { matchSequences } from '../../core/compare/sequence.ts'
import type { XmlElement } from '../xml/element.ts'
import { BlockMarker } from './blocks.ts'
import type { Draft } from './draft.ts'
import { highest } from './importer.ts'
import { textOf } from './items.ts'
import type { Redline, Sheet } from './redline.ts'

/** The headers and footers in force in each section, by kind. A section inherits those that it does not name. */
function headersBySection(draft: Draft): Map<string, string>[] {
  const { files, mainPart, stories } = draft.document
  let inForce = new Map<string, string>()
  return stories[0].sections.map((section) => {
    inForce = new Map(inForce)
    for (const reference of section.children.filter(({ name }) => name.endsWith('erReference'))) {
      const part = files.relationship(mainPart, reference.attribute('r:id'))?.target
      if (part && draft.roots.get(part)) inForce.set(`${reference.name} ${reference.attribute('w:type')}`, part)
    }
    return inForce
  })
}

/** For each of the new draft's headers and footers, the old one in its place. One old part may stand for several. */
function pairHeaders({ old, now }: Redline): Map<string, string> {
  const [olds, news] = [headersBySection(old), headersBySection(now)]
  const keys = (draft: Draft, sections: Map<string, string>[]): string[] =>
    sections
      .slice(0, -1)
      .map((headers) => [...headers].map(([kind, part]) => kind + textOf(draft, draft.roots.get(part)!)).join())
  const sections =
    olds.length === news.length
      ? olds.map((_, i) => [i, i])
      : [...matchSequences(keys(old, olds), keys(now, news)), [olds.length - 1, news.length - 1]]
  const pairs = new Map<string, string>()
  for (const [i, j] of sections)
    for (const [kind, part] of news[j!] ?? []) {
      const twin = olds[i!]?.get(kind)
      if (twin && !pairs.has(part)) pairs.set(part, twin)
    }
  return pairs
}

/** The headers that were compared with each other, as the redline's part and the new draft's. */
export type HeaderPairs = Map<string, string>

/** Marks the body, and with it the notes, then the headers and footers. */
export function markStories(redline: Redline): HeaderPairs {
  const { old, now, importer, files } = redline
  const pairs = pairHeaders(redline)
  const compared: HeaderPairs = new Map()
  for (const [part, twin] of pairs) if (!compared.has(twin)) compared.set(twin, part)

  importer.headerFor = (part) =>
    pairs.getOrInsertComputed(part, () => {
      const root = now.roots.get(part)
      if (!root) return ''
      const name = files.reserve(part, now.document.files.contentType(part) ?? '')
      const sheet = redline.addSheet(name, redline.emptyRoot(root.name.slice('w:'.length)))
      sheet.appended = new BlockMarker(redline, sheet).added(root)
      compared.set(name, part)
      return name
    })
  importer.noteFor = noteAdder(redline)

  new BlockMarker(redline, redline.sheet(old.document.mainPart)).mark({ old: old.body, now: now.body })
  const shown = (draft: Draft): Set<string> =>
    new Set(headersBySection(draft).flatMap((headers) => [...headers.values()]))
  for (const part of shown(old))
    new BlockMarker(redline, redline.sheet(part)).mark({
      old: old.roots.get(part)!,
      now: now.roots.get(compared.get(part) ?? ''),
    })
  for (const part of shown(now)) {
    const text = (name = ''): string => (now.roots.get(name) ? textOf(now, now.roots.get(name)!).trim() : '')
    if (text(part) !== text(compared.get(pairs.get(part) ?? ''))) redline.omit('headers', text(part))
  }
  return compared
}

const isOrdinary = (note: XmlElement): boolean => (note.attribute('w:type') ?? 'normal') === 'normal'

/** Gives a function that copies a new note into the redline, as an insertion, and returns its id there. */
function noteAdder(redline: Redline): (reference: XmlElement) => string {
  const { old, now, importer, files } = redline
  const parts = new Map<string, { sheet: Sheet; lastId: number }>()
  return (reference) => {
    const note = now.noteOf(reference)
    if (!note) return '-9'
    const role = `${note.name.slice('w:'.length)}s`
    const notes = parts.getOrInsertComputed(role, () => {
      const story = old.document.stories.find((found) => found.story === role)
      const sheet = story ? redline.sheet(story.part) : redline.addSheet(files.partFor(role), redline.emptyRoot(role))
      const separators = story ? [] : note.parent!.children.filter((other) => !isOrdinary(other))
      sheet.appended = separators.map((separator) => importer.copy(separator, sheet)).join('')
      return { sheet, lastId: highest([...sheet.root.children, ...separators].map((other) => other.attribute('w:id'))) }
    })
    const id = ++notes.lastId
    const content = new BlockMarker(redline, notes.sheet).added(note)
    const xml = `<${note.name} w:id="${id}">${content}</${note.name}>`
    const position = notes.sheet.lastNote?.end ?? notes.sheet.root.children.find(isOrdinary)?.start
    if (position === undefined) notes.sheet.appended += xml
    else notes.sheet.patches.push({ start: position, end: position, xml })
    return String(id)
  }
}
