import type { Story } from '../core/block.ts'
import type { State } from '../core/edit/suggestion.ts'
import { inLanguage, type Bilingual, type Language } from '../core/wording.ts'
import type { Card } from './cards.ts'
import type { Session } from './session.ts'

const HEADER: Record<Language, string[]> = {
  en: ['No.', 'Heading or clause', 'Original', 'Fix', 'Reason', 'State', 'In context'],
  zh: ['序号', '章节或条款', '原文', '改为', '理由', '状态', '上下文'],
}

const STATES: Record<Exclude<State, 'held'>, Bilingual> = {
  pending: { en: 'Open', zh: '待处理' },
  accepted: { en: 'Accepted', zh: '已接受' },
  rejected: { en: 'Rejected', zh: '已拒绝' },
  outdated: { en: 'Outdated', zh: '已失效' },
}

const STORIES: Record<Story, Bilingual> = {
  body: { en: 'Body', zh: '正文' },
  header: { en: 'Header', zh: '页眉' },
  footer: { en: 'Footer', zh: '页脚' },
  footnotes: { en: 'Footnote', zh: '脚注' },
  endnotes: { en: 'Endnote', zh: '尾注' },
}

const DELETE: Bilingual = { en: '(delete)', zh: '（删除）' }

function row(card: Card, language: Language): string[] {
  const { location, phrase, before, original, replacement, after, state } = card
  const story = STORIES[location.story][language]
  return [
    [location.heading, location.clause, location.story !== 'body' && story].filter(Boolean).join(' › ') || story,
    phrase?.from ?? original,
    replacement === null ? '' : (phrase?.to ?? replacement) || DELETE[language],
    inLanguage(card.reason, language),
    state === 'held' ? '' : STATES[state][language],
    before + original + after,
  ]
}

/** The errata table, header first, in document order. What a gate held back is left out. */
export function errataRows(session: Session, language: Language): string[][] {
  const cards = session.review
    .suggestions()
    .map((suggestion) => session.card(suggestion))
    .filter(({ state }) => state !== 'held')
    .sort((a, b) => a.index - b.index || a.place.start - b.place.start)
  return [HEADER[language], ...cards.map((card, i) => [String(i + 1), ...row(card, language)])]
}

/** The last row of a table that goes out before the checking is done, so that it cannot pass for complete. */
export function uncheckedRow(paragraphs: number, language: Language): string[] {
  const note: Bilingual = {
    en: `This table may be incomplete. Paragraphs not fully checked: ${paragraphs}.`,
    zh: `还有 ${paragraphs} 个段落尚未完成检查，本表可能不全。`,
  }
  return ['', note[language], '', '', '', '', '']
}
