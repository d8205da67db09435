import type { Block } from '../block.ts'
import { fold } from './fold.ts'
import { anyNumber, romanNumber, SMALL_NUMERALS } from './numerals.ts'

/** The number that opens a paragraph, typed or automatic. */
export interface Label {
  /** Equal for siblings: `章`, `article`, `一、`, `(一)`, `1.`, `(1)`, `①`, `(a)`, `A.`, or `dotted`. */
  style: string
  /** 2.3.1 is [2, 3, 1]. A letter counts from a = 1. */
  path: number[]
  /** The other reading of (i), (v) or (x). */
  roman?: number
  /** 2A, or 第十条之一: put in after its number, and outside the count. */
  inserted?: boolean
  /** 第X章, Article 4 and the like. */
  named?: boolean
  text: string
  /** The span in the paragraph's text; empty for an automatic number. */
  start: number
  end: number
}

const NUMERAL = `[${SMALL_NUMERALS}]{1,7}`
const NAMED_ZH = new RegExp(`^第\\s*(${NUMERAL}|\\d{1,4})\\s*(部分|[编篇章节条])(之${NUMERAL})?`)
const NAMED_EN =
  /^(Chapter|Article|Section|Clause|Part|CHAPTER|ARTICLE|SECTION|CLAUSE|PART)\s+(\d{1,3}(?:\.\d{1,3})*|[IVXL]{1,7}|[A-Z][A-Za-z]{2,8})([A-Z])?(?=$|[.:](?!\d)|\s*[-–—]|\t|\s+[A-Z“"(\u4e00-\u9fff]|(?<=^[A-Z]{4,}\s+\S+)\s+(?!(?:of|is|shall|and|or|to|applies|does|hereof)\b)[a-z])/
const DOTTED = /^(\d{1,2}(?:\.\d{1,3}){1,6})([A-Z](?=\s))?\.?(?![\d.%])/
const BRACKETED = new RegExp(`^[(（]\\s?(${NUMERAL}|\\d{1,3}|[a-zA-Z]|[ivxl]{2,6}|[IVXL]{2,6})([A-Z])?\\s?[)）]`)
const MARKED = new RegExp(
  `^(${NUMERAL}|\\d{1,4}|[a-zA-Z]|[ivxl]{2,6}|[IVXL]{2,6})((?<=\\d)[A-Za-z])?\\s?([、)）]|\\.(?![a-z]\\.|(?<=[A-Za-z]{2}\\.)[A-Z]{2}|\\d{1,3}(?!\\d)))`,
)
/** What follows a quantity, and never a number that opens a clause. */
const QUANTITY =
  /^\s*(?:[a-zµμ°℃%×*~～/+=<>,)）-]|[A-Z][A-Za-z]{0,2}\b(?<=[VWAGKLTB]|Hz|Pa|Wh|Ah)|[万亿元米吨倍寸]|千[米克瓦]|公[里斤顷]|[毫厘]米|平方|立方|小时|分钟|个月|英寸|版本?[，。的]|$)/
/** A tab sets a number apart from its text, and "A written policy" has no amperes. */
const OPENS_CLAUSE = /^ *\t\s*\p{L}|^\s+A (?!of|at|and|to|per|is|fuse|current)[a-z]/u
/** 第三章介绍了… is a sentence about a chapter, and not its heading. */
const ABOUT_A_PART =
  /^(?:[的、，,是为所]|[和与及至到]?第|中[的，]|主要|将|介绍|规定|约定|给出|阐述|[：:]?\S.{12,}[。；])/

function counted(value: string, frame: (sample: string) => string): Pick<Label, 'style' | 'path' | 'roman'> | null {
  if (/^[a-z]+$/i.test(value)) {
    const lower = value === value.toLowerCase()
    const roman = romanNumber(value) ?? undefined
    if (value.length > 1) return roman ? { style: frame(lower ? 'i' : 'I'), path: [roman] } : null
    return { style: frame(lower ? 'a' : 'A'), path: [value.toLowerCase().charCodeAt(0) - 96], roman }
  }
  const number = anyNumber(value)
  return number === null ? null : { style: frame(/\d/.test(value) ? '1' : '一'), path: [number] }
}

/** `certain` says that the text opens a heading or is an automatic number, so it cannot be a quantity. */
export function parseLabel(whole: string, certain = false): Label | null {
  const start = Math.max(0, whole.search(/[^\s★▲*#]/))
  const text = whole.slice(start, start + 200)
  const label = (match: RegExpExecArray, fields: Omit<Label, 'text' | 'start' | 'end'> | null): Label | null =>
    fields && { ...fields, text: match[0], start, end: start + match[0].length }
  const rest = (match: RegExpExecArray): string => text.slice(match[0].length)
  let match: RegExpExecArray | null

  if ((match = NAMED_ZH.exec(text))) {
    const value = anyNumber(match[1]!)
    const spaced = /^\s/.test(rest(match))
    const isSentence =
      match[2] === '条'
        ? /^(?:[的、，]|[和与及至]?第|中[的所，]|所述|规定的|约定的)/.test(rest(match))
        : ABOUT_A_PART.test(rest(match))
    const isSummary = match[2] !== '条' && /^.{4,}。/.test(rest(match))
    if (value === null || (!certain && (isSummary || (isSentence && !spaced)))) return null
    return label(match, { style: match[2]!, path: [value], named: true, inserted: Boolean(match[3]) })
  }
  if ((match = NAMED_EN.exec(text))) {
    const path = match[2]!.split('.').map((part) => anyNumber(part) ?? NaN)
    const isSummary = !certain && /^(?:chapter|part)$/i.test(match[1]!) && /^.{40,}\.(?:\s|$)/.test(rest(match))
    if (path.some(Number.isNaN) || isSummary) return null
    const style = path.length > 1 ? 'dotted' : match[1]!.toLowerCase()
    return label(match, { style, path, named: true, inserted: Boolean(match[3]) })
  }
  if ((match = DOTTED.exec(text))) {
    if (!certain && QUANTITY.test(rest(match)) && !OPENS_CLAUSE.test(rest(match))) return null
    const path = match[1]!.split('.').map(Number)
    if (path.length === 2 && path[1] === 0) return label(match, { style: '1.', path: [path[0]!] })
    return label(match, { style: 'dotted', path, inserted: Boolean(match[2]) })
  }
  if ((match = /^[①-⑳]/.exec(text))) return label(match, { style: '①', path: [text.charCodeAt(0) - 0x245f] })
  if ((match = BRACKETED.exec(text))) {
    const count = counted(match[1]!, (sample) => `(${sample})`)
    return label(match, count && { ...count, inserted: Boolean(match[2]) })
  }
  if ((match = MARKED.exec(text))) {
    const closes = /[)）]/.test(match[3]!)
    const count = counted(match[1]!, (sample) => sample + (closes ? ')' : sample === '一' ? '、' : '.'))
    return label(match, count && { ...count, inserted: Boolean(match[2]) })
  }
  match = certain ? /^\d{1,3}(?=$|\s)|^\d{1,2}(?=[A-Z][a-z]|(?![年月日个天号万元])[\u4e00-\u9fff])/.exec(text) : null
  return match && label(match, { style: '1.', path: [Number(match[0])] })
}

export function labelOf(block: Block, text: string): Label | null {
  const automatic = block.label ? parseLabel(fold(block.label), true) : null
  return automatic ? { ...automatic, start: 0, end: 0 } : parseLabel(text, block.headingLevel !== undefined)
}

export function isTyped(label: Label): boolean {
  return label.end > 0
}

export const ANNEX_WORD = '附件|附录|Appendix|Annexure|Annex|Schedule|Exhibit|Attachment'
export const ANNEX_NUMBER = `\\d{1,2}(?:[.-]\\d{1,2})*(?!\\d)|${NUMERAL}|(?:[IVX]{1,5}|[A-Z])(?![A-Za-z])`
const ANNEX = new RegExp(`^\\s*[【[]?(${ANNEX_WORD}|${ANNEX_WORD.toUpperCase()})\\s*(${ANNEX_NUMBER})?`)

/** The same for 附件三 and 附件3. */
export function annexKey(word: string, number: string): string {
  return `${word.toLowerCase()} ${anyNumber(number) ?? number}`
}

/** The annex that a title opens, such as `schedule 2`. */
export function annexOf(title: string): string | null {
  const match = ANNEX.exec(title)
  if (!match) return null
  const rest = title.slice(match[0].length)
  if (!match[2]) return /^[\s:：]*$/.test(rest) ? match[1]!.toLowerCase() : null
  return /^(?:\s+[a-z]|[的中所是为和与及])/.test(rest) ? null : annexKey(match[1]!, match[2])
}
