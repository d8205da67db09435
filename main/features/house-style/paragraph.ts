import type { Block } from '../../core/block.ts'
import type { DocumentView } from '../../core/document.ts'
import type { FormattedSpan, ParagraphFormat, TextFormat } from '../../core/format.ts'
import { TEXT_KEYS, TEXT_PROPERTIES, type TextKey } from './properties.ts'
import type { Role } from './style.ts'
import { Tally } from './tally.ts'

/** A block with its looks, and the role that they and its place give it. */
export interface Paragraph {
  block: Block
  /** Its position among all paragraphs. */
  position: number
  /** Without the white space around it. */
  text: string
  format: ParagraphFormat
  textRuns: readonly FormattedSpan[]
  /** Of each text property, the value that most of the text has; absent where no character would show it. */
  look: Partial<Record<TextKey, string>>
  size: number
  isChinese: boolean
  /** In half-width characters. */
  width: number
  role: Role
  /** The level at which a heading belongs, which may not be the one that it has. */
  level?: number
  /** The shape of a number or bullet, typed or automatic: `(1)`, `1.1`, `一、`. */
  marker?: string
}

const WIDE = /[\u2e80-\u9fff\uff00-\uffef]/
const LINE_WIDTH = 76

export function isPlainRun({ hidden, verticalAlign = 'baseline' }: TextFormat): boolean {
  return !hidden && verticalAlign === 'baseline'
}

function lookOf(text: string, textRuns: readonly FormattedSpan[]): Paragraph['look'] {
  const look: Paragraph['look'] = {}
  const pieces = textRuns.filter(({ format }) => isPlainRun(format))
  const texts = pieces.map(({ start, end }) => text.slice(start, end))
  for (const key of TEXT_KEYS) {
    const { shows, read } = TEXT_PROPERTIES[key]
    if (pieces.length === 1) {
      if (shows.test(texts[0]!)) look[key] = read(pieces[0]!.format)
      continue
    }
    const tally = new Tally()
    pieces.forEach(({ format }, i) => shows.test(texts[i]!) && tally.add(read(format), texts[i]!.length))
    look[key] = tally.heaviest
  }
  return look
}

export function readParagraph(view: DocumentView, block: Block, position: number): Paragraph {
  const text = block.text.trim()
  const textRuns = text ? view.textRuns(block.id) : []
  const look = lookOf(block.text, textRuns)
  const isChinese = look.east_asian_font !== undefined
  let width = text.length
  // Past a few lines the exact width does not matter.
  for (let i = 0; isChinese && i < text.length && width < 4 * LINE_WIDTH; i++) if (WIDE.test(text[i]!)) width++
  const format = view.paragraphFormat(block.id)
  const size = Number.parseFloat(look.size ?? '10')
  return { block, position, text, format, textRuns, look, size, isChinese, width, role: 'body' }
}

/** Whether it takes more than a line, more or less. */
export function wraps({ width }: Paragraph): boolean {
  return width > LINE_WIDTH
}

export function endsSentence({ text }: Paragraph): boolean {
  return /[。！？.!?][”’"')）]?(?:\[[\d,-]+\])?$/.test(text.slice(-12))
}

/** Running text, as against a label, a line of a form or an item. */
export function isProse(paragraph: Paragraph): boolean {
  return wraps(paragraph) || (endsSentence(paragraph) && paragraph.width >= 24)
}

/** Whether all of its text that can be seen passes a test. */
export function isWholly({ block, textRuns }: Paragraph, test: (format: TextFormat) => unknown): boolean {
  return textRuns.every(
    ({ start, end, format }) => test(format) || format.hidden || !/\p{L}/u.test(block.text.slice(start, end)),
  )
}
