import type { PropertyChange, Revision, RevisionKind } from '../../core/revision.ts'
import type { Bilingual, Language } from '../../core/wording.ts'

const KINDS: Record<RevisionKind, Bilingual> = {
  insertion: { en: 'Inserted', zh: '插入' },
  deletion: { en: 'Deleted', zh: '删除' },
  replacement: { en: 'Replaced', zh: '替换' },
  move: { en: 'Moved', zh: '移动' },
  format: { en: 'Formatted', zh: '字体格式' },
  'paragraph-format': { en: 'Paragraph format', zh: '段落格式' },
  numbering: { en: 'Numbering', zh: '编号' },
  'row-insertion': { en: 'Inserted rows', zh: '插入行' },
  'row-deletion': { en: 'Deleted rows', zh: '删除行' },
  cells: { en: 'Cells added, removed or merged', zh: '增删或合并单元格' },
  'table-format': { en: 'Table format', zh: '表格格式' },
  section: { en: 'Page setup', zh: '页面设置' },
  style: { en: 'Style definition', zh: '样式定义' },
}

const OBJECTS: Record<Revision['objects'][number], Bilingual> = {
  picture: { en: 'a picture', zh: '图片' },
  equation: { en: 'an equation', zh: '公式' },
  note: { en: 'a note', zh: '注释' },
  field: { en: 'a field', zh: '域' },
}

const PROPERTIES: [names: string, Bilingual][] = [
  ['b bCs', { en: 'bold', zh: '加粗' }],
  ['i iCs', { en: 'italic', zh: '倾斜' }],
  ['u', { en: 'underline', zh: '下划线' }],
  ['strike dstrike', { en: 'strikethrough', zh: '删除线' }],
  ['caps smallCaps', { en: 'capitals', zh: '大写' }],
  ['vanish', { en: 'hidden', zh: '隐藏' }],
  ['sz szCs', { en: 'size', zh: '字号' }],
  ['rFonts', { en: 'font', zh: '字体' }],
  ['color', { en: 'colour', zh: '颜色' }],
  ['highlight', { en: 'highlight', zh: '突出显示' }],
  ['shd', { en: 'shading', zh: '底纹' }],
  ['vertAlign', { en: 'superscript or subscript', zh: '上下标' }],
  ['lang noProof', { en: 'language', zh: '校对语言' }],
  ['rStyle pStyle tblStyle', { en: 'style', zh: '样式' }],
  ['jc vAlign', { en: 'alignment', zh: '对齐方式' }],
  ['ind tblInd', { en: 'indent', zh: '缩进' }],
  ['spacing contextualSpacing', { en: 'spacing', zh: '间距' }],
  ['numPr', { en: 'list', zh: '列表' }],
  ['tabs', { en: 'tab stops', zh: '制表位' }],
  ['outlineLvl', { en: 'outline level', zh: '大纲级别' }],
  ['keepNext keepLines pageBreakBefore widowControl cantSplit', { en: 'page breaks', zh: '分页' }],
  ['bdr pBdr tblBorders tcBorders pgBorders', { en: 'borders', zh: '边框' }],
  ['gridCol tcW tblW gridSpan gridBefore gridAfter wBefore wAfter tblLayout', { en: 'widths', zh: '宽度' }],
  ['trHeight', { en: 'row height', zh: '行高' }],
  ['pgMar tcMar tblCellMar', { en: 'margins', zh: '边距' }],
  ['pgSz', { en: 'paper', zh: '纸张' }],
  ['cols', { en: 'columns', zh: '分栏' }],
  ['pgNumType', { en: 'page numbers', zh: '页码' }],
]
const NAMES = new Map(PROPERTIES.flatMap(([names, label]) => names.split(' ').map((name) => [name, label] as const)))
const OTHER: Bilingual = { en: 'other settings', zh: '其他设置' }
const SWITCHES = /^(b|i|u|strike|dstrike|caps|smallCaps|vanish)$/

function describeProperty({ name, from, to }: PropertyChange, language: Language): string {
  const label = (NAMES.get(name) ?? OTHER)[language]
  if (SWITCHES.test(name)) {
    const isOff = to === undefined || /^(0|false|off|none)$/.test(to)
    return isOff ? { en: `no ${label}`, zh: `取消${label}` }[language] : label
  }
  if (!/^(sz|color|highlight|jc|[rp]Style)$/.test(name)) return label
  const shown = (value: string | undefined): string =>
    value === undefined
      ? { en: 'default', zh: '默认' }[language]
      : name === 'sz'
        ? String(Number(value) / 2)
        : value.split(' ')[0]!
  return `${label} ${shown(from)} → ${shown(to)}`
}

/** "Formatted: bold, size 11 → 12" */
export function describeRevision({ kind, objects, properties }: Revision): Bilingual {
  // A property for complex scripts changes with its twin.
  const told = properties.filter(
    ({ name }) => !name.endsWith('Cs') || !properties.some((twin) => `${twin.name}Cs` === name),
  )
  const inLanguage = (language: Language, colon: string, comma: string): string => {
    const details = new Set([
      ...objects.map((object) => OBJECTS[object][language]),
      ...told.map((change) => describeProperty(change, language)),
    ])
    return KINDS[kind][language] + (details.size > 0 ? colon + [...details].join(comma) : '')
  }
  return { en: inLanguage('en', ': ', ', '), zh: inLanguage('zh', '：', '、') }
}
