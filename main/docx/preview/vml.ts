import { EMU_PER_POINT } from '../read/atoms.ts'
import { points } from '../read/properties.ts'
import type { XmlElement } from '../xml/element.ts'
import {
  aligned,
  place,
  project,
  shownChildren,
  TEXT_BOX_INSET,
  textBoxesIn,
  type Anchoring,
  type DrawingContext,
  type Frame,
} from './drawings.ts'
import { outlineOf } from './outlines.ts'
import { clamp, localName } from './props.ts'
import { textWidth } from './sections.ts'
import type { Figure, Outline, Shape } from './types.ts'

const PLAIN_SHAPES = new Set(['v:rect', 'v:roundrect', 'v:oval', 'v:line'])
const SHAPES = new Set([...PLAIN_SHAPES, 'v:shape', 'v:image', 'v:group', 'v:polyline', 'v:curve', 'v:arc'])
/** Word's numbered shape types, by their names in DrawingML. */
const PRESETS = new Map([
  ['#_x0000_t4', 'diamond'],
  ['#_x0000_t13', 'rightArrow'],
  ['#_x0000_t32', 'straightConnector1'],
  ['#_x0000_t67', 'downArrow'],
  ['#_x0000_t110', 'flowChartDecision'],
])
/** A bare number is a pixel. */
const PIXELS_PER_POINT = 96 / 72

/** The `style` attribute is read for its numbers, and never handed to the browser. */
function styleOf(element: XmlElement): Map<string, string> {
  const declarations = (element.attribute('style') ?? '').split(';').map((declaration) => declaration.split(':'))
  return new Map(declarations.map(([name = '', value = '']) => [name.trim(), value.trim()]))
}

function pair(value: string | undefined, perPoint: number): [number, number] {
  const [x, y] = (value ?? '').split(',')
  return [points(x, perPoint) ?? 0, points(y, perPoint) ?? 0]
}

function frameOf(element: XmlElement, perPoint: number): Frame {
  const style = styleOf(element)
  const length = (name: string): number => points(style.get(name), perPoint) ?? 0
  if (element.name === 'v:line') {
    const [[x, y], [toX, toY]] = [pair(element.attribute('from'), perPoint), pair(element.attribute('to'), perPoint)]
    return { x: Math.min(x, toX), y: Math.min(y, toY), width: Math.abs(toX - x), height: Math.abs(toY - y) }
  }
  const [x, y] = [length('left') + length('margin-left'), length('top') + length('margin-top')]
  return { x, y, width: length('width'), height: length('height') }
}

function outlineIn(element: XmlElement): Outline | undefined {
  const flip = styleOf(element).get('flip') ?? ''
  const [from, to] = [pair(element.attribute('from'), 1), pair(element.attribute('to'), 1)]
  return outlineOf(element.name === 'v:line' ? 'line' : (PRESETS.get(element.attribute('type') ?? '') ?? ''), {
    flipsAcross: flip.includes('x') !== from[0] > to[0],
    flipsDown: flip.includes('y') !== from[1] > to[1],
    ends: ['startarrow', 'endarrow'].map((end) => element.child('v:stroke')?.attribute(end)),
  })
}

function readShapes(element: XmlElement, frame: Frame, context: DrawingContext): Shape[] {
  if (element.name === 'v:group') {
    const [[x, y], [width, height]] = [
      pair(element.attribute('coordorigin'), 1),
      pair(element.attribute('coordsize') ?? '1000,1000', 1),
    ]
    const inner = (child: XmlElement): Frame => project(frameOf(child, 1), { x, y, width, height }, frame)
    return shapesIn(element).flatMap((child) => readShapes(child, inner(child), context))
  }
  const shape: Shape = { ...frame, round: element.name === 'v:oval' }
  const image = element.child('v:imagedata')
  const [content] = textBoxesIn(element)
  shape.outline = outlineIn(element)
  const relationship = image?.attribute('r:id') ?? image?.attribute('o:relid') ?? image?.attribute('r:href')
  if (relationship) Object.assign(shape, context.picture(relationship))
  else if (content || shape.outline || PLAIN_SHAPES.has(element.name)) {
    const paint = (switchName: string, colorName: string, usual: string): string | undefined =>
      element.attribute(switchName)?.startsWith('f')
        ? undefined
        : (element.attribute(colorName)?.split(' ')[0] ?? usual)
    shape.fill = paint('filled', 'fillcolor', 'white')
    shape.stroke = paint('stroked', 'strokecolor', 'black')
  }
  shape.wordArt = element.child('v:textpath')?.attribute('string')
  if (shape.wordArt || shape.outline) shape.rotation = Number.parseFloat(styleOf(element).get('rotation') ?? '') % 360
  if (content) {
    const stated = (element.child('v:textbox')?.attribute('inset') ?? '').split(',')
    // VML lists the left side first.
    shape.inset = TEXT_BOX_INSET.map((usual, side) => points(stated[(side + 1) % 4], EMU_PER_POINT) ?? usual)
    if (styleOf(element).get('mso-wrap-style') === 'none') shape.hugs = 'start'
    shape.region = context.textBox(content, frame.width)
  }
  return [shape]
}

function shapesIn(element: XmlElement): XmlElement[] {
  return shownChildren(element).flatMap((child) => (SHAPES.has(child.name) ? [child] : shapesIn(child)))
}

function anchoringOf(element: XmlElement, frame: Frame): Anchoring {
  const style = styleOf(element)
  const axis = (name: string, offset: number): Anchoring['horizontal'] => {
    const align = style.get(`mso-position-${name}`)
    return {
      from: style.get(`mso-position-${name}-relative`) ?? 'text',
      align: align === 'absolute' ? undefined : align,
      offset,
    }
  }
  const wrap = element.children.find(({ name }) => localName(name) === 'wrap')?.attribute('type') ?? 'none'
  const unwrapped = Number(style.get('z-index')) < 0 ? 'behind' : 'front'
  return {
    wrap: wrap === 'none' ? unwrapped : wrap === 'topAndBottom' ? 'block' : 'around',
    horizontal: axis('horizontal', frame.x),
    vertical: axis('vertical', frame.y),
    layer: Number(style.get('z-index')),
  }
}

/** Reads a `w:pict` or a `w:object`. */
export function readVml(holder: XmlElement, context: DrawingContext): Figure[] {
  return shapesIn(holder).map((element) => {
    const stated = frameOf(element, PIXELS_PER_POINT)
    const fills = element.attribute('o:hr') !== undefined || (stated.width === 0 && element.child('v:textbox'))
    const width = fills ? textWidth(context.paper) : clamp(stated.width, 0, 2 * context.paper.width)
    const frame = { x: 0, y: 0, width, height: clamp(stated.height, 0, 2 * context.paper.height) }
    const floats = styleOf(element).get('position') === 'absolute'
    return {
      width,
      height: frame.height,
      placement: floats ? place(anchoringOf(element, stated), frame, context) : { wrap: 'inline' },
      shapes: aligned(readShapes(element, frame, context), anchoringOf(element, stated)),
      altText: element.attribute('alt'),
    }
  })
}
