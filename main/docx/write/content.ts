import type { NewInline, NewParagraph, NewTable } from '../../core/edit/changes.ts'
import { inlineText } from '../../core/edit/new-content.ts'
import type { Picture } from '../../core/format.ts'
import { languageOf } from '../../core/wording.ts'
import type { WordDocument } from '../document.ts'
import { readListProperties } from '../read/properties.ts'
import type { XmlElement } from '../xml/element.ts'
import { STRICT_DIALECT } from '../xml/namespaces.ts'
import { escapeXml } from '../xml/text.ts'
import { equationXml } from './equation.ts'
import { paragraphProperties } from './paragraph-properties.ts'
import { declarationsAt, property, side, twips, withTextFormat, wrapped } from './properties.ts'
import type { Reformat } from './reformatting.ts'

const TEXT_WIDTH = 450
/** Latin and Chinese text share these, and Word gives them the Chinese font only on a hint (MS-OI29500 §2.1.88). */
const SHARED_MARK = /[‘’“”–—―…·]/

export const EMPTY_PARAGRAPH: NewParagraph = { kind: 'paragraph', format: {}, inlines: [] }

export interface ContentOptions {
  /** Writes a `w:ins` around the content, or an empty one for no content. */
  inserted(content?: string, author?: string): string
  /** Gives the `w:drawing`, and sees to it that the picture is in the package. */
  picture(picture: Picture): string
}

export function textXml(text: string, tag = 'w:t'): string {
  return `<${tag} xml:space="preserve">${escapeXml(text)}</${tag}>`
}

/** The content of a run: \t is a tab and \n a line break. */
export function runContent(text: string): string {
  return text.replace(/[^\t\n]+|[\t\n]/g, (piece) =>
    piece === '\t' ? '<w:tab/>' : piece === '\n' ? '<w:br/>' : textXml(piece),
  )
}

/** Builds the XML of new content, marked as inserted, with the prefix `w:`. */
export class ContentBuilder {
  readonly #document: WordDocument
  readonly #options: ContentOptions
  readonly #strict: boolean

  constructor(document: WordDocument, options: ContentOptions) {
    this.#document = document
    this.#options = options
    this.#strict = document.dialect === STRICT_DIALECT
  }

  /** `rPr` is the formatting that the new text takes, under its own. `around` is the text beside it. */
  inlines(inlines: readonly NewInline[], rPr?: XmlElement, around = '', reformat: Reformat = withTextFormat): string {
    const hintFor = (text: string): 'eastAsia' | undefined =>
      SHARED_MARK.test(text) && languageOf(around + inlines.map(inlineText).join('')) === 'zh' ? 'eastAsia' : undefined
    const runs = inlines.map((inline) => {
      if ('picture' in inline) return `<w:r>${this.#options.picture(inline.picture)}</w:r>`
      if ('equation' in inline) return equationXml(inline.equation, this.#document.dialect)
      if ('pageBreak' in inline) return '<w:r><w:br w:type="page"/></w:r>'
      return (
        inline.text &&
        `<w:r${declarationsAt(rPr)}>${wrapped('w:rPr', reformat(rPr, inline.format, hintFor(inline.text)))}${runContent(inline.text)}</w:r>`
      )
    })
    const authors = inlines.map((inline) => ('text' in inline ? inline.author : undefined))
    let [xml, open] = ['', '']
    runs.forEach((run, i) => {
      open += run
      if (open && (i === runs.length - 1 || authors[i] !== authors[i + 1]))
        [xml, open] = [xml + this.#options.inserted(open, authors[i]), '']
    })
    return xml
  }

  /** The inside of its `w:pPr`, without the paragraph mark's own properties. */
  properties({ format }: NewParagraph, pPr?: XmlElement): string {
    const inherited = this.#document.inheritedFormat({ properties: readListProperties(pPr) }, format)
    return paragraphProperties(this.#document, pPr, format, { inherited })
  }

  /** What marks a paragraph or a row as inserted. */
  insertedMark(): string {
    return this.#options.inserted()
  }

  /** `section` is a `w:sectPr`. With `model`, a whole `w:p`, it looks like that paragraph. */
  paragraph(paragraph: NewParagraph, { section = '', model }: { section?: string; model?: XmlElement } = {}): string {
    const pPr = model?.child('w:pPr')
    const rPr = (model?.child('w:r') ?? pPr)?.child('w:rPr')
    const mark = `<w:rPr>${this.insertedMark()}${withTextFormat(pPr?.child('w:rPr'))}</w:rPr>`
    return `<w:p${declarationsAt(pPr)}><w:pPr>${this.properties(paragraph, pPr)}${mark}${section}</w:pPr>${this.inlines(paragraph.inlines, rPr)}</w:p>`
  }

  table({ alignment, columnWidths, rows }: NewTable): string {
    const columns = rows
      .flatMap(({ cells }) => cells)
      .reduce((most, { column, colSpan }) => Math.max(most, column + colSpan), 1)
    const widths = Array.from({ length: columns }, (_, i) => twips(columnWidths[i] || TEXT_WIDTH / columns)!)
    const borders = ['top', 'left', 'bottom', 'right', 'insideH', 'insideV'].map((edge) =>
      property(side(edge, this.#strict), { val: 'single', sz: 4, space: 0, color: 'auto' }),
    )
    const properties =
      property('tblW', { w: widths.reduce((sum, width) => sum + width), type: 'dxa' }) +
      property('jc', { val: alignment && side(alignment, this.#strict) }) +
      `<w:tblBorders>${borders.join('')}</w:tblBorders><w:tblLayout w:type="fixed"/>`
    const above = new Map<number, { colSpan: number; lastRow: number }>()
    const rowsXml = rows.map(({ height, heightRule, cells }, row) => {
      let xml = `<w:trPr>${height ? property('trHeight', { val: twips(height), hRule: heightRule }) : ''}${this.#options.inserted()}</w:trPr>`
      for (let column = 0; column < columns;) {
        const cell = cells.find((candidate) => candidate.column === column)
        const merge = !cell && (above.get(column)?.lastRow ?? -1) >= row ? above.get(column) : undefined
        const colSpan = Math.max(1, (cell ?? merge)?.colSpan ?? 1)
        if (cell) above.set(column, { colSpan, lastRow: row + cell.rowSpan - 1 })
        const cellProperties =
          property('tcW', {
            w: widths.slice(column, column + colSpan).reduce((sum, width) => sum + width),
            type: 'dxa',
          }) +
          property('gridSpan', { val: colSpan > 1 ? colSpan : undefined }) +
          property('vMerge', { val: merge ? 'continue' : cell && cell.rowSpan > 1 ? 'restart' : undefined }) +
          property('vAlign', { val: cell?.verticalAlign })
        const content = (cell?.content.length ? cell.content : [EMPTY_PARAGRAPH]).map((paragraph) =>
          this.paragraph(paragraph),
        )
        xml += `<w:tc><w:tcPr>${cellProperties}</w:tcPr>${content.join('')}</w:tc>`
        column += colSpan
      }
      return `<w:tr>${xml}</w:tr>`
    })
    const grid = widths.map((w) => property('gridCol', { w })).join('')
    return `<w:tbl><w:tblPr>${properties}</w:tblPr><w:tblGrid>${grid}</w:tblGrid>${rowsXml.join('')}</w:tbl>`
  }
}
