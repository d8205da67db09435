import type { BlockId, Span } from '../../core/block.ts'
import { PARAGRAPH_BREAK, type NewText, type PlacedParagraph } from '../../core/edit/changes.ts'
import type { WordDocument } from '../document.ts'
import type { ScannedBlock } from '../read/story.ts'
import type { XmlElement } from '../xml/element.ts'
import { expand } from '../xml/reader.ts'
import type { Marks } from './marks.ts'
import { sibling } from './outline.ts'
import { insertedMark, type MarkChange } from './paragraph-mark.ts'
import { declarationsAt } from './properties.ts'
import { Slots } from './slots.ts'

/** No XML holds this character. Two of them, around the author, stand for a break until the paragraph is written. */
const FENCE = '\0'

export function splits(insert: readonly NewText[]): boolean {
  return insert.some(({ text }) => text.includes(PARAGRAPH_BREAK))
}

/** `write` gives the XML of the text between two breaks. */
export function withBreaks(insert: readonly NewText[], write: (part: NewText[]) => string): string {
  let [xml, part] = ['', [] as NewText[]]
  for (const inline of insert) {
    inline.text.split(PARAGRAPH_BREAK).forEach((text, i) => {
      if (i > 0) [xml, part] = [xml + write(part) + FENCE + (inline.author ?? '') + FENCE, []]
      part.push({ ...inline, text })
    })
  }
  return xml + write(part)
}

/** As in Word, the original mark moves to the last part. The parts before it are whole paragraphs that look the same. */
export function splitOff(
  content: string,
  tree: XmlElement,
  look: MarkChange,
  marks: Marks,
): { leading: string; rest: string } {
  const parts = content.split(FENCE)
  const pPr = tree.child('w:pPr')
  let leading = ''
  for (let i = 0; i + 1 < parts.length; i += 2) {
    const mark = insertedMark(pPr, look, marks, parts[i + 1] || undefined)
    leading += `<w:p${declarationsAt(pPr?.child('w:rPr') ?? pPr ?? tree)}>${mark}${parts[i]}</w:p>`
  }
  return { leading, rest: parts.at(-1)! }
}

/** Whether text that replaces this span of the original may hold a paragraph break. */
export function canSplit(scanned: ScannedBlock, { start, end }: Span): boolean {
  const slots = new Slots(scanned)
  return !!slots.forBreak((start < end ? slots.forReplacement(start, end) : slots.forInsertion(start)).slot, end)
}

/** A new paragraph with breaks in it is several. */
export function splitNew(paragraph: PlacedParagraph): PlacedParagraph[] {
  const parts: PlacedParagraph['inlines'][] = [[]]
  for (const inline of paragraph.inlines) {
    if (!('text' in inline)) parts.at(-1)!.push(inline)
    else
      inline.text.split(PARAGRAPH_BREAK).forEach((text, i) => {
        if (i > 0) parts.push([])
        parts.at(-1)!.push({ ...inline, text })
      })
  }
  return parts.map((inlines, i) => ({
    ...paragraph,
    inlines,
    sectionBreak: paragraph.sectionBreak && i === parts.length - 1,
  }))
}

/** The paragraph that a block would join on that side. None across a table, a control's edge or a section break. */
export function joinPartner(document: WordDocument, id: BlockId, step: 1 | -1): BlockId | undefined {
  const edge = (scanned: ScannedBlock, side: number): XmlElement => scanned.paragraphs.at(side > 0 ? -1 : 0)!
  const scanned = document.scanned(id)
  const wanted = scanned && sibling(edge(scanned, step), step)
  if (!scanned || wanted?.name !== 'w:p') return undefined
  const mark = step > 0 ? edge(scanned, step) : wanted
  if (expand(mark).child('w:pPr')?.child('w:sectPr')) return undefined
  // Only the paragraphs of text boxes are read in between.
  for (let index = scanned.block.index + step; document.blocks[index]?.part === scanned.block.part; index += step) {
    const other = document.scanned(document.blocks[index]!.id)!
    if (edge(other, -step).start === wanted.start) return other.block.id
    if (!other.host) break
  }
  return undefined
}
