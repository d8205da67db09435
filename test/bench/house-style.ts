import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Block } from '../../main/core/block.ts'
import { anchorAt } from '../../main/core/edit/anchor.ts'
import type { Op } from '../../main/core/edit/op.ts'
import { Review } from '../../main/core/edit/review.ts'
import type { Suggestion } from '../../main/core/edit/suggestion.ts'
import { openDocument, type WordDocument } from '../../main/docx/document.ts'
import { saveCopy } from '../../main/docx/save.ts'
import { DOCUMENT_CHECKS, documentCheckSettings } from '../../main/features/checks/document/index.ts'
import { checkStyle } from '../../main/features/house-style/check.ts'
import { StyleLibrary } from '../../main/features/house-style/library.ts'
import { withFolder } from '../support/measuring.ts'
import { hasShared, NO_SHARED, writeLongDocument } from '../support/shared.ts'
import { holds, median } from './ratios.ts'

const ROUNDS = 3

/** `count` accepted suggestions, spread evenly over the body, and then the save. */
async function save(document: WordDocument, count: number, opFor: (block: Block, i: number) => [Op, number, number]) {
  const fit = document.blocks.filter(
    ({ story, text, locked }) => story === 'body' && text.length >= 8 && locked.length === 0,
  )
  const suggestions = Array.from({ length: count }, (_, i): Suggestion => {
    const block = fit[Math.floor((i * fit.length) / count)]!
    const [op, start, end] = opFor(block, i)
    const seen = { text: block.text, start, end }
    return { id: i + 1, op, seen, category: 'format', reason: '', source: 'model', decision: 'accepted', acceptedAt: i }
  })
  await saveCopy(document, new Review(document, suggestions).changes(), { author: 'Stet', marks: 'tracked' })
}

function textEdit(block: Block): [Op, number, number] {
  return [{ kind: 'text', anchor: anchorAt(block, { start: 2, end: 4 }), replacement: '修改' }, 2, 4]
}

/** A size for all of a paragraph's text, or a line spacing, in turn. */
function formatFix(block: Block, i: number): [Op, number, number] {
  const anchor = anchorAt(block, { start: 0, end: block.text.length })
  const op: Op =
    i % 2
      ? { kind: 'format', anchor, format: { size: 13 } }
      : { kind: 'paragraph', anchor, format: { lineSpacing: 1.7 } }
  return [op, 0, block.text.length]
}

export default async function measure() {
  if (!hasShared) return console.log(`Skipped: ${NO_SHARED}.`)
  const thesis = await new StyleLibrary('').load('thesis-zh')
  const jobs = {
    'whole-document checks': (document) =>
      DOCUMENT_CHECKS.forEach((check) => check.run(document, documentCheckSettings.schema.parse({}))),
    own: (document) => [...checkStyle(document, new Review(document), 'own')],
    'thesis-zh': (document) => [...checkStyle(document, new Review(document), thesis)],
    '5,000 text edits': (document) => save(document, 5000, textEdit),
    '10,000 format fixes': (document) => save(document, 10_000, formatFix),
  } satisfies Record<string, (document: WordDocument) => unknown>

  return withFolder(async (folder) => {
    const bytes = readFileSync(writeLongDocument(join(folder, 'long.docx'), 3000))
    const rounds = new Map(Object.keys(jobs).map((name) => [name, [] as number[]]))
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, job] of Object.entries(jobs)) {
        const document = await openDocument(bytes, 'long.docx')
        // Processor time, which other work on the machine disturbs less than the clock.
        const start = process.cpuUsage()
        await job(document)
        rounds.get(name)!.push(process.cpuUsage(start).user / 1e6)
      }
    }
    const seconds = (name: keyof typeof jobs) => median(rounds.get(name)!)
    for (const name of Object.keys(jobs) as (keyof typeof jobs)[]) console.log(`${name}: ${seconds(name).toFixed(2)} s`)
    return [
      holds('own, against the whole-document checks', seconds('own') / seconds('whole-document checks'), 'at most', 1),
      holds('thesis-zh, against them', seconds('thesis-zh') / seconds('whole-document checks'), 'at most', 1),
      holds(
        'format fixes, against text edits',
        seconds('10,000 format fixes') / seconds('5,000 text edits'),
        'at most',
        2,
      ),
    ].every(Boolean)
  })
}
