import { touchesLocked, type BlockId, type Place } from '../../core/block.ts'
import {
  PARAGRAPH_BREAK,
  type Changes,
  type Join,
  type NewInline,
  type ParagraphChanged,
  type PlacedContent,
  type PlacedParagraph,
  type Splice,
} from '../../core/edit/changes.ts'
import { mapCells } from '../../core/edit/new-content.ts'
import { StetError } from '../../core/errors.ts'
import type { WordDocument } from '../document.ts'
import { isInFieldCode } from '../read/fields.ts'
import type { ScannedBlock } from '../read/story.ts'
import { expandFirstChild } from '../xml/reader.ts'
import { withoutForbidden } from '../xml/text.ts'
import type { AddNote } from './notes.ts'
import { anchorElements, firstInBody, followed, isInBody } from './outline.ts'
import { canSplit, joinPartner, splitNew, splits } from './splits.ts'

function invalid(id: string, en: string, zh: string): StetError {
  return new StetError('invalid-change', {
    en: `Cannot save the change to ${id}: ${en}.`,
    zh: `无法保存对 ${id} 的修改：${zh}。`,
  })
}

const missing = (id: string): StetError => invalid(id, 'the document has no such paragraph', '文档中没有这一段')

/** The changes as they can really be written. Whatever has to differ from what was asked gets a note. */
export function vetChanges(document: WordDocument, changes: Changes, keepsComments: boolean, note: AddNote): Changes {
  const deleted = new Set(changes.deletedBlocks)
  for (const id of deleted) if (!document.scanned(id)) throw missing(id)
  const inRange = <Item extends Place>(items: Item[]): Item[] =>
    items.filter((item) => scannedAt(document, item) && !deleted.has(item.block))
  // A reason goes with its paragraph, but what someone wrote as a comment stays.
  const comments = (keepsComments ? changes.comments : []).filter(
    (comment) => scannedAt(document, comment) && comment.text.trim() && (comment.thread || !deleted.has(comment.block)),
  )
  const splices: Splice[] = []

  for (const [block, group] of Map.groupBy(inRange(changes.splices), (splice) => splice.block)) {
    const scanned = document.scanned(block)!
    let consumed = 0
    for (const splice of group.sort((a, b) => a.start - b.start || a.end - b.end)) {
      const { start, end } = splice
      if (start < consumed) throw invalid(block, 'two edits overlap', '两处修改互相重叠')
      consumed = end
      const comment = (keepsComments && splice.comment?.trim() && splice.comment) || undefined
      let insert = splice.insert.map((inline) => cleaned(inline, block, note))
      if (splits(insert) && !canSplit(scanned, splice)) {
        insert = insert.map((inline) => ({ ...inline, text: inline.text.replaceAll(PARAGRAPH_BREAK, '\n') }))
        note(block, 'breakBecameLine')
      }
      if (isSafe(scanned, splice)) {
        splices.push({ ...splice, insert, comment })
        continue
      }
      const proposal = `“${scanned.block.text.slice(start, end)}” → “${insert.map(({ text }) => text).join('')}”`
      const commented = keepsComments && scanned.block.story !== 'header' && scanned.block.story !== 'footer'
      if (commented) comments.push({ block, start, end, text: comment ? `${proposal}\n${comment}` : proposal })
      note(block, commented ? 'becameComment' : 'editLeftOut')
    }
  }
  const insertions = changes.insertions.flatMap((insertion) => vetInsertion(document, insertion, note))
  const anchors = new Set(insertions.map(({ after }) => after))
  const canJoin = ({ block, next }: Join): boolean => {
    let at = block
    do at = (!anchors.has(at) && joinPartner(document, at, 1)) || ''
    while (deleted.has(at))
    if (at !== next || deleted.has(block)) note(block, 'joinLeftOut')
    return at === next && !deleted.has(block)
  }
  return {
    joins: changes.joins?.filter(canJoin),
    blockDeleters: changes.blockDeleters,
    splices,
    formats: inRange(changes.formats),
    paragraphs: changes.paragraphs?.flatMap((change) =>
      deleted.has(change.block) ? [] : vetParagraph(document, change, note),
    ),
    comments,
    verdicts: changes.verdicts,
    threads: changes.threads?.map((thread) => (keepsComments ? thread : { ...thread, replies: [] })),
    deletedBlocks: [...deleted],
    insertions,
    margins: changes.margins,
    paper: changes.paper,
    rows: changes.rows?.map((insertion) => {
      if (!document.scannedTable(insertion.table)?.rows[Math.max(0, insertion.after)]) throw missing(insertion.table)
      const clean = (item: PlacedParagraph): PlacedParagraph[] =>
        splitNew({ ...item, inlines: item.inlines.map((inline) => cleaned(inline, item.id, note)) })
      return { ...insertion, rows: mapCells(insertion, (cell) => cell.flatMap(clean)) }
    }),
  }
}

/** A paragraph holds one formatting change, and so does its mark. Another author's stays. */
function vetParagraph(document: WordDocument, change: ParagraphChanged, note: AddNote): ParagraphChanged {
  const { paragraphs } = scannedAt(document, { block: change.block, start: 0, end: 0 })
  const pPr = expandFirstChild(paragraphs.at(-1)!, 'w:pPr')
  const isTaken = pPr?.child('w:pPrChange') && Object.keys(change.format).length > 0
  if (isTaken) note(change.block, 'paragraphFormatLeftOut')
  const mark = pPr?.child('w:rPr')?.child('w:rPrChange') ? undefined : change.mark
  return { block: change.block, format: isTaken ? {} : change.format, mark }
}

function scannedAt(document: WordDocument, { block, start, end }: Place): ScannedBlock {
  const scanned = document.scanned(block)
  if (!scanned) throw missing(block)
  const { text } = scanned.block
  if (!Number.isInteger(start) || !Number.isInteger(end) || start < 0 || end < start || end > text.length) {
    throw invalid(block, `${start}–${end} is outside its text`, `位置 ${start}–${end} 超出了该段文字`)
  }
  if ([start, end].some((offset) => (text.codePointAt(offset - 1) ?? 0) > 0xffff)) {
    throw invalid(block, `${start}–${end} cuts a character in half`, `位置 ${start}–${end} 把一个字符切成了两半`)
  }
  return scanned
}

function isSafe(scanned: ScannedBlock, splice: Splice): boolean {
  const { block, paragraphs } = scanned
  if (block.text !== '') return !touchesLocked(block, splice)
  return !isInFieldCode(scanned, paragraphs[0]!.contentStart) || !isInFieldCode(scanned, paragraphs.at(-1)!.contentEnd)
}

function cleaned<Inline extends NewInline>(inline: Inline, block: BlockId, note: AddNote): Inline {
  if (!('text' in inline)) return inline
  const text = withoutForbidden(inline.text)
  if (text === inline.text) return inline
  note(block, 'charactersRemoved')
  return { ...inline, text }
}

function vetInsertion(
  document: WordDocument,
  { after, content }: Changes['insertions'][number],
  note: AddNote,
): Changes['insertions'] {
  const anchor = after === null ? firstInBody(document) : anchorElements(document, after)[0]
  if (after !== null && !anchor) throw missing(after)
  const scanned = after === null ? undefined : document.scanned(after)
  const kept = content.filter((item) => item.kind === 'paragraph' || item.rows.length > 0)
  const first = kept[0]
  if (!first) return []
  if (
    !anchor ||
    (after !== null && anchor.name !== 'w:p' && !followed(anchor)) ||
    (scanned && isInFieldCode(scanned, anchor.end))
  ) {
    note(first.id, 'contentLeftOut')
    return []
  }
  const paragraph = (item: PlacedParagraph, mayBreak: boolean): PlacedParagraph => {
    if (item.sectionBreak && !mayBreak) note(item.id, 'sectionBreakLeftOut')
    return {
      ...item,
      sectionBreak: item.sectionBreak && mayBreak,
      inlines: item.inlines.map((inline) => cleaned(inline, item.id, note)),
    }
  }
  const vetted = (item: PlacedContent): PlacedContent[] =>
    item.kind === 'paragraph'
      ? splitNew(paragraph(item, isInBody(anchor)))
      : [{ ...item, rows: mapCells(item, (cell) => cell.flatMap((inner) => splitNew(paragraph(inner, false)))) }]
  return [{ after, content: kept.flatMap(vetted) }]
}
