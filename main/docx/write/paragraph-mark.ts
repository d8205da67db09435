import { ANNOTATIONS } from '../read/annotations.ts'
import type { XmlElement } from '../xml/element.ts'
import { withoutRevisions, type Marks } from './marks.ts'
import { refilled, withTextFormat } from './properties.ts'
import type { Read } from './splicer.ts'

const NOT_FORMATTING = new Set(['w:rPr', 'w:sectPr', 'w:pPrChange'])

function formatting(pPr: XmlElement | undefined): XmlElement[] {
  return pPr?.children.filter(({ name }) => !NOT_FORMATTING.has(name)) ?? []
}

/** What another paragraph needs to look the same. */
export function formattingOf(pPr: XmlElement | undefined): string {
  return formatting(pPr).map(withoutRevisions).join('')
}

export interface MarkChange {
  deleted?: boolean
  /** The person who deleted it. */
  author?: string
  /** The inside of a `w:pPr`, written as a tracked change of formatting. */
  formatting?: string
  /** The same for the mark's own `w:rPr`. */
  markFormatting?: string
}

/** The `w:pPr` of an original paragraph mark. */
export function originalMark(pPr: XmlElement | undefined, change: MarkChange, marks: Marks, read: Read): string {
  // A paragraph holds one formatting change, and another author's stays.
  const reformats =
    change.formatting !== undefined && change.formatting !== formattingOf(pPr) && !pPr?.child('w:pPrChange')
  const rPr = pPr?.child('w:rPr')
  const reformatsMark = change.markFormatting !== undefined && change.markFormatting !== withTextFormat(rPr)
  if (!change.deleted && !reformats && !reformatsMark) return pPr ? read(pPr) : ''

  const items = rPr?.children.filter(({ name }) => !reformatsMark || ANNOTATIONS.has(name)).map(read) ?? []
  if (reformatsMark)
    items.push(change.markFormatting!, marks.mark('w:rPrChange', `<w:rPr>${withTextFormat(rPr)}</w:rPr>`))
  if (change.deleted)
    items.splice(Number(rPr?.children[0]?.name === 'w:ins'), 0, marks.mark('w:del', '', change.author))
  const mark = refilled('w:rPr', rPr, items.join(''))
  // Some programs write these out of the schema's order, and rejecting has to give that order back.
  const kept = pPr?.children.filter(({ name }) => !reformats || NOT_FORMATTING.has(name)) ?? []
  const written = kept.map((child) => (child === rPr ? mark : read(child)))
  if (!rPr) written.splice(kept.findLastIndex(({ name }) => !NOT_FORMATTING.has(name)) + 1, 0, mark)
  if (!reformats) return refilled('w:pPr', pPr, written.join(''))
  const history = marks.mark('w:pPrChange', `<w:pPr>${formatting(pPr).map(read).join('')}</w:pPr>`, change.author)
  return refilled('w:pPr', pPr, change.formatting + written.join('') + history)
}

/** The `w:pPr` of a mark that we insert at the end of an original paragraph, whose own mark moves further on. */
export function insertedMark(
  pPr: XmlElement | undefined,
  { deleted, author, formatting: look = formattingOf(pPr), markFormatting }: MarkChange,
  marks: Marks,
  inserter?: string,
): string {
  const revisions = marks.mark('w:ins', '', inserter) + (deleted ? marks.mark('w:del', '', author) : '')
  return `<w:pPr>${look}<w:rPr>${revisions}${markFormatting ?? withTextFormat(pPr?.child('w:rPr'))}</w:rPr></w:pPr>`
}
