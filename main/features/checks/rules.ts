import type { Span } from '../../core/block.ts'
import type { Edit } from '../../core/edit/narrow.ts'
import { LEVELS, type Category, type Level } from '../../core/edit/suggestion.ts'
import type { Bilingual, Language } from '../../core/wording.ts'
import type { Dialect } from './settings.ts'

export interface ProseRule {
  language: Language
  category: Category
  title: Bilingual
}

/** The checks that read one paragraph at a time. A key is the `source` of that rule's findings. */
export const PROSE_RULES = {
  'zh-known-slip': { language: 'zh', category: 'spell', title: { en: 'Common wrong characters', zh: '常见错别字' } },
  'zh-near-word': {
    language: 'zh',
    category: 'spell',
    title: { en: 'Characters that sound or look alike', zh: '音近、形近字' },
  },
  'zh-particle': { language: 'zh', category: 'spell', title: { en: '的, 地 and 得', zh: '的、地、得' } },
  'zh-doubled': { language: 'zh', category: 'grammar', title: { en: 'Doubled words', zh: '字词重复' } },
  'zh-grammar': {
    language: 'zh',
    category: 'grammar',
    title: { en: 'Missing, surplus and misplaced words', zh: '缺字、多字、语序与句式杂糅' },
  },
  'zh-spacing': { language: 'zh', category: 'punctuation', title: { en: 'Stray spaces', zh: '多余的空格' } },
  'zh-phrasing': { language: 'zh', category: 'style', title: { en: 'Wordy phrasing', zh: '表达累赘' } },
  'en-spelling': { language: 'en', category: 'spell', title: { en: 'Spelling', zh: '拼写' } },
  'en-dialect': {
    language: 'en',
    category: 'spell',
    title: { en: 'British or American spelling', zh: '英式或美式拼写' },
  },
  'en-wrong-word': { language: 'en', category: 'spell', title: { en: 'Confused words', zh: '易混词' } },
  'en-doubled': { language: 'en', category: 'grammar', title: { en: 'Doubled words', zh: '单词重复' } },
  'en-grammar': { language: 'en', category: 'grammar', title: { en: 'Grammar', zh: '语法' } },
  'en-punctuation': {
    language: 'en',
    category: 'punctuation',
    title: { en: 'Commas, hyphens and spaces', zh: '逗号、连字符与空格' },
  },
  // A released id never changes, so this one keeps the name of a library.
  'en-harper': { language: 'en', category: 'grammar', title: { en: 'Set phrases', zh: '固定搭配' } },
  'en-phrasing': { language: 'en', category: 'style', title: { en: 'Wordy phrasing', zh: '表达累赘' } },
} satisfies Record<string, ProseRule>

export type ProseRuleId = keyof typeof PROSE_RULES

export interface ProseOptions {
  rules: ProseRuleId[]
  dialect: Dialect
}

/** What a rule found in a paragraph's text. */
export interface Hit extends Edit {
  rule: ProseRuleId
  reason: Bilingual
  /** The text that the rule judged, which holds the edit. */
  word: Span
  /** No fault in a paragraph that continues a sentence, such as an item of a list. */
  needsFreshStart?: boolean
  /** No fault in a word that its author set off, by italics or quotation marks. */
  isGuess?: boolean
}

export interface Proofreader {
  /** Where hits overlap, the earlier in the list is the likelier. */
  check(text: string): Hit[]
  /** For what is in this language inside a paragraph of the other. */
  checkEmbedded(text: string): Hit[]
}

const LOWEST_LEVEL: Partial<Record<Category, Level>> = { grammar: 'editor', punctuation: 'editor', style: 'expert' }

export function isReportedAt(level: Level, category: Category): boolean {
  return LEVELS.indexOf(level) >= LEVELS.indexOf(LOWEST_LEVEL[category] ?? 'intern')
}

export function isProseRule(source: string): source is ProseRuleId {
  return Object.hasOwn(PROSE_RULES, source)
}

/** A hit that replaces the whole of `original`, which stands at `start`. */
export function hitAt(rule: ProseRuleId, start: number, original: string, replacement: string, reason: Bilingual): Hit {
  const word = { start, end: start + original.length }
  return { rule, ...word, word, replacement, reason }
}
