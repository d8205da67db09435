import { EMU_PER_POINT } from '../read/atoms.ts'
import { points } from '../read/properties.ts'
import type { XmlElement } from '../xml/element.ts'
import { readChart } from './charts.ts'
import { childOf, colorIn, wordsIn, type Theme } from './drawing-xml.ts'
import { outlineOf } from './outlines.ts'
import { clamp, isTrue, localName } from './props.ts'
import { textWidth } from './sections.ts'
import type { Figure, Paper, Placement, Shape, Size } from './types.ts'

export interface DrawingContext extends Theme {
  paper: Paper
  /** The paragraph's left indent, from which its figures are placed. */
  indent: number
  /** The page has no running text, so a figure needs to push none aside. */
  isCover?: boolean
  picture(relationship: string | undefined): Pick<Shape, 'picture' | 'missing'>
  /** Sets a `w:txbxContent` aside as a region, and returns the index of its mark. */
  textBox(content: XmlElement, width: number): number
  readPart<Read>(relationship: string | undefined, read: (root: XmlElement) => Read): Read | undefined
}

export type Frame = Size & { x: number; y: number }

/** Where a figure asks to be, in the words of DrawingML. */
export interface Anchoring {
  wrap: 'around' | 'block' | 'front' | 'behind'
  horizontal: { from: string; align?: string; offset: number }
  vertical: { from: string; align?: string; offset: number }
  /** A higher one covers a lower. */
  layer: number
}

export const TEXT_BOX_INSET = [3.6, 7.2, 3.6, 7.2]
const TOP_LAYER = 2 ** 30
const GROUPS = new Set(['wgp', 'grpSp', 'wpc', 'lockedCanvas'])
const SHAPES = new Set(['wsp', 'sp', 'pic', 'cxnSp'])

/** A corner's radius, as a share of the shorter side. */
const ROUNDINGS = new Map([
  ['roundRect', 1 / 6],
  ['flowChartAlternateProcess', 1 / 6],
  ['flowChartTerminator', 1 / 2],
])

function emu(value: string | undefined): number {
  return points(value, EMU_PER_POINT) ?? 0
}

/** Of alternative content, the first branch is the one that Stet reads. */
export function shownChildren(element: XmlElement): readonly XmlElement[] {
  return element.name === 'mc:AlternateContent' ? element.children.slice(0, 1) : element.children
}

/** The outermost text boxes under an element. */
export function textBoxesIn(element: XmlElement): XmlElement[] {
  return localName(element.name) === 'txbxContent' ? [element] : shownChildren(element).flatMap(textBoxesIn)
}

function along(start: number, room: number, size: number, { align, offset }: Anchoring['horizontal']): number {
  if (align === 'center') return start + (room - size) / 2
  return start + (/right|bottom|outside/.test(align ?? '') ? room - size : align ? 0 : offset)
}

export function place(
  { wrap, horizontal, vertical, layer }: Anchoring,
  size: Size,
  { paper, indent, isCover }: DrawingContext,
): Placement {
  const room = textWidth(paper)
  const xFromPage = !/column|character|text|char/.test(horizontal.from)
  const yFromPage = !/paragraph|line|text/.test(vertical.from)
  const [xStart, xRoom] = /page|left/i.test(horizontal.from)
    ? [0, horizontal.from === 'page' ? paper.width : paper.left]
    : /right/i.test(horizontal.from)
      ? [paper.width - paper.right, paper.right]
      : [paper.left, room]
  const [yStart, yRoom] = /page|top/i.test(vertical.from)
    ? [0, vertical.from === 'page' ? paper.height : paper.top]
    : /bottom/i.test(vertical.from)
      ? [paper.height - paper.bottom, paper.bottom]
      : [paper.top, paper.height - paper.top - paper.bottom]
  const x = clamp(along(xStart, xRoom, size.width, horizontal), 0, Math.max(0, paper.width - size.width))
  const y = yFromPage
    ? clamp(along(yStart, yRoom, size.height, vertical), 0, Math.max(0, paper.height - size.height))
    : clamp(vertical.offset, -paper.height, paper.height)
  if (wrap === 'front' || wrap === 'behind' || (isCover && yFromPage)) {
    return {
      wrap: wrap === 'behind' ? wrap : 'front',
      x: xFromPage ? x : x - paper.left - indent,
      y,
      xFromPage,
      yFromPage,
      layer: clamp(layer || 0, 0, TOP_LAYER),
    }
  }
  const [before, after] = [x - paper.left, paper.left + room - x - size.width]
  const drop = yFromPage ? 0 : Math.max(0, y)
  if (wrap === 'block' || Math.abs(before - after) < 36) return { wrap: 'block', x: before - indent, y: drop }
  return before < after ? { wrap: 'left', x: before - indent, y: drop } : { wrap: 'right', x: after, y: drop }
}

/** A box that shrinks to its text, as WPS writes a page number, stays aligned as its frame is. */
export function aligned(shapes: Shape[], { horizontal: { align = '' } }: Anchoring): Shape[] {
  if (shapes.length > 1 || !shapes[0]?.hugs) return shapes
  return [{ ...shapes[0], hugs: align === 'center' ? align : /right|outside/.test(align) ? 'end' : 'start' }]
}

function anchoringOf(anchor: XmlElement): Anchoring {
  const axis = (name: string): Anchoring['horizontal'] => {
    // A position in percent comes with a fallback in absolute units.
    const fallbacks = anchor.childrenNamed('mc:AlternateContent').map(({ children }) => children.at(-1)?.child(name))
    const position = anchor.child(name) ?? fallbacks.find(Boolean)
    const from = position?.attribute('relativeFrom') ?? 'text'
    return { from, align: position?.child('wp:align')?.text, offset: emu(position?.child('wp:posOffset')?.text) }
  }
  const unwrapped = isTrue(anchor.attribute('behindDoc')) ? 'behind' : 'front'
  return {
    wrap: anchor.child('wp:wrapNone') ? unwrapped : anchor.child('wp:wrapTopAndBottom') ? 'block' : 'around',
    horizontal: axis('wp:positionH'),
    vertical: axis('wp:positionV'),
    layer: Number(anchor.attribute('relativeHeight')),
  }
}

function readShape(element: XmlElement, frame: Frame, context: DrawingContext): Shape {
  const properties = childOf(element, 'spPr')
  const [line, style, body] = [properties?.child('a:ln'), childOf(element, 'style'), childOf(element, 'bodyPr')]
  const paint = (own: XmlElement | undefined, reference: string): string | undefined => {
    const styled = style?.child(reference)
    if (own?.child('a:noFill')) return undefined
    const fill = own?.child('a:solidFill') ?? own?.child('a:gradFill')?.find('a:gs')
    return colorIn(fill ?? (styled?.attribute('idx') === '0' ? undefined : styled), context)
  }
  const geometry = properties?.child('a:prstGeom')?.attribute('prst')
  const [content] = textBoxesIn(element)
  const shape: Shape = { ...frame, rotation: Number(properties?.child('a:xfrm')?.attribute('rot') ?? 0) / 60000 }
  const bend = /^val (-?\d+)$/.exec(properties?.child('a:prstGeom')?.find('a:gd')?.attribute('fmla') ?? '')?.[1]
  shape.outline = outlineOf(geometry ?? '', {
    flipsAcross: isTrue(properties?.child('a:xfrm')?.attribute('flipH')),
    flipsDown: isTrue(properties?.child('a:xfrm')?.attribute('flipV')),
    bend: bend ? Number(bend) / 1000 : undefined,
    ends: ['a:headEnd', 'a:tailEnd'].map((end) => line?.child(end)?.attribute('type')),
  })
  // A box in place of a freeform would cover what the real shape leaves in sight.
  if (content || geometry) {
    shape.fill = paint(properties, 'a:fillRef')
    shape.stroke = paint(line, 'a:lnRef')
    shape.round = geometry === 'ellipse' || geometry === 'flowChartConnector'
    const rounding = ROUNDINGS.get(geometry ?? '')
    if (rounding) shape.cornerRadius = rounding * Math.min(frame.width, frame.height)
  }
  const fill = childOf(element, 'blipFill') ?? properties?.child('a:blipFill')
  if (fill || localName(element.name) === 'pic') {
    const [blip, crop] = [fill?.child('a:blip'), fill?.child('a:srcRect')]
    Object.assign(shape, context.picture(blip?.attribute('r:embed') || blip?.attribute('r:link')))
    const fraction = (value = '0'): number => Number.parseFloat(value) / (value.endsWith('%') ? 100 : 1e5)
    if (crop) shape.crop = ['l', 't', 'r', 'b'].map((side) => fraction(crop.attribute(side)))
  }
  if (content) {
    shape.inset = ['tIns', 'rIns', 'bIns', 'lIns'].map(
      (side, i) => points(body?.attribute(side), EMU_PER_POINT) ?? TEXT_BOX_INSET[i]!,
    )
    shape.centred = body?.attribute('anchor') === 'ctr'
    if (body?.attribute('wrap') === 'none') shape.hugs = 'start'
    shape.region = context.textBox(content, frame.width)
  }
  return shape
}

function frameIn(transform: XmlElement | undefined, offset: string, extent: string): Frame | undefined {
  const [at, size] = [transform?.child(offset), transform?.child(extent)]
  if (!size) return undefined
  const [x, y] = [emu(at?.attribute('x')), emu(at?.attribute('y'))]
  return { x, y, width: emu(size.attribute('cx')), height: emu(size.attribute('cy')) }
}

/** Maps `own`, which counts in a group's coordinates `space`, into the `frame` that the group fills. */
export function project(own: Frame, space: Frame, frame: Frame): Frame {
  const [across, down] = [frame.width / space.width || 0, frame.height / space.height || 0].map((scale) =>
    Number.isFinite(scale) ? scale : 1,
  ) as [number, number]
  const [x, y] = [frame.x + (own.x - space.x) * across, frame.y + (own.y - space.y) * down]
  return { x, y, width: own.width * across, height: own.height * down }
}

function readShapes(element: XmlElement, frame: Frame, context: DrawingContext): Shape[] {
  const name = localName(element.name)
  if (SHAPES.has(name)) return [readShape(element, frame, context)]
  if (!GROUPS.has(name)) return shownChildren(element).flatMap((child) => readShapes(child, frame, context))
  const space = frameIn(childOf(element, 'grpSpPr')?.child('a:xfrm'), 'a:chOff', 'a:chExt') ?? { ...frame, x: 0, y: 0 }
  return element.children.flatMap((child) => {
    const own = frameIn((childOf(child, 'spPr') ?? childOf(child, 'grpSpPr'))?.child('a:xfrm'), 'a:off', 'a:ext')
    return readShapes(child, own ? project(own, space, frame) : frame, context)
  })
}

/** The words of a diagram's shape, which may have a frame of their own. */
function readCaption(element: XmlElement, frame: Frame, context: DrawingContext): Shape[] {
  const body = childOf(element, 'txBody')
  const text = wordsIn(body)
  const properties = body?.find('a:rPr')
  const size = clamp(points(properties?.attribute('sz'), 100) ?? 12, 1, 400)
  const color = colorIn(properties?.child('a:solidFill') ?? childOf(element, 'style')?.child('a:fontRef'), context)
  const own = frameIn(childOf(element, 'txXfrm'), 'a:off', 'a:ext') ?? frame
  return text ? [{ ...own, caption: { text, size, color } }] : []
}

/** Word keeps the shapes that it last laid a diagram out as, in a part that the diagram's data names. */
function readDiagram(data: XmlElement | undefined, context: DrawingContext): Shape[] | undefined {
  const named = (root: XmlElement, name: string): XmlElement[] =>
    root.descendants().filter((inner) => localName(inner.name) === name)
  const drawing = context.readPart(childOf(data, 'relIds')?.attribute('r:dm'), (model) =>
    named(model, 'dataModelExt')[0]?.attribute('relId'),
  )
  // Its pictures are relationships of that part, which mean something else in this one.
  const inPart: DrawingContext = { ...context, picture: () => ({ missing: { what: 'picture' } }) }
  return context.readPart(drawing, (root) =>
    named(root, 'sp').flatMap((element) => {
      const frame = frameIn(childOf(element, 'spPr')?.child('a:xfrm'), 'a:off', 'a:ext')
      return frame ? [readShape(element, frame, inPart), ...readCaption(element, frame, context)] : []
    }),
  )
}

function readGraphic(data: XmlElement | undefined, frame: Frame, context: DrawingContext): Shape[] {
  const uri = data?.attribute('uri') ?? ''
  const what = /chart/.test(uri) ? 'chart' : /diagram/.test(uri) ? 'diagram' : 'object'
  const chart = context.readPart(childOf(data, 'chart')?.attribute('r:id'), (space) => readChart(space, context))
  if (chart) return [{ ...frame, chart }]
  const shapes = what === 'diagram' ? readDiagram(data, context) : data && readShapes(data, frame, context)
  return shapes?.length ? shapes : [{ ...frame, missing: { what } }]
}

/** Reads a `w:drawing`. */
export function readDrawing(drawing: XmlElement, context: DrawingContext): Figure[] {
  return drawing.children.map((holder) => {
    const extent = holder.child('wp:extent')
    const side = (name: string): number => clamp(emu(extent?.attribute(name)), 0, 2 * context.paper.height)
    const frame = { x: 0, y: 0, width: side('cx'), height: side('cy') }
    const data = holder.child('a:graphic')?.child('a:graphicData')
    return {
      width: frame.width,
      height: frame.height,
      placement: holder.name === 'wp:anchor' ? place(anchoringOf(holder), frame, context) : { wrap: 'inline' },
      shapes: aligned(readGraphic(data, frame, context), anchoringOf(holder)),
      altText: holder.child('wp:docPr')?.attribute('descr'),
    }
  })
}
