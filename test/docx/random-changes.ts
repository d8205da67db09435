import { touchesLocked, type Block } from '../../main/core/block.ts'
import {
  noChanges,
  type Changes,
  type PlacedContent,
  type PlacedParagraph,
  type Splice,
} from '../../main/core/edit/changes.ts'
import type { WordDocument } from '../../main/docx/document.ts'
import type { ExpectedEdit } from '../support/redline.ts'

const REPLACEMENTS = ['', 'x', ' spaced ', '新的文字', '<&>"\'', '😀', 'a\tb', 'two\nlines', '$& $1']

/** Whole numbers below a bound, the same for the same seed. */
export function randomFrom(seed: number) {
  let state = seed >>> 0
  return (bound: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * bound)
  }
}

type Random = ReturnType<typeof randomFrom>

/** Up to `count` blocks of every kind: each part, cells, text boxes, and those with fields, atoms or revisions. */
function sample(document: WordDocument, random: Random, count: number) {
  const marked = new Set(document.existingMarks().map(({ block }) => block))
  const kindOf = ({ id, part, cell, inTextBox, atoms, text }: Block) => {
    const { fields, paragraphs } = document.scanned(id)!
    return [part, !cell, !inTextBox, atoms[0]?.kind, !fields.length, paragraphs.length, marked.has(id), !text].join()
  }
  const kinds = Map.groupBy(document.blocks, kindOf).values()
  return [...new Set(kinds.flatMap((blocks) => Array.from({ length: count }, () => blocks[random(blocks.length)]!)))]
}

function randomSplices(block: Block, random: Random): Splice[] {
  const { text, locked, atoms } = block
  const edges = [0, text.length, ...locked.flatMap(({ start, end }) => [start, end]), ...atoms.map(({ at }) => at)]
  const offsets = Array.from({ length: 2 * (1 + random(3)) }, () =>
    random(2) ? random(text.length + 1) : edges[random(edges.length)]!,
  )
    .map((offset) => (/[\udc00-\udfff]/.test(text[offset] ?? '') ? offset + 1 : offset))
    .sort((a, b) => a - b)
  return offsets
    .filter((_, i) => i % 2 === 0)
    .map((start, i) => ({
      block: block.id,
      start,
      end: random(3) ? offsets[2 * i + 1]! : start,
      insert: [{ text: REPLACEMENTS[random(REPLACEMENTS.length)]! }],
      comment: random(2) ? `Reason <${i}>` : undefined,
    }))
    .filter((splice) => !touchesLocked(block, splice))
}

/** Text edits, comments and formatting all over a document, with what each edited paragraph must then read. */
export function randomEdits(
  document: WordDocument,
  seed: number,
  count = 4,
): { changes: Changes; expect: ExpectedEdit[] } {
  const random = randomFrom(seed)
  const changes = noChanges()
  const expect: ExpectedEdit[] = []
  for (const block of sample(document, random, count)) {
    const splices = randomSplices(block, random)
    const after = splices.reduceRight(
      (text, { start, end, insert }) => text.slice(0, start) + insert[0]!.text + text.slice(end),
      block.text,
    )
    changes.splices.push(...splices)
    expect.push({ before: block.text, after })
    const untouched = { block: block.id, start: splices.at(-1)?.end ?? 0, end: block.text.length }
    if (random(3) === 0) changes.comments.push({ ...untouched, text: 'A remark' })
    if (random(3) === 0) changes.formats.push({ ...untouched, format: { bold: true, color: '#123456', font: 'Arial' } })
  }
  return { changes, expect }
}

export const newParagraph = (text: string, more: Partial<PlacedParagraph> = {}): PlacedParagraph => ({
  id: `new:${text}`,
  kind: 'paragraph',
  format: {},
  inlines: [{ text }],
  ...more,
})

export const newTable = (...rows: string[][]): PlacedContent => ({
  id: 'new:table',
  kind: 'table',
  columnWidths: [],
  rows: rows.map((row) => ({
    cells: row.map((text, column) => ({ column, rowSpan: 1, colSpan: 1, content: [newParagraph(text)] })),
  })),
})

/** Deleted and inserted paragraphs, rows and tables, breaks and margins. */
export function randomStructure(document: WordDocument, seed: number): Changes {
  const random = randomFrom(seed)
  const pool = [
    newParagraph('New', {
      format: { alignment: 'right', styleName: 'heading 2', indentLeft: 10, indentFirstLine: -5, lineSpacing: 1.5 },
    }),
    newParagraph('', { inlines: [{ pageBreak: true }] }),
    newParagraph('', { sectionBreak: true }),
    newTable(['a', 'b'], ['c', 'd']),
  ]
  const content = () => Array.from({ length: 1 + random(2) }, () => pool[random(pool.length)]!)
  const tables = document
    .tables()
    .filter(() => random(3) === 0)
    .slice(0, 5)
  const deleted = [
    ...sample(document, random, 1).flatMap(({ index }) =>
      document.blocks.slice(index, index + random(4)).map(({ id }) => id),
    ),
    ...tables.flatMap(({ rows }) =>
      rows.filter(() => random(3) > 0).flatMap(({ cells }) => cells.flatMap((cell) => cell.content)),
    ),
  ]
  const anchors = [null, ...sample(document, random, 1).map(({ id }) => id), ...tables.map(({ id }) => id)].filter(() =>
    random(2),
  )
  return {
    ...noChanges(),
    deletedBlocks: [...new Set(deleted)],
    insertions: anchors.map((after) => ({ after, content: content() })),
    margins: { left: 50 },
  }
}
