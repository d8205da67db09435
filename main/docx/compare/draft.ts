import { crc32 } from 'node:zlib'
import { escapeRegExp } from '../../core/text/regexp.ts'
import type { WordDocument } from '../document.ts'
import { noteKey } from '../read/annotations.ts'
import type { ScannedBlock } from '../read/story.ts'
import { whole } from '../revisions/tree.ts'
import type { XmlElement } from '../xml/element.ts'

export const STYLE_REFERENCES: ReadonlySet<string> = new Set(
  ['pStyle', 'rStyle', 'tblStyle', 'basedOn', 'next', 'link', 'styleLink', 'numStyleLink'].map((name) => `w:${name}`),
)

/** Word rewrites these as it likes, and no reader sees them. */
const UNSEEN_ELEMENTS =
  /^(?:w:(?:lang|noProof|webHidden|cnfStyle|proofErr|lastRenderedPageBreak|bookmark(?:Start|End)|comment\w+|nsid|tmpl|lvlPicBulletId|printerSettings)|wp:effectExtent|a:extLst|v:shapetype|mc:Fallback)$/
const UNSEEN_ATTRIBUTES =
  /^(?:xml.*|w:rsid\w*|w:hint|w:tplc|w:tentative|w14:\w+Id|\?:\w+|w15:\w+|o:(?:spid|gfxdata)|id|name|relativeHeight|ObjectID|ShapeID)$/
/** Properties with nothing in them say as much as none. */
const SETS = /^w:(?:[rp]Pr|t[rc]Pr|tblPrEx|rFonts)$/
const RELATES = /:(?:id(?<!<w:bookmark(?:Start|End) w:id)|embed|link|dm|relid)\s*=/

export const DIAGRAM_LINK = /(?<=\srelId=")[^"]+/

export const isRelationship = (attribute: string): boolean => attribute.startsWith('r:') || attribute === 'o:relid'

/** One of the files compared. It describes XML by what that means, since ids mean nothing from one file to another. */
export class Draft {
  readonly document: WordDocument
  readonly roots: ReadonlyMap<string, XmlElement>
  readonly styles = new Map<string, XmlElement>()
  readonly lists = new Map<string, XmlElement>()
  readonly abstractLists = new Map<string, XmlElement>()
  /** Each list by the id that it has in the redline, where that is not its own. */
  listIds: ReadonlyMap<string, string> = new Map()
  readonly #blocks = new Map<Buffer, Map<number, ScannedBlock>>()
  readonly #parts = new Map<Buffer, string>()
  readonly #notes = new Map<string, XmlElement>()
  readonly #known = new Map<string, string>()

  /** `roots` stand in for the document's stories, by part. */
  constructor(document: WordDocument, roots = new Map(document.stories.map(({ part, root }) => [part, root]))) {
    this.roots = roots
    this.document = document
    for (const style of document.parseRelated('styles')?.childrenNamed('w:style') ?? [])
      this.styles.set(style.attribute('w:styleId') ?? '', style)
    for (const list of document.parseRelated('numbering')?.children ?? []) {
      if (list.name === 'w:num') this.lists.set(list.attribute('w:numId') ?? '', list)
      if (list.name === 'w:abstractNum') this.abstractLists.set(list.attribute('w:abstractNumId') ?? '', list)
    }
    for (const [part, root] of roots) {
      this.#parts.set(root.bytes, part)
      if (root.name.endsWith('notes')) for (const note of root.children) this.#notes.set(noteKey(note), note)
    }
  }

  get body(): XmlElement {
    const root = this.roots.get(this.document.mainPart)!
    return root.child('w:body') ?? root
  }

  /** '' for an element of another file. */
  partOf({ bytes, parent }: XmlElement): string {
    return this.#parts.get(bytes) ?? (parent ? this.partOf(parent) : '')
  }

  /** Undefined in the copy of a text box that is kept for older programs. */
  blockOf({ bytes, start }: XmlElement): ScannedBlock | undefined {
    const index = (): Map<number, ScannedBlock> =>
      new Map(
        this.document.stories
          .find(({ root }) => root.bytes === bytes)
          ?.blocks.map((scanned) => [scanned.paragraphs[0]!.start, scanned]),
      )
    return this.#blocks.getOrInsertComputed(bytes, index).get(start)
  }

  noteOf(reference: XmlElement): XmlElement | undefined {
    return this.#notes.get(noteKey(reference))
  }

  #once(key: string, make: () => string): string {
    let value = this.#known.get(key)
    if (value === undefined) {
      // Whatever refers back to this while it is being described finds it blank.
      this.#known.set(key, '')
      this.#known.set(key, (value = make()))
    }
    return value
  }

  /** Word renumbers styles' ids, most of all in Chinese; their names last. */
  styleKey(id: string): string {
    return this.#once(`style ${id}`, () => {
      const style = this.styles.get(id)
      return style ? `${style.attribute('w:type')} ${(style.value('w:name') ?? id).toLowerCase()}` : id
    })
  }

  /** How a list numbers and indents its levels. */
  listLook(id: string): string {
    return this.#once(`list ${id}`, () => {
      const list = this.lists.get(id)
      const levels = this.abstractLists.get(list?.value('w:abstractNumId') ?? '')?.childrenNamed('w:lvl') ?? []
      const overrides = list?.childrenNamed('w:lvlOverride') ?? []
      const looks = levels.flatMap(({ children }) => children.filter(({ name }) => name !== 'w:pStyle'))
      return [...looks, ...overrides].map((element) => this.describe(element)).join('')
    })
  }

  #listKey(id: string): string {
    return this.lists.has(id) ? `${this.listIds.get(id) ?? id} ${this.listLook(id)}` : '0'
  }

  /** A link's address, or the checksums of a part and of all that it refers to. */
  targetOf(part: string, id: string | undefined): string {
    const { files } = this.document
    const relationship = files.relationship(part, id)
    if (!relationship || relationship.external) return relationship?.target ?? ''
    const { target } = relationship
    return this.#once(`part ${target}`, () => {
      // A diagram's data holds the id of a relationship, which differs from file to file.
      const data = relationship.role === 'diagramData' && files.read(target)?.toString().replace(DIAGRAM_LINK, '')
      const { crc, size } = data ? { crc: crc32(data), size: data.length } : (files.entry(target) ?? {})
      return [
        `${crc}/${size}`,
        ...files
          .relationships(target)
          .map((inner) => this.targetOf(target, inner.id))
          .sort(),
      ].join()
    })
  }

  /** Equal for two elements that show the same. What a text box holds is left out. */
  describe(element: XmlElement): string {
    const { name } = element
    if (UNSEEN_ELEMENTS.test(name)) return ''
    if (name === 'w:txbxContent') return name
    const attributes = element.attributes().flatMap(([attribute, value]) => {
      if (UNSEEN_ATTRIBUTES.test(attribute)) return []
      if (isRelationship(attribute)) value = this.targetOf(this.partOf(element), value)
      else if (attribute === 'w:val' && STYLE_REFERENCES.has(name)) value = this.styleKey(value)
      // Strict and Transitional files spell a graphic's kind differently up to its last word.
      else if (attribute === 'uri') value = value.slice(value.lastIndexOf('/'))
      else if (name === 'w:numId') value = this.#listKey(value)
      else if (attribute === 'w:val' && /^(?:1|true|on)$/.test(value)) return []
      else if (/^(?:false|off)$/.test(value)) value = '0'
      else if (value === 'true') value = '1'
      return ` ${attribute}=${value}`
    })
    const { children } = whole(element)
    const content = children.length > 0 ? children.map((child) => this.describe(child)).join('') : element.text
    return content === '' && attributes.length === 0 && SETS.test(name)
      ? ''
      : `<${name}${attributes.sort().join('')}>${content}</>`
  }

  /** The properties that a change to this set covers, each with its description. */
  properties(set: XmlElement | undefined): [name: string, description: string][] {
    return coveredBy(set)
      .map((child): [string, string] => [child.name, this.describe(child)])
      .filter(([, description]) => description !== '')
  }

  /** Equal for two sets of properties that format alike. */
  format(set: XmlElement | undefined): string {
    return set
      ? this.#once(set.source, () =>
          this.properties(set)
            .map(([, description]) => description)
            .sort()
            .join(''),
        )
      : ''
  }
}

/** A paragraph's mark and section, and a section's headers, are tracked apart from the properties around them. */
export function coveredBy(set: XmlElement | undefined): XmlElement[] {
  return set ? whole(set).children.filter(({ name }) => !/^w:(?:rPr|sectPr|\w+erReference)$/.test(name)) : []
}

/** A quick test that spares most paragraphs a closer look: the same bytes, with no id in them that could mean otherwise. */
export function untouchedBetween(a: Draft, b: Draft): (old: XmlElement, now: XmlElement) => boolean {
  const styles = [...b.styles.keys()].filter((id) => a.styleKey(id) !== b.styleKey(id))
  const lists = [...b.lists.keys()].filter(
    (id) => (b.listIds.get(id) ?? id) !== (a.listIds.get(id) ?? id) || a.listLook(id) !== b.listLook(id),
  )
  const using = (element: string, ids: string[]): string[] =>
    ids.length > 0 ? [`${element}\\s+\\w+:val\\s*=\\s*["'](?:${ids.map(escapeRegExp).join('|')})["']`] : []
  const suspect = new RegExp([RELATES.source, ...using('Style', styles), ...using('numId', lists)].join('|'))
  const encoding = /[^\0-\x7f]/.test(suspect.source) ? 'utf8' : 'latin1'
  return (old, now) =>
    old.bytes.compare(now.bytes, now.start, now.end, old.start, old.end) === 0 &&
    !suspect.test(now.bytes.toString(encoding, now.start, now.end))
}
