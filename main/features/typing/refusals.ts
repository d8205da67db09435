import { overlaps, type Place } from '../../core/block.ts'
import type { DocumentSource } from '../../core/document.ts'
import { StetError } from '../../core/errors.ts'
import type { Bilingual } from '../../core/wording.ts'

const REFUSALS = {
  'text-moved': {
    en: 'This paragraph changed while you typed, so the last keys were not taken. Type them again.',
    zh: '输入时本段发生了变化，刚才的按键未生效，请重新输入。',
  },
  'paragraph-deleted': {
    en: 'This paragraph is deleted. Undo its deletion to write in it.',
    zh: '本段已删除。如需在此输入，请先撤销删除。',
  },
  'selection-crosses': {
    en: 'The selection reaches into a header, a note or a text box. Change one of them at a time.',
    zh: '所选内容跨越了页眉页脚、注释或文本框，请分别修改。',
  },
  'split-inside': {
    en: 'A paragraph cannot end inside a link or a content control. Shift+Enter starts a new line.',
    zh: '链接或内容控件内部不能分段，可按 Shift+Enter 换行。',
  },
  'cannot-join': {
    en: 'Paragraphs cannot be joined across the edge of a table, a cell, a section or an inserted paragraph.',
    zh: '不能跨越表格、单元格、分节符或新插入的段落合并段落。',
  },
} satisfies Record<string, Bilingual>

export function refusal(code: keyof typeof REFUSALS): StetError {
  return new StetError(code, REFUSALS[code])
}

const FIELDS: [code: RegExp, what: Bilingual][] = [
  [/^TOC\b/i, { en: 'the table of contents', zh: '目录' }],
  [/^(REF|PAGEREF|NOTEREF|STYLEREF)\b/i, { en: 'a cross-reference', zh: '交叉引用' }],
  [/^(PAGE|NUMPAGES|SECTIONPAGES)\b/i, { en: 'a page number', zh: '页码' }],
  [/^SEQ\b/i, { en: 'a caption’s number', zh: '题注编号' }],
  [/^(CITATION|BIBLIOGRAPHY|ADDIN)\b/i, { en: 'a citation', zh: '引文' }],
  [/^\w*(DATE|TIME)\b/i, { en: 'an automatic date', zh: '自动更新的日期' }],
  [/^(?!HYPERLINK)/i, { en: 'a field', zh: '域' }],
]

/** Says what locks a place of the original. */
export function lockedRefusal(document: DocumentSource, place: Place): StetError {
  const codes = document.fields(place.block).flatMap((field) => (overlaps(field, place) ? field.code.trim() : []))
  const [, what = { en: 'a control bound to the file’s data', zh: '与文档数据绑定的内容控件' }] =
    FIELDS.find(([pattern]) => codes.some((code) => pattern.test(code))) ?? []
  return new StetError('text-locked', {
    en: `This text is locked: it is ${what.en}, which Word fills in itself and would overwrite. Add a comment instead.`,
    zh: `此处文字已锁定：它是${what.zh}，由 Word 自动生成，手动修改会被覆盖。可改为添加批注。`,
  })
}
