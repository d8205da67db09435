import type { Block, BlockId, Span } from '../../core/block.ts'
import { CODE_FONT, CODE_STYLE } from '../../core/code-styles.ts'
import type { FormattedSpan } from '../../core/format.ts'
import { QUOTATION_STYLE, quotationsIn } from '../../core/text/quotations.ts'
import type { VisibleDocument } from '../../core/text/visible-document.ts'
import type { VisibleText } from '../../core/text/visible.ts'
import type { Bilingual, Language } from '../../core/wording.ts'
import { isPlainlyEnglish, LanguageGuesser } from './language.ts'

export const SKIP_REASONS = {
  code: { en: 'Code is not checked for spelling and grammar.', zh: '代码不做拼写和语法检查。' },
  bibliography: { en: 'References are not checked for spelling and grammar.', zh: '参考文献不做拼写和语法检查。' },
  generated: { en: 'Word generates this text from other paragraphs.', zh: '这些文字由 Word 根据其他段落自动生成。' },
  hidden: { en: 'Hidden and struck-through text is not checked.', zh: '隐藏文字和带删除线的文字不做检查。' },
  'no-proofing': {
    en: 'Marked in Word as “Do not check spelling or grammar”.',
    zh: '已在 Word 中标记为“不检查拼写或语法”。',
  },
  'other-language': {
    en: 'The built-in spelling and grammar checks read only Simplified Chinese and English.',
    zh: '内置的拼写和语法检查只支持简体中文和英文。',
  },
  'switched-off': {
    en: 'Every spelling and grammar rule for this language is switched off.',
    zh: '该语言的拼写和语法规则已全部关闭。',
  },
} satisfies Record<string, Bilingual>
export type SkipCode = keyof typeof SKIP_REASONS

/** How to read a paragraph, in the offsets of its visible text. */
export interface Prose {
  /** Null where it has no words. */
  language: Language | null
  unproofed: Span[]
  /** Someone else's words. */
  quoted: Span[]
  /** A word or two in italics or quotation marks, as foreign words and terms are. */
  setOff: Span[]
}

const NO_WORDS: Prose = { language: null, unproofed: [], quoted: [], setOff: [] }
const LONGEST_TERM = 30

const CODE_LINE =
  /^\s*(?:(?:def|class|if|elif|for|while) [^，。]*[)\w]:$|import [\w.]+(?: as \w+)?;?$|from [\w.]+ import |#include\s*[<"]|<\/?[a-z][\w:-]*[ >].*>$|[\w.[\]]+ ?[-+]?= ?[\w.]+\(.*\);?$)|(?:\) ?\{|\w\(.*\);|^\s*\}[;,]?)$/
const BIBLIOGRAPHY_HEADING =
  /^[\d.\s一二三四五六七八九十、]*(?:references?|bibliography|works cited|literature cited|(?:主要)?参\s*考\s*(?:文\s*献|资料|书目))[\s:：]*$/i
const ENTRY_MARK = /^\s*[[［]\d+[\]］]|\b(?:1[89]|20)\d\d[a-z]?\b|https?:/
/** GB/T 7714's type marks, and APA's opening of author and year. */
const ENTRY_ANYWHERE =
  /[[［](?:[JMCDNRSP]|[A-Z]{1,2}\/OL)[\]］][.．/]|^\p{Lu}[\p{L}'’-]+, (?:\p{Lu}\. ?)+.{0,200}\((?:19|20)\d\d[a-z]?\)\./u
const FIELDS: [SkipCode, RegExp][] = [
  ['bibliography', /^\s*(?:CITATION|BIBLIOGRAPHY|ADDIN)\b/i],
  ['generated', /^\s*(?:TOC|INDEX|TOA)\b/i],
]
const NOT_PROSE = new RegExp(
  [
    /(?:https?:\/\/|www\.)[!-~]+/,
    /(?<![\w.+-])[\w.+-]+@[\w.-]+/,
    /`[^`]+`/,
    /[(（]\p{Lu}[^()（）]{1,120}?[ ,，](?:19|20)\d\d[a-z]?(?:[,:] ?[^()（）]{1,20})?[)）]/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
)

function bibliographyEntries(blocks: readonly Block[]): Set<BlockId> {
  const entries = new Set<BlockId>()
  let underHeading = false
  for (const { id, text, headingLevel, styleName, story } of blocks) {
    if (BIBLIOGRAPHY_HEADING.test(text.slice(0, 80))) underHeading = true
    else if (headingLevel || story !== 'body') underHeading = false
    const isEntry = (underHeading && ENTRY_MARK.test(text)) || (text.length < 600 && ENTRY_ANYWHERE.test(text))
    if (isEntry || /bibliography|书目/i.test(styleName ?? '')) entries.add(id)
  }
  return entries
}

function skipOfRun({ format }: FormattedSpan): SkipCode | undefined {
  if (CODE_STYLE.test(format.styleName ?? '')) return 'code'
  return format.noProof ? 'no-proofing' : undefined
}

/** Decides what in a document is prose to be proofread, and in which language. */
export class ProseReader {
  private readonly document: VisibleDocument
  private readonly bibliography: Set<BlockId>
  private readonly languages: LanguageGuesser

  constructor(document: VisibleDocument) {
    this.document = document
    this.bibliography = bibliographyEntries(document.blocks)
    this.languages = new LanguageGuesser(document.blocks.map(({ text }) => text))
  }

  read({ block, text, isCode, foreign, formulas }: VisibleText): Prose | { skip: SkipCode } {
    const { id, styleName = '' } = block
    if (text.trim() === '' && !block.isDropCap && this.document.whole.block(id)!.text.trim() !== '')
      return { skip: 'hidden' }
    if (this.bibliography.has(id)) return { skip: 'bibliography' }
    if (isCode || (text.length < 300 && CODE_LINE.test(text))) return { skip: 'code' }
    const language = this.languages.guess(text)
    if (language === null) return NO_WORDS

    const runs = this.document.textRuns(id)
    const marked = [
      // Word tags text by the keyboard that typed it, so a tag alone makes neither English nor Chinese foreign.
      ...foreign
        .filter(
          ({ start, end }) => !isPlainlyEnglish(text.slice(start, end)) && !/\p{sc=Han}/u.test(text.slice(start, end)),
        )
        .map((span) => ({ ...span, skip: 'other-language' as const })),
      ...runs.map((run) => {
        // A font for Latin letters says nothing about the Chinese in the run.
        const inCodeFont = CODE_FONT.test(run.format.font ?? '') && !/\p{sc=Han}/u.test(text.slice(run.start, run.end))
        return { ...run, skip: inCodeFont ? 'code' : skipOfRun(run) }
      }),
      ...this.document.fields(id).map((field) => ({
        ...field,
        skip: FIELDS.find(([, pattern]) => pattern.test(field.code))?.[0],
      })),
    ]
      .flatMap(({ start, end, skip }) => (skip ? [{ start, end, skip }] : []))
      .sort((a, b) => a.start - b.start)
    let covered = 0
    for (const { start, end } of marked) {
      if (!/\p{L}/u.test(text.slice(covered, start))) covered = Math.max(covered, end)
    }
    if (marked[0] && !/\p{L}/u.test(text.slice(covered))) return { skip: marked[0].skip }
    if (language === 'other') return { skip: 'other-language' }

    const inline = [...text.matchAll(NOT_PROSE)].map(({ index, 0: found }) => ({
      start: index,
      end: index + found.length,
    }))
    const blanks = runs.filter(
      ({ format: { underline = 'none' }, start, end }) => underline !== 'none' && !text.slice(start, end).trim(),
    )
    const quoted = QUOTATION_STYLE.test(styleName) ? [{ start: 0, end: text.length }] : quotationsIn(text)
    const setOff = [...quoted, ...runs.filter(({ format }) => format.italic)].filter(
      ({ start, end }) => end - start <= LONGEST_TERM,
    )
    return { language, unproofed: [...marked, ...inline, ...formulas, ...blanks], quoted, setOff }
  }
}
