import type { Bilingual } from '../wording.ts'

const WORDING = {
  accepted: { en: 'Pending revisions were counted as accepted in', zh: '以下文件中未处理的修订已视为接受' },
  unrelated: {
    en: 'The files have almost nothing in common. Check that they are drafts of one document',
    zh: '两个文件几乎没有相同的内容，请确认它们是同一文档的不同版本',
  },
  styles: {
    en: 'These styles are defined differently, which is not marked. The old definitions stay',
    zh: '以下样式的定义有变化，未作标记，仍沿用旧定义',
  },
  comments: { en: 'These comments of the new file are not in the redline', zh: '新文件中的以下批注未带入对比稿' },
  shapes: {
    en: 'These text boxes changed in size, place or look. Only their content is marked',
    zh: '以下文本框的大小、位置或外观有变化，只标记了其中的内容',
  },
  controls: {
    en: 'This new text stands in content controls. The text is marked, without its controls',
    zh: '以下新增文字位于内容控件中，只标记了文字，未带入控件',
  },
  bound: {
    en: 'These changed content controls are bound to the old file’s data, from which Word may refill them',
    zh: '以下内容控件有改动，但仍绑定旧文件的数据，Word 可能会按旧数据重新填充',
  },
  look: {
    en: 'These also differ, which is not marked. The old ones stay',
    zh: '以下内容也有变化，未作标记，仍沿用旧文件的设置',
  },
  headers: { en: 'These headers or footers of the new file could not be marked', zh: '新文件的以下页眉或页脚无法标记' },
  embedded: { en: 'Embedded documents were not compared in', zh: '以下文件中嵌入的文档未作比较' },
} satisfies Record<string, Bilingual>

/** Something that the marks do not show. `details` are the names or texts concerned. */
export interface Omission {
  kind: keyof typeof WORDING
  details: string[]
}

const MOST_NAMED = 5
const LONGEST = 60

export function describeOmission({ kind, details }: Omission): Bilingual {
  const named = details
    .slice(0, MOST_NAMED)
    .map((text) => `“${text.length > LONGEST ? `${text.slice(0, LONGEST).toWellFormed()}…` : text}”`)
  const more = details.length - named.length
  const { en, zh } = WORDING[kind]
  return {
    en: `${en}: ${named.join(', ')}${more > 0 ? ` and ${more} more` : ''}.`,
    zh: `${zh}：${named.join('、')}${more > 0 ? `等 ${details.length} 项` : ''}。`,
  }
}
