import { posix } from 'node:path'
import type { TraceKind } from '../../core/scrub.ts'
import type { WordDocument } from '../document.ts'
import { CONTENT_TYPES, relationshipsPart, type Package, type Relationship } from '../package/package.ts'
import { threadsOf } from '../revisions/threads.ts'
import { Splicer } from '../write/splicer.ts'
import type { XmlElement } from '../xml/element.ts'
import { escapeXml } from '../xml/text.ts'
import { targetWithoutFolders } from './paths.ts'
import { stripPicture } from './pictures.ts'
import { ANONYMOUS, sweepXml, type Findings } from './sweep.ts'

/** Parts that go whole, by the role that they are related in. */
const ROLES = new Map<string, TraceKind>(
  Object.entries({
    properties: 'custom-properties customProperties classificationlabels origin',
    comments: 'comments commentsExtended commentsIds commentsExtensible documenttasks',
    authors: 'people',
    paths: 'attachedTemplate printerSettings mailMergeSource mailMergeHeaderSource recipientData transform',
    custom: 'customXml webextensiontaskpanes intelligence',
    thumbnail: 'thumbnail',
  } satisfies Partial<Record<TraceKind, string>>).flatMap(([kind, roles]) =>
    roles.split(' ').map((role) => [role, kind as TraceKind] as const),
  ),
)
/** A relationship in one of these roles does nothing unless its id is used. */
const USED_BY_ID =
  /^(image|hyperlink|oleObject|package|chart|chartEx|header|footer|aFChunk|hdphoto|video|audio|media|control|diagram(Data|Layout|QuickStyle|Colors))$/
const CAUTIONED = { embedded: /^(oleObject|package|aFChunk|subDocument)$/, macros: /^(vbaProject|control)$/ }
const NAMING = /^(creator|lastModifiedBy|Company|Manager)$/
const HARMLESS =
  /^(Application|AppVersion|Pages|Words|Characters|CharactersWithSpaces|Lines|Paragraphs|DocSecurity|ScaleCrop|LinksUpToDate|SharedDoc|HyperlinksChanged)$/
const WITH_OWN_METADATA = /\.(tiff?|webp|hei[cf]|avif|wdp|jxr|psd|pdf|jpe?g|png)$/i

export const isXml = (files: Package, part: string): boolean =>
  /\.(xml|rels|svg|vml)$/i.test(part) || /[+/]xml$/.test(files.contentType(part) ?? '')

const leafTexts = (element: XmlElement): string[] =>
  [element, ...element.descendants()].flatMap(({ children, text }) => (children.length === 0 && text.trim()) || [])

/** Finds every trace in a package, and gives the parts that change or, as null, go. */
export function sweepParts(document: WordDocument, findings: Findings): Map<string, Buffer | null> {
  return new PackageSweep(document, findings).sweep()
}

class PackageSweep {
  readonly #document: WordDocument
  readonly #files: Package
  readonly #findings: Findings
  readonly #changed = new Map<string, Buffer | null>()
  /** By lower-case name, as the package compares them. */
  readonly #kept = new Set([CONTENT_TYPES.toLowerCase()])

  constructor(document: WordDocument, findings: Findings) {
    this.#document = document
    this.#files = document.files
    this.#findings = findings
  }

  sweep(): Map<string, Buffer | null> {
    const files = this.#files
    for (const thread of threadsOf(this.#document))
      for (const { text, author } of [thread, ...thread.replies]) {
        this.#findings.trace('comments', 'comments', text)
        if (author && author !== ANONYMOUS) this.#findings.trace('authors', 'comments', author, true)
      }
    this.#relationships('')
    const related = new Set<string>()
    this.#reach('', related)
    for (const { name } of files.entries) {
      const part = name.replaceAll('\\', '/')
      const key = part.toLowerCase()
      if (key.endsWith('/') || this.#kept.has(key)) continue
      if (related.has(key) || this.#findings.trace('leftovers', part, part)) this.#changed.set(part, null)
      else this.#kept.add(key)
    }
    const stale = files.parse(CONTENT_TYPES)
    this.#edit(CONTENT_TYPES, stale, (entry) => (this.#isRemoved(entry.attribute('PartName') ?? '') ? '' : undefined))
    return this.#changed
  }

  #isRemoved(partName: string): boolean {
    return [partName, decodeURI(partName.replace(/%(?![\da-f]{2})/gi, '%25'))].some((name) => {
      const entry = this.#files.entry(name.slice(1))
      return !!entry && this.#changed.get(entry.name.replaceAll('\\', '/')) === null
    })
  }

  /** Every part that the file relates to, before anything is removed. */
  #reach(source: string, found: Set<string>): void {
    found.add(relationshipsPart(source).toLowerCase())
    for (const { target, external } of this.#files.relationships(source)) {
      if (external || found.has(target.toLowerCase())) continue
      found.add(target.toLowerCase())
      this.#reach(target, found)
    }
  }

  /** `change` gives the XML that replaces a child of the root, or undefined to leave it. */
  #edit(part: string, root: XmlElement, change: (child: XmlElement) => string | undefined): void {
    const splicer = new Splicer(root)
    const edits = root.children.filter((child) => {
      const xml = change(child)
      if (xml !== undefined) splicer.replace(child, () => xml)
      return xml !== undefined
    })
    if (edits.length > 0) this.#changed.set(part, splicer.finish())
  }

  /** `content` is the source's XML as it will be saved, where it is WordprocessingML. */
  #relationships(source: string, content?: Buffer): void {
    const list = relationshipsPart(source)
    if (!this.#files.entry(list)?.size) return
    this.#kept.add(list.toLowerCase())
    const all = this.#files.relationships(source)
    const ids = new Set(all.map(({ id }) => id))
    const used =
      content &&
      new Set(
        content
          .toString('latin1')
          .matchAll(/=\s*["']([^"'<]{1,255})["']/g)
          .flatMap(([, value]) => (ids.has(value!) ? [value!] : [])),
      )
    const isIdle = ({ role, id }: Relationship): boolean =>
      role === 'diagramDrawing'
        ? all.every((other) => other.role !== 'diagramData' || isIdle(other))
        : !!used && USED_BY_ID.test(role) && !used.has(id)
    const root = this.#files.parse(list)
    const entries = root.children.filter(({ name }) => name.endsWith(':Relationship'))
    const byEntry = new Map(entries.map((entry, i) => [entry, all[i]]))
    const staying: Relationship[] = []
    this.#edit(list, root, (entry) => {
      const relationship = byEntry.get(entry)
      if (!relationship) return undefined
      const { target, external } = relationship
      if (this.#goes(relationship, source) || (isIdle(relationship) && this.#findings.trace('leftovers', list, target)))
        return ''
      if (!external) staying.push(relationship)
      const bare = external ? targetWithoutFolders(target) : target
      if (bare === target || !this.#findings.trace('paths', list, target)) return undefined
      return entry.source.replace(
        entry.attributes().find(([name]) => name === 'Target')![2],
        () => ` Target="${escapeXml(bare)}"`,
      )
    })
    for (const relationship of staying) this.#part(relationship)
  }

  #goes({ role, target, external, id }: Relationship, source: string): boolean {
    const kind = ROLES.get(role)
    // Ink is related as custom XML too, but it is drawn.
    if (!kind || (role === 'customXml' && /inkml/.test(this.#files.contentType(target) ?? ''))) return false
    const root =
      !external && kind !== 'comments' && this.#files.entry(target)?.size && isXml(this.#files, target)
        ? this.#parsed(target)
        : undefined
    if (kind === 'comments') return this.#findings.removes(kind)
    if (role === 'people') {
      for (const person of root?.descendants() ?? [])
        for (const [name, value] of person.attributes())
          if (/:(author|userId)$/.test(name)) this.#findings.trace(kind, target, value, name.endsWith('author'))
      return this.#findings.removes(kind) || this.#findings.removes('comments')
    }
    if (kind === 'properties' && root?.children.length) {
      for (const property of root.children)
        this.#findings.trace(kind, target, leafTexts(property).join(' ') || (property.attribute('name') ?? id))
      return this.#findings.removes(kind)
    }
    return this.#findings.trace(kind, external ? source : target, target)
  }

  /** A part that Word never reads may hold anything. */
  #parsed(part: string): XmlElement | undefined {
    try {
      return this.#files.parse(part)
    } catch {
      return undefined
    }
  }

  #part({ role, target: part }: Relationship): void {
    const files = this.#files
    if (this.#kept.has(part.toLowerCase()) || !files.entry(part)) return
    this.#kept.add(part.toLowerCase())
    for (const [kind, roles] of Object.entries(CAUTIONED))
      if (roles.test(role)) this.#findings.caution({ kind: kind as keyof typeof CAUTIONED, part })
    if (files.entry(part)!.size === 0) return
    if (/^(core-properties|extended-properties|extendedProperties)$/.test(role)) this.#properties(part)
    else if (role === 'image' || role === 'hdphoto') this.#picture(part)
    else if (isXml(files, part) && role !== 'customXml' && !CAUTIONED.embedded.test(role)) {
      const before = files.readXml(part)
      const after = sweepXml(before, part, this.#document.styles, this.#findings)
      if (after) this.#changed.set(part, after)
      return this.#relationships(
        part,
        /wordprocessingml|ms-word/.test(files.contentType(part) ?? '') ? (after ?? before) : undefined,
      )
    }
    this.#relationships(part)
  }

  #properties(part: string): void {
    this.#edit(part, this.#files.parse(part), (property) => {
      const name = property.name.slice(property.name.indexOf(':') + 1)
      const text = leafTexts(property).join(' ')
      if (HARMLESS.test(name) || !text) return undefined
      const kind = name === 'Template' ? 'paths' : 'properties'
      return this.#findings.trace(kind, part, text, NAMING.test(name)) ? '' : undefined
    })
  }

  #picture(part: string): void {
    const bytes = this.#files.read(part)!
    const stripped = stripPicture(bytes)
    if (!stripped && WITH_OWN_METADATA.test(part)) this.#findings.caution({ kind: 'pictures', part })
    if (!stripped || stripped.bytes === bytes) return
    const said = [posix.basename(part), stripped.said].filter(Boolean).join(': ')
    if (this.#findings.trace('camera', part, said)) this.#changed.set(part, stripped.bytes)
  }
}
