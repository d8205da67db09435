import { languageOf, type Language } from '../../core/wording.ts'
import { isCommon } from '../../platform/words/english-lexicon.ts'

const OTHER_SCRIPT = /[^\P{L}\p{sc=Han}\p{sc=Latin}\p{sc=Common}]/gu
const KANA_OR_HANGUL = /[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu
/** The commonest characters that only Traditional Chinese uses. */
const TRADITIONAL =
  /[這個們來為說國時會對學發經過動種現與開關點實業長機當從無應還進樣體間問見電頭數據產務處將區書員總資網議條規設計專統項報選標單認華東車門語義記請號]/g
/** Not the parts of paths and identifiers. */
const LATIN_WORD = /(?<![^\s("“'’])\p{sc=Latin}{2,}(?=[.,;:!?)"”]*(?:\s|$))/gu
/** The small words that hold a sentence together, however many terms of medicine or law stand among them. */
const ENGLISH_GLUE =
  /^(?:the|and|of|with|for|that|this|was|were|had|has|have|are|not|to|by|from|which|she|he|it|they|be|been|shall|should|or|on|at|did|its|their)$/
const WORDS_SAMPLED = 20_000

function countOf(pattern: RegExp, text: string): number {
  return text.match(pattern)?.length ?? 0
}

/** Capitalised words are left out: names are unknown in every language. */
function lowerCaseWords(text: string): string[] {
  return (text.match(LATIN_WORD) ?? []).filter((word) => word === word.toLowerCase())
}

function englishShare(words: readonly string[]): number {
  return words.length === 0 ? 1 : words.filter(isCommon).length / words.length
}

export function isPlainlyEnglish(text: string): boolean {
  const words = (text.match(LATIN_WORD) ?? []).map((word) => word.toLowerCase())
  const glue = words.filter((word) => ENGLISH_GLUE.test(word))
  const hasOwnGlue = glue.some((word) => /^(?:the|and|with|that|which|shall)$/.test(word))
  return hasOwnGlue && new Set(glue).size >= 2 && glue.length * 6 >= words.length
}

/** Tells Simplified Chinese and English from everything else. A short paragraph goes with its document. */
export class LanguageGuesser {
  private readonly texts: readonly string[]
  private usual?: Language | 'other'

  constructor(texts: readonly string[]) {
    this.texts = texts
  }

  guess(text: string): Language | 'other' | null {
    const letters = countOf(/\p{L}/gu, text)
    if (countOf(OTHER_SCRIPT, text) * 2 > letters || countOf(KANA_OR_HANGUL, text) * 8 > letters) return 'other'
    const language = languageOf(text)
    if (language === 'zh') return countOf(TRADITIONAL, text) > Math.max(1, letters / 25) ? 'other' : 'zh'
    if (language === null) return null

    const words = lowerCaseWords(text)
    const share = englishShare(words)
    if ((words.length >= 8 && share >= 0.8) || isPlainlyEnglish(text)) return 'en'
    if (words.length >= 4 && share < (words.length < 8 ? 0.5 : 0.62)) return 'other'
    // The labels of a Chinese document are read as the English inside its sentences is.
    return (this.usual ??= this.usualLanguage())
  }

  private usualLanguage(): Language | 'other' {
    const words: string[] = []
    let chineseWords = 0
    for (const text of this.texts) {
      if (words.length + chineseWords > WORDS_SAMPLED) break
      const language = languageOf(text)
      if (language === 'en') words.push(...lowerCaseWords(text.slice(0, 5000)))
      else if (language === 'zh') chineseWords += text.length / 2
    }
    return chineseWords > words.length ? 'zh' : englishShare(words) >= 0.62 ? 'en' : 'other'
  }
}
