import { ALIGNMENTS, type Alignment, type ParagraphFormat, type TextFormat } from '../../core/format.ts'
import type { Bilingual, Language } from '../../core/wording.ts'
import { describeLength, measure, parseLength, parseSize, partsOf, sizeName } from './units.ts'

/** As a style file names them. */
export type TextKey = 'size' | 'east_asian_font' | 'font' | 'bold' | 'italic' | 'color'
export type ParagraphKey =
  'alignment' | 'first_line' | 'indent_left' | 'indent_right' | 'line_spacing' | 'space_before' | 'space_after'
export type Key = TextKey | ParagraphKey

/** A value is a string with one spelling, so that it can be counted, compared and stored as it is. */
interface Property {
  name: Bilingual
  /** The id of the rule that reports it. */
  rule: string
  /** What a style file may say. */
  expected: Bilingual
  parse: (text: string) => string | undefined
  /** `script` is the language of the document. `parse` reads what this gives. */
  describe: (value: string, script: Language) => Bilingual
  /** Whether no reader could tell them apart, in text of `size` points. */
  same: (a: string, b: string, size: number) => boolean
}

export interface TextProperty extends Property {
  /** The characters on which it shows. */
  shows: RegExp
  read: (format: TextFormat) => string
  fix: (value: string) => TextFormat
}

export interface ParagraphProperty extends Property {
  read: (format: ParagraphFormat) => string
  fix: (value: string, size: number) => ParagraphFormat
}

const FONT_ALIASES = new Map(
  Object.entries({
    simsun: '宋体',
    nsimsun: '宋体',
    新宋体: '宋体',
    simhei: '黑体',
    kaiti: '楷体',
    kaiti_gb2312: '楷体_gb2312',
    fangsong: '仿宋',
    fangsong_gb2312: '仿宋_gb2312',
    'microsoft yahei': '微软雅黑',
    dengxian: '等线',
  }),
)
const ALIGNMENT_NAMES: Record<Alignment, Bilingual & { also: RegExp }> = {
  left: { en: 'left', zh: '左对齐', also: /^(?:居左|左|flush left)$/ },
  center: { en: 'centred', zh: '居中', also: /^(?:centre|centered|居中对齐)$/ },
  right: { en: 'right', zh: '右对齐', also: /^(?:居右|右|flush right)$/ },
  justify: { en: 'justified', zh: '两端对齐', also: /^(?:both|两端)$/ },
  distribute: { en: 'distributed', zh: '分散对齐', also: /^分散$/ },
}
const COLOURS = [
  { hex: '#000000', en: 'black', zh: '黑色' },
  { hex: '#FF0000', en: 'red', zh: '红色' },
  { hex: '#0000FF', en: 'blue', zh: '蓝色' },
]
/** A line of spacing on the grid that Chinese Word starts with. */
const LINE_POINTS = 15.6
const AUTO_POINTS = 14
const AT_LEAST = 'min '
const VISIBLE = /[\p{L}\p{N}]/u

const exactly = (a: string, b: string): boolean => a === b
const fontKey = (font: string): string => FONT_ALIASES.get(font.toLowerCase()) ?? font.toLowerCase()

function typeface(name: Bilingual, key: 'font' | 'eastAsianFont', usual: string, shows: RegExp): TextProperty {
  return {
    name,
    rule: 'format-font',
    expected: { en: `the name of a font, such as ${usual}`, zh: `字体名称，如 ${usual}` },
    shows,
    parse: (text) => (/^[^\p{Cc},，、]{1,64}$/u.test(text) ? text : undefined),
    describe: (font) => ({ en: font, zh: font }),
    same: (a, b) => a === b || fontKey(a) === fontKey(b),
    read: (format) => format[key] || usual,
    fix: (font) => ({ [key]: font }),
  }
}

export function parseSwitch(text: string): boolean | undefined {
  if (/^(?:true|yes|on|是)$/i.test(text)) return true
  return /^(?:false|no|off|否)$/i.test(text) ? false : undefined
}

function toggle(name: Bilingual, key: 'bold' | 'italic', on: Bilingual, off: Bilingual): TextProperty {
  const words = new Map([on, off].flatMap((word) => Object.values(word).map((text) => [text, word === on] as const)))
  return {
    name,
    rule: 'format-weight',
    expected: { en: 'true or false', zh: 'true 或 false' },
    shows: VISIBLE,
    parse: (text) => (parseSwitch(text) ?? words.get(text.toLowerCase()))?.toString(),
    describe: (value) => (value === 'true' ? on : off),
    same: exactly,
    read: (format) => String(format[key] ?? false),
    fix: (value) => ({ [key]: value === 'true' }),
  }
}

export function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16))
}

/** The grey that comes with text from a web page is nobody's emphasis. */
export function isDull(colour: string): boolean {
  const channels = channelsOf(colour)
  return Math.max(...channels) - Math.min(...channels) < 32 && Math.max(...channels) < 128
}

export const TEXT_PROPERTIES: Record<TextKey, TextProperty> = {
  size: {
    name: { en: 'size', zh: '字号' },
    rule: 'format-size',
    expected: { en: 'a size, such as 12pt or 小四', zh: '字号，如 小四 或 12pt' },
    shows: VISIBLE,
    parse: (text) => parseSize(text.toLowerCase()),
    describe(value, script) {
      const name = sizeName(Number.parseFloat(value))
      return name && script === 'zh' ? { en: name, zh: name } : describeLength(value)
    },
    same: exactly,
    read: ({ size = 10 }) => measure(size, 'pt'),
    fix: (value) => ({ size: Number.parseFloat(value) }),
  },
  east_asian_font: typeface(
    { en: 'Chinese font', zh: '中文字体' },
    'eastAsianFont',
    '宋体',
    /[\u3040-\u30ff\u3400-\u9fff]/,
  ),
  font: typeface({ en: 'Latin font', zh: '西文字体' }, 'font', 'Times New Roman', /[A-Za-z\d]/),
  bold: toggle({ en: 'weight', zh: '字重' }, 'bold', { en: 'bold', zh: '加粗' }, { en: 'regular', zh: '常规' }),
  italic: toggle({ en: 'slant', zh: '字形' }, 'italic', { en: 'italic', zh: '斜体' }, { en: 'upright', zh: '正体' }),
  color: {
    name: { en: 'colour', zh: '颜色' },
    rule: 'format-colour',
    expected: { en: 'black, or a colour in quotes, such as "#1F3864"', zh: '黑色，或加引号的色值，如 "#1F3864"' },
    shows: VISIBLE,
    parse: (text) =>
      /^#?[\da-f]{6}$/i.test(text)
        ? `#${text.slice(-6).toUpperCase()}`
        : COLOURS.find(({ en, zh }) => en === text.toLowerCase() || zh === text)?.hex,
    describe(value) {
      const { en = value, zh = value } = COLOURS.find(({ hex }) => hex === value) ?? {}
      return { en, zh }
    },
    same: (a, b) => a === b || channelsOf(a).every((channel, i) => Math.abs(channel - channelsOf(b)[i]!) < 36),
    read: ({ color = '#000000' }) => color,
    fix: (color) => ({ color }),
  },
}

function inPoints(length: string, size: number): number {
  const { amount, unit } = partsOf(length)
  return length === 'auto' ? AUTO_POINTS : amount * (unit === 'ch' ? size : unit === 'line' ? LINE_POINTS : 1)
}

/** Word takes no length past 22 inches. */
function bounded(length: string | undefined, least: number): string | undefined {
  const points = inPoints(length ?? '', 12)
  return points >= least && points <= 1584 ? length : undefined
}

const INDENT = {
  rule: 'format-indent',
  expected: { en: 'a length, such as 2ch, 0.5in or 0', zh: '长度，如 2字符、0.74cm 或 0' },
  same: (a: string, b: string, size: number) => Math.abs(inPoints(a, size) - inPoints(b, size)) < size * 0.3,
}

function sideIndent(name: Bilingual, side: 'Left' | 'Right'): ParagraphProperty {
  const [points, characters] = [`indent${side}`, `characters${side}`] as const
  return {
    ...INDENT,
    name,
    // Less than a letter at the end of a line goes unseen.
    same: (a, b, size) => INDENT.same(a, b, side === 'Right' ? size * 3 : size),
    parse: (text) => bounded(parseLength(text.toLowerCase(), ['pt', 'ch']), -1584),
    describe: describeLength,
    read: (format) => (format[characters] ? measure(format[characters], 'ch') : measure(format[points] ?? 0, 'pt')),
    fix: (value, size) => ({
      [points]: inPoints(value, size),
      ...(value.endsWith('ch') && { [characters]: Number.parseFloat(value) }),
    }),
  }
}

function space(name: Bilingual, side: 'Before' | 'After'): ParagraphProperty {
  const [points, lines, auto] = [`space${side}`, `lines${side}`, `auto${side}`] as const
  return {
    name,
    rule: 'format-spacing',
    expected: { en: 'a length, such as 6pt, 0.5 lines or 0', zh: '长度，如 6磅、0.5行 或 0' },
    parse: (text) =>
      /^(?:auto|自动)$/i.test(text) ? 'auto' : bounded(parseLength(text.toLowerCase(), ['pt', 'line'], 'pt'), 0),
    describe: (value) => (value === 'auto' ? { en: 'auto', zh: '自动' } : describeLength(value)),
    same: (a, b) => Math.abs(inPoints(a, 0) - inPoints(b, 0)) <= 2,
    read: (format) =>
      format[auto] ? 'auto' : format[lines] ? measure(format[lines], 'line') : measure(format[points] ?? 0, 'pt'),
    fix: (value) => ({
      [points]: inPoints(value, 0),
      ...(value === 'auto' && { [auto]: true }),
      ...(value.endsWith('line') && { [lines]: Number.parseFloat(value) }),
    }),
  }
}

function parseLineSpacing(text: string): string | undefined {
  if (/^(?:single|单倍(?:行距)?)$/.test(text)) return '1x'
  if (/^(?:double|双倍(?:行距)?)$/.test(text)) return '2x'
  const [, least, length = ''] = /^(?:(at least|min|最小值)|exactly|固定值)?\s*(.*)$/.exec(text) ?? []
  const { amount, unit } = partsOf(parseLength(length, ['pt', 'x', 'line'], 'x') ?? '')
  if (unit === 'pt') return amount >= 1 && amount <= 1584 ? (least ? AT_LEAST : '') + measure(amount, 'pt') : undefined
  // A bare 28 is surely points, but saying so is the writer's job.
  return !least && amount >= 0.5 && amount <= 6 ? measure(amount, 'x') : undefined
}

export const PARAGRAPH_PROPERTIES: Record<ParagraphKey, ParagraphProperty> = {
  alignment: {
    name: { en: 'alignment', zh: '对齐方式' },
    rule: 'format-alignment',
    expected: { en: 'left, center, right or justify', zh: '左对齐、居中、右对齐 或 两端对齐' },
    parse: (text) =>
      ALIGNMENTS.find((value) => {
        const { en, zh, also } = ALIGNMENT_NAMES[value]
        return [value, en, zh].includes(text.toLowerCase()) || also.test(text.toLowerCase())
      }),
    describe: (value) => ALIGNMENT_NAMES[value as Alignment],
    same: exactly,
    read: ({ alignment = 'left' }) => alignment,
    fix: (value) => ({ alignment: value as Alignment }),
  },
  first_line: {
    ...INDENT,
    name: { en: 'first-line indent', zh: '首行缩进' },
    parse(text) {
      const [, hanging, length = ''] = /^(hanging|悬挂(?:缩进)?)?\s*(.*)$/.exec(text.toLowerCase()) ?? []
      return bounded(parseLength((hanging ? '-' : '') + length, ['pt', 'ch']), -1584)
    },
    describe(value) {
      const { en, zh } = describeLength(value.replace('-', ''))
      return value.startsWith('-') ? { en: `hanging ${en}`, zh: `悬挂 ${zh}` } : { en, zh }
    },
    read: ({ charactersFirstLine, indentFirstLine = 0 }) =>
      charactersFirstLine ? measure(charactersFirstLine, 'ch') : measure(indentFirstLine, 'pt'),
    fix: (value, size) => ({
      indentFirstLine: inPoints(value, size),
      // Word moves the left indent with a hanging one that counts characters, and not with one in points.
      ...(/^\d.*ch$/.test(value) && { charactersFirstLine: Number.parseFloat(value) }),
    }),
  },
  indent_left: sideIndent({ en: 'left indent', zh: '左缩进' }, 'Left'),
  indent_right: sideIndent({ en: 'right indent', zh: '右缩进' }, 'Right'),
  line_spacing: {
    name: { en: 'line spacing', zh: '行距' },
    rule: 'format-spacing',
    expected: { en: 'a multiple, such as 1.5, or a height, such as 20pt', zh: '倍数（如 1.5）或固定值（如 20磅）' },
    parse: (text) => parseLineSpacing(text.toLowerCase()),
    describe(value) {
      const { en, zh } = describeLength(value.replace(AT_LEAST, ''))
      if (value.startsWith(AT_LEAST)) return { en: `at least ${en}`, zh: `最小值 ${zh}` }
      return value.endsWith('pt') ? { en: `exactly ${en}`, zh: `固定值 ${zh}` } : { en, zh }
    },
    same(a, b, size) {
      // A least height that single spacing already gives changes nothing.
      const [first, second] = [a, b].map((value) => {
        const length = partsOf(value.replace(AT_LEAST, ''))
        return value.startsWith(AT_LEAST) && length.amount <= size * 1.3 ? partsOf('1x') : length
      })
      return first!.unit === second!.unit && Math.abs(first!.amount - second!.amount) < (first!.unit === 'x' ? 0.09 : 1)
    },
    read({ lineSpacing, lineRule = 'auto' }) {
      if (!lineSpacing) return '1x'
      return (lineRule === 'atLeast' ? AT_LEAST : '') + measure(lineSpacing, lineRule === 'auto' ? 'x' : 'pt')
    },
    fix: (value) => ({
      lineSpacing: Number.parseFloat(value.replace(AT_LEAST, '')),
      lineRule: value.startsWith(AT_LEAST) ? 'atLeast' : value.endsWith('x') ? 'auto' : 'exact',
    }),
  },
  space_before: space({ en: 'space before', zh: '段前间距' }, 'Before'),
  space_after: space({ en: 'space after', zh: '段后间距' }, 'After'),
}

export const PROPERTIES: Record<Key, Property> = { ...TEXT_PROPERTIES, ...PARAGRAPH_PROPERTIES }
export const TEXT_KEYS = Object.keys(TEXT_PROPERTIES) as TextKey[]
export const PARAGRAPH_KEYS = Object.keys(PARAGRAPH_PROPERTIES) as ParagraphKey[]
export const KEYS: Key[] = [...TEXT_KEYS, ...PARAGRAPH_KEYS]

export function isIndent(key: Key): boolean {
  return PROPERTIES[key].rule === INDENT.rule
}

export function isTextKey(key: Key): key is TextKey {
  return key in TEXT_PROPERTIES
}
