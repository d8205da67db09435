import type { Omission } from '../../core/compare/omission.ts'
import { markedParts } from '../revisions/marks.ts'
import { whole } from '../revisions/tree.ts'
import { Marks } from '../write/marks.ts'
import { PackageEditor } from '../write/package-editor.ts'
import { Splicer, type Patch } from '../write/splicer.ts'
import type { XmlElement } from '../xml/element.ts'
import { parseXml } from '../xml/reader.ts'
import { XML_DECLARATION } from '../xml/text.ts'
import { untouchedBetween, type Draft } from './draft.ts'
import { Importer, listIdsFor, type Destination } from './importer.ts'

/** A part of the redline while it is written. */
export interface Sheet extends Destination {
  patches: Patch[]
  appended: string
  /** The note that was marked last. A new one goes after it, so that notes stay in the order of their marks. */
  lastNote?: XmlElement
}

/** The old draft's package, on its way to being the redline. */
export class Redline {
  readonly old: Draft
  readonly now: Draft
  readonly marks: Marks
  readonly files: PackageEditor
  readonly importer: Importer
  readonly untouched: (old: XmlElement, now: XmlElement) => boolean
  readonly bookmarks: Set<string>
  readonly markedNotes = new Set<XmlElement>()
  /** What differs and has no mark, with the names or texts concerned. */
  readonly omissions = new Map<Omission['kind'], Set<string>>()
  readonly #sheets = new Map<string, Sheet>()

  constructor(old: Draft, now: Draft, author: string, date: Date) {
    const { document } = old
    this.old = old
    this.now = now
    now.listIds = listIdsFor(old, now)
    const taken = [
      ...document.stories.flatMap(({ ids }) => ids.map(({ id }) => id)),
      ...markedParts(document)
        .slice(document.stories.length)
        .flatMap(({ annotations }) => annotations.map((mark) => Number(mark.attribute('w:id')) || 0)),
    ]
    this.marks = new Marks(author, date, new Set(taken))
    this.files = new PackageEditor(document)
    this.importer = new Importer(old, now, this.files, this.marks)
    const definitions = (role: string): Destination => ({
      part: role,
      root: document.parseRelated(role) ?? this.emptyRoot(role),
    })
    this.importer.definitions = { styles: definitions('styles'), numbering: definitions('numbering') }
    this.untouched = untouchedBetween(old, now)
    this.bookmarks = new Set(document.stories.flatMap(({ bookmarks }) => [...bookmarks.keys()]))
    for (const { part, root } of document.stories) this.addSheet(part, root)
  }

  emptyRoot(name: string): XmlElement {
    return parseXml(
      Buffer.from(`${XML_DECLARATION}<w:${name} xmlns:w="${this.old.document.dialect.w}"></w:${name}>`),
      name,
    )
  }

  addSheet(part: string, root: XmlElement): Sheet {
    return this.#sheets.getOrInsert(part, { part, root, patches: [], appended: '' })
  }

  sheet(part: string): Sheet {
    return this.#sheets.get(part)!
  }

  omit(kind: Omission['kind'], detail: string): void {
    this.omissions.getOrInsert(kind, new Set()).add(detail)
  }

  /** Tells of those among the content controls around a change that Word fills from its data. */
  noteBound(wrappers: readonly (XmlElement | undefined)[]): void {
    for (const wrapper of wrappers) {
      const properties = wrapper?.child('w:sdtPr') && whole(wrapper.child('w:sdtPr')!)
      const binding = properties?.children.find(({ name }) => name.endsWith(':dataBinding'))
      if (binding) this.omit('bound', properties!.value('w:alias') ?? binding.attribute('w:xpath') ?? '')
    }
  }

  /** Every part that is new or has changed. */
  finish(): Map<string, Buffer> {
    const { gained, definitions } = this.importer
    if (gained.styles) this.addSheet(this.files.partFor('styles'), definitions.styles.root).appended = gained.styles
    if (gained.lists) {
      const { root } = definitions.numbering
      const sheet = this.addSheet(this.files.partFor('numbering'), root)
      // The schema has every definition before the first list.
      const first = root.child('w:num') ?? root.child('w:numIdMacAtCleanup')
      const last = root.childrenNamed('w:num').at(-1)?.end ?? first?.start
      if (!first) sheet.appended = gained.abstractLists + gained.lists
      else
        sheet.patches.push(
          { start: first.start, end: first.start, xml: gained.abstractLists },
          { start: last!, end: last!, xml: gained.lists },
        )
    }
    const { files, dialect } = this.old.document
    for (const { part, root, patches, appended } of this.#sheets.values()) {
      if (patches.length === 0 && !appended && files.entry(part)) continue
      const splicer = new Splicer(root)
      const tag = this.importer.rootTag(root)
      if (tag !== root.openTag)
        splicer.replace({ start: root.start, end: root.contentStart - (root.contentStart === root.end ? 2 : 1) }, () =>
          tag.slice(0, -1),
        )
      for (const patch of patches) splicer.replace(patch, () => patch.xml)
      if (appended) splicer.append(appended)
      this.files.write(part, splicer.finish(dialect.w))
    }
    return this.files.finish()
  }
}
