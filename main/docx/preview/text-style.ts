import type { TextFormat } from '../../core/format.ts'
import { fontList } from '../../core/text/fonts.ts'
import { points } from '../read/properties.ts'
import { withTextFormat } from '../write/properties.ts'
import { TRANSITIONAL_DIALECT } from '../xml/namespaces.ts'
import { parseXml } from '../xml/reader.ts'
import type { Cascade, ParagraphStyle } from './cascade.ts'
import {
  attributesOf,
  borderXml,
  clamp,
  copied,
  isOn,
  isTrue,
  readProps,
  tag,
  twips,
  valueOf,
  type Props,
} from './props.ts'
import type { TabStop } from './types.ts'

/** The room that a paragraph takes, in points. */
export interface ParagraphBox {
  left: number
  right: number
  /** Negative for a hanging indent. */
  firstLine: number
  before: number
  after: number
  /** The font size that `line` was worked out for. */
  size: number
  line: number
  exactLine: boolean
}

const DEFAULT_SIZE = 10
/** Word's spacing for "auto", after HTML. */
const AUTO_SPACING = 14
/** A single line's height in font sizes. Chinese fonts lead more. */
const LEADING = { latin: 1.18, han: 1.3 }
const EAST_ASIAN = /[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]/
const ALIGNMENTS: Record<string, string> = { distribute: 'both', thaiDistribute: 'both', lowKashida: 'both' }
const TAB_ALIGNMENTS: Record<string, TabStop['align']> = {
  center: 'center',
  right: 'right',
  end: 'right',
  decimal: 'right',
}

export function sizeOf(textRun: Props): number {
  return clamp(points(valueOf(textRun, 'sz'), 2) || DEFAULT_SIZE, 1, 400)
}

export function isEastAsian(text: string): boolean {
  return EAST_ASIAN.test(text)
}

/** `pitch` is that of the section's line grid, or 0. */
export function paragraphBox(paragraph: Props, size: number, eastAsian: boolean, pitch: number): ParagraphBox {
  const indent = attributesOf(paragraph, 'ind')
  const spacing = attributesOf(paragraph, 'spacing')
  const inUnits = (hundredths: string | undefined, unit: number): number => (Number(hundredths) / 100) * unit
  const indentOf = (side: string, other = side): number =>
    inUnits(indent[`${side}Chars`] ?? indent[`${other}Chars`], size) || (points(indent[side] ?? indent[other]) ?? 0)
  const spaceOf = (side: string): number =>
    isTrue(spacing[`${side}Autospacing`])
      ? AUTO_SPACING
      : clamp(inUnits(spacing[`${side}Lines`], pitch || 12) || (points(spacing[side]) ?? 0), 0, 720)

  const natural = size * LEADING[eastAsian ? 'han' : 'latin']
  const grid = isOn(paragraph, 'snapToGrid', true) ? pitch : 0
  const single = grid ? Math.ceil(natural / grid) * grid : natural
  const stated = clamp(Math.abs(points(spacing.line) ?? 0), 0, 720)
  const rule = stated ? (spacing.lineRule ?? 'auto') : 'atLeast'
  const multiple = grid ? Math.max(single, (grid * stated) / 12) : (natural * stated) / 12
  return {
    left: indentOf('left', 'start'),
    right: indentOf('right', 'end'),
    firstLine: -indentOf('hanging') || indentOf('firstLine'),
    before: spaceOf('before'),
    after: spaceOf('after'),
    size,
    line: rule === 'exact' ? stated : rule === 'atLeast' ? Math.max(single, stated) : multiple,
    exactLine: rule === 'exact',
  }
}

export function paragraphPropertiesXml({ paragraph }: ParagraphStyle, box: ParagraphBox): string {
  const alignment = attributesOf(paragraph, 'framePr').xAlign ?? valueOf(paragraph, 'jc')
  const borders = paragraph.children.get('pBdr')?.children
  const rightToLeft = isOn(paragraph, 'bidi')
  const mirrored = { left: 'right', start: 'right', right: 'left', end: 'left' }[alignment ?? '']
  return `<pPr>${[
    tag('spacing', {
      before: twips(box.before),
      after: twips(box.after),
      // As a multiple, a line grows for a larger text run in it.
      line: box.exactLine ? twips(box.line) : Math.round((240 * box.line) / box.size),
      lineRule: box.exactLine ? 'exact' : 'auto',
    }),
    tag('ind', { left: twips(box.left), right: twips(box.right), firstLine: twips(box.firstLine) }),
    alignment ? tag('jc', { val: (rightToLeft && mirrored) || (ALIGNMENTS[alignment] ?? alignment) }) : '',
    borders
      ? `<pBdr>${['top', 'left', 'bottom', 'right'].map((side) => borderXml(side, borders.get(side))).join('')}</pBdr>`
      : '',
    attributesOf(paragraph, 'framePr').dropCap === 'drop' ? tag('framePr', { dropCap: 'drop' }) : '',
    copied(paragraph, ['shd', 'bidi']),
  ].join('')}</pPr>`
}

export function tabStops({ paragraph }: ParagraphStyle, box: ParagraphBox): TabStop[] {
  const stops = [...(paragraph.children.get('tabs')?.children.values() ?? [])]
    .filter(({ attributes }) => attributes.val !== 'clear' && attributes.val !== 'bar')
    .map(({ attributes: { pos, val = '', leader = 'none' } }): TabStop => ({
      position: points(pos) ?? 0,
      align: TAB_ALIGNMENTS[val] ?? 'left',
      leader: leader === 'none' ? undefined : /dot/i.test(leader) ? 'dotted' : 'solid',
    }))
  if (box.firstLine < 0) stops.push({ position: box.left, align: 'left' })
  return stops.sort((a, b) => a.position - b.position)
}

export function textRunPropertiesXml(textRun: Props, cascade: Cascade): string {
  const underline = valueOf(textRun, 'u') ?? 'none'
  const highlighted = (valueOf(textRun, 'highlight') ?? 'none') !== 'none'
  return `<rPr>${[
    tag('rFonts', { ascii: fontList(cascade.fonts(textRun)) }),
    tag('sz', { val: Math.round(sizeOf(textRun) * 2) }),
    ...['b', 'i', 'caps', 'smallCaps', 'strike'].map((name) => (isOn(textRun, name) ? `<${name}/>` : '')),
    isOn(textRun, 'dstrike') ? '<strike/>' : '',
    underline === 'none' ? '' : copied(textRun, ['u']),
    valueOf(textRun, 'color') === 'auto' ? '' : copied(textRun, ['color']),
    copied(textRun, [highlighted ? 'highlight' : 'shd', 'vertAlign']),
    borderXml('bdr', textRun.children.get('bdr')),
  ].join('')}</rPr>`
}

/** A format of ours, as the `w:rPr` that would be saved for it. */
export function formatProps(format: TextFormat): Props {
  const xml = `<w:rPr xmlns:w="${TRANSITIONAL_DIALECT.w}">${withTextFormat(undefined, format)}</w:rPr>`
  return readProps(parseXml(Buffer.from(xml), 'w:rPr'))
}
