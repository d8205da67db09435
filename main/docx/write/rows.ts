import type { NewParagraph } from '../../core/edit/changes.ts'
import type { TableRow } from '../../core/format.ts'
import type { ScannedCell, ScannedRow } from '../read/story.ts'
import { expandChild } from '../read/tables.ts'
import type { XmlElement } from '../xml/element.ts'
import { expand } from '../xml/reader.ts'
import { EMPTY_PARAGRAPH, type ContentBuilder } from './content.ts'
import { merged, wrapped } from './properties.ts'

/** The inside of a row's or a cell's properties, without revisions and without one property. */
function copied(parent: XmlElement, name: string, without: string): string {
  return merged(expandChild(parent, name), new Map([[without, '']]), [])
}

function declarations(element: XmlElement): string {
  const declared = element.attributes().filter(([name]) => name.startsWith('xmlns'))
  return declared.map(([, , source]) => source).join('')
}

function cellXml(builder: ContentBuilder, { element, blocks }: ScannedCell, content: readonly NewParagraph[]): string {
  const model = blocks[0] && expand(blocks[0].paragraphs.at(-1)!)
  const paragraphs = (content.length > 0 ? content : [EMPTY_PARAGRAPH]).map((paragraph) =>
    builder.paragraph(paragraph, { model }),
  )
  return `<w:tc${declarations(element)}>${wrapped('w:tcPr', copied(element, 'w:tcPr', 'w:vMerge'))}${paragraphs.join('')}</w:tc>`
}

/** A new row with the height, widths, borders, shading and text formats of `model`. It repeats on no page and joins no merge. */
export function rowXml(builder: ContentBuilder, model: ScannedRow, { cells }: TableRow<NewParagraph>): string {
  const exceptions = wrapped('w:tblPrEx', copied(model.element, 'w:tblPrEx', 'w:tblPrExChange'))
  const properties = `<w:trPr>${copied(model.element, 'w:trPr', 'w:tblHeader')}${builder.insertedMark()}</w:trPr>`
  const written = model.cells.map((cell) =>
    cellXml(builder, cell, cells.find(({ column }) => column === cell.position.column)?.content ?? []),
  )
  return `<w:tr${declarations(model.element)}>${exceptions}${properties}${written.join('')}</w:tr>`
}
