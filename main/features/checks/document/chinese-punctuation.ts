import type { DocumentSource } from '../../../core/document.ts'
import { defineCheck, type Fault } from './check.ts'
import type { DocumentCheckOptions } from './options.ts'
import { proseOf, type Paragraph } from './parse/paragraphs.ts'
import { endOf, matched, matches, mention, namesMark } from './parse/text.ts'

const HAN = '[\\u4e00-\\u9fff]'
const FULL_WIDTH: Record<string, string> = {
  ',': '，',
  ';': '；',
  ':': '：',
  '?': '？',
  '!': '！',
  '.': '。',
  '(': '（',
  ')': '）',
}
const CLOSED = `${HAN}[”》）"]{0,2}`
const HALF_WIDTH = new RegExp(
  `(?<=${CLOSED}) ?([,;:?!])(?: ?(?=[“《"]?${HAN})|\\s*$)|(?<=${HAN}[\\w%]{1,20}) ?([,;]) ?(?=${HAN}{2})|(?<=${HAN}{2})(,) ?(?=\\w{1,20}${HAN})|` +
    `(?<=${HAN}{6}|${HAN}[”》）"]{1,2})(\\.)(?: ?(?=${HAN}{2})|$)|(?<=，[^.]{0,200}(?:${HAN}|[\\d%]))(\\.)$`,
  'g',
)
const STRAIGHT_QUOTES = new RegExp(
  `(?<=^|${HAN}|[，。：；、,] ?)"(?=[^"]{0,200}${HAN})[^"“”]{1,200}"(?=$|${HAN}|[，。：；、！？）,.;])`,
  'g',
)
/** A comment in code, and a reference, whose standard (GB/T 7714) takes half-width marks. */
const OWN_CONVENTIONS = /(?<!:)\/\/|<!--|\/\*|\[[A-Z]{1,2}(?:\/OL)?\][.．]|^\s*\[\d*\].*\. .*\d{4}/
const BRACKETS = new RegExp(`(?<=${HAN} ?)\\((?=${HAN})[^()（）]{0,200}(?<=${HAN})\\)`, 'g')
const DOUBLED =
  /[，。、；：]{2,}|(?<=[？！])[，。]|(?<=[A-Za-z\u4e00-\u9fff])(?:,{2,}|;{2,}|\.\.)(?=$|[\s\u4e00-\u9fff])|[，。；][,;]|[,;][，。；]/g
const JOINED = new RegExp(`${HAN}(?=[A-Za-z\\d])|[A-Za-z\\d](?=${HAN})`, 'g')
const SPACED = new RegExp(`(?<=${HAN}) (?=[A-Za-z\\d])|(?<=[A-Za-z\\d]) (?=${HAN})`, 'g')

function widened(at: Fault['at'], sign: string): Fault {
  const fix = FULL_WIDTH[sign]!
  return { at, fix, reason: { en: `Chinese text takes the full-width ${fix}`, zh: `中文里应使用全角标点“${fix}”。` } }
}

function* halfWidth({ block, text, label }: Paragraph): Generator<Fault> {
  if (OWN_CONVENTIONS.test(text)) return
  for (const match of matches(text, HALF_WIDTH)) {
    // Word's own 错误!未找到引用源 is reported as a placeholder.
    // The full-width dot is the full stop of scientific texts.
    if (text.startsWith('错误!', match.index - 2) || block.text[match.index] === '．') continue
    if (match.index > (label?.end ?? -1) && !namesMark(text, match.index))
      yield widened(matched(block, match), match.slice(1).find(Boolean)!)
  }
  // With an odd number of marks, there is no telling which opens.
  for (const match of text.split('"').length % 2 === 1 ? matches(text, STRAIGHT_QUOTES) : []) {
    if (text.slice(0, match.index).split('"').length % 2 === 0 || match[0] === text.trim()) continue
    const reason = { en: 'Chinese text takes the curly quotation marks “ and ”.', zh: '中文里应使用全角引号。' }
    yield { at: mention(block, match.index, match.index + 1), fix: '“', reason }
    yield { at: mention(block, endOf(match) - 1, endOf(match)), fix: '”', reason }
  }
  for (const match of matches(text, BRACKETS)) {
    yield widened(mention(block, match.index, match.index + 1), '(')
    yield widened(mention(block, endOf(match) - 1, endOf(match)), ')')
  }
}

function* doubled({ block, text }: Paragraph): Generator<Fault> {
  for (const match of matches(text, DOUBLED)) {
    const [at, signs] = [matched(block, match), match[0]]
    if (/^。{3,}$/.test(signs))
      yield { at, fix: '……', reason: { en: 'An ellipsis is written ……', zh: '省略号应写作“……”。' } }
    else {
      const fix = signs.length === 1 ? '' : new Set(signs).size === 1 && signs !== '..' ? signs[0] : undefined
      yield { at, fix, reason: { en: 'Two punctuation marks stand together.', zh: '标点符号重复。' } }
    }
  }
}

function* spacing({ block, text, label }: Paragraph, style: DocumentCheckOptions['latinSpacing']): Generator<Fault> {
  const wantsSpace = style === 'space'
  const reason = wantsSpace
    ? {
        en: 'Your house style puts a space between Chinese and Latin text.',
        zh: '按所设规范，中文与字母、数字之间应加空格。',
      }
    : {
        en: 'Your house style puts no space between Chinese and Latin text.',
        zh: '按所设规范，中文与字母、数字之间不加空格。',
      }
  for (const match of matches(text, wantsSpace ? JOINED : SPACED)) {
    if (match.index <= (label?.end ?? -1)) continue
    const at = wantsSpace ? mention(block, endOf(match), endOf(match)) : matched(block, match)
    yield { at, fix: wantsSpace ? ' ' : '', reason }
  }
}

function* find(document: DocumentSource, { latinSpacing }: DocumentCheckOptions): Generator<Fault> {
  for (const paragraph of proseOf(document)) {
    const { block, text } = paragraph
    // A picture or an equation may stand between two marks, and Japanese has its own rules.
    const isSplit = ({ at }: Fault): boolean =>
      block.atoms.some((atom) => atom.kind !== 'note' && at.start <= atom.at && atom.at <= at.end)
    if (/[\u3040-\u30ff]/.test(text)) continue
    yield* [...halfWidth(paragraph), ...doubled(paragraph)].filter((fault) => !isSplit(fault))
    if (latinSpacing !== 'ignore') yield* spacing(paragraph, latinSpacing)
  }
}

export const chinesePunctuation = defineCheck({
  id: 'chinese-punctuation',
  title: { en: 'Chinese punctuation', zh: '中文标点' },
  category: 'punctuation',
  find,
})
