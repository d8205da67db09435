import type { Block } from '../../core/block.ts'
import type { XmlElement } from '../xml/element.ts'
import type { ParagraphStyle } from './cascade.ts'
import { isDeleted, ours, type Flow } from './draft.ts'
import { InlineWriter, revisionsAmong } from './inlines.ts'
import { changedProps } from './paragraph-change.ts'
import { isOn, overlay, readProps, valueOf, type Props } from './props.ts'
import {
  formatProps,
  isEastAsian,
  paragraphBox,
  paragraphPropertiesXml,
  sizeOf,
  tabStops,
  type ParagraphBox,
} from './text-style.ts'
import type { Mark } from './types.ts'

export interface WrittenParagraph {
  xml: string
  /** In the final view, the text runs of a paragraph whose mark was deleted. They begin the next one. */
  carried: string
  /** The block that ends with it. */
  block: Block | undefined
  nested: XmlElement[]
}

const UNDECORATED = formatProps({ underline: 'none' })

export function writeParagraph(element: XmlElement, flow: Flow, carried: string): WrittenParagraph {
  const { draft } = flow
  const { cascade } = draft.source
  const scanned = flow.addresses.blocks.get(element.start)
  const joins = scanned !== undefined && scanned.paragraphs.at(-1)!.start !== element.start
  const block = scanned?.block
  const direct = element.child('w:pPr')
  const revisions = block && draft.deleted.has(block.id) ? [...flow.revisions, ours('deletion')] : flow.revisions
  const theirs = revisionsAmong(direct?.child('w:rPr')?.children).filter(({ kind }) => kind !== 'format')
  const runsOn = !joins && (draft.joined.has(block?.id ?? '') || theirs.some(({ gone }) => gone))
  const markRevisions = [...revisions, ...(runsOn ? [ours('deletion')] : []), ...theirs]

  const change = joins ? undefined : draft.paragraphs.get(block?.id ?? '')
  const { own, list } = changedProps(draft.source.document, scanned, readProps(direct), change?.format)
  const style = cascade.paragraph(own, list, flow.cell)
  const ownMark = overlay(readProps(direct?.child('w:rPr')), change?.mark && formatProps(change.mark))
  const markProps = cascade.textRun(style.textRun, ownMark)
  if (Object.keys(change?.format ?? {}).length > 0) markRevisions.unshift(ours('format'))
  const boxAt = (size: number): ParagraphBox =>
    paragraphBox(style.paragraph, size, isEastAsian(block?.text ?? ''), flow.section.pitch)
  const inlines = new InlineWriter(element, scanned, style.textRun, boxAt(sizeOf(markProps)).left, flow)
  inlines.write(element, revisions)
  const written = { xml: '', carried: '', block: joins ? undefined : block, nested: inlines.nested }
  const isWhole = inlines.splitOff.length === 0
  const content = isWhole ? inlines.floats + carried + inlines.xml : inlines.xml
  const hasOwnText = inlines.floats + inlines.xml !== '' || !isWhole
  const isCarried = draft.hides(markRevisions) && (joins || runsOn || !hasOwnText)
  // The window has to know where one block ends, though the paragraph goes on.
  const rest = isCarried ? content + (runsOn ? draft.textRun({ kind: 'paragraph', block: block?.id }) : '') : ''
  if (isCarried && isWhole) return { ...written, carried: rest }

  const box = boxAt(inlines.size ?? sizeOf(markProps))
  if (block && isOn(style.paragraph, 'contextualSpacing')) {
    const sameStyle = (step: number): boolean =>
      draft.source.document.blocks[block.index + step]?.styleName === block.styleName
    if (sameStyle(-1)) box.before = 0
    if (sameStyle(1)) box.after = 0
  }
  const labelled = block?.label !== undefined && !(joins && isDeleted(markRevisions))
  const labelProps = overlay(markProps, UNDECORATED, withoutFonts(style.level.children.get('rPr'), style))
  const label = (text = ''): string =>
    labelled ? writeLabel(text, style, box, inlines.propertiesXml(labelProps), { ...flow, revisions }) : ''
  const tabs = [...inlines.tabs, ...(inlines.tabs.length > 0 ? [] : tabStops(style, box))]
  const mark: Mark = {
    kind: 'paragraph',
    block: block?.id,
    revisions: markRevisions,
    ...(joins && { joins }),
    ...(tabs.length > 0 && { tabs }),
  }
  if (block && !block.inTextBox && flow.addresses === draft.source.body.addresses) mark.index = block.index
  const parts = isCarried ? inlines.splitOff : [...inlines.splitOff, inlines.xml]
  const paragraphs = parts.map((part, i) => {
    const opening =
      i === 0
        ? inlines.floats + label(joins ? unnumbered(block?.label) : block?.label) + carried
        : label(unnumbered(block?.label))
    const ending: Mark = i < inlines.splitOff.length ? { ...mark, splits: true, revisions: [ours('insertion')] } : mark
    const end = draft.textRun(ending, '', inlines.propertiesXml(markProps))
    return `<p>${paragraphPropertiesXml(style, box)}${opening}${part}${end}</p>`
  })
  return { ...written, xml: paragraphs.join(''), carried: rest }
}

/** Lists are counted once, in the original. Word numbers a new item when it opens the copy. */
function unnumbered(label = ''): string {
  return label.replace(/[\dA-Za-z〇一二三四五六七八九十百①-⑳]+(?=[^\dA-Za-z〇一二三四五六七八九十百①-⑳]*$)/u, '#')
}

/** A bullet has been translated out of its symbol font already. */
function withoutFonts(props: Props | undefined, { level }: ParagraphStyle): Props | undefined {
  if (!props || valueOf(level, 'numFmt') !== 'bullet') return props
  return { ...props, children: new Map([...props.children].filter(([name]) => name !== 'rFonts')) }
}

function writeLabel(
  label: string,
  { level }: ParagraphStyle,
  box: ParagraphBox,
  properties: string,
  { draft, revisions }: Flow,
): string {
  const suffix = valueOf(level, 'suff') ?? 'tab'
  const width = suffix === 'tab' ? Math.max(0, -box.firstLine) : 0
  return draft.textRun({ kind: 'label', width, revisions }, suffix === 'nothing' ? label : `${label} `, properties)
}
