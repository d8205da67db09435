import { parse } from 'node:path'
import { stringify } from 'yaml'
import type { z } from 'zod'
import { StetError } from '../../core/errors.ts'
import type { Bilingual } from '../../core/wording.ts'
import { CURLY_QUOTES, FULL_WIDTH, readYaml, unknownKey, type Mistake, type ScalarReader } from '../../platform/yaml.ts'
import { KEYS, PROPERTIES, type Key } from './properties.ts'
import { sheetSchema, styleFrom, type Sheet } from './sheet.ts'
import { ROLE_NAMES, SIDES, STYLED_ROLES, type HouseStyle, type StyledRole } from './style.ts'

const CODE = 'bad-style-file'

const readScalar: ScalarReader = (scalar, _ancestors, isKey) => {
  const text = String(scalar.value)
  if (scalar.type === 'PLAIN' && /^[a-z_\d]+：|^[【［｛]/i.test(text)) return FULL_WIDTH
  if (scalar.type === 'PLAIN' && /^[“‘].*[”’]$/.test(text)) return CURLY_QUOTES
  if (isKey)
    scalar.value = text
      .toLowerCase()
      .replace(/[ _-]+(?=\d)/, '')
      .replace(/[ -]/g, '_')
      .replace('colour', 'color')
  return undefined
}

function keysAt([table, role]: PropertyKey[]): readonly string[] {
  if (table === 'roles') return role ? KEYS : STYLED_ROLES
  const tables: Record<PropertyKey, readonly string[]> = {
    margins: SIDES,
    caption_place: ['figure', 'table'],
    name: ['en', 'zh'],
  }
  return tables[table ?? ''] ?? Object.keys(sheetSchema.shape)
}

/** A misspelt key comes first: it is usually why something else seems wrong. */
function mistakeIn({ issues }: z.ZodError): Mistake {
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys')
  if (unknown) return unknownKey(unknown.path, unknown.keys[0]!, keysAt(unknown.path))
  const issue = issues[0]!
  const { path } = issue
  const key = String(path.at(-1) ?? '')
  const keys = keysAt(path)
  if (issue.code === 'invalid_type' && issue.expected === 'object') {
    const [en, zh] = key ? [`“${key}”`, `“${key}”`] : ['A style file', '格式规范文件']
    return { path, en: `${en} must hold keys, such as ${keys[1]}: …`, zh: `${zh}之下应为若干键，如 ${keys[1]}: …` }
  }
  const expected = issue.code === 'custom' ? (issue.params as Bilingual) : { en: 'a short text', zh: '一段简短的文字' }
  return {
    path,
    en: `“${key}” must be ${expected.en}.`,
    zh: `“${key}”应为 ${expected.zh}。`.replace(/ (?=\p{sc=Han})/u, ''),
  }
}

function asksNothing({ name: _name, roles, margins = {}, captions = {}, ...rest }: HouseStyle): boolean {
  return [rest, margins, captions, ...Object.values(roles)].every((table) =>
    Object.values(table).every((value) => value === undefined),
  )
}

const NOTHING = {
  en: 'This style asks for nothing. Give it a rule, such as the size of body text.',
  zh: '这份格式规范没有任何要求，请至少写一条，如正文的字号。',
}

/** Throws with the line of the first mistake. `name` is the file's. */
export function parseStyle(source: string, name: string): HouseStyle {
  const file = readYaml(source, name, CODE, readScalar)
  const parsed = sheetSchema.safeParse(file.data || {})
  if (!parsed.success) throw file.refusal(mistakeIn(parsed.error))
  const style = styleFrom(parsed.data, parse(name).name)
  if (asksNothing(style)) throw file.refusal({ path: [], ...NOTHING })
  return style
}

/** A field that was left empty asks for nothing. */
function filledIn(sheet: Sheet): unknown {
  const isEmpty = (value: unknown): boolean =>
    typeof value === 'string' ? !value.trim() : !value || Object.keys(value).length === 0
  return JSON.parse(JSON.stringify(sheet), (key, value: unknown) => (key && isEmpty(value) ? undefined : value))
}

/** Throws for a mistake in the form, naming its field. */
export function styleFileOf(sheet: Sheet): string {
  const data = filledIn(sheet)
  const parsed = sheetSchema.safeParse(data)
  if (parsed.success && asksNothing(styleFrom(parsed.data, ''))) throw new StetError(CODE, NOTHING)
  if (parsed.success) return stringify(data, { schema: 'failsafe' })
  const { path, en, zh } = mistakeIn(parsed.error)
  const [role, property] = [ROLE_NAMES[path[1] as StyledRole], PROPERTIES[path[2] as Key]?.name]
  if (!role || !property) throw new StetError(CODE, { en, zh })
  const key = `“${String(path[2])}”`
  throw new StetError(CODE, {
    en: en.replace(key, `${role.en}: the ${property.en}`),
    zh: zh.replace(key, `${role.zh}的${property.zh}`),
  })
}
