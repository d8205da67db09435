import type { DocumentSource } from '../../../core/document.ts'
import { anyNumber, SMALL_NUMERALS } from '../../../core/text/numerals.ts'
import { defineCheck, type Fault } from './check.ts'
import { proseOf, type Paragraph } from './parse/paragraphs.ts'
import { before, endOf, isQuoted, matched, matches, mention } from './parse/text.ts'

const NUMBER = '\\d+(?:\\.\\d+)?'
const RANGE = new RegExp(`(?<![\\w.,~～/-])(${NUMBER})(\\s?[~～〜—–－至-]\\s?)(${NUMBER})\\s?([%‰万亿])`, 'g')
const TIMES_LESS = new RegExp(
  `(?:降低|减少|下降|缩小|缩短|缩减|减小|减轻|下跌|节省|节约|降|少)了?(?:约|近|将近|超过|至少)?\\s?(?:${NUMBER}|[${SMALL_NUMERALS}数几]+)\\s?多?倍`,
  'g',
)
/** Model-written. Symbols whose case carries meaning (mW and MW, Mb and MB) are left out. */
const SYMBOLS = 'kW kWh kV kVA kg km km/h kHz MHz GHz Hz kPa MPa GPa kN kJ dB dBm mAh'.split(' ')
const SYMBOL_OF = new Map(SYMBOLS.map((symbol) => [symbol.toLowerCase(), symbol]))
const UNIT = new RegExp(
  `(?<![\\w./-])\\d[\\d,.]{0,15}(?:[~～-]\\d[\\d.]{0,9})?\\s?万?(${SYMBOLS.toSorted((a, b) => b.length - a.length).join('|')})(?![\\w-])`,
  'gi',
)
const ALSO_VALID = new Set(['mPa', 'mHz', 'GPA', 'kn'])

function* ranges({ block, text }: Paragraph): Generator<Fault> {
  for (const match of matches(text, RANGE)) {
    const [whole, from, dash, to, unit] = match as unknown as [string, string, string, string, string]
    const [low, high] = [anyNumber(from)!, anyNumber(to)!]
    // 5000~1万 says what it means.
    if (low === 0 || low >= high || isQuoted(text, match.index)) continue
    const [at, full] = [matched(block, match), `${from}${unit}${dash}${to}${unit}`]
    if (/[%‰]/.test(unit)) {
      const fix = at.text.slice(0, from.length) + at.text.at(-1) + at.text.slice(from.length)
      yield {
        at,
        fix,
        reason: {
          en: `Both ends of a range take the sign: ${full}.`,
          zh: `数值范围的前一个数也要带“${unit}”：${full}。`,
        },
      }
    } else {
      yield {
        at,
        reason: {
          en: `“${whole}” can be read as starting at ${from}. If ${from}${unit} is meant, write ${full}.`,
          zh: `“${whole}”有歧义，若起点是 ${from}${unit}，应写作“${full}”。`,
        },
      }
    }
  }
}

function* units({ block, text }: Paragraph): Generator<Fault> {
  for (const match of matches(text, UNIT)) {
    const written = match[1]!
    const fix = SYMBOL_OF.get(written.toLowerCase())!
    const isModel = /(?:型号|model|type)[\s:：为]*$/i.test(before(text, match.index)) || text[endOf(match)] === '型'
    const isShouted = /\b[A-Z]{3,} $/.test(before(text, match.index)) && !/[a-z\u4e00-\u9fff]/.test(text)
    if (
      written === fix ||
      ALSO_VALID.has(written) ||
      isModel ||
      isShouted ||
      isQuoted(text, match.index) ||
      (written === 'DB' && !/噪|声|noise|gain/i.test(text))
    )
      continue
    yield {
      at: mention(block, endOf(match) - written.length, endOf(match)),
      fix,
      reason: { en: `This unit’s symbol is ${fix}.`, zh: `该单位的符号应写作 ${fix}。` },
    }
  }
}

function* find(document: DocumentSource): Generator<Fault> {
  for (const paragraph of proseOf(document)) {
    const { block, text } = paragraph
    yield* units(paragraph)
    // English style guides allow "5–10%".
    if (/[\u4e00-\u9fff～]|\d~\d/.test(text)) yield* ranges(paragraph)
    for (const match of matches(text, TIMES_LESS)) {
      if (isQuoted(text, match.index) || (match[0].startsWith('少') && /[至最不多]$/.test(before(text, match.index))))
        continue
      const reason = {
        en: 'Nothing can fall by a multiple of itself. Give a fraction or a percentage.',
        zh: '表示减少不能用“倍”，应改用分数或百分数。',
      }
      yield { at: matched(block, match), category: 'logic', reason }
    }
  }
}

export const rangesUnits = defineCheck({
  id: 'ranges-units',
  title: { en: 'Ranges and units', zh: '数值范围与单位' },
  category: 'format',
  find,
})
