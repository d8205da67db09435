import { ORIGINAL } from '../block.ts'
import type { FormattedSpan, TextFormat } from '../format.ts'
import { piecesOf, spansOf } from './anchor.ts'
import type { Replayed } from './replay.ts'

/** One entry for each UTF-16 unit of a block's current text. */
export type FormatByOffset = (TextFormat | undefined)[]

/** The formatting that accepted suggestions laid over the text. */
export function overlaysByOffset({ block, overlays }: Replayed): FormatByOffset {
  const formats: FormatByOffset = Array.from({ length: overlays.length > 0 ? block.text.length : 0 })
  for (const overlay of overlays) {
    for (const { start, end } of overlay.pieces.flatMap((piece) => spansOf(piecesOf(block), piece))) {
      for (let i = start; i < end; i++) formats[i] = { ...formats[i], ...overlay.format }
    }
  }
  return formats
}

export function groupFormats(formats: FormatByOffset, from: number, to: number): FormattedSpan[] {
  const spans: FormattedSpan[] = []
  for (let i = from; i < to; i++) {
    const format = formats[i] ?? {}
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
  const formats: FormatByOffset = []
  let consumed = 0
  pieces.forEach((piece, i) => {
    const nextKept = pieces.slice(i).find(({ source }) => source === ORIGINAL)
    const inherited = formatAt(nextKept?.start === consumed ? consumed - 1 : consumed)
    for (let at = piece.start; at < piece.end; at++) formats.push(piece.source === ORIGINAL ? formatAt(at) : inherited)
    if (piece.source === ORIGINAL) consumed = piece.end
  })
  overlaysByOffset(replayed).forEach((overlay, i) => {
    if (overlay) formats[i] = { ...formats[i], ...overlay }
  })
  return groupFormats(formats, 0, formats.length)
}
