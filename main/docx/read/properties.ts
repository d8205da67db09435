import type { Alignment, Margins, PaperSize, ParagraphFormat, TextFormat } from '../../core/format.ts'
import type { XmlElement } from '../xml/element.ts'
import type { ListProperties } from './story.ts'

const POINTS_PER: Record<string, number> = { pt: 1, in: 72, cm: 72 / 2.54, mm: 72 / 25.4, pc: 12, pi: 12, px: 0.75 }

const ALIGNMENTS = new Map<string | undefined, Alignment>([
  ['left', 'left'],
  ['start', 'left'],
  ['center', 'center'],
  ['right', 'right'],
  ['end', 'right'],
  ['both', 'justify'],
  ['distribute', 'distribute'],
])

export function wholeNumber(value: string | undefined): number | undefined {
  return value !== undefined && /^\d{1,9}$/.test(value) ? Number(value) : undefined
}

/** A bare number counts in `1 / unitsPerPoint` points, twips by default. Strict files may name a unit: `2.5cm`. */
export function points(value: string | undefined, unitsPerPoint = 20): number | undefined {
  const [, number, unit] = /^(-?[\d.]+)(pt|in|cm|mm|pc|pi|px)?$/.exec(value?.trim() ?? '') ?? []
  const result = unit ? Number(number) * POINTS_PER[unit]! : Number(number) / unitsPerPoint
  return Number.isFinite(result) ? Math.round(result * 100) / 100 : undefined
}

export function isOn(toggle: XmlElement | undefined): boolean | undefined {
  return toggle && !/^(0|false|off)$/.test(toggle.attribute('w:val') ?? '')
}

export function alignmentOf(properties: XmlElement | undefined): Alignment | undefined {
  return ALIGNMENTS.get(properties?.value('w:jc'))
}

/** Leaves out the undefined keys, so that spreading one format over another keeps what it does not set. */
export function defined<Format extends object>(format: Format): Format {
  for (const key in format) if (format[key] === undefined) delete format[key]
  return format
}

function colour(value: string | undefined): string | undefined {
  if (value === 'auto') return '#000000'
  return value && /^[\da-f]{6}$/i.test(value) ? `#${value.toUpperCase()}` : undefined
}

/** Properties as the file has them, less the tracked change that ends them. Equal for any two that say the same. */
export function currentSource(properties: XmlElement | undefined): string | undefined {
  const last = properties?.children.at(-1)
  return last?.name.endsWith('PrChange')
    ? last.bytes.toString('utf8', properties!.start, last.start)
    : properties?.source
}

export function readListProperties(pPr: XmlElement | undefined): ListProperties {
  const found: ListProperties = {}
  for (const child of pPr?.children ?? []) {
    if (child.name === 'w:pStyle') found.styleId = child.attribute('w:val')
    else if (child.name === 'w:outlineLvl') found.outlineLevel = wholeNumber(child.attribute('w:val'))
    else if (child.name === 'w:numPr')
      Object.assign(found, defined({ numId: child.value('w:numId'), level: wholeNumber(child.value('w:ilvl')) }))
  }
  return found
}

export function foreignLanguageOf(lang: XmlElement | undefined): string | undefined {
  const tag = lang?.attribute('w:val')
  return tag && !/^(?:en|zh|x|zxx|und)\b/i.test(tag) ? tag : undefined
}

/** `themeFonts` maps a name such as `minorHAnsi` to a typeface. */
export function readTextFormat(rPr: XmlElement | undefined, themeFonts: ReadonlyMap<string, string>): TextFormat {
  if (!rPr) return {}
  const fonts = rPr.child('w:rFonts')
  const font = (script: string): string | undefined =>
    themeFonts.get(fonts?.attribute(`w:${script}Theme`) ?? '') ?? fonts?.attribute(`w:${script}`)
  const underline = rPr.child('w:u')
  return defined({
    font: font('ascii') ?? font('hAnsi'),
    eastAsianFont: font('eastAsia'),
    size: points(rPr.value('w:sz'), 2),
    bold: isOn(rPr.child('w:b')),
    italic: isOn(rPr.child('w:i')),
    underline: underline?.attribute('w:val'),
    underlineColor: colour(underline?.attribute('w:color')),
    color: colour(rPr.value('w:color')),
    highlight: rPr.value('w:highlight'),
    strike: isOn(rPr.child('w:dstrike')) || isOn(rPr.child('w:strike')),
    verticalAlign: (['baseline', 'superscript', 'subscript'] as const).find(
      (kind) => kind === rPr.value('w:vertAlign'),
    ),
    hidden: isOn(rPr.child('w:vanish')),
    noProof: isOn(rPr.child('w:noProof')),
  })
}

function isSetApart(pPr: XmlElement): boolean | undefined {
  const [borders, fill] = [pPr.child('w:pBdr'), pPr.child('w:shd')?.attribute('w:fill')]
  if (pPr.child('w:framePr') || !/^(?:auto|ffffff|)$/i.test(fill ?? '')) return true
  return borders?.children.some((side) => !/^(?:nil|none)$/.test(side.attribute('w:val') ?? ''))
}

export function readParagraphFormat(pPr: XmlElement | undefined): ParagraphFormat {
  if (!pPr) return {}
  const [spacing, indent] = [pPr.child('w:spacing'), pPr.child('w:ind')]
  const characters = (side: string): number | undefined => points(indent?.attribute(`w:${side}Chars`), 100)
  const isAuto = (side: string): boolean | undefined => {
    const value = spacing?.attribute(`w:${side}Autospacing`)
    return value === undefined ? undefined : /^(1|true|on)$/.test(value)
  }
  const hangingCharacters = characters('hanging')
  const line = spacing?.attribute('w:line')
  const lineRule = (['atLeast', 'exact'] as const).find((rule) => rule === spacing?.attribute('w:lineRule')) ?? 'auto'
  const hanging = points(indent?.attribute('w:hanging'))
  return defined({
    alignment: alignmentOf(pPr),
    lineSpacing:
      lineRule === 'auto' && line?.endsWith('pt') ? points(line)! / 12 : points(line, lineRule === 'auto' ? 240 : 20),
    lineRule: line === undefined ? undefined : lineRule,
    indentLeft: points(indent?.attribute('w:left') ?? indent?.attribute('w:start')),
    indentRight: points(indent?.attribute('w:right') ?? indent?.attribute('w:end')),
    indentFirstLine: hanging ? -hanging : (points(indent?.attribute('w:firstLine')) ?? hanging),
    spaceBefore: points(spacing?.attribute('w:before')),
    spaceAfter: points(spacing?.attribute('w:after')),
    charactersLeft: characters('left') ?? characters('start'),
    charactersRight: characters('right') ?? characters('end'),
    charactersFirstLine: hangingCharacters ? -hangingCharacters : (characters('firstLine') ?? hangingCharacters),
    linesBefore: points(spacing?.attribute('w:beforeLines'), 100),
    linesAfter: points(spacing?.attribute('w:afterLines'), 100),
    autoBefore: isAuto('before'),
    autoAfter: isAuto('after'),
    pageBreakBefore: isOn(pPr.child('w:pageBreakBefore')),
    isSetApart: isSetApart(pPr),
    endsSection: pPr.child('w:sectPr') && true,
  })
}

export function readMargins(sectPr: XmlElement | undefined): Margins {
  const side = (name: string): number | undefined => points(sectPr?.child('w:pgMar')?.attribute(`w:${name}`))
  return defined({ top: side('top'), bottom: side('bottom'), left: side('left'), right: side('right') })
}

export function readPaper(sectPr: XmlElement | undefined): (PaperSize & { isLandscape: boolean }) | undefined {
  const [across, down] = ['w:w', 'w:h'].map((side) => points(sectPr?.child('w:pgSz')?.attribute(side)))
  if (!across || !down) return undefined
  return { width: Math.min(across, down), height: Math.max(across, down), isLandscape: across > down }
}
