import type { OutputOf } from '../../app.ts'
import { note, say } from '../../platform/terminal.ts'

const WARNINGS = {
  signed: {
    en: 'The original is digitally signed. The signature is not valid on a changed copy.',
    zh: '原文件带有数字签名，修改后的副本上签名无效。',
  },
  protected: {
    en: 'Editing of the original is restricted, and the copy keeps that restriction.',
    zh: '原文件已限制编辑，副本会保留该限制。',
  },
}

/** Tells of a saved copy. It exists only if it passed its own check. */
export function announceCopy(path: string, { edits, notes, receipt }: OutputOf<'file.apply'>): void {
  for (const warning of receipt.warnings) note(WARNINGS[warning])
  for (const { block, message } of notes) note({ en: `${block}: ${message.en}`, zh: `${block}：${message.zh}` })
  say({
    en: `Saved ${path} with ${edits} ${edits === 1 ? 'change' : 'changes'}, and checked it against the original.`,
    zh: `已保存 ${path}（${edits} 处修改），并已与原文件核对无误。`,
  })
}
