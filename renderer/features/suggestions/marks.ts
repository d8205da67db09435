import { PARAGRAPH_BREAK } from '../../../main/core/edit/changes.ts'
import type { Bilingual, Language } from '../../../main/core/wording.ts'

const NAMES: [halfWidth: string, fullWidth: string, Bilingual][] = [
  [' ', '\u3000', { en: 'space', zh: '空格' }],
  [',', '，', { en: 'comma', zh: '逗号' }],
  ['.', '。．', { en: 'full stop', zh: '句号' }],
  [';', '；', { en: 'semicolon', zh: '分号' }],
  [':', '：', { en: 'colon', zh: '冒号' }],
  ['?', '？', { en: 'question mark', zh: '问号' }],
  ['!', '！', { en: 'exclamation mark', zh: '叹号' }],
  ['()', '（）', { en: 'bracket', zh: '括号' }],
  ['~', '～', { en: 'tilde', zh: '波浪号' }],
]

const OTHERS: [characters: string, Bilingual][] = [
  ['、', { en: 'enumeration comma', zh: '顿号' }],
  ['"\'', { en: 'straight quote', zh: '直引号' }],
  ['“”‘’', { en: 'curly quote', zh: '弯引号' }],
  ['《》', { en: 'title mark', zh: '书名号' }],
  ['-', { en: 'hyphen', zh: '连字符' }],
  ['–', { en: 'en dash', zh: '短横线' }],
  ['—', { en: 'em dash', zh: '破折号' }],
  ['…', { en: 'ellipsis', zh: '省略号' }],
  ['\u00A0', { en: 'no-break space', zh: '不间断空格' }],
  ['\t', { en: 'tab', zh: '制表符' }],
  ['\n', { en: 'line break', zh: '换行符' }],
  [PARAGRAPH_BREAK, { en: 'paragraph break', zh: '段落标记' }],
]

function nameOf(character: string, language: Language): string {
  for (const [half, full, name] of NAMES) {
    if (half.includes(character)) return language === 'zh' ? `半角${name.zh}` : `half-width ${name.en}`
    if (full.includes(character)) return language === 'zh' ? `全角${name.zh}` : `full-width ${name.en}`
  }
  return OTHERS.find(([characters]) => characters.includes(character))?.[1][language] ?? character
}

/** Whether a change is only punctuation and spaces, which are hard to tell apart by eye. */
export function isOnlyMarks(text: string): boolean {
  return /^[\p{P}\s~～]{1,4}$/u.test(text)
}

export function nameMarks(text: string, language: Language): string {
  return Array.from(text, (character) => nameOf(character, language)).join(' + ')
}

export function legible(text: string): string {
  return text.replaceAll(PARAGRAPH_BREAK, '¶ ')
}

export function withVisibleSpaces(text: string): string {
  return text
    .replace(/[ \u00A0]/g, '␣')
    .replaceAll('\u3000', '□')
    .replaceAll('\t', '⇥')
    .replaceAll('\n', '↵')
}
