import { fold } from './fold.ts'
import { parseLabel, type Label } from './labels.ts'
import { SMALL_NUMERALS } from './numerals.ts'

/** A pattern's source for the number in 第十二章 or 第12条. */
export const HEADING_NUMERAL = `[\\d${SMALL_NUMERALS}]+`

/** The page number that ends an entry of a contents list. */
export const PAGE_NUMBER = /(?:\t|[.…·]{2}|…)\s*-?\s?\(?(?:\d{1,4}|[ivxIVX]{1,6})\)?\s?-?\s*$/

const LONGEST_TITLE = { zh: 32, en: 70 }
/** The styles of label, from the outermost. Those left out number the items of lists. */
const RANKED = ['编 篇 部分 part', '章 chapter', '节 article', '条 section clause', '一、', '(一)', '1.']
const RANKS = new Map(RANKED.flatMap((styles, i) => styles.split(' ').map((style) => [style, i + 1] as const)))
export const CHAPTER_RANK = RANKS.get('chapter')!

/** Short, and neither a sentence nor a label with its value. */
export function looksLikeTitle(text: string): boolean {
  const longest = LONGEST_TITLE[/[\u4e00-\u9fff]/.test(text) ? 'zh' : 'en']
  return text.length <= longest && !/[。；;，,.？?]\s*$|[：:]\s*\S/.test(text)
}

/** A title holds those of a greater rank. Undefined for a number such as (a), which opens no title. */
export function rankOf({ style, path }: Label): number | undefined {
  return style === 'dotted' ? RANKED.length + path.length - 1 : RANKS.get(style)
}

/** The level of a style such as "Heading 2". */
export function namedHeadingLevel(styleName: string | undefined): number | undefined {
  return Number(/^(?:heading|标题)\s*([1-9])$/i.exec(styleName ?? '')?.[1]) || undefined
}

/** The level that a title's typed label gives it, or 0. A bare number, which list items have too, counts if asked. */
export function typedHeadingLevel(title: string, { bareNumbers = false } = {}): number {
  const label = parseLabel(fold(title), true)
  const rank = label && rankOf(label)
  if (!rank) return 0
  if (rank <= CHAPTER_RANK) return 1
  if (label.style === '节' || label.style === 'article') return 2
  if (!bareNumbers) return 0
  if (label.style === '一、') return 2
  const isTitled = /^\s*[\p{Lu}\p{Script=Han}]/u.test(title.slice(label.end))
  const isBare =
    !label.named && ['1.', 'dotted'].includes(label.style) && label.path.length <= 2 && label.path[0]! < 100
  return isTitled && isBare ? label.path.length + 1 : 0
}
