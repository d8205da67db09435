import { count, defineMessages } from '../../i18n/index.ts'

export const messages = defineMessages({
  title: { en: 'Save a copy', zh: '保存副本' },
  kind: { en: 'What to save', zh: '保存为' },
  tracked: { en: 'A copy with tracked changes', zh: '修订版' },
  trackedHint: { en: 'Each change can be accepted or rejected in Word.', zh: '每处修改都可以在 Word 中接受或拒绝。' },
  clean: { en: 'A clean copy', zh: '清洁版' },
  cleanHint: {
    en: 'Accepted changes are applied, with no marks or comments of ours.',
    zh: '直接应用已接受的修改，不新增修订标记和批注。',
  },
  errata: { en: 'An errata table', zh: '勘误表' },
  errataHint: { en: 'Every suggestion with its place, reason and state.', zh: '列出每条建议的位置、理由和处理状态。' },
  format: { en: 'Format', zh: '格式' },
  undecided: {
    en: (n: number) => `Include the ${count(n, 'open suggestion')}, to be decided in Word`,
    zh: (n: number) => `同时写入 ${n} 条待处理建议，留到 Word 中决定`,
  },
  report: { en: 'Also save a review record (JSON, with the reasons)', zh: '同时保存修订记录（JSON 文件，含修改理由）' },
  goesIn: { en: 'Goes in', zh: '将写入' },
  staysOut: { en: 'Stays out', zh: '不写入' },
  nothing: { en: 'Nothing', zh: '无' },
  separator: { en: ', ', zh: '、' },
  accepted: { en: (n: number) => count(n, 'accepted change'), zh: (n: number) => `${n} 处已接受的修改` },
  unreviewed: { en: (n: number) => count(n, 'unreviewed agent edit'), zh: (n: number) => `${n} 处尚未确认的助手修改` },
  open: { en: (n: number) => count(n, 'open fix', 'open fixes'), zh: (n: number) => `${n} 处待处理的修改` },
  openRemarks: { en: (n: number) => count(n, 'open remark'), zh: (n: number) => `${n} 条待处理的提示` },
  remarks: { en: (n: number) => count(n, 'remark'), zh: (n: number) => `${n} 条批注` },
  verdicts: {
    en: (n: number) => `your decision on ${count(n, 'tracked change')}`,
    zh: (n: number) => `对 ${n} 处已有修订的处理`,
  },
  threads: {
    en: (n: number) => `what you wrote in ${count(n, 'comment thread')}`,
    zh: (n: number) => `${n} 组批注中新写的内容`,
  },
  rejected: { en: (n: number) => `${n} rejected`, zh: (n: number) => `${n} 条已拒绝的建议` },
  unchecked: {
    en: (n: number) => `${count(n, 'paragraph has', 'paragraphs have')} not been checked.`,
    zh: (n: number) => `还有 ${n} 个段落未经检查。`,
  },
  uncheckedBy: {
    en: (n: number, checker: string) =>
      `${count(n, 'paragraph has', 'paragraphs have')} not been checked by the ${checker.toLowerCase()}.`,
    zh: (n: number, checker: string) => `还有 ${n} 个段落未经${checker}审阅。`,
  },
  earlierMarks: {
    en: (authors: string) =>
      `The comments and undecided tracked changes already in the file stay in the copy${authors && ` (${authors})`}.`,
    zh: (authors: string) => `文件中原有的批注和未处理的修订会保留在副本中${authors && `（${authors}）`}。`,
  },
  save: { en: 'Save…', zh: '保存…' },
  saving: { en: 'Saving and checking…', zh: '正在保存并核对…' },
  wordFiles: { en: 'Word files', zh: 'Word 文档' },
  saved: { en: 'Saved', zh: '已保存' },
  savedCopy: {
    en: (edits: number, remarks: number) =>
      `${count(edits, 'change')}${remarks ? ` and ${count(remarks, 'remark')}` : ''} written.`,
    zh: (edits: number, remarks: number) => `已写入 ${edits} 处修改${remarks ? `和 ${remarks} 条批注` : ''}。`,
  },
  savedRows: { en: (n: number) => `${count(n, 'row')} written.`, zh: (n: number) => `共 ${n} 条。` },
  rejecting: { en: 'Rejecting our changes gives the original.', zh: '拒绝本次写入的修订后，与原文件一致。' },
  rejectingSettled: {
    en: (n: number) =>
      `Rejecting our changes gives the original, with your decision on ${count(n, 'tracked change')} applied.`,
    zh: (n: number) => `拒绝本次写入的修订后，除你处理的 ${n} 处已有修订外，与原文件一致。`,
  },
  threadsRead: { en: 'Replies and resolved comments read as they were shown.', zh: '批注的回复和解决状态与预览一致。' },
  accepting: { en: 'Accepting them gives what was shown.', zh: '接受这些修订后，与预览一致。' },
  cleanReads: { en: 'Its text is what was shown.', zh: '文字与预览一致。' },
  otherParts: { en: 'Every other part kept its bytes.', zh: '文件的其余部分逐字节未变。' },
  record: { en: 'Review record', zh: '修订记录' },
  openFile: { en: 'Open it', zh: '打开' },
})
