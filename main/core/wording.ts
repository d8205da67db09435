export type Language = 'en' | 'zh'

/** Our own words, in both languages, so that the edge that shows them can choose. */
export type Bilingual = Record<Language, string>

/** A plain string came from a document, a user or a model, and is never translated. */
export type Wording = string | Bilingual

export function inLanguage(wording: Wording, language: Language): string {
  return typeof wording === 'string' ? wording : wording[language]
}

const HAN = /\p{Script=Han}/gu
const LATIN_WORD = /[A-Za-z]+/g

/** Each of a long paragraph's many suggestions asks about the same text. */
let latest: { text: string; language: Language | null } | undefined

/** The language that a passage is mostly written in; null where it has no letters of either. */
export function languageOf(text: string): Language | null {
  if (text === latest?.text) return latest.language
  const han = text.match(HAN)?.length ?? 0
  const latin = text.match(LATIN_WORD)?.length ?? 0
  latest = { text, language: han + latin === 0 ? null : han * 2 >= latin && han > 0 ? 'zh' : 'en' }
  return latest.language
}

export function languageOfLocale(locale: string): Language {
  return /^zh/i.test(locale) ? 'zh' : 'en'
}
