import type { Bilingual } from './wording.ts'

/** What a file can give away and Stet can take out. */
export const TRACES = {
  properties: { en: 'Author, company and other properties', zh: '作者、公司等文档属性' },
  comments: { en: 'Comments', zh: '批注' },
  authors: { en: 'Names and dates on tracked changes and comments', zh: '修订和批注上的姓名与日期' },
  hidden: { en: 'Hidden text', zh: '隐藏文字' },
  ids: { en: 'Editing ids, which tie it to other files', zh: '编辑标识（可据此关联到其他文件）' },
  paths: { en: 'Template, printer and link paths', zh: '模板、打印机和链接的路径' },
  custom: { en: 'Custom XML and stored variables', zh: '自定义 XML 和文档变量' },
  thumbnail: { en: 'The thumbnail', zh: '缩略图' },
  camera: { en: 'Camera and author data in pictures', zh: '图片中的相机和作者信息' },
  leftovers: { en: 'Files left behind by deleted content', zh: '已删除内容遗留的文件' },
} satisfies Record<string, Bilingual>

export type TraceKind = keyof typeof TRACES
export const TRACE_KINDS = Object.keys(TRACES) as [TraceKind, ...TraceKind[]]

export interface Trace {
  kind: TraceKind
  part: string
  /** What it says, or the name of a file. */
  text: string
}

/** What Stet cannot take out without changing what the document shows or does. */
export const CAUTIONS = {
  embedded: {
    en: 'Embedded files, such as the workbook behind a chart, keep all their own data. Replace them with pictures.',
    zh: '嵌入的文件（如图表背后的工作簿）仍保留其全部数据，建议替换为图片。',
  },
  cropped: {
    en: 'Cropped pictures still hold what was cut off. In Word, use Compress Pictures to delete it.',
    zh: '裁剪过的图片仍保留被裁掉的部分，可在 Word 中用“压缩图片”删除。',
  },
  macros: {
    en: 'Macros and controls stay, with whatever their code holds.',
    zh: '宏和控件会保留，其代码中的信息不会清除。',
  },
  pictures: {
    en: 'Pictures of this format may hold data that Stet cannot remove.',
    zh: '这些格式的图片可能含有 Stet 无法清除的信息。',
  },
  fields: {
    en: 'Fields show a property, such as the author. Their text stays, and goes blank if they are updated.',
    zh: '有些域显示的是文档属性（如作者）。其文字会保留，更新域后将变为空白。',
  },
  'name-in-text': { en: 'These names stand in the visible text.', zh: '以下名称出现在可见文字中。' },
  'name-elsewhere': { en: 'These names stay outside the visible text.', zh: '以下名称仍留在可见文字之外。' },
  'text-elsewhere': {
    en: 'Some of what was removed also stands elsewhere, outside the visible text.',
    zh: '部分已清除的内容还出现在可见文字之外的其他位置。',
  },
} satisfies Record<string, Bilingual>

export interface Caution {
  kind: keyof typeof CAUTIONS
  part: string
  /** The name or the words, where there are any. */
  text?: string
}
