import type { Span } from '../block.ts'

const QUOTATION =
  /“[^“”]*”|「[^「」]*」|『[^『』]*』|《[^《》]*》|(?<![\w.,!?])"(?=\S)[^"]*"|(?<![\p{L}\d])‘.*?’(?![A-Za-z])/gu

export const QUOTATION_STYLE = /^(?:intense |block )?quot(?:e|ation)$|^block text$|^(?:明显)?引用$/i

/** Quotations and titles of works, with their marks. */
export function quotationsIn(text: string): Span[] {
  return [...text.matchAll(QUOTATION)].map(({ index, 0: found }) => ({ start: index, end: index + found.length }))
}
