import type { Figure, Placement, Shape } from '../../../main/docx/preview/types.ts'
import { element, points } from './dom.ts'
import { drawOutline } from './outlines.ts'

export interface FigureContext {
  /** Draws the shape's picture or chart. */
  picture(shape: Shape, failed: (missing: NonNullable<Shape['missing']>) => void): HTMLElement
  /** The element that holds, or will hold, a text box's paragraphs. */
  region(mark: number): HTMLElement
  describeMissing(missing: NonNullable<Shape['missing']>): string
}

/** More than any layer, so that subtracting it puts a figure under the text. */
const BEHIND = 2 ** 30 + 1

export function drawFigure(figure: Figure, context: FigureContext): HTMLElement {
  const drawn = element('span', `figure ${figure.placement.wrap}`, {
    width: points(figure.width),
    minHeight: points(figure.height),
    ...position(figure.placement),
  })
  if (figure.altText) drawn.title = figure.altText
  drawn.append(...figure.shapes.map((shape) => drawShape(shape, figure.altText ?? '', context)))
  return drawn
}

function position(placement: Placement): Partial<CSSStyleDeclaration> {
  if (placement.wrap === 'inline') return {}
  const [x, y] = [points(placement.x), points(placement.y)]
  if (!('xFromPage' in placement))
    return { [placement.wrap === 'right' ? 'marginRight' : 'marginLeft']: x, marginTop: y }
  return {
    [placement.xFromPage ? 'left' : 'marginLeft']: x,
    [placement.yFromPage ? 'top' : 'marginTop']: y,
    zIndex: String(placement.wrap === 'front' ? placement.layer : placement.layer - BEHIND),
  }
}

function drawShape(shape: Shape, altText: string, context: FigureContext): HTMLElement {
  const drawn = element('span', 'shape', {
    margin: points(shape.y, 0, 0, shape.x),
    width: points(shape.width),
    // A text box grows with its text, since none of it may be out of sight.
    [shape.region === undefined ? 'height' : 'minHeight']: points(shape.height),
    backgroundColor: shape.fill ?? '',
    outline: shape.stroke ? `1px solid ${shape.stroke}` : '',
    borderRadius: shape.round ? '50%' : points(shape.cornerRadius ?? 0),
    rotate: shape.rotation ? `${shape.rotation}deg` : '',
    alignContent: shape.centred ? 'center' : '',
  })
  if (shape.hugs)
    Object.assign(drawn.style, { width: 'max-content', maxWidth: points(shape.width), justifySelf: shape.hugs })
  if (shape.outline) {
    Object.assign(drawn.style, { backgroundColor: '', outline: '' })
    drawn.append(drawOutline(shape.outline, shape))
  }
  const showMissing = (missing: NonNullable<Shape['missing']>): void => {
    const box = element('span', 'missing')
    box.role = 'img'
    box.title = box.ariaLabel = [context.describeMissing(missing), altText].filter(Boolean).join('\n')
    box.dataset.label = context.describeMissing(missing)
    box.dataset.format = missing.format ?? ''
    drawn.prepend(box)
  }
  if (shape.missing) showMissing(shape.missing)
  if (shape.picture !== undefined || shape.chart) {
    const picture = context.picture(shape, (missing) => {
      picture.remove()
      showMissing(missing)
    })
    if (shape.crop) picture.style.setProperty('object-view-box', viewBox(shape.crop))
    Object.assign(picture, { role: 'img', ariaLabel: altText || (shape.chart?.title ?? ''), draggable: false })
    drawn.append(picture)
  }
  if (shape.caption) {
    drawn.dataset.caption = shape.caption.text
    Object.assign(drawn.style, { fontSize: points(shape.caption.size), color: shape.caption.color ?? 'black' })
  }
  if (shape.wordArt) {
    drawn.dataset.wordArt = shape.wordArt
    drawn.style.fontSize = points(Math.min(shape.height, shape.width / shape.wordArt.length))
  }
  if (shape.region !== undefined) {
    const box = context.region(shape.region)
    box.style.padding = points(...(shape.inset ?? [0]))
    drawn.append(box)
  }
  return drawn
}

function viewBox([left = 0, top = 0, right = 0, bottom = 0]: number[]): string {
  return `inset(${[top, right, bottom, left].map((fraction) => `${fraction * 100}%`).join(' ')})`
}
