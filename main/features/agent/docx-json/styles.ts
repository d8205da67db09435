import { z } from 'zod'
import type { Alignment, ParagraphFormat, TextFormat } from '../../../core/format.ts'
import { refusal } from '../../../service/tools/refusal.ts'
import { MAX_LENGTH, type StylesJson } from './schema.ts'

export type StyleArray = (string | number | boolean)[]
export type StyleKind = 'pS' | 'rS' | 'cS' | 'tS'

export const ALIGNMENTS = ['left', 'center', 'right', 'justify', 'distribute'] as const
export const TABLE_ALIGNMENTS = ['left', 'center', 'right'] as const
export const HEIGHT_RULES = ['auto', 'atLeast', 'exact'] as const
const VERTICAL_ALIGNMENTS = ['top', 'center', 'bottom'] as const
/** By Word's WdUnderline and WdColorIndex. */
const UNDERLINES: Record<number, string> = {
  0: 'none',
  1: 'single',
  2: 'words',
  3: 'double',
  4: 'dash',
  6: 'thick',
  11: 'wave',
}
const HIGHLIGHTS =
  'none black blue cyan green magenta red yellow white darkBlue darkCyan darkGreen darkMagenta darkRed darkYellow darkGray lightGray'.split(
    ' ',
  )
const BLACK = '#000000'
const POINTS_A_LINE = 12
/** Under the rule "multiple" Word counts 12 to a line, but models also write 1.5. No one means 5 twelfths of a line. */
const MOST_LINES = 5
const FIXED_LINES = [1, 1.5, 2]

const flag = z.union([z.boolean(), z.literal([0, 1]).transform(Boolean)], 'expected true or false')
const colour = z
  .string()
  .regex(/^(#?[\da-f]{6})?$/i, 'expected #RRGGBB')
  .transform((value) => (value ? `#${value.slice(-6).toUpperCase()}` : undefined))
const length = z.number().min(0).max(MAX_LENGTH)
const indent = z.number().min(-MAX_LENGTH).max(MAX_LENGTH)
const name = z
  .string()
  .max(255)
  .regex(/^[^\p{Cc}\p{Cs}\uFFFE\uFFFF]*$/u, 'control characters are not allowed')
const oneOf = <Value extends string>(values: readonly Value[]): z.ZodType<Value> =>
  z.preprocess((value) => (typeof value === 'number' ? values[value] : value), z.enum(values))

/** The keys are in the order of the array's positions. */
const POSITIONS = {
  pS: z.object({
    alignment: oneOf(ALIGNMENTS),
    lineSpacing: length,
    indentLeft: indent,
    indentRight: indent,
    indentFirstLine: indent,
    spaceBefore: length,
    spaceAfter: length,
    styleName: name,
    lineSpacingRule: z.int().min(0).max(5),
  }),
  rS: z.object({
    fontName: name,
    fontSize: length,
    bold: flag,
    italic: flag,
    underline: z.preprocess(
      (value) => (typeof value === 'boolean' ? Number(value) : value),
      z.literal(Object.keys(UNDERLINES).map(Number)),
    ),
    underlineColor: colour,
    color: colour,
    highlight: z
      .int()
      .min(0)
      .max(HIGHLIGHTS.length - 1),
    strikethrough: flag,
    superscript: flag,
    subscript: flag,
  }),
  cS: z.object({
    rowSpan: z.int().min(0),
    colSpan: z.int().min(0),
    alignment: oneOf(ALIGNMENTS),
    verticalAlignment: oneOf(VERTICAL_ALIGNMENTS),
  }),
  tS: z.object({ tableAlignment: oneOf(TABLE_ALIGNMENTS) }),
}

export type Style<Kind extends StyleKind> = z.output<(typeof POSITIONS)[Kind]>

export function positionsOf(kind: StyleKind): string[] {
  return Object.keys(POSITIONS[kind].shape)
}

function isKind(text: string): text is StyleKind {
  return Object.hasOwn(POSITIONS, text)
}

function parseStyle<Kind extends StyleKind>(kind: Kind, id: string, items: unknown[]): Style<Kind> {
  const positions = positionsOf(kind)
  const layout = `The positions are [${positions.join(', ')}].`
  const wrong = (fault: string): Error => refusal('style-invalid', `Style ${id} ${fault}. ${layout}`)
  if (items.length < positions.length) throw wrong(`has ${items.length} items and needs ${positions.length}`)
  const bad = items.findIndex((item) => typeof item === 'object')
  if (bad >= 0) {
    const found = items[bad] === null ? 'null' : 'a nested value'
    throw wrong(`has ${found} at index ${bad} (${positions[bad] ?? 'extra'}); use 0, false or "" for a default`)
  }
  const parsed = POSITIONS[kind].safeParse(Object.fromEntries(positions.map((key, i) => [key, items[i]])))
  if (parsed.success) return parsed.data as Style<Kind>
  const [issue] = parsed.error.issues
  throw wrong(`has a wrong ${String(issue?.path[0])}: ${issue?.message}`)
}

/** The styles of a write. All are checked at once, used or not. */
export class StyleSheet {
  private readonly styles: StylesJson

  constructor(styles: StylesJson) {
    this.styles = styles
    for (const [id, items] of Object.entries(styles)) {
      const kind = id.slice(0, 2)
      if (isKind(kind)) parseStyle(kind, id, items)
    }
  }

  get<Kind extends StyleKind>(kind: Kind, id: string): Style<Kind> {
    const items = Object.hasOwn(this.styles, id) ? this.styles[id] : undefined
    if (items) return parseStyle(kind, id, items)
    const advice = `Add "${id}": [${positionsOf(kind).join(', ')}] to styles. Ids from an earlier read are not remembered.`
    throw refusal('style-missing', `Style "${id}" is used but not defined. ${advice}`)
  }
}

/** Names equal styles alike within one read. */
export class StyleNames {
  readonly styles: Record<string, StyleArray> = {}
  private readonly ids = new Map<string, string>()
  private readonly counts = { pS: 0, rS: 0, cS: 0, tS: 0 }

  name<Kind extends StyleKind>(kind: Kind, style: Style<Kind> | Record<string, StyleArray[number]>): string {
    const items = positionsOf(kind).map((key) => (style as Record<string, StyleArray[number]>)[key] ?? '')
    const key = kind + JSON.stringify(items)
    const id = this.ids.get(key) ?? `${kind}_${++this.counts[kind]}`
    this.ids.set(key, id)
    this.styles[id] = items
    return id
  }
}

export function rounded(value: number): number {
  return Math.round(value * 100) / 100
}

/** DocxJson has one font a run: the East Asian one where the text has Chinese in it. */
export function runStyleOf(format: TextFormat, text: string): Style<'rS'> {
  const underline = Object.entries(UNDERLINES).find(([, value]) => value === (format.underline ?? 'none'))
  return {
    fontName: (/\p{Script=Han}/u.test(text) ? format.eastAsianFont : undefined) ?? format.font ?? '',
    fontSize: format.size ?? 10,
    bold: !!format.bold,
    italic: !!format.italic,
    underline: Number(underline?.[0] ?? 1),
    underlineColor: format.underlineColor?.toUpperCase() ?? BLACK,
    color: format.color?.toUpperCase() ?? BLACK,
    highlight: Math.max(0, HIGHLIGHTS.indexOf(format.highlight ?? 'none')),
    strikethrough: !!format.strike,
    superscript: format.verticalAlign === 'superscript',
    subscript: format.verticalAlign === 'subscript',
  }
}

/** An empty font or colour and a size of 0 leave that property alone. */
export function textFormatOf(style: Style<'rS'>): TextFormat {
  return {
    ...(style.fontName && { font: style.fontName, eastAsianFont: style.fontName }),
    ...(style.fontSize > 0 && { size: Math.max(1, Math.round(style.fontSize * 2) / 2) }),
    bold: style.bold,
    italic: style.italic,
    underline: UNDERLINES[style.underline],
    ...(style.underline !== 0 && style.underlineColor && { underlineColor: style.underlineColor }),
    ...(style.color && { color: style.color }),
    highlight: HIGHLIGHTS[style.highlight],
    strike: style.strikethrough,
    verticalAlign: style.superscript ? 'superscript' : style.subscript ? 'subscript' : 'baseline',
  }
}

/** What must be laid over `current` to give `wanted`, as far as DocxJson can tell the two apart. */
export function formatDifference(current: TextFormat, wanted: Style<'rS'>): TextFormat {
  const seen: TextFormat = textFormatOf(runStyleOf(current, ''))
  const keepsFont = [current.font, current.eastAsianFont].includes(wanted.fontName)
  const differs = ([key, value]: [string, unknown]): boolean =>
    key === 'font' || key === 'eastAsianFont' ? !keepsFont : seen[key as keyof TextFormat] !== value
  return Object.fromEntries(Object.entries(textFormatOf(wanted)).filter(differs))
}

export function paragraphStyleOf(format: ParagraphFormat): Style<'pS'> {
  const { lineRule = 'auto', lineSpacing = 1 } = format
  const fixed = FIXED_LINES.indexOf(lineSpacing)
  return {
    alignment: format.alignment ?? 'left',
    lineSpacing: rounded(lineRule === 'auto' ? lineSpacing * POINTS_A_LINE : lineSpacing),
    indentLeft: rounded(format.indentLeft ?? 0),
    indentRight: rounded(format.indentRight ?? 0),
    indentFirstLine: rounded(format.indentFirstLine ?? 0),
    spaceBefore: rounded(format.spaceBefore ?? 0),
    spaceAfter: rounded(format.spaceAfter ?? 0),
    styleName: format.styleName ?? 'Normal',
    lineSpacingRule: { auto: fixed < 0 ? 5 : fixed, atLeast: 3, exact: 4 }[lineRule],
  }
}

export function paragraphFormatOf(style: Style<'pS'>): ParagraphFormat {
  const { lineSpacingRule: rule, lineSpacing: spacing, styleName, ...rest } = style
  const format: ParagraphFormat & { alignment: Alignment } = { ...rest, ...(styleName && { styleName }) }
  if (rule < 3 || spacing === 0) return { ...format, lineRule: 'auto', lineSpacing: FIXED_LINES[rule] ?? 1 }
  if (rule < 5) return { ...format, lineRule: rule === 3 ? 'atLeast' : 'exact', lineSpacing: spacing }
  return { ...format, lineRule: 'auto', lineSpacing: spacing > MOST_LINES ? spacing / POINTS_A_LINE : spacing }
}
