import type { Atom, Block, BlockId, CellPosition } from '../block.ts'
import type { FormattedSpan, TableRow } from '../format.ts'
import { namedHeadingLevel } from '../text/headings.ts'
import type { NewAtom, NewContent, NewInline, NewParagraph, PlacedContent, PlacedParagraph } from './changes.ts'

export function mapCells<From, To>(
  table: { rows: TableRow<From>[] },
  convert: (content: From[]) => To[],
): TableRow<To>[] {
  return table.rows.map((row) => ({
    ...row,
    cells: row.cells.map((cell) => ({ ...cell, content: convert(cell.content) })),
  }))
}

export function cellContent<Content>(table: { rows: TableRow<Content>[] }): Content[] {
  return table.rows.flatMap((row) => row.cells.flatMap((cell) => cell.content))
}

/** Gives new paragraphs and tables their ids, which come from the suggestion that made them. */
export function placeContent(suggestion: number, content: readonly NewContent[]): PlacedContent[] {
  let count = 0
  const place = (paragraph: NewParagraph): PlacedParagraph => ({ ...paragraph, id: `new:${suggestion}:${count++}` })
  return content.map((item, i) =>
    item.kind === 'paragraph'
      ? place(item)
      : { ...item, id: `new:${suggestion}:table${i}`, rows: mapCells(item, (cell) => cell.map(place)) },
  )
}

export function paragraphsIn(content: PlacedContent): PlacedParagraph[] {
  return content.kind === 'paragraph' ? [content] : cellContent(content)
}

export function isNew(id: BlockId): boolean {
  return id.startsWith('new:')
}

export function isAtom(inline: NewInline): inline is NewAtom {
  return 'picture' in inline || 'equation' in inline
}

/** A page break reads as a line break, as it does in the original's paragraphs. */
export function inlineText(inline: NewInline): string {
  if ('text' in inline) return inline.text
  return 'pageBreak' in inline ? '\n' : ''
}

export function inlineRuns(paragraph: NewParagraph): FormattedSpan[] {
  let end = 0
  return paragraph.inlines
    .map((inline) => ({
      start: end,
      end: (end += inlineText(inline).length),
      format: ('text' in inline && inline.format) || {},
    }))
    .filter((span) => span.start < span.end)
}

/** `neighbour` is the original block that it follows. */
export function newBlock(paragraph: PlacedParagraph, neighbour: Block | undefined, cell?: CellPosition): Block {
  let text = ''
  const atoms: Atom[] = []
  for (const inline of paragraph.inlines) {
    if (isAtom(inline)) atoms.push({ at: text.length, kind: 'picture' in inline ? 'picture' : 'equation' })
    text += inlineText(inline)
  }
  const { styleName } = paragraph.format
  return {
    id: paragraph.id,
    index: neighbour?.index ?? 0,
    part: neighbour?.part ?? '',
    story: neighbour?.story ?? 'body',
    owner: neighbour?.owner,
    text,
    locked: [],
    atoms,
    styleName,
    headingLevel: namedHeadingLevel(styleName),
    cell,
  }
}

const symbolsOf = (mathml: string): string =>
  mathml
    .replace(/<[^>]*>/g, '')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&')

/** A table reads a row to a line, with bars between its cells. */
export function contentText(content: NewContent): string {
  if (content.kind === 'paragraph')
    return content.inlines
      .map((inline) => ('equation' in inline ? symbolsOf(inline.equation) : inlineText(inline)))
      .join('')
  const rows = content.rows.map(({ cells }) => cells.map((cell) => cell.content.map(contentText).join(' ')))
  return rows.map((cells) => cells.join(' | ')).join('\n')
}
