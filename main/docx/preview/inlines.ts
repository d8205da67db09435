import type { Span } from '../../core/block.ts'
import { PARAGRAPH_BREAK, type Splice } from '../../core/edit/changes.ts'
import { isNew } from '../../core/edit/new-content.ts'
import { isNoteReference, noteKey } from '../read/annotations.ts'
import { toMathMl } from '../read/mathml.ts'
import { CHARACTERS, type FieldSpan, type ScannedBlock } from '../read/story.ts'
import { symbolText } from '../../core/text/symbols.ts'
import { splits } from '../write/splits.ts'
import type { XmlElement } from '../xml/element.ts'
import { isDeleted, ours, type Flow } from './draft.ts'
import { shownChildren, textBoxesIn, type DrawingContext } from './drawings.ts'
import { FIGURES, readFigures } from './figures.ts'
import { linkOf } from './links.ts'
import { isPageBreak } from './plan.ts'
import { isOn, NO_PROPS, overlay, readProps, type Props } from './props.ts'
import { formatProps, sizeOf, textRunPropertiesXml } from './text-style.ts'
import type { Figure, Revision, TabStop, TextMark } from './types.ts'
import { isGone, isRestored } from './verdicts.ts'

/** What the wrappers around a text run say about it. */
interface Setting {
  props: Props
  revisions: Revision[]
  /** The `m:oMathPara` around an equation. */
  display?: XmlElement
}

const REVISIONS = new Map<string, Revision['kind']>([
  ['w:ins', 'insertion'],
  ['w:moveTo', 'insertion'],
  ['w:cellIns', 'insertion'],
  ['w:del', 'deletion'],
  ['w:moveFrom', 'deletion'],
  ['w:cellDel', 'deletion'],
  ['w:rPrChange', 'format'],
])
const SILENT = new Set(['w:pPr', 'w:rPr', 'w:sdtPr', 'w:sdtEndPr', 'w:rt', 'w:instrText', 'w:delInstrText'])
const PAGE_FIELD = /^\s*(PAGE|NUMPAGES)\b/i
const SUPERSCRIPT = formatProps({ verticalAlign: 'superscript' })

/** The other authors' revisions that these elements are. */
export function revisionsAmong(elements: readonly XmlElement[] = []): Revision[] {
  return elements.flatMap((element): Revision | [] => {
    const kind = REVISIONS.get(element.name)
    if (!kind) return []
    const author = element.attribute('w:author') ?? ''
    return isGone(element) ? { kind: 'deletion', author, gone: true } : { kind, author }
  })
}

/**
 * Flattens what a paragraph holds into plain text runs, each with its mark. Links, fields, content controls, moves and
 * ruby are unwrapped, because docx-preview drops text inside many of them.
 */
export class InlineWriter {
  /** What follows the last paragraph break that this review made. */
  xml = ''
  /** What stands before each such break. */
  readonly splitOff: string[] = []
  /** Figures that are placed from the paragraph's top, and so come first in it. */
  floats = ''
  /** Paragraphs and tables that a damaged file nests straight inside this one. */
  readonly nested: XmlElement[] = []
  readonly tabs: TabStop[] = []
  /** The font size of the longest text. */
  size: number | undefined
  readonly #flow: Flow
  readonly #scanned: ScannedBlock | undefined
  readonly #inherited: Props
  readonly #indent: number
  readonly #offsets = new Map<number, Span>()
  readonly #splices: Splice[] = []
  readonly #pageFields: FieldSpan[]
  readonly #inContents: boolean
  readonly #properties = new Map<Props, string>()
  #nextSplice = 0
  /** Writes new text that waits for the atoms at its place. */
  #pastAtoms: (() => void) | undefined
  /** The formatting of the first character that the open splice deletes. */
  #replaced: Props | undefined
  #longest = 0
  #guide: string | undefined

  constructor(paragraph: XmlElement, scanned: ScannedBlock | undefined, inherited: Props, indent: number, flow: Flow) {
    this.#flow = flow
    this.#scanned = scanned
    this.#inherited = inherited
    this.#indent = indent
    const { texts = [], fields = [], block } = scanned ?? {}
    const running = block?.story === 'header' || block?.story === 'footer'
    this.#pageFields = running
      ? fields.filter(({ field }) => PAGE_FIELD.test(field.code) && field.end !== undefined)
      : []
    this.#inContents = fields.some(({ field }) => /^\s*TOC\b/i.test(field.code))
    let before = 0
    for (let i = 0, start = 0; i < texts.length; start += texts[i + 1]!, i += 2) {
      this.#offsets.set(texts[i]!, { start, end: start + texts[i + 1]! })
      if (texts[i]! < paragraph.start) before = start + texts[i + 1]!
    }
    // An earlier paragraph of the same block has shown the splices that end in it.
    const splices = flow.draft.splices.get(block?.id ?? '') ?? []
    this.#splices = splices.filter(({ end }) => before === 0 || end > before)
  }

  write(paragraph: XmlElement, revisions: Revision[]): void {
    this.#children(paragraph, { props: this.#inherited, revisions })
    if (this.#scanned?.block.text === '' && this.#scanned.paragraphs.at(-1)!.start === paragraph.start) {
      const props = this.#flow.draft.source.cascade.textRun(
        this.#inherited,
        readProps(paragraph.child('w:pPr')?.child('w:rPr')),
      )
      this.#insertUpTo(0, props)
    }
    // What was written into a rejected insertion stays, though the text around it is not drawn.
    const last = [...this.#offsets].findLast(([position]) => paragraph.contains(position))
    if (last && !isDeleted(revisions)) this.#insertUpTo(last[1].end, this.#inherited)
    this.#pastAtoms?.()
  }

  propertiesXml(props: Props): string {
    if (!this.#properties.has(props))
      this.#properties.set(props, textRunPropertiesXml(props, this.#flow.draft.source.cascade))
    return this.#properties.get(props)!
  }

  #children(parent: XmlElement, setting: Setting): void {
    if (this.#flow.draft.hides(setting.revisions)) return
    for (const element of shownChildren(parent)) if (!SILENT.has(element.name)) this.#element(element, setting)
  }

  #element(element: XmlElement, setting: Setting): void {
    const { name } = element
    const { draft } = this.#flow
    const { revisions } = setting
    const { noteLabels } = draft.source.document
    const span = this.#offsets.get(element.start)
    if (name === 'w:r') {
      const direct = element.child('w:rPr')
      const props = direct ? draft.source.cascade.textRun(this.#inherited, this.#own(direct)) : this.#inherited
      const reformatted = revisionsAmong(direct?.childrenNamed('w:rPrChange'))
      this.#children(element, { props, revisions: [...reformatted, ...revisions] })
    } else if (span) this.#blockText(element, span, setting)
    else if (name === 'w:t' || name === 'w:delText' || CHARACTERS.has(name)) {
      if (isDeleted(revisions) || isRestored(element)) this.#text(CHARACTERS.get(name) ?? element.text, setting)
    } else if (REVISIONS.has(name))
      this.#children(element, { ...setting, revisions: [...revisions, ...revisionsAmong([element])] })
    else if (FIGURES.includes(name)) this.#figures(element, setting)
    else if (name === 'm:oMathPara') this.#children(element, { ...setting, display: element })
    else if (name === 'm:oMath') {
      this.xml += draft.textRun(
        { kind: 'equation', mathml: toMathMl(element, setting.display), revisions },
        '',
        this.propertiesXml(setting.props),
      )
    } else if (name === 'w:sym') {
      this.#text(
        symbolText(element.attribute('w:font'), Number.parseInt(element.attribute('w:char') ?? '', 16)) ?? '□',
        setting,
      )
    } else if (isNoteReference(name) || name === 'w:footnoteRef' || name === 'w:endnoteRef') {
      const label = noteLabels.get(isNoteReference(name) ? noteKey(element) : (this.#scanned?.note ?? ''))
      if (label) this.#text(label, { revisions, props: overlay(SUPERSCRIPT, setting.props) })
    } else if (name === 'w:checkBox') {
      const box = readProps(element)
      this.#text(isOn(box, 'checked', isOn(box, 'default')) ? '☒' : '☐', setting)
    } else if (name === 'w:p' || name === 'w:tbl') this.nested.push(element)
    else {
      if (name === 'w:ruby')
        this.#guide = element
          .child('w:rt')
          ?.descendants()
          .map((inner) => (inner.name === 'w:t' ? inner.text : ''))
          .join('')
      this.#children(element, setting)
      this.#pageNumber(element, setting)
    }
  }

  /** In a table of contents, Word does not show the style that it gives to links. */
  #own(direct: XmlElement): Props {
    const props = readProps(direct)
    if (!this.#inContents) return props
    const style = this.#flow.draft.source.document.styles.element(direct.value('w:rStyle'))
    if (style?.value('w:name')?.toLowerCase() !== 'hyperlink') return props
    return { ...props, children: new Map([...props.children].filter(([name]) => name !== 'rStyle')) }
  }

  /** A header's page number is the one text that differs from its block's, which holds whatever Word showed last. */
  #pageNumber(fieldEnd: XmlElement, setting: Setting): void {
    const ending = this.#pageFields.find(({ field }) => field.end === fieldEnd.start)
    if (!ending) return
    const { label, count } = this.#flow.draft.page
    const inner = fieldEnd.find('w:rPr')
    const props = inner ? this.#flow.draft.source.cascade.textRun(this.#inherited, readProps(inner)) : setting.props
    const shown = /NUM/i.test(ending.field.code) ? count : label
    this.#text(shown, { ...setting, props }, { replaces: { start: ending.start, end: ending.end }, computed: true })
  }

  #text(text: string, { props, revisions }: Setting, mark: Omit<TextMark, 'kind'> = {}): void {
    const { draft } = this.#flow
    if (text === '' || draft.hides(revisions)) return
    const isOurs = revisions.some(({ kind, author }) => kind === 'insertion' && author === null)
    if (isOurs && text.includes(PARAGRAPH_BREAK)) {
      let { start } = mark
      return text.split(PARAGRAPH_BREAK).forEach((part, i) => {
        if (i > 0) [this.splitOff[this.splitOff.length], this.xml] = [this.xml, '']
        this.#text(part, { props, revisions }, { ...mark, start })
        if (start !== undefined) start += part.length + 1
      })
    }
    if (text.length > this.#longest) [this.#longest, this.size] = [text.length, sizeOf(props)]
    if (isOn(props, 'vanish')) mark.hidden = true
    if (this.#guide) [mark.guide, this.#guide] = [this.#guide, undefined]
    this.xml += draft.textRun({ kind: 'text', revisions, ...mark }, text, this.propertiesXml(props))
  }

  /** Text of the block, cut wherever one of our changes starts or ends. */
  #blockText(element: XmlElement, span: Span, setting: Setting): void {
    const { block, fields } = this.#scanned!
    const { draft, addresses, width } = this.#flow
    const formats = draft.formats.get(block.id) ?? []
    const covers = ({ start, end }: Span): boolean => start <= span.start && span.end <= end
    const link = linkOf(
      fields.findLast((field) => covers(field) && /HYPERLINK/i.test(field.field.code))?.field,
      addresses.part,
      draft.source.document.files,
    )
    // Pages are cut from the original, so a new break is named and ends none.
    const isNewBreak = isPageBreak(element) && isNew(block.id)
    const collapsed = isNewBreak || (isPageBreak(element) && (span.start === 0 || span.end === block.text.length))
    if (isNewBreak) this.xml += draft.textRun({ kind: 'notice', notice: 'pageBreak', revisions: setting.revisions })
    if (element.name === 'w:ptab') {
      const align = element.attribute('w:alignment') === 'center' ? 'center' : 'right'
      this.tabs.push({ position: align === 'center' ? width / 2 : width, align })
    }
    const endsTheLine = this.#splices.length === 0 && this.#pageFields.length === 0
    const inked = endsTheLine && block.text.endsWith('  ') ? block.text.trimEnd().length : Infinity
    this.#insertUpTo(span.start, setting.props)
    this.#pastAtoms?.()
    for (let from = span.start; from < span.end;) {
      const splice = this.#splices[this.#nextSplice]
      const format = formats.find(({ end }) => end > from)
      const edges = [splice?.start, splice?.end, format?.start, format?.end, inked].filter(
        (edge): edge is number => edge! > from,
      )
      const to = Math.min(span.end, ...edges)
      const trailing = from >= inked && /^ +$/.test(block.text.slice(from))
      let { props, revisions } = setting
      if (splice && splice.start <= from) {
        this.#replaced ??= props
        revisions = [...revisions, ours('deletion')]
      } else if (format && format.start <= from) {
        props = overlay(props, formatProps(format.format))
        revisions = [...revisions, ours('format')]
      }
      if (!this.#pageFields.some(covers)) {
        this.#text(
          block.text.slice(from, to),
          { props, revisions },
          { start: from, ...(link && { link }), ...(collapsed && { collapsed }), ...(trailing && { trailing }) },
        )
      }
      this.#insertUpTo((from = to), setting.props)
      if (to < span.end) this.#pastAtoms?.()
    }
  }

  /** New text takes the formatting of what it replaces, or else of its neighbour. */
  #insertUpTo(offset: number, neighbour: Props): void {
    for (; (this.#splices[this.#nextSplice]?.end ?? Infinity) <= offset; this.#nextSplice++) {
      const { start, end, insert, pastAtoms } = this.#splices[this.#nextSplice]!
      const base = this.#replaced ?? neighbour
      this.#pastAtoms?.()
      this.#pastAtoms = () => {
        this.#pastAtoms = undefined
        for (const { text, format } of insert) {
          const props = overlay(base, format ? formatProps(format) : NO_PROPS)
          for (const piece of text.split(/(\t)/))
            this.#text(piece, { props, revisions: [ours('insertion')] }, { replaces: { start, end } })
        }
      }
      // As in the saved file, what stands at the end of a paragraph stays before a break there.
      const endsBlock = end === this.#scanned?.block.text.length && splits(insert)
      if (!pastAtoms && !endsBlock) this.#pastAtoms()
      this.#replaced = undefined
    }
  }

  #figures(element: XmlElement, { revisions }: Setting): void {
    const flow = this.#flow
    const { draft } = flow
    const unwritten = new Set(textBoxesIn(element))
    const context: DrawingContext = {
      paper: draft.page.paper,
      indent: this.#indent,
      isCover: draft.page.isCover,
      picture: (relationship) => flow.picture?.(relationship) ?? draft.picture(flow.addresses.part, relationship),
      readPart: (relationship, read) => draft.readPart(flow.addresses.part, relationship, read),
      themeColor: (name) => draft.source.cascade.themeColor(name),
      textBox: (content, width) => {
        unwritten.delete(content)
        const opening = draft.region('box')
        const mark = draft.marks.length - 1
        const section = { ...flow.section, pitch: 0 }
        const xml = flow.writeBox(content, { ...flow, section, width, revisions, cell: NO_PROPS })
        draft.boxes.push(opening + xml)
        return mark
      },
    }
    const figures = readFigures(element, context)
    // No text is lost to a kind of drawing that is not understood.
    for (const content of unwritten) {
      const frame = { x: 0, y: 0, width: flow.width, height: 0 }
      const shape = { ...frame, stroke: 'gray', region: context.textBox(content, frame.width) }
      figures.push({ ...frame, placement: { wrap: 'inline' }, shapes: [shape] } satisfies Figure)
    }
    for (const figure of figures) {
      const { placement } = figure
      const xml = draft.textRun({ kind: 'figure', figure, revisions })
      if (placement.wrap === 'inline' || (placement.wrap === 'block' && placement.y > 0 && this.xml !== ''))
        this.xml += xml
      else this.floats += xml
    }
  }
}
