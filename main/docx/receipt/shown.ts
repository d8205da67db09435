import type { Place } from '../../core/block.ts'
import { PARAGRAPH_BREAK, type Changes, type NewContent, type NewParagraph } from '../../core/edit/changes.ts'
import { cellContent, inlineText } from '../../core/edit/new-content.ts'
import { indexBefore } from '../../core/edit/rows.ts'
import type { WordDocument } from '../document.ts'
import { flatten } from '../read/scan-support.ts'
import type { ScannedBlock } from '../read/story.ts'

/** Stands where structure may leave empty paragraphs: a deleted last mark, a merged cell, the gap between two tables. */
const SLACK = Symbol('any number of empty paragraphs')

const START = 'body:0'

type Expected = string | typeof SLACK

const paragraphText = ({ inlines }: NewParagraph): string => inlines.map(inlineText).join('')

/** A paragraph that the copy should have: one of the original's, by its id, or `added` after that one. */
export interface Wanted {
  id: string
  text: Expected
  /** What it is made of, in the offsets of each block's edited text: a part of a split block, or joined ones. */
  parts?: Place[]
  /** How many text boxes it stands in. */
  depth: number
  added?: { paragraph: NewParagraph; inNewTable: boolean }
}

export function boxDepth({ host }: ScannedBlock): number {
  return host ? boxDepth(host.scanned) + 1 : 0
}

function wantedFor(item: NewContent, id: string, depth: number): Wanted[] {
  const slack: Wanted = { id, depth, text: SLACK }
  const added = (paragraph: NewParagraph): Wanted => {
    return { id, depth, text: paragraphText(paragraph), added: { paragraph, inNewTable: item.kind === 'table' } }
  }
  if (item.kind === 'paragraph') return item.sectionBreak ? [added(item), slack] : [added(item)]
  return [slack, ...cellContent(item).flatMap((paragraph) => [added(paragraph), slack])]
}

/** Every paragraph's text as the changes should leave it, worked out on plain text alone. */
function expectedTexts(document: WordDocument, changes: Changes): Wanted[] {
  const deleted = new Set(changes.deletedBlocks)
  const splices = Map.groupBy(changes.splices, ({ block }) => block)
  const references = Map.groupBy(document.stories[0].noteReferences, ({ key }) => key)
  const goesWithHost = ({ host, note }: ScannedBlock): boolean =>
    host ? isGone(host.scanned) : (references.get(note ?? '')?.every(({ scanned }) => isGone(scanned)) ?? false)
  const isGone = (scanned: ScannedBlock): boolean => deleted.has(scanned.block.id) || goesWithHost(scanned)

  const placed = changes.insertions.map(({ after, content }) => {
    if (after === null) return { index: -1, end: 0, depth: 0, content }
    const table = document.scannedTable(after)
    const anchor =
      document.scanned(after) ??
      table!.rows.flatMap(({ cells }) => cells.flatMap(({ blocks }) => blocks)).findLast(({ dropped }) => !dropped)!
    const { end } = table?.element ?? anchor.paragraphs.at(-1)!
    let { index } = flatten([anchor]).at(-1)!.block
    const staysInside = (next: ScannedBlock | undefined): boolean =>
      next?.block.part === anchor.block.part && next.paragraphs[0]!.start < end
    while (staysInside(document.scanned(document.blocks[index + 1]?.id ?? ''))) index++
    return { index, end, depth: boxDepth(anchor), content: goesWithHost(anchor) ? [] : content }
  })
  const rows = (changes.rows ?? []).map(({ rows: added, ...place }) => {
    const table = document.scannedTable(place.table)!
    const anchor = table.rows[0]!.cells.flatMap(({ blocks }) => blocks)[0]!
    const end = table.rows[place.after]?.element.end ?? table.rows[0]!.element.start
    const content: NewContent[] = goesWithHost(anchor) ? [] : [{ kind: 'table', columnWidths: [], rows: added }]
    let index = indexBefore(document, place)
    const isBefore = (next: ScannedBlock | undefined): boolean =>
      next?.block.part === anchor.block.part && next.paragraphs[0]!.start < end
    while (isBefore(document.scanned(document.blocks[index + 1]?.id ?? ''))) index++
    return { index, end, depth: boxDepth(anchor), content }
  })
  const insertions = Map.groupBy(
    [...placed, ...rows].sort((a, b) => a.end - b.end),
    ({ index }) => index,
  )
  const expected: Wanted[] = []
  const addInsertions = (index: number): void => {
    for (const { content, depth } of insertions.get(index) ?? [])
      for (const wanted of content.flatMap((item) => wantedFor(item, document.blocks[index]?.id ?? START, depth)))
        expected.push(wanted)
  }

  const joins = new Map(changes.joins?.map(({ block, next }) => [block, next]))
  /** The end of a block that runs on, by the block that it runs into. */
  const carried = new Map<string, { text: string; parts: Place[] }>()

  addInsertions(-1)
  for (const { id, index, text, cell } of document.blocks) {
    let [result, consumed] = ['', 0]
    const breaks: number[] = []
    for (const { start, end, insert } of splices.get(id) ?? []) {
      const written = insert.map(inlineText).join('')
      result += text.slice(consumed, start)
      for (let at = -1; (at = written.indexOf(PARAGRAPH_BREAK, at + 1)) >= 0;) breaks.push(result.length + at)
      result += written
      consumed = end
    }
    result += text.slice(consumed)
    const scanned = document.scanned(id)!
    for (const [i, end] of [...breaks, result.length].entries()) {
      const start = i > 0 ? breaks[i - 1]! + 1 : 0
      const head = i === 0 ? carried.get(id) : undefined
      const whole = (head?.text ?? '') + result.slice(start, end)
      const parts = [...(head?.parts ?? []), { block: id, start, end }]
      // The unseen paragraph of a merged cell goes with its row, and one whose mark was already deleted with its text.
      const goesEmpty = whole === '' && (scanned.markDeleted || (deleted.size > 0 && cell !== undefined))
      const mayGo = goesEmpty || (deleted.size > 0 && isGone(scanned))
      if (i === breaks.length && joins.has(id)) carried.set(joins.get(id)!, { text: whole, parts })
      else expected.push({ id, depth: boxDepth(scanned), parts, text: mayGo ? SLACK : whole })
    }
    addInsertions(index)
  }
  return expected.sort((a, b) => a.depth - b.depth)
}

/**
 * Undefined if `texts` read as `changes` say. Otherwise the id of the block at or after which they do not.
 * They are sorted by `boxDepth`, since a split or a join changes which paragraph a text box is read after.
 * `looksRight` judges the rest of each paragraph that has text, given its index in `texts`.
 */
export function firstUnexpected(
  original: WordDocument,
  changes: Changes,
  texts: readonly string[],
  looksRight: (wanted: Wanted, index: number) => boolean,
): string | undefined {
  let next = 0
  let slack = false
  for (const wanted of expectedTexts(original, changes)) {
    const { id, text } = wanted
    if (text === SLACK) slack = true
    else {
      while (slack && text !== '' && texts[next] === '') next++
      if (texts[next++] !== text || (text !== '' && !looksRight(wanted, next - 1))) return id
      slack &&= text === ''
    }
  }
  return texts.slice(next).some((text) => text !== '' || !slack) ? (original.blocks.at(-1)?.id ?? START) : undefined
}
