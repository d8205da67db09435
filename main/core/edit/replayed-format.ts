import { ORIGINAL, type Piece, type Span } from '../block.ts'
import type { FormattedSpan, TextFormat } from '../format.ts'
import { piecesOf, spansOf } from './anchor.ts'
import type { Replayed } from './replay.ts'

/** One entry for each UTF-16 unit of a block's current text. */
export type FormatByOffset = (TextFormat | undefined)[]

const NO_FORMAT: TextFormat = {}

/** For each piece, the original character whose formatting new text there takes: what it replaces, or else follows. */
function modelsOf(pieces: readonly Piece[]): number[] {
  let consumed = 0
  return pieces.map((piece, i) => {
    if (piece.source === ORIGINAL) return (consumed = piece.end)
    const nextKept = pieces.slice(i).find(({ source }) => source === ORIGINAL)
    return Math.max(0, nextKept?.start === consumed ? consumed - 1 : consumed)
  })
}

/** The formatting that accepted suggestions laid over the text, whether before or after it was edited. */
export function overlaysByOffset({ block, overlays }: Replayed, originalLength: number): FormatByOffset {
  const formats: FormatByOffset = Array.from({ length: overlays.length > 0 ? block.text.length : 0 })
  const lay = ({ start, end }: Span, format: TextFormat): void => {
    // Neighbours that had one format share the next, so that grouping them costs nothing.
    for (let i = start, below: TextFormat | undefined, laid = format; i < end; i++) {
      if (formats[i] !== below) laid = { ...(below = formats[i]), ...format }
      formats[i] = laid
    }
  }
  const pieces = piecesOf(block)
  const models = overlays.length > 0 ? modelsOf(pieces).map((model) => Math.min(model, originalLength - 1)) : []
  for (let i = 0, start = 0; i < models.length; i++) {
    const end = start + pieces[i]!.end - pieces[i]!.start
    const holdsModel = (over: Piece): boolean =>
      over.source === ORIGINAL && over.start <= models[i]! && models[i]! < over.end
    for (const overlay of pieces[i]!.source === ORIGINAL ? [] : overlays)
      if (overlay.pieces.some(holdsModel)) lay({ start, end }, overlay.format)
    start = end
  }
  for (const overlay of overlays)
    for (const span of overlay.pieces.flatMap((piece) => spansOf(pieces, piece))) lay(span, overlay.format)
  return formats
}

export function groupFormats(formats: FormatByOffset, from: number, to: number): FormattedSpan[] {
  const spans: FormattedSpan[] = []
  for (let i = from; i < to; i++) {
    const format = formats[i] ?? NO_FORMAT
    const last = spans.at(-1)
    if (last && (last.format === format || JSON.stringify(last.format) === JSON.stringify(format))) last.end++
    else spans.push({ start: i, end: i + 1, format })
  }
  return spans
}

/** Effective formatting of the current text. As in the saved file, new text takes that of what it replaces or follows. */
export function replayedTextRuns(replayed: Replayed, baseRuns: readonly FormattedSpan[]): FormattedSpan[] {
  const formatAt = (offset: number): TextFormat =>
    (baseRuns.find(({ end }) => offset < end) ?? baseRuns.at(-1))?.format ?? {}
  const pieces = piecesOf(replayed.block)
  const models = modelsOf(pieces)
  const formats: FormatByOffset = []
  pieces.forEach((piece, i) => {
    for (let at = piece.start; at < piece.end; at++) formats.push(formatAt(piece.source === ORIGINAL ? at : models[i]!))
  })
  let [below, above, laid]: FormatByOffset = []
  overlaysByOffset(replayed, baseRuns.at(-1)?.end ?? 0).forEach((overlay, i) => {
    if (!overlay) return
    if (formats[i] !== below || overlay !== above) laid = { ...(below = formats[i]), ...(above = overlay) }
    formats[i] = laid
  })
  return groupFormats(formats, 0, formats.length)
}
