import type { Bilingual } from '../../core/wording.ts'

/** `ch` counts characters, `line` lines, and `x` multiples of a single line. */
export type Unit = 'pt' | 'ch' | 'line' | 'x'

const CHINESE_SIZES = new Map(
  Object.entries({
    初号: 42,
    小初: 36,
    一号: 26,
    小一: 24,
    二号: 22,
    小二: 18,
    三号: 16,
    小三: 15,
    四号: 14,
    小四: 12,
    五号: 10.5,
    小五: 9,
    六号: 7.5,
    小六: 6.5,
    七号: 5.5,
    八号: 5,
  }),
)
const POINTS_A_CM = 72 / 2.54
const UNITS: [spellings: RegExp, unit: Unit, factor: number][] = [
  [/^(?:pts?|points?|磅)$/, 'pt', 1],
  [/^(?:cm|厘米)$/, 'pt', POINTS_A_CM],
  [/^(?:mm|毫米)$/, 'pt', POINTS_A_CM / 10],
  [/^(?:in|inch|inches|英寸)$/, 'pt', 72],
  [/^(?:ch|chars?|characters?|em|个?字符?)$/, 'ch', 1],
  [/^(?:lines?|行)$/, 'line', 1],
  [/^(?:x|×|times|倍(?:行距)?)$/, 'x', 1],
]

export function rounded(amount: number): number {
  return Math.round(amount * 100) / 100
}

/** The one spelling of a length, such as `12pt` or `2ch`. Nothing has no unit of its own. */
export function measure(amount: number, unit: Unit): string {
  return amount === 0 ? '0pt' : `${rounded(amount)}${unit}`
}

export function partsOf(length: string): { amount: number; unit: Unit } {
  return { amount: Number.parseFloat(length), unit: length.replace(/^[-\d.]+/, '') as Unit }
}

/** A length as people write it: `2 字符`, `1.27cm`, `0.5 lines`. A bare number counts in `bare`, where that is given. */
export function parseLength(text: string, allowed: readonly Unit[], bare?: Unit): string | undefined {
  const [, number, name = ''] = /^(-?(?:\d+[.,]?\d*|\.\d+))\s*(.*)$/.exec(text.replace(/^两/, '2')) ?? []
  const amount = Number(number?.replace(',', '.'))
  if (name === '') return amount === 0 || (bare && amount) ? measure(amount, bare ?? 'pt') : undefined
  const [, unit, factor = 1] = UNITS.find(([spellings]) => spellings.test(name)) ?? []
  return unit && allowed.includes(unit) ? measure(amount * factor, unit) : undefined
}

/** 小四, 小4号 and 12pt are one size. */
export function parseSize(text: string): string | undefined {
  const name = text.replace(/(?<=^小?)[1-8](?=号$)|(?<=^小)[1-6]$/, (digit) => '一二三四五六七八'[Number(digit) - 1]!)
  const named = CHINESE_SIZES.get(name) ?? CHINESE_SIZES.get(name.replace(/号$/, ''))
  const size = named ?? Number.parseFloat(parseLength(text, ['pt'], 'pt') ?? '')
  // A file holds sizes in half points.
  return size >= 1 && size <= 1638 ? measure(Math.round(size * 2) / 2, 'pt') : undefined
}

export function sizeName(points: number): string | undefined {
  return CHINESE_SIZES.entries().find(([, size]) => size === points)?.[0]
}

export function describeLength(length: string): Bilingual {
  const { amount, unit } = partsOf(length)
  const plural = Math.abs(amount) === 1 ? '' : 's'
  const names = {
    pt: { en: 'pt', zh: '磅' },
    ch: { en: `character${plural}`, zh: '字符' },
    line: { en: `line${plural}`, zh: '行' },
    x: { en: `line${plural}`, zh: '倍' },
  }[unit]
  return { en: `${amount} ${names.en}`, zh: `${amount} ${names.zh}` }
}

export function inCentimetres(points: number): string {
  return `${rounded(points / POINTS_A_CM)} cm`
}
