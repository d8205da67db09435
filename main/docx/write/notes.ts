import type { BlockId } from '../../core/block.ts'
import type { Bilingual } from '../../core/wording.ts'

/** Something that a save did otherwise than it was asked. */
export interface SaveNote {
  block: BlockId
  message: Bilingual
}

export const NOTES = {
  becameComment: {
    en: 'This edit touches text that Word generates, such as a field, so it was saved as a comment.',
    zh: '此处修改涉及由 Word 生成的内容（如域），已改为批注保存。',
  },
  editLeftOut: {
    en: 'This edit touches text that Word generates, such as a field, so it was left out.',
    zh: '此处修改涉及由 Word 生成的内容（如域），未写入副本。',
  },
  charactersRemoved: {
    en: 'Control characters that a Word file cannot hold were left out of the new text.',
    zh: '新文字中含有 Word 文件无法保存的控制字符，已去除。',
  },
  commentAtNoteMark: {
    en: 'The comment was moved to the mark of its note in the body, as LibreOffice cannot open a comment inside a note.',
    zh: '批注已移到正文中对应的注释标记处（脚注、尾注内的批注会导致 LibreOffice 无法打开文件）。',
  },
  commentAtTextBox: {
    en: 'The comment was moved to the paragraph that holds its text box, as Word allows none inside one.',
    zh: 'Word 不支持文本框内的批注，批注已移到文本框所在的段落。',
  },
  commentDropped: {
    en: 'The comment was dropped: Word allows none in a header or a footer, or in a note that has no mark.',
    zh: 'Word 不支持在页眉、页脚或没有标记的注释中添加批注，该批注未写入。',
  },
  commentLimit: {
    en: 'Word opens no file with more than 32,767 comments, so this one and the rest were left out. Their changes were saved, and the report has every reason.',
    zh: 'Word 无法打开批注超过 32,767 条的文件，因此这条及其余批注未写入。修订均已保存，全部理由可在修订记录中查看。',
  },
  paragraphEmptied: {
    en: 'The paragraph was emptied but stays, as Word needs its mark to end a cell, a section or the text.',
    zh: '该段文字已删除，但其段落标记用于结束单元格、节或正文，因此保留为空段。',
  },
  breakBecameLine: {
    en: 'A paragraph cannot end inside a link or a content control, so a line break was saved there.',
    zh: '链接或内容控件内部不能分段，此处已改为换行符保存。',
  },
  joinLeftOut: {
    en: 'Two paragraphs were left apart, as a table, a section break or other content stands between them.',
    zh: '两段之间隔有表格、分节符或其他内容，因此未合并。',
  },
  contentLeftOut: {
    en: 'The new content was left out: at this place it could not be rejected again in Word.',
    zh: '在此处插入的内容无法在 Word 中拒绝还原，因此未写入副本。',
  },
  sectionBreakLeftOut: {
    en: 'The section break was left out: one can stand only in the body, outside tables and text boxes.',
    zh: '分节符只能位于正文中（表格和文本框之外），因此未写入副本。',
  },
  paragraphFormatLeftOut: {
    en: 'The paragraph keeps its format: it has a pending change of format by another author, and Word holds only one.',
    zh: '该段的段落格式未作改动：它已有他人未处理的格式修订，而 Word 中一个段落只能有一处。',
  },
  sectionUnchanged: {
    en: 'The page setup of a section was left as it is: it has a pending change by another author, or none to change.',
    zh: '有一节的页面设置未作改动：该节已有他人未处理的修订，或没有可修改的页面设置。',
  },
} satisfies Record<string, Bilingual>

export type AddNote = (block: BlockId, kind: keyof typeof NOTES) => void
