import { touchesLocked } from '../../core/block.ts'
import type { Proposal } from '../../core/edit/suggestion.ts'
import type { Bilingual } from '../../core/wording.ts'
import { proposalFor, type Context } from './context.ts'
import type { Paragraph } from './paragraph.ts'
import type { ReferenceStyle } from './style.ts'

interface EntryRule {
  headline: Bilingual
  /** True for the whole entry, or the match that is wrong. `previous` is the entry before. */
  finds: (entry: string, previous: string) => boolean | RegExpExecArray | null
  replacement?: string
}

const TYPE_CODE = /[[［](?:[MCGNJDRSPAZ]|DB|CP|EB|CM|DS|PP)(?:\/(?:OL|CD|MT|DK))?[\]］]/
const APA_DATE = /\((?:\d{4}[a-z]?(?:[,–/-][^()]*)?|n\.d\.(?:-[a-z])?|in press(?:-[a-z])?)\)/
const YEAR = /(?<!\d)(?:1[5-9]|20)\d\d(?!\d)/
const SHORTEST_ENTRY = 20

const authorsIn = (entry: string): string => entry.slice(0, Math.max(0, entry.search(APA_DATE)))
const surnameOf = (entry: string): string => /^[\p{L}'’ -]*/u.exec(entry.trim())![0].replace(/^(?:The|An?) /, '')

const RULES: Record<ReferenceStyle, EntryRule[]> = {
  gb7714: [
    {
      headline: {
        en: 'References lack a type code, such as [M] or [J] (GB/T 7714)',
        zh: '参考文献缺少 [M]、[J] 等文献类型标识（GB/T 7714）',
      },
      finds: (entry) => !TYPE_CODE.test(entry),
    },
    {
      headline: { en: 'References lack a year (GB/T 7714)', zh: '参考文献缺少年份（GB/T 7714）' },
      finds: (entry) => TYPE_CODE.test(entry) && !YEAR.test(entry) && !/\/OL/.test(entry),
    },
    {
      headline: {
        en: 'Journal references lack a volume, an issue or pages (GB/T 7714)',
        zh: '期刊文献缺少卷、期或页码（GB/T 7714）',
      },
      finds: (entry) => /[[［]J[\]］].*(?:19|20)\d\d\s*[.．。]?\s*$/.test(entry) && !/[:：(（]\s*\d/.test(entry),
    },
    {
      headline: {
        en: 'Online references lack the date of access (GB/T 7714)',
        zh: '电子文献缺少引用日期（GB/T 7714）',
      },
      finds: (entry) => /\/OL[\]］]/.test(entry) && !/[[［]\d{4}-\d\d?-\d\d?[\]］]/.test(entry),
    },
    {
      headline: {
        en: 'References name over three authors in place of “et al.” (GB/T 7714)',
        zh: '作者超过 3 人时，应只列前 3 人并加“等”（GB/T 7714）',
      },
      finds: (entry) =>
        /^(?:[[［]\d+[\]］])?\s*(?:\p{sc=Han}{2,4}[,，、]\s*){3}(?!等)\p{sc=Han}{2,4}\s*[.．,，、]/u.test(entry),
    },
  ],
  apa: [
    {
      headline: {
        en: 'References lack a date in brackets after the authors (APA)',
        zh: '参考文献的作者之后缺少带括号的年份（APA）',
      },
      finds: (entry) => !APA_DATE.test(entry),
    },
    {
      headline: {
        en: 'References join authors with “and”, not “&” (APA)',
        zh: '参考文献的作者之间应使用“&”，而不是“and”（APA）',
      },
      finds: (entry) => /(?<=\p{Lu}\.,? )and(?= \p{Lu}[\p{L}' -]+, \p{Lu}\.)/u.exec(authorsIn(entry)),
      replacement: '&',
    },
    {
      headline: { en: 'A DOI should be written as https://doi.org/… (APA)', zh: 'DOI 应写作 https://doi.org/…（APA）' },
      finds: (entry) => /(?:\bdoi:\s*|http:\/\/(?:dx\.)?doi\.org\/|https:\/\/dx\.doi\.org\/)(?=10\.)/i.exec(entry),
      replacement: 'https://doi.org/',
    },
    {
      headline: { en: 'References are out of alphabetical order (APA)', zh: '参考文献未按字母顺序排列（APA）' },
      finds: (entry, previous) =>
        [entry, previous].every((text) => APA_DATE.test(text) && /^\s*\p{sc=Latin}/u.test(text)) &&
        surnameOf(previous).localeCompare(surnameOf(entry), 'en', { sensitivity: 'base', ignorePunctuation: true }) > 0,
    },
  ],
}

function entriesIn(flow: readonly Paragraph[]): Paragraph[] {
  return flow.filter(({ role, width }) => role === 'reference' && width >= SHORTEST_ENTRY)
}

/** The style that most entries follow, if they follow one. */
export function usualReferenceStyle(flow: readonly Paragraph[]): ReferenceStyle | undefined {
  const entries = entriesIn(flow)
  const isUsual = (sign: RegExp): boolean => entries.filter(({ text }) => sign.test(text)).length > entries.length * 0.6
  if (isUsual(TYPE_CODE)) return 'gb7714'
  return isUsual(new RegExp(`^\\p{L}.*\\. ${APA_DATE.source}\\.`, 'u')) ? 'apa' : undefined
}

export function* referenceFaults({ flow, style }: Context): Generator<Proposal> {
  const wanted = style ? style.references : usualReferenceStyle(flow)
  const entries = entriesIn(flow)
  for (const [i, entry] of entries.entries()) {
    for (const { headline, finds, replacement } of wanted ? RULES[wanted] : []) {
      const found = finds(entry.block.text, entries[i - 1]?.text ?? '')
      if (!found) continue
      const span = found === true ? undefined : { start: found.index, end: found.index + found[0].length }
      const canFix = replacement !== undefined && span && !touchesLocked(entry.block, span)
      yield proposalFor(entry, {
        rule: 'format-reference',
        headline,
        span,
        ...(canFix && { fix: (anchor) => ({ kind: 'text', anchor, replacement }) }),
      })
    }
  }
}
