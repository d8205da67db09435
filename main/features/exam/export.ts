import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { languageOf, type Bilingual, type Language } from '../../core/wording.ts'
import { toCsv } from '../../platform/csv.ts'
import { appRoot, readResource } from '../../platform/paths.ts'
import { shownFigure, type ShownFigure } from './figure.ts'
import type { Sheet } from './parser/sheet.ts'
import { answersOf, FALSE, figuresIn, letterOf, TRUE, type Question } from './question.ts'

export const EXPORT_FORMATS = ['json', 'csv', 'xlsx', 'html'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export interface Exported {
  questions: Question[]
  sheet: Sheet
  title: string
  language: Language
}

const EXPORTED_FIELDS = [
  'type',
  'content',
  'options',
  'answer',
  'difficulty',
  'tags',
  'explanation',
  'source',
  'number',
  'answerSource',
  'foundBy',
  'doubts',
  'form',
  'passage',
  'lead',
  'parts',
] as const

function toRecords({ questions, sheet }: Exported): object[] {
  return questions.map((question) => {
    const shown = figuresIn(question).map((figure) => [figure, shownFigure(sheet, figure)] as const)
    const figures = shown.length > 0 ? Object.fromEntries(shown) : undefined
    return { ...Object.fromEntries(EXPORTED_FIELDS.map((field) => [field, question[field]])), figures }
  })
}

/** A spreadsheet would read these as a date or a number, and show another value. */
const RETYPED = /^(?:0\d+|\d+[/:-]\d+(?:[/:-]\d+)?|\d+\.\d*0|\d{12,}|\d+e\d+)$/i
const IN_ENGLISH: Record<string, string> = { [TRUE]: 'True', [FALSE]: 'False' }

function asRows({ questions }: Exported): string[][] {
  const count = questions.reduce((most, { options }) => Math.max(most, options.length), 4)
  const letters = Array.from({ length: count }, (_, index) => letterOf(index))
  const answerOf = ({ type, content, answer }: Question): string => {
    const text = answersOf({ answer }).join(type === 'fill_blank' ? '; ' : '')
    return type === 'true_false' && languageOf(content) === 'en' ? (IN_ENGLISH[text] ?? text) : text
  }
  return [
    ['number', 'type', 'content', ...letters, 'answer', 'answerSource', 'explanation', 'difficulty', 'tags', 'doubts'],
    ...questions.map((question) => [
      String(question.number ?? ''),
      question.type,
      question.content,
      ...letters.map((_, index) => question.options[index] ?? ''),
      answerOf(question),
      question.answerSource ?? '',
      question.explanation ?? '',
      question.difficulty ?? '',
      question.tags.join('; '),
      question.doubts.join('; '),
    ]),
  ]
}

/** What a table of the questions loses. */
function notesOn(format: ExportFormat, { questions }: Exported, rows: string[][]): Bilingual[] {
  const illustrated = questions.filter((question) => figuresIn(question).length > 0).length
  const retyped = format === 'csv' ? rows.flat().find((cell) => RETYPED.test(cell)) : undefined
  return [
    illustrated > 0 && {
      en: `Questions whose pictures or equations a table cannot hold: ${illustrated}. A mark such as ⟦1⟧ stands in their place; the web page and JSON keep them.`,
      zh: `有 ${illustrated} 道题含图片或公式，表格无法保存，仅以 ⟦1⟧ 这类标记代替；导出为网页或 JSON 可完整保留。`,
    },
    retyped !== undefined && {
      en: `A spreadsheet that opens this CSV will turn values such as ${retyped} into others. Export .xlsx to keep them as text.`,
      zh: `用表格软件打开此 CSV 时，${retyped} 这类内容会被改成其他值。导出为 .xlsx 可保持原样。`,
    },
  ].filter((note) => note !== false)
}

/** What the exported page is given. */
export interface PageData {
  title: string
  language: Language
  /** Under which the browser keeps the progress. */
  key: string
  questions: Question[]
  figures: Record<number, ShownFigure>
}

function asPage({ questions, sheet, title, language }: Exported): string {
  const hash = (text: string): string => createHash('sha256').update(text).digest('base64')
  const built = (extension: string): string =>
    readFileSync(join(appRoot, `out/renderer/exam-page.${extension}`), 'utf8')
  const figures = Object.fromEntries(questions.flatMap(figuresIn).map((number) => [number, shownFigure(sheet, number)]))
  const page: PageData = {
    title,
    language,
    key: hash(JSON.stringify([title, questions.map(({ id, content }) => [id, content])])),
    questions,
    figures,
  }
  // With no "<" in it, no text of the document can end the element that holds the data.
  const data = JSON.stringify(page).replaceAll('<', '\\u003c')
  const script = built('js').replace(/<(?=\/?script|!--)/gi, '\\x3c')
  const parts: Record<string, string> = { data, script, hash: hash(script), style: built('css') }
  return readResource('exam', 'page.html').replace(/%(data|script|hash|style)%/g, (_, name: string) => parts[name]!)
}

export async function exportQuestions(
  format: ExportFormat,
  exported: Exported,
): Promise<{ data: string | Uint8Array; notes: Bilingual[] }> {
  if (format === 'json') return { data: `${JSON.stringify(toRecords(exported), null, 2)}\n`, notes: [] }
  if (format === 'html') return { data: asPage(exported), notes: [] }
  const rows = asRows(exported)
  const data = format === 'csv' ? toCsv(rows) : await (await import('../../docx/errata-xlsx.ts')).errataXlsx(rows)
  return { data, notes: notesOn(format, exported, rows) }
}
