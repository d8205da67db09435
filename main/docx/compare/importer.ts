import { isNoteReference } from '../read/annotations.ts'
import { whole } from '../revisions/tree.ts'
import type { Marks } from '../write/marks.ts'
import type { PackageEditor } from '../write/package-editor.ts'
import type { XmlElement } from '../xml/element.ts'
import { escapeXml } from '../xml/text.ts'
import { DIAGRAM_LINK, isRelationship, STYLE_REFERENCES, type Draft } from './draft.ts'

/** These name a place in their own file, and would name it twice in ours. */
const LEFT_BEHIND = /^w:(?:comment\w+|bookmark(?:Start|End)|perm(?:Start|End)|nsid|lvlPicBulletId|printerSettings)$/
const LEFT_ATTRIBUTES = /^(?:w14:(?:para|text)Id|w:default|\?:durableId)$/

/** The id that each of the new draft's lists has in the redline: that of the old list with the same items, or a free one. */
export function listIdsFor(old: Draft, now: Draft): Map<string, string> {
  const listOf = new Map(old.document.blocks.flatMap(({ list, text }) => (list ? [[text, list.id] as const] : [])))
  const votes = Map.groupBy(
    now.document.blocks.flatMap(({ list, text }) =>
      list && listOf.has(text) ? [[list.id, listOf.get(text)!] as const] : [],
    ),
    String,
  )
  const ids = new Map<string, string>()
  const free = new Set(old.lists.keys())
  const pair = (id: string, oldId: string): void => {
    if (!ids.has(id) && old.listLook(oldId) === now.listLook(id) && free.delete(oldId)) ids.set(id, oldId)
  }
  for (const [vote] of [...votes.values()].sort((a, b) => b.length - a.length)) pair(...vote!)
  for (const id of now.lists.keys()) pair(id, id)
  for (const id of now.lists.keys()) for (const oldId of ids.has(id) ? [] : free) pair(id, oldId)
  let next = highest(old.lists.keys())
  for (const id of now.lists.keys()) if (!ids.has(id)) ids.set(id, String(++next))
  return ids
}

export const highest = (ids: Iterable<string | undefined>): number =>
  [...ids].reduce((most, id) => Math.max(most, Number(id) || 0), 0)

/** Copies XML from the new draft into the old one's package, with the styles, lists and parts that it refers to. */
export class Importer {
  /** What the styles and numbering parts gain. */
  readonly gained = { styles: '', abstractLists: '', lists: '' }
  /** Gives the id of a new note, and the part for a new section's header. */
  noteFor: (reference: XmlElement) => string = () => ''
  headerFor: (part: string) => string = () => ''
  readonly #old: Draft
  readonly #now: Draft
  readonly #files: PackageEditor
  readonly #marks: Marks
  readonly #styleIds: Map<string, string>
  readonly #lists = new Set<string>()
  readonly #abstractIds = new Map<string, string>()
  readonly #parts = new Map<string, string>()
  /** By the part that they go into: the prefixes that its root lacks, and those that it uses for something else. */
  readonly #prefixes = new Map<XmlElement, { missing: Map<string, string>; ignorable: Set<string> }>()
  readonly #clashes = new Map<string, Map<string, string>>()

  constructor(old: Draft, now: Draft, files: PackageEditor, marks: Marks) {
    this.#old = old
    this.#now = now
    this.#files = files
    this.#marks = marks
    this.#styleIds = new Map(old.styles.keys().map((id) => [old.styleKey(id), id]))
  }

  /** `element`, for the part whose root is `into`. */
  copy(element: XmlElement, into: Destination): string {
    return this.#copy(whole(element), into, this.#declarations(element, into))
  }

  /** Only its start tag. */
  open(element: XmlElement, into: Destination): string {
    return this.#tag(element, into, this.#declarations(element, into))
  }

  /** The start tag of a root, with the prefixes that the copies in its part rely on. */
  rootTag(root: XmlElement): string {
    const { missing, ignorable } = this.#prefixes.get(root) ?? {}
    if (!missing?.size) return root.openTag
    const own = root.attributes().find(([name]) => name === 'mc:Ignorable')
    const prefixes = [...new Set([...(own?.[1].split(/\s+/) ?? []), ...ignorable!])].join(' ').trim()
    const compatibility = own ? own[2].split('=')[0]! : ' mc:Ignorable'
    const declarations = [...missing].map(([name, uri]) => ` ${name}="${escapeXml(uri)}"`).join('')
    const isDeclared = own ?? root.namespaces.uri('mc') ?? missing.get('xmlns:mc')
    return `${root.openTag.replace(own?.[2] ?? '', '').slice(0, -1)}${declarations}${prefixes && isDeclared ? `${compatibility}="${prefixes}"` : ''}>`
  }

  /** A Strict draft may meet a Transitional one. */
  #inDialect(uri: string): string {
    const [from, to] = [this.#now.document.dialect, this.#old.document.dialect]
    const key =
      from === to ? undefined : (Object.keys(from) as (keyof typeof from)[]).find((name) => uri.startsWith(from[name]))
    return key ? to[key] + uri.slice(from[key].length) : uri
  }

  #declarations(element: XmlElement, { root, part }: Destination): Map<string, string> {
    const local = new Map<string, string>()
    let source = element
    for (; source.parent; source = source.parent) {
      if (source === element || source.namespaces === source.parent.namespaces) continue
      for (const [name, uri] of source.attributes())
        if (name.startsWith('xmlns') && !local.has(name)) local.set(name, this.#inDialect(uri))
    }
    // A text box is cut off from its root in the scan, but not once its paragraph is expanded.
    const clashes = this.#clashes.getOrInsertComputed(`${part} ${source.name} ${source.bytes.length}`, () => {
      const { missing, ignorable } = this.#prefixes.getOrInsert(root, { missing: new Map(), ignorable: new Set() })
      const found = new Map<string, string>()
      for (const [name, value] of source.attributes().filter(([key]) => key.startsWith('xmlns'))) {
        const [prefix, uri] = [name.slice('xmlns:'.length), this.#inDialect(value)]
        const known = root.namespaces.uri(prefix) ?? missing.get(name)
        if (known === undefined && prefix !== '') {
          missing.set(name, uri)
          if (source.attribute('mc:Ignorable')?.split(/\s+/).includes(prefix)) ignorable.add(prefix)
        } else if (known !== uri) found.set(name, uri)
      }
      return found
    })
    return local.size > 0 ? new Map([...clashes, ...local]) : clashes
  }

  #copy(element: XmlElement, into: Destination, declarations?: Map<string, string>): string {
    if (LEFT_BEHIND.test(element.name)) return ''
    // A level would take the style from the list that has it now.
    if (
      element.name === 'w:pStyle' &&
      element.parent?.name === 'w:lvl' &&
      this.#isOldStyle(element.attribute('w:val') ?? '')
    )
      return ''
    const { children, bytes, contentStart, contentEnd } = element
    const tag = this.#tag(element, into, declarations)
    const content =
      children.length > 0
        ? children.map((child) => this.#copy(child, into)).join('')
        : bytes.toString('utf8', contentStart, contentEnd)
    return content ? tag + content + element.closeTag : `${tag.slice(0, -1)}/>`
  }

  #tag(element: XmlElement, into: Destination, declarations = new Map<string, string>()): string {
    const attributes = element.attributes()
    const own = attributes.map(([name, value, source]) => {
      if (LEFT_ATTRIBUTES.test(name)) return ''
      const mapped = this.#value(element, name, value, into)
      return mapped === value ? source : `${source.split('=')[0]}="${escapeXml(mapped)}"`
    })
    const inherited = [...declarations].filter(([name]) => !attributes.some(([other]) => other === name))
    return `${/^<[^\s/>]+/.exec(element.openTag)![0]}${inherited.map(([name, uri]) => ` ${name}="${escapeXml(uri)}"`).join('')}${own.join('')}>`
  }

  #value(element: XmlElement, attribute: string, value: string, { part }: Destination): string {
    const { name } = element
    if (attribute.startsWith('xmlns') || attribute === 'uri') return this.#inDialect(value)
    if (isRelationship(attribute)) return this.#relationship(this.#now.partOf(element), value, part)
    if (attribute === 'w:styleId' || (attribute === 'w:val' && STYLE_REFERENCES.has(name))) return this.#style(value)
    if (attribute === 'w:numId' || name === 'w:numId') return this.#list(value)
    if (attribute === 'w:abstractNumId' || name === 'w:abstractNumId') return this.#abstractList(value)
    if (name === 'wp:docPr' && attribute === 'id') return String(this.#marks.freshId())
    return attribute === 'w:id' && isNoteReference(name) ? this.noteFor(element) : value
  }

  /** Where copied styles and lists go. Set before anything is copied. */
  definitions!: Record<'styles' | 'numbering', Destination>

  #isOldStyle(id: string): boolean {
    return this.#old.styles.has(this.#styleIds.get(this.#now.styleKey(id)) ?? '\0')
  }

  #style(id: string): string {
    const [key, style] = [this.#now.styleKey(id), this.#now.styles.get(id)]
    const known = this.#styleIds.get(key)
    if (known !== undefined || !style) return known ?? id
    let free = id
    while (this.#old.styles.has(free) || (free !== id && this.#now.styles.has(free))) free += '0'
    this.#styleIds.set(key, free)
    const xml = this.copy(style, this.definitions.styles)
    this.gained.styles += xml
    return free
  }

  #list(id: string): string {
    const mapped = this.#now.listIds.get(id)
    if (mapped === undefined) return '0'
    if (this.#old.lists.has(mapped) || this.#lists.has(id)) return mapped
    this.#lists.add(id)
    const xml = this.copy(this.#now.lists.get(id)!, this.definitions.numbering)
    this.gained.lists += xml
    return mapped
  }

  #abstractList(id: string): string {
    const definition = this.#now.abstractLists.get(id)
    if (!this.#abstractIds.has(id)) {
      this.#abstractIds.set(id, String(highest(this.#old.abstractLists.keys()) + 1 + this.#abstractIds.size))
      const xml = definition ? this.copy(definition, this.definitions.numbering) : ''
      this.gained.abstractLists += xml
    }
    return this.#abstractIds.get(id)!
  }

  #relationship(source: string, id: string, into: string, fixedId?: string): string {
    const found = this.#now.document.files.relationship(source, id)
    if (!found) return ''
    const { external, role, type } = found
    const target = external
      ? found.target
      : /^(?:head|foot)er$/.test(role)
        ? this.headerFor(found.target)
        : this.#part(found.target, source, into)
    return target ? this.#files.relate(into, { type: this.#inDialect(type), target, external }, fixedId) : ''
  }

  /** Copies a part with all that it refers to. */
  #part(name: string, source: string, into: string): string {
    const { files } = this.#now.document
    let data = this.#parts.has(name) ? undefined : files.read(name)
    if (!data) return this.#parts.get(name) ?? ''
    const type = files.contentType(name) ?? 'application/octet-stream'
    const copy = this.#files.reserve(name, type)
    this.#parts.set(name, copy)
    for (const { id } of files.relationships(name)) this.#relationship(name, id, copy, id)
    // A diagram names its drawing by a relationship of the part that shows it.
    if (type.includes('diagramData'))
      data = Buffer.from(data.toString().replace(DIAGRAM_LINK, (id) => this.#relationship(source, id, into)))
    this.#files.write(copy, data)
    return copy
  }
}

/** A part of the redline. */
export interface Destination {
  part: string
  root: XmlElement
}
