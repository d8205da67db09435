import { count, defineMessages } from '../../i18n/index.ts'

export const messages = defineMessages({
  title: { en: 'Before you send', zh: '发送前检查' },
  open: { en: 'Before you send…', zh: '发送前检查…' },
  looking: { en: 'Looking through every part of the file…', zh: '正在检查文件的每个部分…' },
  intro: {
    en: 'The file would give away what is listed here. The copy has the changes that you accepted, and nothing that is ticked.',
    zh: '文件会泄露下列信息。副本包含你已接受的修改，并清除所有勾选的项目。',
  },
  nothing: { en: 'Stet found nothing that it could remove.', zh: '没有发现可以清除的信息。' },
  revisions: {
    en: (n: number, authors: string) => `${count(n, 'pending tracked change')}${authors && `, by ${authors}`}`,
    zh: (n: number, authors: string) => `${n} 处未处理的修订${authors && `（${authors}）`}`,
  },
  accept: { en: 'Accept them all', zh: '全部接受' },
  keep: { en: 'Keep them, so that the reader sees what changed', zh: '保留，让对方看到改动' },
  cannot: { en: 'What Stet cannot clean', zh: 'Stet 无法清除的内容' },
  more: { en: (n: number) => `and ${n} more`, zh: (n: number) => `等，另有 ${n} 项` },
  separator: { en: ', ', zh: '、' },
  noBlindNames: {
    en: (n: number) => `None of the blind bid’s ${count(n, 'listed name')} is in any part.`,
    zh: (n: number) => `暗标的 ${n} 个禁用名称在各部分中均未出现。`,
  },
  save: { en: 'Save the copy…', zh: '保存副本…' },
  saving: { en: 'Saving and checking…', zh: '正在保存并核对…' },
  wordFiles: { en: 'Word files', zh: 'Word 文档' },
  saved: { en: 'Saved', zh: '已保存' },
  gone: { en: (what: string) => `Gone: ${what}.`, zh: (what: string) => `已清除：${what}。` },
  accepted: {
    en: (n: number) => `${count(n, 'tracked change')} accepted, and none is left.`,
    zh: (n: number) => `已接受 ${n} 处修订，没有遗留。`,
  },
  searched: {
    en: (n: number) => `All ${n} parts were searched for what was removed.`,
    zh: (n: number) => `已在全部 ${n} 个部件中查找被清除的内容。`,
  },
  sameText: { en: 'The visible text is the same.', zh: '可见文字没有变化。' },
})
