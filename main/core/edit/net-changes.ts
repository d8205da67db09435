import { ORIGINAL, type Block, type Place } from '../block.ts'
import { changedFormat, type TextFormat } from '../format.ts'
import { piecesOf } from './anchor.ts'
import type { Changes, NewInline, NewText, PlacedParagraph, Splice } from './changes.ts'
import { inlineRuns, isAtom } from './new-content.ts'
import { effectOf } from './op-table.ts'
import type { Replayed } from './replay.ts'
import { groupFormats, overlaysByOffset, replayedTextRuns } from './replayed-format.ts'
import { Signing } from './signing.ts'

/** A suggestion's place in the original, with the comment to be saved for it. */
export type Note = Place & { text: string; changesText: boolean }

/** A list's number follows what is laid over all of its paragraph. */
function markFormat({ list, text }: Block, { overlays }: Replayed): TextFormat | undefined {
  const whole = overlays.filter(({ pieces }) => {
    const kept = pieces.filter(({ source }) => source === ORIGINAL)
    return kept[0]?.start === 0 && kept.at(-1)?.end === text.length
  })
  return list && whole.length > 0 ? Object.assign({}, ...whole.map(({ format }) => format)) : undefined
}

/** Adds the net effect on one original block. Edits on edits collapse: only what finally differs is written. */
export function addBlockChanges(
  changes: Changes,
  base: Block,
  replayed: Replayed,
  notes: readonly Note[],
  person?: string,
): void {
  const signing = new Signing(replayed.applied, person)
  const { block } = replayed
  const overlays = overlaysByOffset(replayed, base.text.length)
  const splices: Splice[] = []
  let insert: NewText[] = []
  let sources: number[] = []
  let consumed = 0
  let offset = 0

  const closeGap = (end: number): void => {
    const unchanged =
      insert.every(({ format }) => !format) &&
      insert.map(({ text }) => text).join('') === base.text.slice(consumed, end)
    const span = { start: consumed, end }
    if (!unchanged) splices.push({ block: base.id, ...span, insert, ...signing.splice(span, sources) })
    sources = []
    insert = []
  }

  for (const piece of piecesOf(block)) {
    const [from, to] = [offset, offset + piece.end - piece.start]
    const spans = overlays.length > 0 ? groupFormats(overlays, from, to) : [{ start: from, end: to, format: {} }]
    if (piece.source === ORIGINAL) closeGap(piece.start)
    else sources.push(piece.source)
    for (const { start, end, format } of spans) {
      const formatted = Object.keys(format).length > 0
      const span = { start: start + piece.start - from, end: end + piece.start - from }
      const text = block.text.slice(start, end)
      if (piece.source !== ORIGINAL)
        insert.push({ text, ...(formatted && { format }), ...signing.writing(piece.source) })
      else if (formatted) changes.formats.push({ block: base.id, ...span, format, ...signing.formatting(span) })
    }
    if (piece.source === ORIGINAL) consumed = piece.end
    offset = to
  }
  closeGap(base.text.length)
  const mark = markFormat(base, replayed)
  if (replayed.paragraph || mark)
    (changes.paragraphs ??= []).push({ block: base.id, format: replayed.paragraph ?? {}, mark })

  for (const { changesText, ...note } of notes) {
    const splice = splices.find(({ start, end }) => start <= note.end && note.start <= end)
    if (!changesText) changes.comments.push(note)
    else if (splice) splice.comment = splice.comment ? `${splice.comment}\n${note.text}` : note.text
  }
  for (const splice of splices) changes.splices.push(splice)
}

/** A new paragraph is inserted as it finally reads, so edits to it leave no marks of their own. */
export function finalParagraph(paragraph: PlacedParagraph, replayed: Replayed, person?: string): PlacedParagraph {
  if (!replayed.applied.some(({ op }) => effectOf(op) !== 'none')) return paragraph
  const { text, atoms } = replayed.block
  const contents = paragraph.inlines.filter(isAtom)
  const breaksPage = paragraph.inlines.some((inline) => 'pageBreak' in inline)
  const inlines: NewInline[] = []
  const signing = new Signing(replayed.applied, person)
  let length = 0
  const pieces = piecesOf(replayed.block).map(({ source, start, end }) => ({ source, end: (length += end - start) }))
  let nextAtom = 0
  const addAtomsUpTo = (offset: number): void => {
    while ((atoms[nextAtom]?.at ?? Infinity) <= offset) inlines.push(contents[nextAtom++]!)
  }

  for (const { start, end, format } of replayedTextRuns(replayed, inlineRuns(paragraph))) {
    for (let from = start; from < end;) {
      addAtomsUpTo(from)
      const piece = pieces.find((candidate) => candidate.end > from)!
      const to = Math.min(end, atoms[nextAtom]?.at ?? end, person ? piece.end : end)
      const parts = breaksPage ? text.slice(from, to).split(/(\n)/) : [text.slice(from, to)]
      for (const part of parts.filter(Boolean)) {
        inlines.push(
          breaksPage && part === '\n' ? { pageBreak: true } : { text: part, format, ...signing.writing(piece.source) },
        )
      }
      from = to
    }
  }
  addAtomsUpTo(text.length)
  return { ...paragraph, format: changedFormat(paragraph.format, replayed.paragraph ?? {}), inlines }
}
