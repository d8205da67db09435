import { posix } from 'node:path'
import { unescape } from 'node:querystring'
import { XMLParser } from 'fast-xml-parser'
import { identify, LIMITS, refusal } from '../refusal.ts'
import type { XmlElement } from '../xml/element.ts'
import { parseXml, XmlReader } from '../xml/reader.ts'
import { toUtf8 } from '../xml/text.ts'
import { inflateEntry, readZip, type ZipEntry } from './zip.ts'

export const CONTENT_TYPES = '[Content_Types].xml'

export interface Relationship {
  id: string
  /** The last word of its type, the same in Strict and Transitional files: `header`, `image`, `hyperlink`. */
  role: string
  type: string
  /** A zip entry's name, or an address where `external`. */
  target: string
  external: boolean
}

type Listed = Record<string, string | undefined>

const listParser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  removeNSPrefix: true,
  htmlEntities: true,
  isArray: (_name, _path, _leaf, isAttribute) => !isAttribute,
})

export function relationshipsPart(source: string): string {
  return posix.join(posix.dirname(source), '_rels', `${posix.basename(source)}.rels`)
}

/** The zip's parts, and the relationships between them. Part names ignore case. */
export class Package {
  readonly entries: readonly ZipEntry[]
  readonly #byName = new Map<string, ZipEntry>()
  readonly #relationships = new Map<string, Map<string, Relationship>>()
  readonly #countedAsXml = new Set<ZipEntry>()
  readonly #readAhead = new Map<ZipEntry, Buffer>()
  #xmlBytes = 0
  #contentTypes: Map<string, string> | undefined

  constructor(data: Uint8Array, fileName: string) {
    if (data.length > LIMITS.fileBytes) throw refusal('limit-file-size')
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.length)
    const entries = bytes.toString('latin1', 0, 2) === 'PK' ? readZip(bytes) : undefined
    if (!entries) throw refusal(identify(bytes, fileName))
    this.entries = entries
    for (const entry of entries) {
      const key = entry.name.replaceAll('\\', '/').toLowerCase()
      if (key.endsWith('/')) continue
      if (this.#byName.has(key)) throw refusal('damaged', `${entry.name} is in the zip twice`)
      this.#byName.set(key, entry)
      if (/\.(xml|rels)$/.test(key)) this.#countAsXml(entry)
    }
  }

  #countAsXml(entry: ZipEntry): void {
    if (this.#countedAsXml.has(entry)) return
    this.#countedAsXml.add(entry)
    this.#xmlBytes += entry.size
    if (this.#xmlBytes > LIMITS.xmlBytes) throw refusal('limit-xml-size')
  }

  entry(name: string): ZipEntry | undefined {
    return this.#byName.get(name.toLowerCase())
  }

  read(name: string): Buffer | undefined {
    const entry = this.entry(name)
    return entry && inflateEntry(entry)
  }

  /** As UTF-8, whatever the part's own encoding. */
  readXml(name: string): Buffer {
    const entry = this.entry(name)
    if (!entry) throw refusal('damaged', `${name} is missing`)
    this.#countAsXml(entry)
    const ahead = this.#readAhead.get(entry)
    this.#readAhead.delete(entry)
    return ahead ?? toUtf8(inflateEntry(entry), name)
  }

  /** The next `readXml` of the part gives `xml`, which by default is read now. */
  readAhead(name: string, xml = this.readXml(name)): Buffer {
    this.#readAhead.set(this.entry(name)!, xml)
    return xml
  }

  /** The whole tree, so only for small parts. */
  parse(name: string): XmlElement {
    return parseXml(this.readXml(name), name)
  }

  /** `source` is a part's name, or '' for the package itself. */
  relationships(source: string): Relationship[] {
    return [...this.#relationshipsById(source).values()]
  }

  relationship(source: string, id: string | undefined): Relationship | undefined {
    return id === undefined ? undefined : this.#relationshipsById(source).get(id)
  }

  #relationshipsById(source: string): Map<string, Relationship> {
    let found = this.#relationships.get(source)
    if (found) return found
    found = new Map()
    for (const listed of this.#lists(relationshipsPart(source), 'Relationships').Relationship ?? []) {
      const { Id: id = '', Type: type = '', Target: target = '' } = listed
      const external = listed.TargetMode === 'External'
      // A repeated id is a fault of the file, but its target is still a part to read.
      const key = found.has(id) ? `${id} ${found.size}` : id
      found.set(key, {
        id,
        type,
        role: posix.basename(type),
        external,
        target: external ? target : this.#resolve(source, target),
      })
    }
    this.#relationships.set(source, found)
    return found
  }

  /** The parts that exist in one of these roles, sorted by name. */
  related(source: string, ...roles: string[]): string[] {
    const matching = this.relationships(source).filter(
      ({ role, external, target }) => roles.includes(role) && !external && this.entry(target),
    )
    return [...new Set(matching.map(({ target }) => target))].sort()
  }

  contentType(name: string): string | undefined {
    if (!this.#contentTypes) {
      const { Default = [], Override = [] } = this.#lists(CONTENT_TYPES, 'Types')
      this.#contentTypes = new Map(
        [...Default, ...Override].map((listed) => [
          (listed.PartName ?? listed.Extension ?? '').toLowerCase(),
          listed.ContentType ?? '',
        ]),
      )
    }
    const key = name.toLowerCase()
    return this.#contentTypes.get(`/${key}`) ?? this.#contentTypes.get(key.slice(key.lastIndexOf('.') + 1))
  }

  #resolve(source: string, target: string): string {
    const absolute = (path: string): string =>
      posix.resolve('/', posix.dirname(source), path.replaceAll('\\', '/')).slice(1)
    return (
      (this.entry(absolute(unescape(target))) ?? this.entry(absolute(target)))?.name.replaceAll('\\', '/') ??
      absolute(target)
    )
  }

  #lists(name: string, root: string): Record<string, Listed[] | undefined> {
    if (!this.entry(name)) return {}
    const bytes = this.readXml(name)
    // The reader holds the limits on nesting and DTDs.
    const reader = new XmlReader(bytes, name)
    reader.nextChild()
    reader.skip()
    try {
      return (listParser.parse(bytes) as Record<string, Record<string, Listed[]>[]>)[root]?.[0] ?? {}
    } catch {
      throw refusal('damaged', name)
    }
  }
}
