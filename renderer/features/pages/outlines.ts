import type { Outline, Shape } from '../../../main/docx/preview/types.ts'
import { PIXELS_PER_POINT } from './dom.ts'

const SVG = 'http://www.w3.org/2000/svg'
/** In pixels. */
const ARROW = { length: 8, halfWidth: 3.5 }

type Point = [x: number, y: number]

function arrowHead([x, y]: Point, [fromX, fromY]: Point): Point[] {
  const angle = Math.atan2(y - fromY, x - fromX)
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const barb = (side: number): Point => [x - ARROW.length * cos + side * sin, y - ARROW.length * sin - side * cos]
  return [[x, y], barb(ARROW.halfWidth), barb(-ARROW.halfWidth)]
}

export function drawOutline({ corners, closed, arrows }: Outline, { width, height, fill, stroke }: Shape): SVGElement {
  const svg = document.createElementNS(SVG, 'svg')
  const add = (points: Point[], paint: 'fill' | 'stroke', color = '', isClosed = true): void => {
    const path = document.createElementNS(SVG, 'path')
    // As a `color`, a document's value cannot name an address, which a `fill` could.
    path.style.color = color
    if (!path.style.color) return
    Object.assign(path.style, { fill: 'none', [paint]: 'currentColor' })
    path.setAttribute('d', `M${points.join(' ')}${isClosed ? 'Z' : ''}`)
    svg.append(path)
  }
  const points = corners.map(([x, y]): Point => [x * width * PIXELS_PER_POINT, y * height * PIXELS_PER_POINT])
  if (closed) add(points, 'fill', fill)
  add(points, 'stroke', stroke, closed)
  if (arrows[0]) add(arrowHead(points[0]!, points[1]!), 'fill', stroke)
  if (arrows[1]) add(arrowHead(points.at(-1)!, points.at(-2)!), 'fill', stroke)
  return svg
}
