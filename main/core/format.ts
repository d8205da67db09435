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

export type Alignment = 'left' | 'center' | 'right' | 'justify' | 'distribute'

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
