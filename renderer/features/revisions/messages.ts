import { count, defineMessages } from '../../i18n/index.ts'

export const messages = defineMessages({
  unknownAuthor: { en: 'Unknown author', zh: '未知作者' },
  you: { en: 'You', zh: '我' },
  acceptAllBy: {
    en: (author: string, n: number) => `Accept all by ${author} (${n})`,
    zh: (author: string, n: number) => `接受 ${author} 的全部修订（${n}）`,
  },
  rejectAllBy: {
    en: (author: string, n: number) => `Reject all by ${author} (${n})`,
    zh: (author: string, n: number) => `拒绝 ${author} 的全部修订（${n}）`,
  },
  showOnly: { en: (author: string) => `Show only ${author}`, zh: (author: string) => `只看 ${author}` },
  showSource: { en: 'Show where it was', zh: '查看原位置' },
  restored: {
    en: 'The text that comes back can be edited and checked once you open the saved copy.',
    zh: '恢复的文字要在打开保存的副本后，才能编辑和检查。',
  },

  comment: { en: 'Comment', zh: '批注' },
  replies: { en: (n: number) => count(n, 'reply', 'replies'), zh: (n: number) => `${n} 条回复` },
  resolved: { en: 'Resolved', zh: '已解决' },
  deleted: { en: 'Deleted', zh: '已删除' },
  resolve: { en: 'Resolve', zh: '标记为已解决' },
  reopen: { en: 'Reopen', zh: '重新打开' },
  restore: { en: 'Restore', zh: '恢复' },
  reply: { en: 'Reply', zh: '回复' },
  replyHint: { en: 'Reply…', zh: '回复…' },
  add: { en: 'Add comment', zh: '添加批注' },
  newComment: { en: 'New comment', zh: '新建批注' },
  commentHint: { en: 'Write a comment…', zh: '输入批注…' },
  edit: { en: 'Edit this comment', zh: '编辑这条批注' },
  remove: { en: 'Delete this comment', zh: '删除这条批注' },
  save: { en: 'Save', zh: '保存' },
})
