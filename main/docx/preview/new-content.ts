import type { NewTable, PlacedContent, PlacedParagraph } from '../../core/edit/changes.ts'
import type { Picture } from '../../core/format.ts'
import { scanStory } from '../read/scan.ts'
import type { ScannedRow } from '../read/story.ts'
import { ContentBuilder } from '../write/content.ts'
import { pictureXml } from '../write/picture.ts'
import { rowXml } from '../write/rows.ts'
import type { XmlElement } from '../xml/element.ts'
import { TRANSITIONAL_DIALECT } from '../xml/namespaces.ts'
import { expand } from '../xml/reader.ts'
import { ours, type Flow } from './draft.ts'
import { addressesOf } from './source.ts'

/**
 * Builds new content as it would be saved, and reads that back, so that it is drawn like any other.
 * With `model`, the content is rows of a table that is there already.
 */
export function readBack(content: PlacedContent, flow: Flow, model?: ScannedRow): { root: XmlElement; flow: Flow } {
  const { draft } = flow
  const pictures: Picture[] = []
  const builder = new ContentBuilder(draft.source.document, {
    inserted: (xml = '') => xml,
    picture: (picture) => pictureXml(picture, String(pictures.push(picture) - 1), 0, TRANSITIONAL_DIALECT),
  })
  const tableXml = (table: NewTable): string =>
    model ? `<w:tbl>${table.rows.map((row) => rowXml(builder, model, row)).join('')}</w:tbl>` : builder.table(table)
  const xml = content.kind === 'table' ? tableXml(content) : builder.paragraph(content)
  const story = scanStory(
    Buffer.from(`<w:body xmlns:w="${TRANSITIONAL_DIALECT.w}">${xml}</w:body>`),
    '',
    'body',
    new Set(),
  )
  const name = (block: (typeof story.blocks)[number]['block'] | undefined, { id, format }: PlacedParagraph): void => {
    if (block) Object.assign(block, { id, styleName: format.styleName })
  }
  if (content.kind === 'paragraph') name(story.blocks[0]?.block, content)
  else {
    const cells = Map.groupBy(story.blocks, ({ block }) => `${block.cell?.row} ${block.cell?.column}`)
    for (const [index, row] of content.rows.entries()) {
      for (const cell of row.cells)
        cell.content.forEach((paragraph, i) => name(cells.get(`${index} ${cell.column}`)?.[i]?.block, paragraph))
    }
  }
  const picture: Flow['picture'] = (index) => {
    const { base64, mediaType } = pictures[Number(index)]!
    return draft.addPicture(Buffer.from(base64, 'base64'), mediaType)
  }
  return {
    root: expand(story.root),
    flow: { ...flow, addresses: addressesOf(story), revisions: [ours('insertion')], picture },
  }
}
