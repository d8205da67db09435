import type { Block, BlockId } from '../../../core/block.ts'
import type { AtomContent, DocumentView } from '../../../core/document.ts'
import type { TextFormat } from '../../../core/format.ts'
import { EMPHASES, join, marked, slice, trim, type Line, type MarkedText } from './marked-text.ts'
import { readNumbering } from './syntax.ts'
import { tableLines } from './tables.ts'

export type Figure = Exclude<AtomContent, { kind: 'symbol' }>

/** The body of a document as the parser and the model read it. */
export interface Sheet {
  lines: Line[]
  /** What `⟦number⟧` stands for. One that no browser can draw is opaque. */
  figure(number: number): Figure
}

const NEXT_QUESTION =
  /(?=\d)(?<=(?:[)）√×]。?|(?:答案|Answer)[:：] ?(?:[A-J]+|[对错]|正确|错误|True|False)[。.]?)\s{0,9}|[。？?]\s{1,9})(\d{1,5})[.．、](?=\D)/g
const LONGEST_LINE = 2000
const STRETCH = new RegExp(`[^]{1,${LONGEST_LINE}}(?:$|(?<=[。！？]|[.!?] ))|[^]{1,${LONGEST_LINE}}`, 'g')
const DRAWABLE = /^image\/(png|jpeg|gif|bmp|webp|svg\+xml)$/
const SCRIPTS = {
  superscript: { plain: '0123456789+-−=()n', raised: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ', sign: '^' },
  subscript: { plain: '0123456789+-−=()n', raised: '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ', sign: '_' },
}

function emphasesOf({ color, highlight, underline, bold }: TextFormat): number {
  const [red = 0, green = 0, blue = 0] = (color?.match(/[0-9a-f]{2}/gi) ?? []).map((hex) => parseInt(hex, 16))
  const isVivid = Math.max(red, green, blue) - Math.min(red, green, blue) > 70
  const hue = red > 2 * Math.max(green, blue) ? EMPHASES.red : EMPHASES.colour
  return (
    (isVivid ? hue : 0) +
    (highlight && highlight !== 'none' && highlight !== 'white' ? EMPHASES.highlight : 0) +
    (underline && underline !== 'none' ? EMPHASES.underline : 0) +
    (bold ? EMPHASES.bold : 0)
  )
}

/** Plain text would turn 10³ into 103. */
function withScript(text: string, { verticalAlign }: TextFormat): string {
  if (!verticalAlign || verticalAlign === 'baseline' || /^(st|nd|rd|th|[^\p{L}\p{N}+−-]*)$/u.test(text)) return text
  const { plain, raised, sign } = SCRIPTS[verticalAlign]
  const characters = [...text].map((character) => raised[plain.indexOf(character)])
  return characters.every(Boolean) ? characters.join('') : `${sign}(${text})`
}

/** A ruled gap is a blank; the spaces around an underlined word are not. */
function withBlanks(whole: MarkedText): MarkedText {
  const isRuled = (at: number): boolean => Boolean(whole.marks.charCodeAt(at) & EMPHASES.underline)
  const units = whole.text.split('')
  for (let start = 0; start < units.length; start++) {
    if (!isRuled(start)) continue
    let end = start
    while (isRuled(end)) end++
    if (/^( {2,}|[ ]*[\t\u3000][ \t\u3000]*)$/.test(whole.text.slice(start, end))) units.fill('_', start, end)
    start = end
  }
  return { text: units.join(''), marks: whole.marks }
}

function blockText(view: DocumentView, block: Block, placeholder: (atom: number) => string): MarkedText {
  const parts: MarkedText[] = []
  let atom = 0
  const atomAt = (): number => block.atoms[atom]?.at ?? Infinity
  for (const { start, end, format } of block.text === '' ? [] : view.textRuns(block.id)) {
    const emphases = emphasesOf(format)
    for (let at = start; at < end;) {
      while (atomAt() <= at) parts.push(marked(placeholder(atom++), emphases))
      const stop = Math.min(end, atomAt())
      const text = block.text
        .slice(at, stop)
        .replaceAll('\u00a0', ' ')
        .replace(/[\u200b\ufeff]/g, '')
        // A word joiner keeps the document's own ⟦1⟧ from being read as a figure.
        .replace(/⟦(?=\d|$)/g, '⟦\u2060')
      parts.push(marked(withScript(text, format), emphases))
      at = stop
    }
  }
  while (atom < block.atoms.length) parts.push(marked(placeholder(atom++)))
  return withBlanks(join(parts))
}

function cutAt(whole: MarkedText, starts: number[]): MarkedText[] {
  return starts.map((start, at) => trim(slice(whole, start, starts[at + 1])))
}

/** Parts questions that share a line, where one has visibly ended and the count goes on. */
function splitRunOn(line: MarkedText): MarkedText[] {
  const numbering = readNumbering(line.text)
  let next = numbering?.number && numbering.style !== 'bracket' ? numbering.number + 1 : Infinity
  const starts = [0]
  for (const { 1: number, index } of next === Infinity ? [] : line.text.matchAll(NEXT_QUESTION))
    if (Number(number) === next) {
      starts.push(index)
      next++
    }
  return cutAt(line, starts)
}

/** A model's window has to hold at least one whole line. */
function splitLong(line: MarkedText): MarkedText[] {
  return line.text.length <= LONGEST_LINE
    ? [line]
    : cutAt(
        line,
        [...line.text.matchAll(STRETCH)].map(({ index }) => index),
      )
}

function splitLines(whole: MarkedText, block: Block): Line[] {
  const label = block.label && /[\p{L}\p{N}]/u.test(block.label) && block.label !== 'o' ? block.label : ''
  const prefix = marked(/^[\dA-Za-z]+$/.test(label) ? `${label}. ` : label && `${label} `)
  const labelled = join([prefix, whole])
  const lines = [...labelled.text.matchAll(/^.*$/gm)].map(({ 0: text, index }) =>
    trim(slice(labelled, index, index + text.length)),
  )
  return lines
    .flatMap(splitRunOn)
    .flatMap(splitLong)
    .map((line) => ({ ...line, blocks: [block.id], headingLevel: block.headingLevel }))
}

export function readSheet(view: DocumentView): Sheet {
  const figures: [BlockId, number][] = []
  const linesOf = (block: Block): Line[] => {
    const placeholder = (atom: number): string => {
      const kind = block.atoms[atom]?.kind
      if (kind === 'note' || kind === 'field' || kind === 'textbox') return ''
      const content = kind === 'symbol' ? view.atomContent(block.id, atom) : undefined
      return content?.kind === 'symbol' ? content.text : `⟦${figures.push([block.id, atom])}⟧`
    }
    return splitLines(withoutControls(blockText(view, block, placeholder), isOpaque), block)
  }
  const figure = (number: number): Figure => {
    const place = figures[number - 1]
    const content = place && view.atomContent(...place)
    if (content?.kind === 'equation' || (content?.kind === 'picture' && DRAWABLE.test(content.picture.mediaType)))
      return content
    return { kind: 'opaque' }
  }
  const isOpaque = (number: number): boolean => figure(number).kind === 'opaque'

  const tables = new Map(view.tables().map((table) => [table.id, table]))
  const body = view.blocks().filter((block) => block.story === 'body' && !/^toc \d/i.test(block.styleName ?? ''))
  const byBlock = new Map(body.map((block) => [block.id, linesOf(block)]))
  const all: Line[] = []
  for (const { id, cell } of body) {
    const table = cell && tables.get(cell.table)
    if (table) {
      tables.delete(table.id)
      const take = (block: BlockId): Line[] => {
        // A nested table is read when its own first paragraph comes.
        if (view.block(block)?.cell?.table !== table.id) return []
        const lines = byBlock.get(block) ?? []
        byBlock.delete(block)
        return lines.filter((line) => line.text !== '')
      }
      for (const line of tableLines(table.rows.map((row) => gridRow(row.cells, take)))) all.push(line)
    }
    for (const line of byBlock.get(id) ?? []) all.push(line)
  }
  const lines = all.flatMap((line, at) => (line.text === '' ? [] : { ...line, afterGap: all[at - 1]?.text === '' }))
  return { lines, figure }
}

function gridRow(cells: { column: number; content: BlockId[] }[], take: (block: BlockId) => Line[]): Line[][] {
  const row: Line[][] = Array.from({ length: (cells.at(-1)?.column ?? -1) + 1 }, () => [])
  for (const { column, content } of cells) row[column] = content.flatMap(take)
  return row
}

const FORM_CONTROL = /(?<=^\s*)⟦(\d+)⟧(?=\s*[A-H][.．、])|(?<=[(（][\s_]*)⟦(\d+)⟧(?=[\s_]*[)）])/gm

/** Banks pasted from a web page keep its radio buttons and input boxes, as objects before options and in blanks. */
function withoutControls(whole: MarkedText, isOpaque: (figure: number) => boolean): MarkedText {
  return [...whole.text.matchAll(FORM_CONTROL)]
    .filter((match) => isOpaque(Number(match[1] ?? match[2])))
    .reduceRight((rest, { 0: token, index }) => join([slice(rest, 0, index), slice(rest, index + token.length)]), whole)
}
