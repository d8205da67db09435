import type { Margins, PaperSize, TextFormat } from '../../core/format.ts'
import { ANNOTATIONS } from '../read/annotations.ts'
import { readPaper } from '../read/properties.ts'
import type { XmlElement } from '../xml/element.ts'
import { escapeXml } from '../xml/text.ts'
import { withoutRevisions } from './marks.ts'

export const order = (names: string): string[] => names.split(' ').map((name) => `w:${name}`)

// The schemas fix the order of these children.
const TEXT_ORDER = order(
  'rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof snapToGrid vanish ' +
    'webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText vertAlign rtl cs em lang ' +
    'eastAsianLayout specVanish oMath',
)
const SECTION_ORDER = order('headerReference footerReference footnotePr endnotePr type pgSz pgMar')
const DEFAULT_MARGINS = { top: 1440, right: 1440, bottom: 1440, left: 1440, header: 720, footer: 720, gutter: 0 }

export type Attributes = Record<string, string | number | undefined>

export function twips(points: number | undefined): number | undefined {
  return points === undefined ? undefined : Math.round(points * 20)
}

/** An empty element, or '' where no attribute has a value. An attribute of `base` stays unless it is named. */
export function property(name: string, attributes: Attributes, base?: XmlElement): string {
  return Object.values(attributes).some((value) => value !== undefined) ? amended(name, base, attributes) : ''
}

/** `base` with these attributes, of which an undefined one goes; '' where none is left. */
export function amended(name: string, base: XmlElement | undefined, attributes: Attributes): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined)
  const kept = base?.attributes().filter(([key]) => key.startsWith('w:') && !(key.slice(2) in attributes)) ?? []
  if (given.length + kept.length === 0) return ''
  const written = given.map(([key, value]) => ` w:${key}="${escapeXml(String(value))}"`)
  return `<w:${name}${kept.map(([, , source]) => source).join('')}${written.join('')}/>`
}

export function wrapped(name: string, content: string): string {
  return content && `<${name}>${content}</${name}>`
}

/** `content` in the tags of `element`, which keep its attributes, or in new ones. */
export function refilled(name: string, element: XmlElement | undefined, content: string): string {
  return element ? element.openTag + content + element.closeTag : wrapped(name, content)
}

/** The prefixes declared between an element and its paragraph, which a copy of its children needs elsewhere. */
export function declarationsAt(element: XmlElement | undefined): string {
  const declared = new Map<string, string>()
  for (let at = element; at; at = at.name === 'w:p' ? undefined : at.parent) {
    if (at.namespaces === at.parent?.namespaces) continue
    for (const [name, , source] of at.attributes())
      if (name.startsWith('xmlns') && !declared.has(name)) declared.set(name, source)
  }
  return [...declared.values()].join('')
}

/** The children of `base` without revisions, with each of `changes` put in its place. */
export function merged(
  base: XmlElement | undefined,
  changes: Map<string, string>,
  sequence: readonly string[],
): string {
  const children = (base?.children ?? []).filter(({ name }) => !changes.has(name) && !ANNOTATIONS.has(name))
  const items = children.map((child) => ({ name: child.name, xml: withoutRevisions(child) }))
  for (const [name, xml] of changes) {
    const before = sequence.slice(0, sequence.indexOf(name))
    items.splice(items.findLastIndex((item) => before.includes(item.name)) + 1, 0, { name, xml })
  }
  return items.map(({ xml }) => xml).join('')
}

/** The elements that do nothing but state a property. */
const STATED_BY: Partial<Record<keyof TextFormat, string[]>> = {
  size: order('sz szCs'),
  bold: order('b bCs'),
  italic: order('i iCs'),
  strike: order('strike dstrike'),
  color: order('color'),
  highlight: order('highlight'),
  verticalAlign: order('vertAlign'),
}

/** The inside of a `w:rPr`: that of `rPr`, with `format` laid over it. What is `inherited` anyway is taken off instead. */
export function withTextFormat(
  rPr: XmlElement | undefined,
  format: TextFormat = {},
  hint?: 'eastAsia',
  inherited: TextFormat = {},
): string {
  const changes = new Map<string, string>()
  const stated = <Key extends keyof TextFormat>(key: Key): TextFormat[Key] | undefined =>
    format[key] === inherited[key] ? undefined : format[key]
  const set = (name: string, attributes: Attributes, keepsOthers = false): void => {
    const xml = property(name, attributes, keepsOthers ? rPr?.child(`w:${name}`) : undefined)
    if (xml) changes.set(`w:${name}`, xml)
  }
  const toggle = (name: string, on: boolean | undefined): void => {
    if (on !== undefined) changes.set(`w:${name}`, on ? `<w:${name}/>` : `<w:${name} w:val="0"/>`)
  }
  const hex = (colour: string | undefined): string | undefined =>
    /^#?([\da-f]{6})$/i.exec(colour ?? '')?.[1]?.toUpperCase()
  const { font, eastAsianFont, size, underline, underlineColor } = format
  // A theme font beats a named one, so it has to go.
  const latin = font && { ascii: stated('font'), hAnsi: stated('font'), asciiTheme: undefined, hAnsiTheme: undefined }
  const eastAsian = eastAsianFont && { eastAsia: stated('eastAsianFont'), eastAsiaTheme: undefined }
  if (hint || latin || eastAsian)
    changes.set(
      'w:rFonts',
      amended('rFonts', rPr?.child('w:rFonts'), { ...(hint && { hint }), ...latin, ...eastAsian }),
    )
  for (const name of ['b', 'bCs']) toggle(name, format.bold)
  for (const name of ['i', 'iCs']) toggle(name, format.italic)
  toggle('strike', format.strike)
  if (format.strike === false && rPr?.child('w:dstrike')) toggle('dstrike', false)
  set('color', { val: hex(format.color) })
  for (const name of ['sz', 'szCs']) set(name, { val: size ? Math.max(1, Math.round(size * 2)) : undefined })
  set('highlight', { val: format.highlight })
  set(
    'u',
    {
      ...(underline && { val: underline }),
      ...(underlineColor && { color: hex(underlineColor), themeColor: undefined }),
    },
    true,
  )
  set('vertAlign', { val: format.verticalAlign })
  for (const key of Object.keys(format) as (keyof TextFormat)[])
    if (format[key] !== undefined && stated(key) === undefined)
      for (const name of STATED_BY[key] ?? []) changes.set(name, '')
  return merged(rPr, changes, TEXT_ORDER)
}

/** Strict files say start and end for left and right. */
export function side(name: string, strict: boolean): string {
  return strict && name === 'left' ? 'start' : strict && name === 'right' ? 'end' : name
}

/** The inside of a `w:sectPr`, with other margins or paper, or set to start on a new page. */
export function sectionProperties(
  sectPr: XmlElement | undefined,
  { margins = {}, paper }: { margins?: Margins; paper?: PaperSize } = {},
  onNewPage = false,
): string {
  const changes = new Map<string, string>()
  const old = sectPr?.child('w:pgMar')
  const sides = Object.entries(margins)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, twips(value as number)])
  if (sides.length > 0)
    changes.set('w:pgMar', property('pgMar', { ...(!old && DEFAULT_MARGINS), ...Object.fromEntries(sides) }, old))
  if (paper) {
    const [w, h] = readPaper(sectPr)?.isLandscape ? [paper.height, paper.width] : [paper.width, paper.height]
    // The code names the printer's old paper.
    changes.set('w:pgSz', amended('pgSz', sectPr?.child('w:pgSz'), { w: twips(w), h: twips(h), code: undefined }))
  }
  if (onNewPage) changes.set('w:type', property('type', { val: 'nextPage' }))
  return merged(sectPr, changes, SECTION_ORDER)
}
