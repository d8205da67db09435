import { ElementType, parseDocument } from 'htmlparser2'
import type { NewContent, NewInline, NewParagraph } from '../../core/edit/changes.ts'
import type { Picture, TextFormat } from '../../core/format.ts'

type Node = ReturnType<typeof parseDocument>['children'][number]
type Element = Extract<Node, { attribs: unknown }>

/** Gives the picture that an `src` names, where the file holds it. Nothing is ever fetched. */
export type PictureAt = (src: string) => Pick<Picture, 'mediaType' | 'base64'> | undefined

const UNSEEN = /^(?:head|script|style|title|template|xml)$/
const BLOCK = /^(?:p|div|li|h[1-6]|tr|d[dt]|pre|blockquote|section|article|center|caption|ol|ul|hr|form|fieldset)$/
const BY_TAG: Record<string, TextFormat> = {
  b: { bold: true },
  strong: { bold: true },
  u: { underline: 'single' },
  mark: { highlight: 'yellow' },
  sup: { verticalAlign: 'superscript' },
  sub: { verticalAlign: 'subscript' },
}
const COLOURS: Record<string, string> = { red: '#FF0000', blue: '#0000FF', green: '#008000' }
const POINTS_A_PIXEL = 0.75
const USUAL_WIDTH = 200
const DEEPEST = 256

function colourOf(css = ''): string | undefined {
  const channels = /^rgba?\((\d+)\D+(\d+)\D+(\d+)/.exec(css)?.slice(1)
  if (channels) return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`
  if (/^#[\da-f]{3}$/.test(css)) return css.replace(/[\da-f]/g, '$&$&')
  return /^#[\da-f]{6}$/.test(css) ? css : COLOURS[css]
}

function formatOf({ name, attribs }: Element, inherited: TextFormat): TextFormat {
  const style = (property: string): string | undefined =>
    new RegExp(`(?:^|;)\\s*${property}\\s*:\\s*([^;]+)`).exec(attribs.style?.toLowerCase() ?? '')?.[1]?.trim()
  const color = colourOf(style('color') ?? attribs.color?.toLowerCase())
  return {
    ...inherited,
    ...(Object.hasOwn(BY_TAG, name) && BY_TAG[name]),
    ...(color && { color }),
    ...(/bold|[6-9]00/.test(style('font-weight') ?? '') && { bold: true }),
    ...(style('text-decoration')?.includes('underline') && { underline: 'single' }),
  }
}

function elementsIn({ children }: Element, names: RegExp): Element[] {
  return children.flatMap((child) =>
    !('attribs' in child) ? [] : names.test(child.name) ? child : elementsIn(child, names),
  )
}

function listLabel({ parent }: Element, ordinal: number): string {
  if (!parent || !('attribs' in parent) || parent.name !== 'ol') return ''
  const { type = '', start, style = '' } = parent.attribs
  const number = ordinal + (Number(start) || 1)
  const first =
    type === 'A' || /upper-(?:alpha|latin)/.test(style)
      ? 64
      : type === 'a' || /lower-(?:alpha|latin)/.test(style)
        ? 96
        : 0
  return `${first ? String.fromCharCode(first + number) : number}. `
}

class HtmlReader {
  readonly content: NewContent[] = []
  readonly #pictureAt: PictureAt
  #inlines: NewInline[] = []
  /** A list item's number waits for the item's first text, which may stand in a paragraph of its own. */
  #label = ''

  constructor(pictureAt: PictureAt) {
    this.#pictureAt = pictureAt
  }

  read(nodes: readonly Node[], format: TextFormat, depth = 0): this {
    if (depth > DEEPEST) throw new Error('the HTML is nested too deeply')
    let items = 0
    for (const node of nodes) {
      if (node.type === ElementType.Text) this.#add({ text: node.data.replace(/[ \t\r\n]+/g, ' '), format })
      if (!('attribs' in node) || UNSEEN.test(node.name)) continue
      if (node.name === 'br') this.#add({ text: '\n' })
      else if (node.name === 'img') this.#addPicture(node)
      else if (node.name === 'table') this.#addTable(node, format, depth)
      else {
        const isBlock = BLOCK.test(node.name)
        if (isBlock) this.endParagraph()
        if (node.name === 'li') this.#label = listLabel(node, items++)
        this.read(node.children, formatOf(node, format), depth + 1)
        if (isBlock) this.endParagraph(/^h\d$/.test(node.name) ? `Heading ${node.name[1]}` : undefined)
      }
    }
    return this
  }

  #add(inline: NewInline): void {
    if (this.#inlines.length === 0 && 'text' in inline && inline.text === ' ') return
    if (this.#label) this.#inlines.push({ text: this.#label })
    this.#label = ''
    this.#inlines.push(inline)
  }

  #addPicture({ attribs: { src = '', width, height, alt } }: Element): void {
    const [, mediaType, base64] = /^data:(image\/[\w+.-]+);base64,([\w+/=\s]+)$/.exec(src) ?? []
    const data = mediaType && base64 ? { mediaType, base64: base64.replace(/\s/g, '') } : this.#pictureAt(src)
    const size = (pixels?: string): number => (parseFloat(pixels ?? '') || USUAL_WIDTH) * POINTS_A_PIXEL
    // One that the file does not hold keeps its place, and cannot be drawn.
    this.#add({
      picture: { mediaType: '', base64: '', ...data, width: size(width), height: size(height), altText: alt },
    })
  }

  #addTable(table: Element, format: TextFormat, depth: number): void {
    this.endParagraph()
    const paragraphsIn = (item: NewContent): NewParagraph[] =>
      item.kind === 'paragraph' ? [item] : item.rows.flatMap(({ cells }) => cells.flatMap(({ content }) => content))
    const rows = elementsIn(table, /^tr$/).map((row) => ({
      cells: elementsIn(row, /^t[dh]$/).map((cell, column) => {
        const reader = new HtmlReader(this.#pictureAt).read(cell.children, formatOf(cell, format), depth + 1)
        return { column, rowSpan: 1, colSpan: 1, content: reader.endParagraph().content.flatMap(paragraphsIn) }
      }),
    }))
    this.content.push({ kind: 'table', columnWidths: [], rows })
  }

  endParagraph(styleName?: string): this {
    if (this.#inlines.length > 0)
      this.content.push({ kind: 'paragraph', format: { styleName }, inlines: this.#inlines })
    this.#inlines = []
    return this
  }
}

/** A web page's paragraphs, lists, tables and pictures, with the emphasis that is written on its elements. */
export function readHtml(html: string, pictureAt: PictureAt = () => undefined): NewContent[] {
  return new HtmlReader(pictureAt).read(parseDocument(html).children, {}).endParagraph().content
}
