import { overlaps, type Span } from '../block.ts'
import { CODE_FONT, CODE_STYLE, isCodeParagraph } from '../code-styles.ts'
import type { Edit } from '../edit/narrow.ts'
import { tokensOf } from '../edit/split-edit.ts'
import type { FormattedSpan } from '../format.ts'
import { QUOTATION_STYLE, quotationsIn } from '../text/quotations.ts'
import { applyEdit, inSentence } from '../text/sentences.ts'
import type { Bilingual } from '../wording.ts'
import { patternOf, surplus, type Lexicon } from './lexicon.ts'
import { mendsSlip, removesDouble, typingDistance } from './slip.ts'

/** The user's own rules of voice. */
export interface Voice {
  /** What a suggestion may not bring in. */
  avoid: readonly string[]
  /** What a suggestion may not alter. */
  protectedTerms: readonly string[]
  /** Holds back a suggestion that only adds or removes 的 or 了. */
  keepParticles: boolean
}

const CODE =
  /`[^`]+`|(?:https?:\/\/|www\.)[!-~]*[\w/]|(?<![\w.+-])[\w.+-]+@[\w.-]*\w|\b[a-z]{2,}(?:[A-Z][a-z\d]+){2,}\b|\b[a-z\d]+(?:_[a-z\d]+)+\b|\b[\w.]+\(\)|(?<![\w/])(?:\/[\w.-]+){2,}|\b[A-Z]:\\[!-~]+|(?<!\S)--[a-z][\w-]+/g
const HAN = /\p{Script=Han}/u
/** What one correction may take out or bring in: English content words, and Chinese characters. */
const MOST_WORDS_SWAPPED = 1
const MOST_CHARACTERS_SWAPPED = 8
const STEM = 4

function spansOf(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map(({ index, 0: found }) => ({ start: index, end: index + found.length }))
}

/** The text of one paragraph, with as much of its formatting as tells prose from code and quotation. */
export interface Setting {
  text: string
  styleName?: string
  textRuns: readonly FormattedSpan[]
}

/** Says why an edit stands where the author's words are not ours to mend; null in ordinary prose. */
export function offLimits({ text, styleName = '', textRuns }: Setting, edit: Edit, lexicon: Lexicon): Bilingual | null {
  const codeRuns = textRuns.filter(
    ({ format, start, end }) =>
      CODE_STYLE.test(format.styleName ?? '') ||
      (CODE_FONT.test(format.font ?? '') && !HAN.test(text.slice(start, end))),
  )
  if (
    isCodeParagraph({ text, styleName }, () => textRuns) ||
    [...spansOf(text, CODE), ...codeRuns].some((span) => overlaps(edit, span))
  )
    return { en: 'This is code or an address.', zh: '这里是代码或网址。' }

  if (
    textRuns.some((run) => run.format.foreignLanguage && overlaps(edit, run)) &&
    !textRuns.every(({ format }) => format.foreignLanguage)
  )
    return { en: 'Word marks this as another language.', zh: 'Word 已将这里标记为其他语言。' }

  const isInside = ({ start, end }: Span): boolean => start < edit.start && edit.end < end
  const onlyPunctuates = !/[\p{L}\d]/u.test(text.slice(edit.start, edit.end) + edit.replacement)
  const quotes = quotationsIn(text)
  if (
    QUOTATION_STYLE.test(styleName) ||
    quotes.some((span) => (onlyPunctuates ? isInside(span) : overlaps(edit, span)))
  )
    return { en: 'This is a quotation or a title.', zh: '这里是引文或作品名称。' }

  const cues = patternOf(lexicon.examples)
  const cue = inSentence(text, edit).text.match(cues)?.[0] ?? text.slice(0, Math.min(edit.start, 30)).match(cues)?.[0]
  if (!cue) return null
  return { en: `The error may be shown on purpose (“${cue}”).`, zh: `这里可能是有意举出的错例（“${cue}”）。` }
}

/** Says which of the user's rules an edit breaks; null if it breaks none. */
export function voiceChange(paragraph: string, whole: Edit, voice: Voice, lexicon: Lexicon): Bilingual | null {
  const { text, edit } = inSentence(paragraph, whole)
  if (removesDouble(text, edit)) return null
  const fixed = applyEdit(text, edit)
  const terms = (within: string): string[] => within.match(patternOf(voice.protectedTerms, 'g')) ?? []
  const [term] = surplus(terms(text), terms(fixed))
  // 目标的 is not the legal term 标的, and 的 → 地 there is a plain fix.
  if (term && !/^[的地得]{2}$/.test(text.slice(edit.start, edit.end) + edit.replacement))
    return { en: `“${term}” is a protected term.`, zh: `“${term}”是受保护的术语。` }

  const avoided = (within: string): string[] =>
    within
      .replace(/—+|-{2,}/g, '—')
      .toLowerCase()
      .match(patternOf(voice.avoid)) ?? []
  const [word] = surplus(avoided(fixed), avoided(text))
  if (word && !mendsSlip(text, edit, lexicon))
    return { en: `Brings in “${word}”, which is on your list to avoid.`, zh: `引入了应避免的表达“${word}”。` }

  if (!voice.keepParticles || !/^[的了]$/.test(text.slice(edit.start, edit.end) + edit.replacement)) return null
  return { en: 'Only adds or removes 的 or 了.', zh: '只是增删“的”或“了”。' }
}

/** Forms or spellings of one word: "develop" and "developing", "wich" and "which". */
function areAkin(a: string, b: string): boolean {
  return a.slice(0, STEM) === b.slice(0, STEM) || a.includes(b) || b.includes(a) || typingDistance(a, b) <= 2
}

/** Whether an edit changes more words than mending an error takes. Words that only move or change form do not count. */
export function isRewrite(text: string, edit: Edit, { functionWords }: Lexicon): boolean {
  const removed = text.slice(edit.start, edit.end)
  if (edit.replacement === '' && applyEdit(text, edit).includes(removed.trim())) return false
  const words = (part: string): string[] =>
    tokensOf(part.toLowerCase()).filter(
      (token) => /\p{L}/u.test(token) && !functionWords.includes(token.replace(/['’].*/, '')),
    )
  const goesBeyond = (these: string[], those: string[]): boolean => {
    const changed = surplus(these, those)
    const foreign = changed.filter((word) => !HAN.test(word) && !those.some((other) => areAkin(word, other)))
    return (
      foreign.length > MOST_WORDS_SWAPPED || changed.filter((word) => HAN.test(word)).length > MOST_CHARACTERS_SWAPPED
    )
  }
  const [old, now] = [words(removed), words(edit.replacement)]
  return goesBeyond(old, now) || goesBeyond(now, old)
}
