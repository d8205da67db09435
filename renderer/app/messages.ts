import { count, defineMessages } from '../i18n/index.ts'

export const messages = defineMessages({
  home: { en: 'Close the document', zh: '关闭文档' },
  outline: { en: 'Outline', zh: '大纲' },
  pages: { en: 'Document', zh: '文档' },
  panel: { en: 'Side panel', zh: '侧栏' },
  resize: { en: 'Width of the side panel', zh: '侧栏宽度' },
  settings: { en: 'Settings', zh: '设置' },
  save: { en: 'Save a copy', zh: '保存副本' },
  strictness: { en: 'Strictness', zh: '严格程度' },
  intern: { en: 'Careful intern', zh: '认真的实习生' },
  editor: { en: 'Responsible editor', zh: '负责的编辑' },
  expert: { en: 'Exacting expert', zh: '吹毛求疵的专家' },
  levelHint: {
    en: 'Intern: spelling and wrong words\nEditor: also grammar and punctuation\nExpert: also unnatural phrasing',
    zh: '实习生：错别字、拼写和用词\n编辑：另查语法和标点\n专家：另查不通顺的表达',
  },
  opening: { en: 'Opening…', zh: '正在打开…' },
  dropHere: { en: 'Drop to open', zh: '松开即可打开' },
  changedOnDisk: {
    en: 'This file has changed on disk. You are still reviewing the earlier version.',
    zh: '磁盘上的文件已被修改，当前审阅的仍是旧版本。',
  },
  openNewVersion: { en: 'Open the new version', zh: '打开新版本' },
  earlierVersion: {
    en: (name: string, decisions: number) =>
      `You reviewed an earlier version of this file (${name}, ${count(decisions, 'decision')}). Carry that work over?`,
    zh: (name: string, decisions: number) =>
      `你审阅过此文件的较早版本（${name}，已处理 ${decisions} 条建议）。要沿用上次的结果吗？`,
  },
  carryOver: { en: 'Carry over', zh: '沿用' },
  startAfresh: { en: 'Start afresh', zh: '重新开始' },
  carrying: {
    en: 'Carrying your work over, as soon as the checks have read this version…',
    zh: '正在沿用上次的结果，需等待新版本检查完毕…',
  },
  carried: {
    en: (decisions: number) => `${count(decisions, 'decision')} carried over.`,
    zh: (decisions: number) => `已沿用 ${decisions} 条处理结果。`,
  },
  leftBehind: {
    en: (n: number) => `${count(n, 'decision')} on the earlier version could not be carried over.`,
    zh: (n: number) => `较早版本中有 ${n} 条处理结果未能沿用。`,
  },
  showLeftBehind: { en: 'Show which', zh: '查看' },
  leftBehindTitle: { en: 'Not carried over', zh: '未沿用的处理结果' },
  leftBehindText: {
    en: 'These are shown as they read in the earlier version. None is applied to this one.',
    zh: '以下按较早版本的文字显示，均未应用到当前版本。',
  },
  wasAccepted: { en: 'Was accepted', zh: '原已接受' },
  wasRejected: { en: 'Was rejected', zh: '原已拒绝' },
  showPlace: { en: 'Go to the place', zh: '转到该处' },
  signed: {
    en: 'This file is digitally signed. The signature will not be valid on a copy with changes.',
    zh: '此文件带有数字签名。副本一经修改，签名即失效。',
  },
  protected: {
    en: 'Its author has restricted editing of this file. A copy keeps that restriction, so Word may not let you accept the changes.',
    zh: '此文件已被作者限制编辑。副本会保留该限制，在 Word 中可能无法接受修订。',
  },
  forgetTitle: { en: 'Forget this document?', zh: '清除此文档的记录？' },
  forgetText: {
    en: 'Stet will remove its private copy, suggestions, decisions, cached answers, chats, logged calls, test history and practice progress for:',
    zh: 'Stet 将删除以下版本的内部副本、建议、处理结果、缓存、对话、调用日志、测试记录和练习进度：',
  },
  forgottenVersion: {
    en: (when: string, decisions: number) => `opened ${when}, ${count(decisions, 'decision')}`,
    zh: (when: string, decisions: number) => `${when} 打开，已处理 ${decisions} 条建议`,
  },
  forgetOnlyName: {
    en: (name: string) => `${name} will leave the recent files. The work on it stays, as an identical file shares it.`,
    zh: (name: string) => `“${name}”将从最近打开的文件中移除。另有内容相同的文件共用这些记录，因此记录会保留。`,
  },
  forgetAlso: { en: 'These stay, unless you tick them', zh: '以下文件的记录会保留，勾选后一并清除' },
  identical: { en: 'Identical file', zh: '内容相同' },
  draft: { en: 'Another version', zh: '其他版本' },
  forgetSpares: {
    en: 'The Word file and the copies you saved are not touched.',
    zh: 'Word 原文件和你保存的副本不受影响。',
  },
  forget: { en: 'Forget', zh: '清除' },
  about: { en: 'About Stet', zh: '关于 Stet' },
  aboutText: {
    en: 'Reviews Word files and saves native tracked changes. Free software under the MIT licence.',
    zh: '审阅 Word 文档，并以原生修订的形式保存。基于 MIT 许可证的自由软件。',
  },
  keys: { en: 'Keyboard shortcuts', zh: '快捷键' },
  keysAnywhere: { en: 'Anywhere', zh: '全局' },
  keyUndo: { en: 'Undo and redo', zh: '撤销、重做' },
  keyOpen: { en: 'Open a file', zh: '打开文件' },
  keyFind: { en: 'Find', zh: '查找' },
  keyPane: { en: 'Next pane', zh: '切换窗格' },
})
