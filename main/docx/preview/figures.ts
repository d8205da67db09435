import type { XmlElement } from '../xml/element.ts'
import { readDrawing, type DrawingContext } from './drawings.ts'
import type { Figure } from './types.ts'
import { readVml } from './vml.ts'

export const FIGURES = ['w:drawing', 'w:pict', 'w:object']

/** What the window can draw, by the file's first bytes: a content type is often wrong. */
// oxlint-disable no-control-regex
const SIGNATURES: [mediaType: string, start: RegExp][] = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8/],
  ['image/bmp', /^BM/],
  ['image/webp', /^RIFF....WEBP/s],
  ['image/avif', /^....ftypavif/s],
  ['image/emf', /^\x01\0\0\0.{36} EMF/s],
  ['image/wmf', /^(\xd7\xcd\xc6\x9a|[\x01\x02]\0\x09\0)/],
  // Office compresses only metafiles, as .emz and .wmz. The converter tells the two apart.
  ['image/emf', /^\x1f\x8b/],
  ['image/svg+xml', /<svg[\s>]/],
]

export function drawableType(bytes: Buffer): string | undefined {
  const head = bytes.toString('latin1', 0, 1024)
  return SIGNATURES.find(([, start]) => start.test(head))?.[0]
}

/** `element` is one of `FIGURES`. */
export function readFigures(element: XmlElement, context: DrawingContext): Figure[] {
  const drawing = element.name === 'w:drawing' ? element : element.child('w:drawing')
  return drawing ? readDrawing(drawing, context) : readVml(element, context)
}
