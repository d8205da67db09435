import { SMALL_NUMERALS } from './numerals.ts'

/** A pattern's source for the number in 第十二章 or 第12条. */
export const HEADING_NUMERAL = `[\\d${SMALL_NUMERALS}]+`

const BY_WORD = [
  new RegExp(`^\\s*(?:第${HEADING_NUMERAL}(?:章|部分|篇)|(?:Chapter|Part)\\s+(?:\\d+|[IVX]+)\\b)`),
  new RegExp(`^\\s*第${HEADING_NUMERAL}节`),
]
const BY_NUMBER = [
  new RegExp(`^\\s*(?:[${SMALL_NUMERALS}]+、|\\d{1,2}[.、]?\\s*[\\p{Lu}\\p{Script=Han}])`, 'u'),
  /^\s*\d{1,2}\.\d{1,2}\.?\s*[\p{Lu}\p{Script=Han}]/u,
]

/** The level of a style such as "Heading 2". */
export function namedHeadingLevel(styleName: string | undefined): number | undefined {
  return Number(/^(?:heading|标题)\s*([1-9])$/i.exec(styleName ?? '')?.[1]) || undefined
}

/** The level that a title's typed label gives it, or 0. A bare number, which list items have too, counts if asked. */
export function typedHeadingLevel(title: string, { bareNumbers = false } = {}): number {
  const levelIn = (patterns: RegExp[]): number => patterns.findIndex((pattern) => pattern.test(title)) + 1
  const byNumber = bareNumbers ? levelIn(BY_NUMBER) : 0
  return levelIn(BY_WORD) || (byNumber && byNumber + 1)
}
