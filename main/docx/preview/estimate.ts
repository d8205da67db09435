import { points } from '../read/properties.ts'
import type { ScannedBlock } from '../read/story.ts'
import { expandChild } from '../read/tables.ts'
import type { XmlElement } from '../xml/element.ts'
import { expand, XmlReader } from '../xml/reader.ts'
import type { Style } from './cascade.ts'
import type { DrawingContext } from './drawings.ts'
import { FIGURES, readFigures } from './figures.ts'
import { isOn, NO_PROPS, readProps } from './props.ts'
import type { Section } from './sections.ts'
import { BLOCK_LEVEL, reach, type Addresses, type PreviewSource } from './source.ts'
import { readTableShape, type TableShape } from './table-shape.ts'
import { paragraphBox, sizeOf, type ParagraphBox } from './text-style.ts'

/** Where something is set. */
export interface Room {
  addresses: Addresses
  section: Section
  width: number
  cell: Style
}

export interface Estimate {
  height: number
  /** The space above and below, which overlaps that of its neighbours. */
  before: number
  after: number
  startsPage: boolean
  keepsWithNext: boolean
}

interface Look {
  boxes: { latin: ParagraphBox; eastAsian: ParagraphBox }
  startsPage: boolean
  keepsWithNext: boolean
  packed: boolean
}

/** The mean width of a Latin character in font sizes, with what ragged line ends waste. */
const LATIN_WIDTH = 0.47
const CHUNK_HEIGHT = 40
const CELL_PADDING = 11

export function plain(height: number): Estimate {
  return { height, before: 0, after: 0, startsPage: false, keepsWithNext: false }
}

/** Guesses heights without laying text out, fast enough to cut 3,000 pages before the first is shown. */
export class Estimator {
  readonly #source: PreviewSource
  /** Most paragraphs repeat the properties of an earlier one, byte for byte. */
  readonly #looks = new Map<Style, Map<string, Look>>()

  constructor(source: PreviewSource) {
    this.#source = source
  }

  /** A paragraph, or an embedded chunk. */
  paragraph(element: XmlElement, room: Room): Estimate {
    if (element.name !== 'w:p') return plain(CHUNK_HEIGHT)
    const scanned = room.addresses.blocks.get(element.start)
    const { boxes, startsPage, keepsWithNext, packed } = this.#look(element, scanned, room)
    const whole = scanned?.paragraphs.length === 1
    // Text that is in no block, or in a joined one, is guessed from the size of its XML.
    const text = whole ? scanned.block.text : 'x'.repeat((element.end - element.start) >> 3)
    let [ems, wide, lines] = [0, false, 0]
    const { left, right, firstLine, size } = boxes.latin
    const emsInLine = Math.max(1, (room.width - left - right) / size)
    for (let i = 0; i <= text.length; i++) {
      const code = i < text.length ? text.charCodeAt(i) : 10
      if (code === 10) {
        lines += Math.max(1, Math.ceil((ems + (lines === 0 ? firstLine / size : 0)) / emsInLine))
        ems = 0
      } else if (code >= 0x2e80) [ems, wide] = [ems + 1, true]
      else ems += LATIN_WIDTH
    }
    const { line, before, after } = boxes[wide ? 'eastAsian' : 'latin']
    const drawn = whole && scanned.block.atoms.some(({ kind }) => kind !== 'note' && kind !== 'field')
    const height = lines * line + (drawn ? this.#figures(element, room) : 0)
    return { height, before: packed ? 0 : before, after: packed ? 0 : after, startsPage, keepsWithNext }
  }

  row(row: XmlElement, table: TableShape, room: Room): number {
    const cells = reach(row, ['w:tc'])
    const total = table.columns.reduce((sum, width) => sum + width, 0) || room.width
    let height = points(expandChild(row, 'w:trPr')?.child('w:trHeight')?.attribute('w:val')) ?? 12
    cells.forEach((cell, i) => {
      const width = cells.length === table.columns.length ? table.columns[i]! : total / cells.length
      height = Math.max(height, this.content(cell, { ...room, width: width - CELL_PADDING, cell: table.style }))
    })
    return height + 1
  }

  /** All that a cell, a note or a header holds. */
  content(container: XmlElement, room: Room): number {
    let [total, gap] = [0, 0]
    for (const element of reach(container, BLOCK_LEVEL)) {
      const { height, before, after } =
        element.name === 'w:tbl' ? this.#table(element, room) : this.paragraph(element, room)
      total += height + Math.max(gap, before)
      gap = after
    }
    return total + gap
  }

  #table(element: XmlElement, room: Room): Estimate {
    const table = readTableShape(element, this.#source.cascade, room.width)
    return plain(table.rows.reduce((sum, row) => sum + this.row(row, table, room), 0))
  }

  #figures(paragraph: XmlElement, { section, width }: Room): number {
    const context: DrawingContext = {
      paper: section.paper,
      indent: 0,
      picture: () => ({}),
      textBox: () => 0,
      readPart: () => undefined,
      themeColor: () => undefined,
    }
    let [total, tallest, used] = [0, 0, 0]
    for (const figure of reach(expand(paragraph), FIGURES).flatMap((element) => readFigures(element, context))) {
      const { wrap } = figure.placement
      if (wrap === 'front' || wrap === 'behind') continue
      if (used + figure.width > width) [total, tallest, used] = [total + tallest, 0, 0]
      used += figure.width
      tallest = Math.max(
        tallest,
        figure.height * (wrap === 'left' || wrap === 'right' ? Math.min(1, figure.width / width) : 1),
      )
    }
    return total + tallest
  }

  /** Reads only the paragraph's properties and those of its first text run. */
  #look(element: XmlElement, scanned: ScannedBlock | undefined, { section, cell }: Room): Look {
    const reader = new XmlReader(element.bytes, element.name, element)
    const found: XmlElement[] = []
    let key = `${section.pitch}`
    const take = (): void => {
      const properties = reader.open()
      reader.skip()
      key += element.bytes.toString('latin1', properties.start, reader.end)
      found.push(properties)
    }
    reader.nextChild()
    while (reader.nextChild()) {
      if (reader.name === 'w:pPr') take()
      else if (reader.name !== 'w:r') reader.skip()
      else {
        if (reader.nextChild() && (reader.name as string) === 'w:rPr') take()
        break
      }
    }
    const looks = this.#looks.get(cell) ?? this.#looks.set(cell, new Map()).get(cell)!
    if (!looks.has(key)) {
      const direct = (wanted: string): Style => {
        const properties = found.find(({ name }) => name === wanted)
        return properties ? readProps(expand(properties)) : NO_PROPS
      }
      const { cascade } = this.#source
      const { paragraph, textRun } = cascade.paragraph(direct('w:pPr'), scanned?.block.list, cell)
      const size = sizeOf(cascade.textRun(textRun, direct('w:rPr')))
      const box = (eastAsian: boolean): ParagraphBox => paragraphBox(paragraph, size, eastAsian, section.pitch)
      looks.set(key, {
        boxes: { latin: box(false), eastAsian: box(true) },
        startsPage: isOn(paragraph, 'pageBreakBefore'),
        keepsWithNext: isOn(paragraph, 'keepNext'),
        packed: isOn(paragraph, 'contextualSpacing'),
      })
    }
    return looks.get(key)!
  }
}
