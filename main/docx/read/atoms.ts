import type { AtomContent } from '../../core/document.ts'
import type { Picture } from '../../core/format.ts'
import type { Package } from '../package/package.ts'
import type { XmlElement } from '../xml/element.ts'
import { toMathMl } from './mathml.ts'
import { defined, points } from './properties.ts'
import { symbolText } from '../../core/text/symbols.ts'

export const EMU_PER_POINT = 12_700

type Floating = NonNullable<Picture['floating']>

const WRAPS: Record<string, Floating['wrap']> = {
  'wp:wrapTopAndBottom': 'topBottom',
  'wp:wrapSquare': 'square',
  'wp:wrapTight': 'tight',
  'wp:wrapThrough': 'through',
}

/** `part` holds the element, and its relationships lead to the picture. */
export function readAtom(element: XmlElement | undefined, part: string, files: Package): AtomContent {
  if (element?.name === 'm:oMath') return { kind: 'equation', mathml: toMathMl(element) }
  if (element?.name === 'w:sym') {
    const text = symbolText(element.attribute('w:font'), parseInt(element.attribute('w:char') ?? '', 16))
    return text ? { kind: 'symbol', text } : { kind: 'opaque' }
  }
  const picture = element && !element.find('w:txbxContent') && readPicture(element, part, files)
  return picture ? { kind: 'picture', picture } : { kind: 'opaque' }
}

function readPicture(element: XmlElement, part: string, files: Package): Picture | undefined {
  const id = element.find('a:blip')?.attribute('r:embed') ?? element.find('v:imagedata')?.attribute('r:id')
  const image = files.relationship(part, id)
  const data = image?.external === false && files.read(image.target)
  if (!data) return undefined
  const shape = element.find('v:shape')
  const side = (emu: string, css: string): number =>
    points(element.find('wp:extent')?.attribute(emu), EMU_PER_POINT) ??
    points(new RegExp(`(?:^|;)\\s*${css}:([^;]+)`).exec(shape?.attribute('style') ?? '')?.[1], 4 / 3) ??
    0
  const anchor = element.child('wp:anchor')
  return defined({
    mediaType: files.contentType(image.target) ?? 'application/octet-stream',
    base64: data.toString('base64'),
    width: side('cx', 'width'),
    height: side('cy', 'height'),
    altText: (element.find('wp:docPr')?.attribute('descr') ?? shape?.attribute('alt')) || undefined,
    floating: anchor && readFloating(anchor),
  })
}

function readFloating(anchor: XmlElement): Floating {
  const offset = (axis: string): number => points(anchor.child(axis)?.child('wp:posOffset')?.text, EMU_PER_POINT) ?? 0
  const unwrapped = /^(1|true)$/.test(anchor.attribute('behindDoc') ?? '') ? 'behindText' : 'inFrontOfText'
  return {
    wrap: anchor.children.map(({ name }) => WRAPS[name]).find(Boolean) ?? unwrapped,
    left: offset('wp:positionH'),
    top: offset('wp:positionV'),
  }
}
