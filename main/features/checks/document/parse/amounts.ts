import {
  ALL_NUMERALS,
  chineseAmount,
  chineseNumber,
  ENGLISH_NUMBER,
  englishNumber,
} from '../../../../core/text/numerals.ts'
import type { Paragraph } from './paragraphs.ts'
import { after, before, endOf, matched, matches, mention, type Mention } from './text.ts'

/** A number written in digits. */
export interface Figure extends Mention {
  /** With 万 or "million" multiplied out. */
  value: number
  /** The worth of its last digit. */
  step: number
  /** Whether it names its own unit: 元, 万元, "million". */
  hasUnit: boolean
  kind: 'money' | 'percent' | 'number'
  currency?: string
}

/** A number written in words. */
export interface Spelled extends Mention {
  value: number
  kind: Figure['kind']
  /** 大写, or English words with a currency: written so only to repeat a figure. */
  formal: boolean
  currency?: string
}

const SCALES: Record<string, number> = {
  千: 1e3,
  万: 1e4,
  百万: 1e6,
  千万: 1e7,
  亿: 1e8,
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  million: 1e6,
  bn: 1e9,
  billion: 1e9,
}
const CURRENCIES: [string, RegExp][] = [
  ['HKD', /HK|港/i],
  ['USD', /\$|USD|美元|dollar/i],
  ['EUR', /€|EUR|欧元/i],
  ['GBP', /£|GBP|英镑|pound/i],
  ['JPY', /JPY|日元/],
  ['CNY', /[¥￥元圆]|RMB|CNY|人民币|yuan/i],
]
const FIGURE = new RegExp(
  '((?:人民币|RMB|CNY|USD|EUR|GBP|HKD|JPY)\\s?[¥￥$]?\\s?|(?:US|HK|[ACS])?[$¥￥€£][:：]?\\s{0,2})?' +
    '(?<![\\d.])(\\d{1,3}(?:[,，]\\d{3})+(?!\\d)|\\d{1,3}(?: \\d{3})+(?!\\d)|\\d+)(?:\\.(\\d+))?' +
    '(?:\\s?(百万|千万|[万亿]|千(?=元)|thousand\\b|[mb]illion\\b)|(?<=[$£€][\\d.,]{1,12})(m|bn|k)\\b)?' +
    '(?:\\s?(%|per ?cent\\b|[美欧港日]?[元圆]|英镑|(?:US )?dollars\\b|euros\\b|yuan\\b|(?:USD|EUR|GBP|RMB|CNY)\\b))?',
  'g',
)

function currencyOf(text: string): string | undefined {
  return CURRENCIES.find(([, pattern]) => pattern.test(text))?.[0]
}

/** The multiplier that a header or a note sets, as in 金额（万元） or "£000". */
export function scaleNamedIn(text: string): number | undefined {
  const name =
    /(百万|千万|[千万亿])[美欧]?元|[(（]([万亿])[)）]|\b(thousand|million|billion)s?\b|[$£€](m|k|bn)\b/i.exec(text)
  if (name) return SCALES[name.slice(1).find(Boolean)!.toLowerCase()]
  return /['’$£€]000/.test(text) ? 1e3 : undefined
}

export function figuresIn({ block, text }: Paragraph): Figure[] {
  return matches(text, FIGURE).map((match) => {
    const [, prefix, whole, decimals = '', word, letter, suffix] = match
    const scale = SCALES[word ?? letter ?? ''] ?? 1
    const isPercent = /%|cent/.test(suffix ?? '')
    const currency = isPercent || !(prefix ?? suffix) ? undefined : currencyOf(`${prefix ?? ''} ${suffix ?? ''}`)
    return {
      ...matched(block, match),
      value: Number((Number(`${whole!.replace(/\D/g, '')}.${decimals}`) * scale).toPrecision(15)),
      step: scale / 10 ** decimals.length,
      hasUnit: scale > 1 || suffix !== undefined,
      kind: isPercent ? 'percent' : currency ? 'money' : 'number',
      currency,
    }
  })
}

const CHINESE_WORDS = new RegExp(
  `(百分之)?[${ALL_NUMERALS}](?: {0,2}[${ALL_NUMERALS}元圆圓角]|点(?=[${ALL_NUMERALS}])|(?<=[元圆圓角零] ?. ?)分){0,40}(?: ?[整正](?![常式在确体个改理]))?`,
  'g',
)
const FINANCIAL = /[壹贰貳叁參叄肆伍陆陸柒捌玖拾佰仟]/
const CURRENCY_WORD =
  '(?:(?:U\\.?S\\.?|United States|Hong Kong|Canadian|Australian|Singapore) )?(?:dollars?|pounds?(?: sterling)?|euros?|yuan|renminbi)'
const ENGLISH_WORDS = new RegExp(
  `(${ENGLISH_NUMBER})(?: (per ?cent(?:um)?)|( and (\\d\\d|no)/100(?:ths)?)?( ${CURRENCY_WORD})?` +
    `(?:,?(?: and)? (?:(${ENGLISH_NUMBER}|\\d\\d?|no) (?:cents?|pence)|(\\d\\d|no)/100|cents (${ENGLISH_NUMBER})))?( only)?)`,
  'gi',
)

function chineseSpelled({ block, text }: Paragraph): Spelled[] {
  return matches(text, CHINESE_WORDS).flatMap((match): Spelled[] => {
    const words = match[0].replace(/^百分之|\s/g, '')
    const value = match[1] ? chineseNumber(words) : chineseAmount(words)
    if (value === null) return []
    const introduced = /(?:大写|人民币)[\s)）:：]*$/.test(before(text, match.index, 8))
    const isMoney = /[元圆圓角]/.test(words) || introduced || /^[美欧港]元/.test(after(text, endOf(match), 2))
    // 陆, 伍 and 拾 are also parts of ordinary words, as in 大陆元素.
    const formal = isMoney && FINANCIAL.test(words) && (introduced || words.length > 2)
    return [
      {
        ...matched(block, match),
        value,
        kind: match[1] ? 'percent' : isMoney ? 'money' : 'number',
        formal,
        currency: currencyOf(after(text, endOf(match), 2)) ?? 'CNY',
      },
    ]
  })
}

function englishSpelled({ block, text }: Paragraph): Spelled[] {
  return matches(text, ENGLISH_WORDS).flatMap((match): Spelled[] => {
    const [, words, percent, , hundredths, currency, cents, laterHundredths, laterCents, only] = match
    const small = hundredths ?? cents ?? laterHundredths ?? laterCents
    const whole = englishNumber(words!)
    const lead = before(text, match.index, 30)
    if (
      whole === null ||
      (/(?:\d|\ba|half|quarters?|thirds?|tenths?|dredths?)(?: of)? $/i.test(lead) &&
        /^(?:one p|hundred|thousand|.illion)/i.test(match[0]))
    )
      return []
    const fraction = small ? (/\d/.test(small) ? Number(small) : (englishNumber(small) ?? 0)) / 100 : 0
    const isMoney =
      Boolean(currency ?? small) || /(?:dollars|euros?|pounds|USD|RMB|in words\W*|\bsay\W*) ?$/i.test(lead)
    const end = endOf(match) - (only && !isMoney ? only.length : 0)
    const kind = percent ? 'percent' : isMoney ? 'money' : 'number'
    return [
      {
        ...mention(block, match.index, end),
        value: whole + fraction,
        kind,
        formal: isMoney,
        currency: currencyOf(currency ?? lead),
      },
    ]
  })
}

export function spelledIn(paragraph: Paragraph): Spelled[] {
  return [...chineseSpelled(paragraph), ...englishSpelled(paragraph)].toSorted((a, b) => a.start - b.start)
}
