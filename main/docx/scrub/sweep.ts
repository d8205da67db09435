import type { Caution, TraceKind } from '../../core/scrub.ts'
import type { Styles } from '../read/styles.ts'
import { Splicer } from '../write/splicer.ts'
import type { XmlElement } from '../xml/element.ts'
import { XmlReader } from '../xml/reader.ts'
import { escapeXml } from '../xml/text.ts'
import { codeWithoutFolders, withoutFolders } from './paths.ts'

/** What a sweep reports to, and asks whether to act. */
export interface Findings {
  /** True if traces of this kind are to go. */
  trace(kind: TraceKind, part: string, text: string, isName?: boolean): boolean
  removes(kind: TraceKind): boolean
  caution(caution: Caution): void
}

export const ANONYMOUS = 'Author'

/** Elements that go whole, by their local name. */
const ELEMENTS = new Map<string, TraceKind>(
  Object.entries({
    ids: 'rsids rsid docId',
    paths: 'attachedTemplate mailMerge saveThroughXslt',
    custom: 'docVars smartTagPr customXmlPr attachedSchema',
  } satisfies Partial<Record<TraceKind, string>>).flatMap(([kind, names]) =>
    names.split(' ').map((name) => [name, kind as TraceKind] as const),
  ),
)
/** These only point at what is listed elsewhere, and go with it. Word would refill a bound control from nothing. */
const DEPENDANTS = new Map<string, TraceKind[]>([
  ['commentRangeStart', ['comments']],
  ['commentRangeEnd', ['comments']],
  ['commentReference', ['comments']],
  ['dataBinding', ['custom', 'properties']],
  ['printerSettings', ['paths']],
  ['savePreviewPicture', ['thumbnail']],
])
const WORTH_READING = /rsid|paraId|textId|author|date|:ed=|instr=|crop|[\\/].*[\\/].|[A-Za-z]:[\\/]|HD:/i
const MAY_HOLD_PATH = /^(descr|title|name|alt|href|althref|src|tooltip)$/
const PROPERTY_FIELD =
  /^\s*(AUTHOR|LASTSAVEDBY|DOCPROPERTY|DOCVARIABLE|TITLE|SUBJECT|KEYWORDS|COMMENTS|TEMPLATE|CREATEDATE|SAVEDATE|PRINTDATE)\b/i
/** Word hides these fields itself, and builds the contents list and the index from them. */
const ENTRY_FIELD = /^\s*(TC|XE|TA)\b/i
const SHOWN = /^w:(t|delText|tab|ptab|br|cr|sym|noBreakHyphen|drawing|pict|object)$|^mc:AlternateContent$/

const localName = (name: string): string => name.slice(name.indexOf(':') + 1)

interface OpenField {
  code: XmlElement[]
  marks: XmlElement[]
  isHidden: boolean
}

/** One pass over an XML part. Gives its new bytes, or undefined if nothing in it was removed. */
export function sweepXml(bytes: Buffer, part: string, styles: Styles, findings: Findings): Buffer | undefined {
  return new Sweeper(bytes, part, styles, findings).sweep()
}

class Sweeper {
  readonly #reader: XmlReader
  readonly #part: string
  readonly #styles: Styles
  readonly #findings: Findings
  readonly #root: XmlElement
  readonly #splicer: Splicer
  readonly #fields: OpenField[] = []
  #isChanged = false
  #styleId: string | undefined
  #hiddenText = ''

  constructor(bytes: Buffer, part: string, styles: Styles, findings: Findings) {
    this.#reader = new XmlReader(bytes, part)
    this.#reader.nextChild()
    this.#root = this.#reader.open()
    this.#splicer = new Splicer(this.#root)
    this.#part = part
    this.#styles = styles
    this.#findings = findings
  }

  sweep(): Buffer | undefined {
    this.#children()
    return this.#isChanged ? this.#splicer.finish() : undefined
  }

  #replace(range: { start: number; end: number }, xml = ''): void {
    this.#splicer.replace(range, () => xml)
    this.#isChanged = true
  }

  #children(): void {
    while (this.#reader.nextChild()) this.#element()
  }

  /** Reads the open element as a tree, and then sweeps it as any other. */
  #tree(): XmlElement {
    const tree = new XmlReader(this.#reader.bytes, this.#part, this.#reader.open())
    tree.nextChild()
    return tree.tree()
  }

  #element(): void {
    const reader = this.#reader
    const { name } = reader
    const local = localName(name)
    const kind = /^w(14|15)?:/.test(name) ? ELEMENTS.get(local) : undefined
    if (kind) {
      const element = reader.tree()
      const values = [element, ...element.descendants()]
        .flatMap((each) => each.attributes())
        .filter(([key]) => key.endsWith(':val'))
      const said = values.length > 0 ? values.map(([, value]) => value) : [local]
      if (said.filter((text) => this.#findings.trace(kind, this.#part, text)).length > 0) this.#replace(element)
      return
    }
    if (/^w(15)?:/.test(name) && DEPENDANTS.get(local)?.some((each) => this.#findings.removes(each)))
      return this.#replace(reader.tree())
    this.#attributes()
    if (name === 'w:r' || name === 'm:r') return this.#textRun()
    if (name === 'w:pStyle') this.#styleId = reader.open().attribute('w:val')
    if (
      name === 'a:srcRect' &&
      reader
        .open()
        .attributes()
        .some(([, value]) => Number.parseFloat(value) > 0)
    )
      this.#findings.caution({ kind: 'cropped', part: this.#part })
    if (name !== 'w:p') return this.#children()
    const outer = this.#styleId
    this.#styleId = undefined
    this.#children()
    this.#styleId = outer
    this.#endHiddenText()
  }

  #attributes(): void {
    const reader = this.#reader
    if (reader.end - reader.start < reader.name.length + 12) return
    const tag = reader.bytes.toString('utf8', reader.start, reader.end)
    if (!WORTH_READING.test(tag)) return
    let swept = tag
    for (const [name, value, source] of reader.open().attributes()) {
      const next = this.#attribute(name, value)
      if (next === value) continue
      swept = swept.replace(source, () =>
        next === undefined ? '' : `${source.slice(0, source.indexOf('='))}="${escapeXml(next)}"`,
      )
    }
    if (swept !== tag) this.#replace({ start: reader.start, end: reader.end }, swept)
  }

  /** The value that an attribute is left with, if any. */
  #attribute(name: string, value: string): string | undefined {
    const local = localName(name)
    const unless = (kind: TraceKind, text: string, next?: string, isName?: boolean): string | undefined =>
      next !== value && this.#findings.trace(kind, this.#part, text, isName) ? next : value
    if (name.startsWith('w:rsid')) return unless('ids', value)
    // Threads are held together by the ids of their paragraphs.
    if (name === 'w14:textId' || (name === 'w14:paraId' && this.#root.name !== 'w:comments'))
      return unless('ids', value)
    if (name === 'w:author') return value === '' ? value : unless('authors', value, ANONYMOUS, true)
    if (name === 'w:ed') return unless('authors', value, undefined, true)
    if (name === 'w:initials' || name === 'w:date' || local === 'dateUtc') return unless('authors', '')
    if (local.startsWith('crop') && Number.parseFloat(value) > 0)
      this.#findings.caution({ kind: 'cropped', part: this.#part })
    if (name === 'w:instr') return unless('paths', value.trim(), this.#sweptCode(value))
    return MAY_HOLD_PATH.test(local) ? unless('paths', value, withoutFolders(value)) : value
  }

  #sweptCode(code: string): string {
    if (PROPERTY_FIELD.test(code))
      this.#findings.caution({ kind: 'fields', part: this.#part, text: code.trim().split(/\s*\\/)[0] })
    return codeWithoutFolders(code)
  }

  #textRun(): void {
    const reader = this.#reader
    let isHidden = !!this.#styles.textFormat(this.#styleId, undefined).hidden
    while (reader.nextChild()) {
      const { name } = reader
      if (name === 'w:rPr') isHidden = !!this.#styles.textFormat(this.#styleId, this.#tree()).hidden
      if (name === 'w:fldChar') this.#fieldMark(this.#tree(), isHidden)
      if (name === 'w:instrText' || name === 'w:delInstrText') this.#fields.at(-1)?.code.push(this.#tree())
      const content = isHidden && (SHOWN.test(name) || name === 'm:t') ? this.#tree() : undefined
      // A text box is a story of its own, which its anchor's formatting does not hide.
      if (content && !content.find('w:txbxContent')) {
        this.#hiddenText += /:(t|delText)$/.test(name) ? content.text : content.children.length > 0 ? '▣' : ' '
        if (this.#findings.removes('hidden')) {
          this.#replace(reader.tree())
          continue
        }
      }
      this.#element()
    }
    if (!isHidden) this.#endHiddenText()
  }

  #endHiddenText(): void {
    if (this.#hiddenText) this.#findings.trace('hidden', this.#part, this.#hiddenText.trim())
    this.#hiddenText = ''
  }

  #fieldMark(mark: XmlElement, isHidden: boolean): void {
    const type = mark.attribute('w:fldCharType')
    if (type === 'begin') return void this.#fields.push({ code: [], marks: [mark], isHidden })
    const field = this.#fields.at(-1)
    field?.marks.push(mark)
    if (!field || type !== 'end') return
    this.#fields.pop()
    // Word cuts a code into runs at any point.
    const code = field.code.map(({ rawText }) => rawText).join('')
    if (
      field.isHidden &&
      isHidden &&
      !ENTRY_FIELD.test(code) &&
      this.#findings.trace('hidden', this.#part, code.trim())
    )
      return [...field.marks, ...field.code].forEach((element) => this.#replace(element))
    const swept = this.#sweptCode(code)
    if (swept === code || !this.#findings.trace('paths', this.#part, code.trim())) return
    field.code.forEach((element, i) => {
      const open = element.preservesSpace ? element.openTag : element.openTag.replace(/>$/, ' xml:space="preserve">')
      this.#replace(element, i === 0 ? open + escapeXml(swept) + element.closeTag : '')
    })
  }
}
