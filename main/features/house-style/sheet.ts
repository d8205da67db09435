import { z } from 'zod'
import type { Margins, PaperSize } from '../../core/format.ts'
import { inLanguage, type Bilingual, type Language } from '../../core/wording.ts'
import { KEYS, parseSwitch, PROPERTIES, type Key } from './properties.ts'
import { PAPERS, paperName, SIDES, STYLED_ROLES, type HouseStyle, type StyledRole } from './style.ts'
import { inCentimetres, parseLength } from './units.ts'

/** A style in the words of its file, and of the form in which a person corrects it. */
export interface Sheet {
  name: string
  paper?: string
  margins?: Partial<Record<keyof Margins, string>>
  roles: Partial<Record<StyledRole, Partial<Record<Key, string>>>>
  caption_place?: { figure?: string; table?: string }
  reference_style?: string
  empty_paragraphs?: string
  unstyled_headings?: string
}

/** The keys of a table in a style file, with their schemas. */
function tableOf<Name extends string, Schema extends z.ZodType>(
  names: readonly Name[],
  schemaOf: (name: Name) => Schema,
) {
  const shape = Object.fromEntries(names.map((name) => [name, schemaOf(name).optional()]))
  return z.strictObject(shape as Record<Name, z.ZodOptional<Schema>>)
}

const scalar = z.union([z.string(), z.number(), z.boolean()])

/** What is expected travels in the issue, so that the refusal can say it in either language. */
function read<Input, Value>(schema: z.ZodType<Input>, expected: Bilingual, parse: (input: Input) => Value | undefined) {
  return schema.describe(`Give ${expected.en}.`).transform((input, context) => {
    const value = parse(input)
    if (value === undefined) context.issues.push({ code: 'custom', input, params: expected })
    return value as Value
  })
}

const tidy = (value: unknown): string => String(value).normalize('NFKC').trim()

function one<Value>(expected: Bilingual, parse: (text: string) => Value | undefined) {
  return read(scalar, expected, (value) => parse(tidy(value)))
}

/** A list, or a text with commas in it, allows several values. */
function several<Value>(expected: Bilingual, parse: (text: string) => Value | undefined) {
  return read(z.union([scalar, z.array(scalar).min(1)]), expected, (given) => {
    const texts = [given].flat().flatMap((value) => tidy(value).split(/\s*(?:、|(?<!\d),|,(?!\d))\s*/))
    const values = texts.map(parse)
    return values.every((value) => value !== undefined) ? values : undefined
  })
}

function pointsIn(text: string, least: number, most: number): number | undefined {
  const points = Number.parseFloat(parseLength(text.toLowerCase(), ['pt']) ?? '')
  return points >= least && points <= most ? points : undefined
}

function parsePaper(text: string): PaperSize | undefined {
  const named = Object.keys(PAPERS).find((name) => name.toLowerCase() === text.toLowerCase().replace(/开$/, 'k'))
  if (named) return PAPERS[named]
  const [first = '', second = '', extra] = text.split(/\s*[x×*]\s*/i)
  const unit = /\d$/.test(first) ? second.replace(/^[\d.,]+/, '') : ''
  const [across, down] = [pointsIn(first + unit, 200, 1584), pointsIn(second, 200, 1584)]
  return across && down && !extra ? { width: Math.min(across, down), height: Math.max(across, down) } : undefined
}

function choice<Value extends string>(spellings: Record<Value, RegExp>): (text: string) => Value | undefined {
  return (text) => (Object.keys(spellings) as Value[]).find((value) => spellings[value].test(text))
}

const name = z.string().trim().min(1).max(80)
const allowed = one({ en: 'true or false', zh: 'true 或 false' }, parseSwitch).optional()
const place = one(
  { en: 'above or below', zh: 'above（上方）或 below（下方）' },
  choice({ above: /^(?:above|上方?)$/i, below: /^(?:below|下方?)$/i }),
)

const rules = tableOf(KEYS, (key) => several(PROPERTIES[key].expected, PROPERTIES[key].parse))

export const sheetSchema = z.strictObject({
  name: z.union([name, z.strictObject({ en: name, zh: name })]).optional(),
  paper: one(
    {
      en: `one of ${Object.keys(PAPERS).join(', ')}, or a size such as 184mm x 260mm`,
      zh: `${Object.keys(PAPERS).join('、')} 之一，或 184mm x 260mm 这样的尺寸`,
    },
    parsePaper,
  ).optional(),
  margins: tableOf(SIDES, () =>
    several({ en: 'a length with its unit, such as 2.5cm or 1in', zh: '带单位的长度，如 2.5cm 或 37mm' }, (text) =>
      pointsIn(text, 0, 250),
    ),
  ).optional(),
  roles: tableOf(STYLED_ROLES, () => rules).optional(),
  caption_place: z.strictObject({ figure: place.optional(), table: place.optional() }).optional(),
  reference_style: one(
    { en: 'gb7714 or apa', zh: 'gb7714 或 apa' },
    choice({ gb7714: /^gb(?:\/?t)?[ -]?7714(?:[-—]\d{4})?$/i, apa: /^apa ?7?$/i }),
  ).optional(),
  empty_paragraphs: allowed,
  unstyled_headings: allowed,
})

export function styleFrom(sheet: z.output<typeof sheetSchema>, fallbackName: string): HouseStyle {
  return {
    name: sheet.name ?? fallbackName,
    roles: sheet.roles ?? {},
    paper: sheet.paper,
    margins: sheet.margins,
    captions: sheet.caption_place,
    references: sheet.reference_style,
    emptyParagraphs: sheet.empty_paragraphs,
    unstyledHeadings: sheet.unstyled_headings,
  }
}

function mapped<Name extends string, From, To>(
  table: Partial<Record<Name, From>>,
  convert: (value: From, name: Name) => To,
): Partial<Record<Name, To>> {
  const entries = (Object.entries(table) as [Name, From | undefined][]).filter(([, value]) => value !== undefined)
  return Object.fromEntries(entries.map(([key, value]) => [key, convert(value!, key)])) as Partial<Record<Name, To>>
}

export function sheetOf(style: HouseStyle, language: Language): Sheet {
  const script = Object.values(style.roles).some((ofRole) => ofRole.east_asian_font) ? 'zh' : 'en'
  const worded = (values: string[], key: Key): string =>
    values.map((value) => PROPERTIES[key].describe(value, script)[language]).join(', ')
  return {
    name: inLanguage(style.name, language),
    paper: style.paper && paperName(style.paper),
    margins: style.margins && mapped(style.margins, (values) => values.map(inCentimetres).join(', ')),
    roles: mapped(style.roles, (ofRole) => mapped(ofRole, worded)),
    caption_place: style.captions,
    reference_style: style.references,
    empty_paragraphs: style.emptyParagraphs?.toString(),
    unstyled_headings: style.unstyledHeadings?.toString(),
  }
}
