import type { Block } from '../../../core/block.ts'
import type { DocumentSource } from '../../../core/document.ts'
import { SMALL_NUMERALS } from '../../../core/text/numerals.ts'
import { defineCheck, type Fault } from './check.ts'
import { isCodeFont, paragraphsOf, type Paragraph } from './parse/paragraphs.ts'
import { before, matches, mention, namesMark } from './parse/text.ts'

const OPENERS = '(（[［【〔《「『“'
const CLOSERS = ')）]］】〕》」』”'
const MARK = /[(（[［【〔《「『“)）\]］】〕》」』”"]/g
const INTERVAL =
  /[[(]\s?[-−+]?(?:[\d.]{1,12}|[a-zA-Z]\w?|∞|\d?π)\s?[,，]\s?[-−+]?(?:[\d.]{1,12}|[a-zA-Z]\w?|∞|\d?π)\s?[\])]/g
const EMOTICON = /(?<=^|\s)[:;]-?[()](?=$|[\s.])/g
/** The 1 of "1)", which closes nothing. */
const ITEM_NUMBER = new RegExp(
  `(?:^|[\\s，。；：、,;:.]|[\\u4e00-\\u9fff](?=\\d))(?:\\d{1,2}(?:\\.\\d{1,2})*|[a-zA-Z]|[ivx]{2,4}|[${SMALL_NUMERALS}]{1,3})$`,
)
/** How many paragraphs on a quotation may close. */
const LONGEST_QUOTATION = 12

interface Mark {
  sign: string
  at: number
}

interface Unpaired {
  open: Mark[]
  stray: Mark[]
  /** Closing brackets that may be those of an item's number. */
  spare: Mark[]
  /** Pairs of one half-width and one full-width bracket. */
  mixed: [Mark, Mark][]
}

const family = (sign: string): string =>
  sign
    .replace(/[（)）]/, '(')
    .replace(/[［\]］]/, '[')
    .replace(/[】〕》」』”]/, (closer) => OPENERS[CLOSERS.indexOf(closer)]!)

function unpairedIn(paragraph: Paragraph): Unpaired {
  const blank = (found: string): string => ' '.repeat(found.length)
  const text = paragraph.text
    .replace(INTERVAL, blank)
    .replace(EMOTICON, blank)
    .replace(/„[^“”]{0,300}[“”]/g, blank)
  const result: Unpaired = { open: [], stray: [], spare: [], mixed: [] }
  const stacks = new Map<string, Mark[]>()
  for (const { 0: sign, index: at } of matches(text, MARK)) {
    const key = sign === '"' ? '“' : family(sign)
    const stack = stacks.get(key) ?? stacks.set(key, []).get(key)!
    const lead = before(text, at, 8)
    if (namesMark(text, at)) continue
    // Inches, or the mark inside a Hebrew abbreviation.
    if (stack.length === 0 && /["”]/.test(sign) && /[\d½¼¾\p{Script=Hebrew}]$/u.test(lead)) continue
    const looksClosing = /[A-Za-z.,!?]$/.test(lead) && !/\w/.test(text[at + 1] ?? '')
    const opensStraight = stack.length === 0 ? !looksClosing : stack.at(-1)!.sign === '“' && lead.endsWith(' ')
    if (sign === '"' ? opensStraight : OPENERS.includes(sign)) {
      stack.push({ sign, at })
      continue
    }
    const opener = stack.pop()
    if (!opener) result[key === '(' && ITEM_NUMBER.test(lead) ? 'spare' : 'stray'].push({ sign, at })
    if (opener && key === '(' && OPENERS.indexOf(opener.sign) !== CLOSERS.indexOf(sign))
      result.mixed.push([opener, { sign, at }])
  }
  result.open = [...stacks.values()].flat()
  return result
}

/** Drops the marks that close in a later paragraph: a long quotation, or a line that was broken by hand. */
function settleAcross(paragraphs: readonly Paragraph[], marks: readonly Unpaired[]): void {
  for (const [i, { open }] of marks.entries()) {
    const here = paragraphs[i]!
    for (const opener of open.splice(0)) {
      const isQuote = /[“"「]/.test(opener.sign)
      const reach = isQuote ? LONGEST_QUOTATION : 3
      const closes = (sign: string): boolean => (isQuote ? /[”"」]/.test(sign) : family(sign) === family(opener.sign))
      let settled = false
      for (let j = i + 1; j <= i + reach && j < marks.length && !settled; j++) {
        const [{ stray, open: later }, { text }] = [marks[j]!, paragraphs[j]!]
        const closer = stray.findIndex(({ sign }) => closes(sign))
        const straight = later.findIndex(({ sign, at }) => isQuote && sign === '"' && at === text.trimEnd().length - 1)
        // Each further paragraph of a quotation opens it again, and only the last one closes it.
        settled =
          closer >= 0 ||
          (j === i + 1 && !here.label && closes(marks[j]!.spare[0]?.sign ?? '') && !/[。.]\s*$/.test(here.text)) ||
          straight >= 0 ||
          (isQuote &&
            j === i + 1 &&
            text.trimStart().startsWith(opener.sign) &&
            (later.length > 0 || /[”"」]\s*$/.test(text)))
        if (closer >= 0) stray.splice(closer, 1)
        else if (straight >= 0) later.splice(straight, 1)
      }
      if (!settled) open.push(opener)
    }
  }
}

function hasFormula(block: Block | undefined): boolean {
  return block?.atoms.some(({ kind }) => kind === 'equation' || kind === 'symbol' || kind === 'object') ?? false
}

function* find(document: DocumentSource): Generator<Fault> {
  const paragraphs = paragraphsOf(document)
  const marks = paragraphs.map(unpairedIn)
  settleAcross(paragraphs, marks)
  for (const [i, { open, stray, mixed }] of marks.entries()) {
    const { block, text, zone } = paragraphs[i]!
    if (zone !== 'prose' || !/\p{L}/u.test(text) || hasFormula(block)) continue
    // A sentence may run on through a displayed equation, and its bracket with it.
    if (hasFormula(document.blocks[block.index + 1])) open.length = 0
    if (hasFormula(document.blocks[block.index - 1])) stray.length = 0
    const place = ({ at }: Mark): Fault['at'] => mention(block, at, at + 1)
    const runs = open.length + stray.length > 0 ? document.textRuns(block.id) : []
    // A line of code may close what an earlier one opened. A contract typed in Courier still ends its sentences.
    const isCode = runs.every(({ format }) => isCodeFont(format)) && !/[a-z][.;:]\W*$/.test(text)
    const lone = isCode ? [] : [...open, ...stray].toSorted((a, b) => a.at - b.at)
    for (const [first, ...others] of Map.groupBy(lone, ({ sign }) => family(sign)).values()) {
      const { sign } = first!
      const reason =
        sign === '”' && others[0]?.sign === '”'
          ? { en: 'This quotation mark faces the wrong way.', zh: '这个引号方向反了。' }
          : stray.includes(first!)
            ? { en: `This ${sign} closes nothing.`, zh: `这个 ${sign} 缺少与之配对的前半个符号。` }
            : { en: `This ${sign} is never closed.`, zh: `这个 ${sign} 缺少与之配对的后半个符号。` }
      yield { at: place(first!), related: others.map(place), reason }
    }
    for (const pair of mixed) {
      const isChinese = /[\u4e00-\u9fff]/.test(text)
      const odd = pair.find(({ sign }) => /[()]/.test(sign) === isChinese)!
      const fix = (isChinese ? '（）' : '()')[pair.indexOf(odd)]
      yield {
        at: place(odd),
        fix,
        reason: {
          en: 'One bracket of this pair is half-width and the other full-width.',
          zh: '这对括号一个是半角，一个是全角。',
        },
      }
    }
  }
}

export const pairs = defineCheck({
  id: 'pairs',
  title: { en: 'Brackets and quotes', zh: '括号与引号配对' },
  category: 'punctuation',
  find,
})
