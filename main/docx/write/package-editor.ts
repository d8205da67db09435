import { hash } from 'node:crypto'
import { posix } from 'node:path'
import type { Picture } from '../../core/format.ts'
import type { WordDocument } from '../document.ts'
import { CONTENT_TYPES, relationshipsPart, type Relationship } from '../package/package.ts'
import type { XmlElement } from '../xml/element.ts'
import { PACKAGE_NAMESPACES } from '../xml/namespaces.ts'
import { parseXml } from '../xml/reader.ts'
import { escapeXml, XML_DECLARATION } from '../xml/text.ts'
import { Splicer } from './splicer.ts'

type Edited = Pick<WordDocument, 'files' | 'mainPart' | 'dialect'>

/** Adds parts to a package. Its lists (content types, relationships, comments) only ever gain entries at their end. */
export class PackageEditor {
  readonly #document: Edited
  readonly #parts = new Map<string, Buffer>()
  readonly #lists = new Map<string, { root: XmlElement; added: string }>()
  readonly #relationshipIds = new Map<string, string>()

  constructor(document: Edited) {
    this.#document = document
  }

  /** `xml` is any number of `w:comment` elements. */
  addComments(xml: string): void {
    this.#list(this.partFor('comments'), `<w:comments xmlns:w="${this.#document.dialect.w}"/>`).added += xml
  }

  /** The name of the main part's one part in a role, such as `numbering`. Ask once, and write it if the file lacks it. */
  partFor(role: string): string {
    const { files, mainPart } = this.#document
    // A relationship may name a part that the file lacks.
    const related = files.relationships(mainPart).find((found) => found.role === role && !found.external)?.target
    const name = related ?? this.#freeName(posix.join(posix.dirname(mainPart), role), 'xml')
    if (!related) this.#relate(mainPart, role, name)
    if (!files.entry(name))
      this.#declare(name, `application/vnd.openxmlformats-officedocument.wordprocessingml.${role}+xml`)
    return name
  }

  /** Takes a free name like `wanted` for a part that `write` then fills. */
  reserve(wanted: string, type: string): string {
    const { dir, name: stem, ext } = posix.parse(wanted)
    let name = wanted
    for (let count = 1; this.#document.files.entry(name) || this.#parts.has(name); count++)
      name = posix.join(dir, `${stem}_${count}${ext}`)
    this.#declare(name, type)
    this.write(name, Buffer.alloc(0))
    return name
  }

  write(name: string, data: Buffer): void {
    this.#parts.set(name, data)
  }

  /** Gives the id of the relationship from `part`. */
  addPicture(part: string, { mediaType, base64 }: Picture): string {
    const data = Buffer.from(base64, 'base64')
    const stem = `stet-${hash('sha256', data).slice(0, 16)}`
    const name = this.#freeName(
      posix.join(posix.dirname(this.#document.mainPart), 'media', stem),
      /\/(?:x-)?([a-z]+)/.exec(mediaType)?.[1] ?? 'bin',
    )
    if (!this.#parts.has(name)) this.#declare(name, mediaType)
    this.#parts.set(name, data)
    return this.#relate(part, 'image', name)
  }

  /** Every part that is new or has grown. */
  finish(): Map<string, Buffer> {
    const { w } = this.#document.dialect
    for (const [name, { root, added }] of this.#lists) {
      const splicer = new Splicer(root)
      splicer.append(added)
      this.#parts.set(name, splicer.finish(root.namespace === w ? w : undefined))
    }
    return this.#parts
  }

  #freeName(stem: string, extension: string): string {
    for (let count = 0; ; count++) {
      const name = `${stem}${count || ''}.${extension}`
      if (!this.#document.files.entry(name)) return name
    }
  }

  #list(name: string, empty: string): { root: XmlElement; added: string } {
    const { files } = this.#document
    let list = this.#lists.get(name)
    if (!list) {
      list = {
        root: files.entry(name)?.size ? files.parse(name) : parseXml(Buffer.from(XML_DECLARATION + empty), name),
        added: '',
      }
      this.#lists.set(name, list)
    }
    return list
  }

  #addEntry(name: string, empty: string, entry: string): void {
    const list = this.#list(name, empty)
    list.added += `<${/^<([^\s:>]+:)/.exec(list.root.openTag)?.[1] ?? ''}${entry}/>`
  }

  #declare(name: string, type: string): void {
    if (this.#document.files.contentType(name) === type) return
    this.#addEntry(CONTENT_TYPES, '', `Override PartName="/${escapeXml(name)}" ContentType="${escapeXml(type)}"`)
  }

  #relate(source: string, role: string, target: string): string {
    return this.relate(source, { type: `${this.#document.dialect.r}/${role}`, target, external: false })
  }

  /** Gives the relationship's id, which a copied part dictates with `fixedId`. */
  relate(source: string, { type, target, external }: Omit<Relationship, 'id' | 'role'>, fixedId?: string): string {
    const { files } = this.#document
    const key = [source, type, target, fixedId].join('\n')
    const known = this.#relationshipIds.get(key)
    if (known) return known
    let id = fixedId ?? `rIdStet${this.#relationshipIds.size + 1}`
    while (files.relationship(source, id)) id += 'x'
    this.#relationshipIds.set(key, id)
    const list = relationshipsPart(source)
    const path = external ? target : encodeURI(posix.relative(posix.dirname(`/${source}`), `/${target}`))
    if (!files.entry(list) && !this.#lists.has(list))
      this.#declare(list, 'application/vnd.openxmlformats-package.relationships+xml')
    this.#addEntry(
      list,
      `<Relationships xmlns="${PACKAGE_NAMESPACES.relationships}"/>`,
      `Relationship Id="${escapeXml(id)}" Type="${escapeXml(type)}" Target="${escapeXml(path)}"${external ? ' TargetMode="External"' : ''}`,
    )
    return id
  }
}
