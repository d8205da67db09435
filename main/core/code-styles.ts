import type { Block } from './block.ts'
import type { FormattedSpan } from './format.ts'

/** The names of paragraph and character styles that mark code. */
export const CODE_STYLE = /\bcode\b|sourcecode|verbatim|preformatted|html (?:typewriter|keyboard)|macro|代码|预设格式/i
/** Courier is left out: contracts and screenplays are typed in it. */
export const CODE_FONT = /consolas|menlo|monaco|\bmono\b|\bcode\b|lucida console/i
const TYPEWRITER_FONT = /courier|typewriter|fixed/i
const CODE_SIGN = /[{}=<>\\|_#]|\w\(|\/[/*]/
const SENTENCE = /(?:[\p{L},]+ ){5}.*[\p{L}\d)”"][.?!:;]\s*$|\p{sc=Han}{6}.*[。；：？！]\s*$/u

/** A style's name is not enough: converters and hurried authors set sentences in it, in a font for text. */
export function isCodeParagraph(
  { text, styleName }: Pick<Block, 'text' | 'styleName'>,
  textRuns: () => readonly FormattedSpan[],
): boolean {
  if (!CODE_STYLE.test(styleName ?? '')) return false
  if (CODE_SIGN.test(text) || !SENTENCE.test(text.slice(-400))) return true
  return textRuns().every(({ format: { font = '' } }) => CODE_FONT.test(font) || TYPEWRITER_FONT.test(font))
}
