import type { Changes, ParagraphChanged } from '../../core/edit/changes.ts'
import { PLAIN_TEXT, type TextFormat } from '../../core/format.ts'
import type { WordDocument } from '../document.ts'
import type { ScannedBlock } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import type { MarkChange } from './paragraph-mark.ts'
import { paragraphProperties } from './paragraph-properties.ts'
import { withTextFormat } from './properties.ts'

/** Gives the inside of a `w:rPr` that makes a text run with `rPr` look as `format` says. */
export type Reformat = (rPr: XmlElement | undefined, format?: TextFormat, hint?: 'eastAsia') => string

/**
 * Spells the changes of formatting in original paragraphs. A change says how something is to look. Where the styles
 * already give that look, the stray property is taken off, so that the text follows its style again.
 */
export class Reformatting {
  readonly #document: WordDocument
  readonly #changes = new Map<XmlElement, ParagraphChanged & { scanned: ScannedBlock }>()
  readonly #runningOn: ReadonlySet<string>
  readonly #spelt = new Map<string, string>()

  constructor(document: WordDocument, { paragraphs = [], joins = [] }: Changes) {
    this.#runningOn = new Set(joins.map(({ block }) => block))
    this.#document = document
    for (const change of paragraphs) {
      const scanned = document.scanned(change.block)!
      for (const copy of [scanned, ...scanned.twins])
        this.#changes.set(copy.paragraphs.at(-1)!, { ...change, scanned: copy })
    }
  }

  get blocks(): ScannedBlock[] {
    return Array.from(this.#changes.values(), ({ scanned }) => scanned)
  }

  textIn(scanned: ScannedBlock): Reformat {
    // Text that runs on into the next paragraph comes under another style.
    if (this.#runningOn.has(scanned.block.id)) return withTextFormat
    const { styles } = this.#document
    const styleId = this.#document.styleIdOf(scanned, this.#changes.get(scanned.paragraphs.at(-1)!)?.format)
    const isInCell = scanned.block.cell !== undefined
    return (rPr, format, hint) => {
      const key = `${styleId} ${isInCell} ${hint} ${rPr?.source} ${JSON.stringify(format)}`
      if (this.#spelt.has(key)) return this.#spelt.get(key)!
      const { font, eastAsianFont, size, ...rest } = styles.inheritedText(styleId, rPr)
      // A table's style, which is not read, often sets weight and colour.
      const inherited = { ...(!isInCell && { ...PLAIN_TEXT, ...rest }), font, eastAsianFont, size }
      return this.#spelt.set(key, withTextFormat(rPr, format, hint, inherited)).get(key)!
    }
  }

  /** What changes in a paragraph's `w:pPr`. */
  markOf(paragraph: XmlElement, pPr: XmlElement | undefined): MarkChange {
    const change = this.#changes.get(paragraph)
    if (!change) return {}
    const { format, mark, scanned } = change
    const markFormatting = mark && this.textIn(scanned)(pPr?.child('w:rPr'), mark)
    if (Object.keys(format).length === 0) return { markFormatting }
    const key = `${!scanned.block.cell} ${pPr?.source} ${JSON.stringify(format)}`
    const formatting =
      this.#spelt.get(key) ??
      paragraphProperties(this.#document, pPr, format, {
        inherited: this.#document.inheritedFormat(scanned, format),
        prunes: !scanned.block.cell,
      })
    this.#spelt.set(key, formatting)
    return { formatting, markFormatting }
  }
}
