import { count, defineMessages } from '../../i18n/index.ts'

export const categoryNames = defineMessages({
  all: { en: 'All kinds', zh: '全部类别' },
  revision: { en: 'Tracked changes', zh: '已有修订' },
  comment: { en: 'Comments', zh: '批注' },
  consistency: { en: 'Consistency', zh: '前后不一' },
  logic: { en: 'Logic', zh: '逻辑' },
  spell: { en: 'Spelling', zh: '错别字' },
  grammar: { en: 'Grammar', zh: '语法' },
  punctuation: { en: 'Punctuation', zh: '标点' },
  terminology: { en: 'Terminology', zh: '术语' },
  style: { en: 'Style', zh: '表达' },
  format: { en: 'Format', zh: '格式' },
})

export const stateNames = defineMessages({
  pending: { en: 'Open', zh: '待处理' },
  accepted: { en: 'Accepted', zh: '已接受' },
  rejected: { en: 'Rejected', zh: '已拒绝' },
  outdated: { en: 'Outdated', zh: '已失效' },
  held: { en: 'Held back', zh: '已拦截' },
  all: { en: 'All', zh: '全部' },
})

export const storyNames = defineMessages({
  body: { en: '', zh: '' },
  header: { en: 'Header', zh: '页眉' },
  footer: { en: 'Footer', zh: '页脚' },
  footnotes: { en: 'Footnote', zh: '脚注' },
  endnotes: { en: 'Endnote', zh: '尾注' },
})

export const rejectionNames = defineMessages({
  'not-an-error': { en: 'Reject: it is not an error', zh: '拒绝：原文没有错' },
  'changes-meaning': { en: 'Reject: it changes the meaning', zh: '拒绝：改变了原意' },
  'changes-voice': { en: 'Reject: it changes my voice', zh: '拒绝：不是我的文风' },
  'misreads-source': { en: 'Reject: it misreads the text', zh: '拒绝：没有读懂原文' },
})

export const messages = defineMessages({
  list: { en: 'Suggestions', zh: '建议列表' },
  state: { en: 'Filter by state', zh: '按状态筛选' },
  category: { en: 'Filter by category', zh: '按类别筛选' },
  author: { en: 'Filter by author', zh: '按作者筛选' },
  anyone: { en: 'Anyone', zh: '所有人' },
  mine: { en: 'You', zh: '我' },
  unknownAuthor: { en: 'Unknown author', zh: '未知作者' },
  round: { en: 'Filter by round', zh: '按轮次筛选' },
  allRounds: { en: 'All rounds', zh: '全部轮次' },
  roundNumber: { en: (n: number) => `Round ${n}`, zh: (n: number) => `第 ${n} 轮` },
  undo: { en: 'Undo', zh: '撤销' },
  redo: { en: 'Redo', zh: '重做' },
  bulk: { en: 'Decide many at once', zh: '批量处理' },
  acceptShown: { en: (n: number) => `Accept all shown (${n})`, zh: (n: number) => `接受当前列出的全部建议（${n}）` },
  rejectShown: { en: (n: number) => `Reject all shown (${n})`, zh: (n: number) => `拒绝当前列出的全部建议（${n}）` },
  acceptSuggestions: {
    en: (n: number) => `Accept the suggestions shown (${n})`,
    zh: (n: number) => `接受当前列出的建议（${n}）`,
  },
  rejectSuggestions: {
    en: (n: number) => `Reject the suggestions shown (${n})`,
    zh: (n: number) => `拒绝当前列出的建议（${n}）`,
  },
  acceptRevisions: {
    en: (n: number) => `Accept the tracked changes shown (${n})`,
    zh: (n: number) => `接受当前列出的已有修订（${n}）`,
  },
  rejectRevisions: {
    en: (n: number) => `Reject the tracked changes shown (${n})`,
    zh: (n: number) => `拒绝当前列出的已有修订（${n}）`,
  },
  resolveThreads: {
    en: (n: number) => `Resolve the comments shown (${n})`,
    zh: (n: number) => `将当前列出的批注标记为已解决（${n}）`,
  },
  acceptSafe: {
    en: (n: number) => `Accept small spelling and punctuation fixes (${n})`,
    zh: (n: number) => `只接受错别字和标点类小改动（${n}）`,
  },

  accept: { en: 'Accept', zh: '接受' },
  acceptThis: { en: 'Accept this', zh: '接受此处' },
  comment: { en: 'Comment', zh: '添加批注' },
  reject: { en: 'Reject', zh: '拒绝' },
  keep: { en: 'Keep', zh: '保留' },
  edit: { en: 'Edit', zh: '编辑' },
  reopen: { en: 'Reopen', zh: '重新处理' },
  restore: { en: 'Restore', zh: '恢复' },
  more: { en: 'More actions', zh: '更多操作' },
  replacement: { en: 'Replace with', zh: '改为' },
  addToDictionary: {
    en: (word: string) => `Add “${word}” to my dictionary`,
    zh: (word: string) => `将“${word}”加入个人词典`,
  },
  ignoreInFile: { en: 'Never suggest this in this file', zh: '本文档中不再提示' },
  ignoreAlways: { en: 'Never suggest this in any file', zh: '所有文档中都不再提示' },
  acceptTicked: { en: (n: number) => `Accept ${count(n, 'place')}`, zh: (n: number) => `接受这 ${n} 处` },
  rejectTicked: { en: (n: number) => `Reject ${count(n, 'place')}`, zh: (n: number) => `拒绝这 ${n} 处` },
  places: { en: (n: number) => count(n, 'place'), zh: (n: number) => `${n} 处` },
  include: { en: (n: number) => `Include place ${n}`, zh: (n: number) => `包含第 ${n} 处` },
  showMore: { en: (n: number) => `Show more (${n} left)`, zh: (n: number) => `显示更多（还有 ${n} 处）` },
  alternatives: { en: (n: number) => `${n} alternatives`, zh: (n: number) => `${n} 种改法` },
  related: { en: (n: number) => `Compare with ${count(n, 'other place')}`, zh: (n: number) => `对照其他 ${n} 处` },

  fromBoth: { en: 'Model and built-in check', zh: '模型与内置检查' },
  important: { en: 'Check first', zh: '优先核对' },
  unverified: { en: 'Unverified', zh: '未经复核' },
  unreviewed: { en: 'Unreviewed', zh: '待确认' },
  changesFact: { en: 'Changes a fact', zh: '改动了事实' },
  outdatedHint: { en: 'An accepted change overlaps this one.', zh: '已接受的修改与这条建议重叠。' },
  marginChange: { en: 'Page margins', zh: '页边距' },
  emptyContent: { en: 'A break, a picture or an empty paragraph', zh: '分隔符、图片或空段落' },

  spokenReplace: {
    en: (from: string, to: string) => `Replace ${from} with ${to}`,
    zh: (from: string, to: string) => `将“${from}”改为“${to}”`,
  },
  spokenInsert: { en: (text: string) => `Insert ${text}`, zh: (text: string) => `插入“${text}”` },
  spokenDelete: { en: (text: string) => `Delete ${text}`, zh: (text: string) => `删除“${text}”` },
  spokenRemark: { en: (text: string) => `Remark on ${text}`, zh: (text: string) => `关于“${text}”的提示` },
  spokenPosition: {
    en: (n: number, total: number) => `${n} of ${total}`,
    zh: (n: number, total: number) => `第 ${n} 条，共 ${total} 条`,
  },

  offerSilence: {
    en: (change: string) => `You have rejected ${change} several times. Make it a rule?`,
    zh: (change: string) => `你已多次拒绝“${change}”。要设为规则，以后不再提示吗？`,
  },
  silence: { en: 'Never suggest it', zh: '不再提示' },
  notNow: { en: 'Not now', zh: '暂不' },
  heldCount: { en: (n: number) => `Held back (${n})`, zh: (n: number) => `已拦截（${n}）` },
  backToOpen: { en: 'Back to open suggestions', zh: '返回待处理建议' },

  notReviewed: { en: 'Not reviewed yet', zh: '尚未检查' },
  notReviewedText: {
    en: (n: number) => `${count(n, 'paragraph has', 'paragraphs have')} not been read so far.`,
    zh: (n: number) => `还有 ${n} 个段落没有检查。`,
  },
  failed: { en: 'Could not be checked', zh: '未能完成检查' },
  failedText: {
    en: (n: number) => `Checking failed for ${count(n, 'paragraph')}, so there may be errors that are not listed.`,
    zh: (n: number) => `有 ${n} 个段落检查失败，其中可能存在未列出的问题。`,
  },
  nothingCheckable: { en: 'No text could be checked', zh: '没有可检查的文字' },
  clean: { en: 'Checked, and nothing found', zh: '检查完毕，未发现问题' },
  cleanQuick: { en: 'The quick check found nothing', zh: '快速检查未发现问题' },
  cleanQuickText: {
    en: 'It misses much that a model would find.',
    zh: '快速检查能力有限，用模型审阅可以发现更多问题。',
  },
  allDecided: { en: 'Every suggestion is decided', zh: '所有建议都已处理' },
  saveCopy: { en: 'Save a copy…', zh: '保存副本…' },
  noMatch: { en: 'Nothing matches this filter', zh: '没有符合筛选条件的建议' },

  ignoredIntro: { en: 'Findings that you asked Stet never to suggest again.', zh: '你要求 Stet 不再提示的内容。' },
  ignoredNone: {
    en: 'None so far. Choose “Never suggest this” on a card.',
    zh: '暂无。可在建议卡片的“更多操作”中选择“不再提示”。',
  },
  thisFile: { en: 'This file', zh: '本文档' },
  everyFile: { en: 'Every file', zh: '所有文档' },
})
