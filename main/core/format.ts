import type { Span } from './block.ts'

/** Lengths are points and colours `#RRGGBB`. An absent key is unset when read, and left alone when written. */
export interface TextFormat {
  font?: string
  eastAsianFont?: string
  size?: number
  bold?: boolean
  italic?: boolean
  /** A value of `w:u`: none, single, double, dash, thick, wave… */
  underline?: string
  underlineColor?: string
  color?: string
  /** A value of `w:highlight`: none, yellow, red… */
  highlight?: string
  strike?: boolean
  verticalAlign?: 'baseline' | 'superscript' | 'subscript'
  /** The next four are only read. */
  hidden?: boolean
  noProof?: boolean
  /** The text run's own `w:lang`, where that is neither English nor Chinese. */
  foreignLanguage?: string
  styleName?: string
}

export interface FormattedSpan extends Span {
  format: TextFormat
}

/** What text looks like where nothing says otherwise. */
export const PLAIN_TEXT: TextFormat = {
  bold: false,
  italic: false,
  underline: 'none',
  color: '#000000',
  highlight: 'none',
  strike: false,
  verticalAlign: 'baseline',
}

export const ALIGNMENTS = ['left', 'center', 'right', 'justify', 'distribute'] as const
export type Alignment = (typeof ALIGNMENTS)[number]

export interface ParagraphFormat {
  styleName?: string
  alignment?: Alignment
  /** Lines under the rule `auto` (1.5), otherwise points. */
  lineSpacing?: number
  lineRule?: 'auto' | 'atLeast' | 'exact'
  indentLeft?: number
  indentRight?: number
  /** Negative for a hanging indent. */
  indentFirstLine?: number
  spaceBefore?: number
  spaceAfter?: number
  /** Unless they are 0, these count characters and lines in place of the lengths above. */
  charactersLeft?: number
  charactersRight?: number
  charactersFirstLine?: number
  linesBefore?: number
  linesAfter?: number
  /** Word chooses the space, as a browser would. */
  autoBefore?: boolean
  autoAfter?: boolean
  pageBreakBefore?: boolean
  /** The next two are only read. A paragraph is set apart by a border, shading or a frame. */
  isSetApart?: boolean
  endsSection?: boolean
}

/** How a paragraph is to look. Whatever it does not name stays, numbering, borders and tabs included. */
export interface ParagraphChange extends ParagraphFormat {
  /** 1 to 9, or 0 for no place in the outline. */
  headingLevel?: number
  /** It takes no number from its style. */
  unnumbered?: true
}

/** Keys that say one thing together: to give one is to give them all. */
export const PARAGRAPH_ASPECTS = {
  alignment: ['alignment'],
  left: ['indentLeft', 'charactersLeft'],
  right: ['indentRight', 'charactersRight'],
  firstLine: ['indentFirstLine', 'charactersFirstLine'],
  before: ['spaceBefore', 'linesBefore', 'autoBefore'],
  after: ['spaceAfter', 'linesAfter', 'autoAfter'],
  line: ['lineSpacing', 'lineRule'],
  pageBreak: ['pageBreakBefore'],
} as const satisfies Record<string, readonly (keyof ParagraphFormat)[]>
export type ParagraphAspect = keyof typeof PARAGRAPH_ASPECTS

export function aspectsOf(format: ParagraphFormat): ParagraphAspect[] {
  const aspects = Object.keys(PARAGRAPH_ASPECTS) as ParagraphAspect[]
  return aspects.filter((aspect) =>
    aspect === 'line' ? format.lineSpacing : format[PARAGRAPH_ASPECTS[aspect][0]] !== undefined,
  )
}

const PLAIN_PARAGRAPH: ParagraphFormat = { alignment: 'left', lineSpacing: 1, lineRule: 'auto' }

/** Whether two formats look the same in one aspect, as finely as a file can hold it. */
export function agreeIn(aspect: ParagraphAspect, a: ParagraphFormat, b: ParagraphFormat): boolean {
  const keys: readonly (keyof ParagraphFormat)[] = PARAGRAPH_ASPECTS[aspect]
  // Beside a count, the length is only Word's note of what that came to.
  const isCounted = aspect !== 'line' && keys.slice(1).some((key) => a[key] || b[key])
  return keys.slice(Number(isCounted)).every((key) => {
    const [first, second] = [a, b].map((format) => format[key] || PLAIN_PARAGRAPH[key] || 0)
    return first === second || Math.abs(Number(first) - Number(second)) < 0.031
  })
}

/** An indent in points takes the place of one in characters, and so on. */
export function changedFormat<Format extends ParagraphFormat>(format: Format | undefined, change: Format): Format {
  const kept = { ...format }
  for (const key of aspectsOf(change).flatMap((aspect) => PARAGRAPH_ASPECTS[aspect])) delete kept[key]
  return { ...kept, ...change }
}

/** Upright: a section that lies on its side turns it. */
export interface PaperSize {
  width: number
  height: number
}

export interface Margins {
  top?: number
  bottom?: number
  left?: number
  right?: number
}

export interface Picture {
  mediaType: string
  base64: string
  width: number
  height: number
  altText?: string
  /** Absent for a picture in line with the text. */
  floating?: {
    wrap: 'topBottom' | 'square' | 'none' | 'tight' | 'through' | 'behindText' | 'inFrontOfText'
    left: number
    top: number
  }
}

export interface TableCell<Content> {
  column: number
  rowSpan: number
  colSpan: number
  verticalAlign?: 'top' | 'center' | 'bottom'
  content: Content[]
}

export interface TableRow<Content> {
  height?: number
  heightRule?: 'auto' | 'atLeast' | 'exact'
  /** Only the top-left cell of a merge is listed. */
  cells: TableCell<Content>[]
}

/** A table whose cells hold `Content`: block ids when read, new paragraphs when written. */
export interface TableOf<Content> {
  alignment?: 'left' | 'center' | 'right'
  columnWidths: number[]
  rows: TableRow<Content>[]
}
