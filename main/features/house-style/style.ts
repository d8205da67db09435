import type { Margins, PaperSize } from '../../core/format.ts'
import type { Bilingual, Wording } from '../../core/wording.ts'
import type { Key } from './properties.ts'

/** The roles that a style can speak of, named as a style file names them. */
export const ROLE_NAMES = {
  title: { en: 'Title', zh: '文档标题' },
  heading1: { en: 'Level 1 headings', zh: '一级标题' },
  heading2: { en: 'Level 2 headings', zh: '二级标题' },
  heading3: { en: 'Level 3 headings', zh: '三级标题' },
  heading4: { en: 'Level 4 headings', zh: '四级标题' },
  heading5: { en: 'Level 5 headings', zh: '五级标题' },
  heading6: { en: 'Level 6 headings', zh: '六级标题' },
  body: { en: 'Body text', zh: '正文' },
  list: { en: 'List items', zh: '列表项' },
  caption: { en: 'Captions', zh: '题注' },
  table: { en: 'Table text', zh: '表格文字' },
  note: { en: 'Notes', zh: '脚注和尾注' },
  reference: { en: 'References', zh: '参考文献' },
} satisfies Record<string, Bilingual>

export type StyledRole = keyof typeof ROLE_NAMES
export const STYLED_ROLES = Object.keys(ROLE_NAMES) as StyledRole[]

/** `display` is whatever else the author set apart: a quotation, a boxed note, a centred line. */
export type Role =
  StyledRole | 'cover' | 'signature' | 'contents' | 'code' | 'equation' | 'figure' | 'display' | 'empty'

export function isStyled(role: Role): role is StyledRole {
  return role in ROLE_NAMES
}

export function headingRole(level: number): Role {
  return level <= 6 ? (`heading${level}` as StyledRole) : 'display'
}

/** The values that each property may have. */
export type Rules = Partial<Record<Key, string[]>>

export type CaptionPlace = 'above' | 'below'
export type ReferenceStyle = 'gb7714' | 'apa'

export interface HouseStyle {
  name: Wording
  /** A property that a role does not name is not checked. */
  roles: Partial<Record<StyledRole, Rules>>
  paper?: PaperSize
  /** In points. The first of each side's values is the one that a fix sets. */
  margins?: Partial<Record<keyof Margins, number[]>>
  captions?: { figure?: CaptionPlace; table?: CaptionPlace }
  references?: ReferenceStyle
  /** Whether these are allowed. Absent, they are not checked. */
  emptyParagraphs?: boolean
  unstyledHeadings?: boolean
}

/** `own` asks only that a document keep to its own prevailing formats. */
export type StyleChoice = HouseStyle | 'own'

export const SIDES = ['top', 'bottom', 'left', 'right'] as const satisfies (keyof Margins)[]

export const PAPERS: Record<string, PaperSize> = {
  A3: { width: 841.9, height: 1190.55 },
  A4: { width: 595.3, height: 841.9 },
  A5: { width: 419.55, height: 595.3 },
  B5: { width: 515.95, height: 728.55 },
  '16K': { width: 521.65, height: 737.1 },
  Letter: { width: 612, height: 792 },
  Legal: { width: 612, height: 1008 },
}

/** Programs round the same paper differently, by up to a millimetre. */
export function isSamePaper(a: PaperSize, b: PaperSize): boolean {
  return Math.abs(a.width - b.width) < 3 && Math.abs(a.height - b.height) < 3
}

export function paperName(paper: PaperSize): string {
  const millimetres = (points: number): number => Math.round((points * 25.4) / 72)
  const named = Object.keys(PAPERS).find((name) => isSamePaper(PAPERS[name]!, paper))
  return named ?? `${millimetres(paper.width)}mm × ${millimetres(paper.height)}mm`
}
