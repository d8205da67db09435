const CHINESE_DIGITS = ['零〇○', '一壹', '二贰貳两弍', '三叁參叄参', '四肆', '五伍', '六陆陸', '七柒', '八捌', '九玖']
const DIGIT_OF = new Map(CHINESE_DIGITS.flatMap((forms, digit) => [...forms].map((form) => [form, digit] as const)))
const UNIT_OF: Record<string, number> = { 十: 10, 拾: 10, 百: 100, 佰: 100, 千: 1000, 仟: 1000 }
const GROUP_OF: Record<string, number> = { 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8 }

/** The contents of a character class for everyday numerals, and for those and the financial ones. */
export const SMALL_NUMERALS = '零〇一二两三四五六七八九十百千'
export const ALL_NUMERALS = [...DIGIT_OF.keys(), ...Object.keys(UNIT_OF), ...Object.keys(GROUP_OF)].join('')

function digitString(text: string): string | null {
  const digits = [...text].map((character) => DIGIT_OF.get(character))
  return digits.includes(undefined) ? null : digits.join('')
}

/** 一百零五, 壹拾贰万, 二〇二六 or 三点五; null where it is not one well-formed number. */
export function chineseNumber(text: string): number | null {
  const decimal = /^(.+)点(.+?)([万萬亿億]?)$/.exec(text)
  if (decimal) {
    const [whole, fraction] = [chineseNumber(decimal[1]!), digitString(decimal[2]!)]
    return whole === null || fraction === null ? null : Number(`${whole}.${fraction}`) * (GROUP_OF[decimal[3]!] ?? 1)
  }
  const spelled = digitString(text)
  if (spelled !== null) return text ? Number(spelled) : null
  let [total, group, digit, lastUnit] = [0, 0, 0, Infinity]
  for (const character of text) {
    const [unit, scale] = [UNIT_OF[character], GROUP_OF[character]]
    if (unit) {
      if (unit >= lastUnit || (digit === 0 && unit > 10)) return null
      group += (digit || 1) * unit
      digit = 0
      lastUnit = unit
    } else if (scale) {
      if (total + group + digit === 0) return null
      total = total < scale ? (total + group + digit) * scale : total + (group + digit) * scale
      ;[group, digit, lastUnit] = [0, 0, Infinity]
    } else if (digit === 0 && DIGIT_OF.has(character)) digit = DIGIT_OF.get(character)!
    else return null
  }
  return total + group + digit
}

/** 壹万零伍元叁角整, in yuan. */
export function chineseAmount(text: string): number | null {
  const parts = /^(?:([^元圆圓角分整正]+)(?:[元圆圓]|(?=[整正]?$)))?零?(?:(.)角)?零?(?:(.)分)?[整正]?$/.exec(text)
  if (!parts?.slice(1).some(Boolean)) return null
  const [yuan, jiao, fen] = [1, 2, 3].map((i) => (parts[i] ? chineseNumber(parts[i]) : 0))
  return yuan === null || jiao === null || fen === null ? null : yuan! + jiao! / 10 + fen! / 100
}

const ONES = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/)
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
const WORD_VALUES = new Map([
  ...ONES.map((word, i) => [word, i] as const),
  ...TENS.map((word, i) => [word, 20 + i * 10] as const),
])
const SCALES: Record<string, number> = { thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 }
const NUMBER_WORD = `(?:${[...WORD_VALUES.keys(), 'hundred', ...Object.keys(SCALES)].join('|')})\\b`

/** A pattern's source for "one hundred and five", "two point five" or "one and a half". */
export const ENGLISH_NUMBER =
  `\\b${NUMBER_WORD}(?:(?:[ -]|(?<=hundred|thousand|illion)(?:,? and |, )| point )${NUMBER_WORD}){0,24}` +
  `(?: and (?:a|one)[ -](?:half|quarter)(?: million| billion)?)?`

export function englishNumber(text: string): number | null {
  const fraction = /^(.+?) (?:and (?:a|one)[ -](half|quarter)|point (.+?))(?: (million|billion))?$/.exec(
    text.toLowerCase(),
  )
  if (fraction) {
    const digits = fraction[3]?.split(/[ -]/).map((word) => WORD_VALUES.get(word) ?? NaN)
    const part = digits ? Number(`0.${digits.join('')}`) : fraction[2] === 'half' ? 0.5 : 0.25
    const value = ((englishNumber(fraction[1]!) ?? NaN) + part) * (SCALES[fraction[4] ?? ''] ?? 1)
    return Number.isNaN(value) ? null : value
  }
  let [total, group] = [0, 0]
  for (const word of text.toLowerCase().split(/[ ,-]+/)) {
    const value = WORD_VALUES.get(word)
    if (value !== undefined) {
      const rest = group % 100
      if (rest !== 0 && (rest < 20 || rest % 10 !== 0 || value > 9)) return null
      group += value
    } else if (word === 'hundred') group = (group || 1) * 100
    else if (Object.hasOwn(SCALES, word)) [total, group] = [total + (group || 1) * SCALES[word]!, 0]
    else if (word !== 'and') return null
  }
  return total + group
}

const ROMAN_VALUES: Record<string, number> = { i: 1, v: 5, x: 10, l: 50 }

export function romanNumber(text: string): number | null {
  if (!/^(?=.)(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})$/i.test(text)) return null
  const values = [...text.toLowerCase()].map((letter) => ROMAN_VALUES[letter]!)
  return values.reduce((sum, value, i) => sum + (value < (values[i + 1] ?? 0) ? -value : value), 0)
}

/** A number in digits, or in the words of either language. */
export function anyNumber(text: string): number | null {
  if (/^\d[\d,]*(?:\.\d+)?$/.test(text)) return Number(text.replaceAll(',', ''))
  return /^[a-z]/i.test(text) ? (romanNumber(text) ?? englishNumber(text)) : chineseNumber(text)
}

export function formatNumber(value: number): string {
  return value.toLocaleString('en-US', { maximumFractionDigits: 4 })
}
