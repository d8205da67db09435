import type { Sheet } from './parser/sheet.ts'

/** A figure as a page can show it. `width` is in points. */
export type ShownFigure =
  | { kind: 'picture'; url: string; width: number; altText?: string }
  | { kind: 'equation'; mathml: string }
  | { kind: 'opaque' }

export function shownFigure(sheet: Sheet, number: number): ShownFigure {
  const figure = sheet.figure(number)
  if (figure.kind !== 'picture') return figure
  const { mediaType, base64, width, altText } = figure.picture
  return { kind: 'picture', url: `data:${mediaType};base64,${base64}`, width, altText }
}
