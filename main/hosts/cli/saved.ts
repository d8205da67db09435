import type { OutputOf } from '../../app.ts'
import { note, say } from '../../platform/terminal.ts'
import { COPY_WARNINGS } from '../../service/output-names.ts'

/** Tells of a saved copy. It exists only if it passed its own check. */
export function announceCopy(path: string, { edits, notes, receipt }: OutputOf<'file.apply'>): void {
  for (const warning of receipt.warnings) note(COPY_WARNINGS[warning])
  for (const { block, message } of notes) note({ en: `${block}: ${message.en}`, zh: `${block}：${message.zh}` })
  say({
    en: `Saved ${path} with ${edits} ${edits === 1 ? 'change' : 'changes'}, and checked it against the original.`,
    zh: `已保存 ${path}（${edits} 处修改），并已与原文件核对无误。`,
  })
}
