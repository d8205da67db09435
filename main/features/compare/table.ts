import { describeOmission, type Omission } from '../../core/compare/omission.ts'
import type { Verdict } from '../../core/revision.ts'
import type { Language } from '../../core/wording.ts'
import { toCsv } from '../../platform/csv.ts'
import { writeOutput } from '../../platform/outputs.ts'
import type { Difference } from './differences.ts'

const WORDS = {
  en: {
    header: ['No.', 'Importance', 'Where', 'Change', 'Old', 'New', 'Decision'],
    key: 'Key',
    wording: 'Wording',
    minor: 'Minor',
    accept: 'Accepted',
    reject: 'Rejected',
    note: 'Note',
    stories: { body: '', header: 'Header', footer: 'Footer', footnotes: 'Footnote', endnotes: 'Endnote' },
  },
  zh: {
    header: ['序号', '重要性', '位置', '变化', '旧稿', '新稿', '处理结果'],
    key: '重要',
    wording: '措辞',
    minor: '次要',
    accept: '已接受',
    reject: '已拒绝',
    note: '说明',
    stories: { body: '', header: '页眉', footer: '页脚', footnotes: '脚注', endnotes: '尾注' },
  },
}

export interface Listing {
  differences: readonly Difference[]
  omissions: readonly Omission[]
  /** By the id of a difference. */
  verdicts?: ReadonlyMap<number, Verdict>
}

/** As CSV where `path` ends in .csv, otherwise as a workbook. */
export async function writeTable(
  path: string,
  { differences, omissions, verdicts }: Listing,
  language: Language,
): Promise<void> {
  const words = WORDS[language]
  const rows = differences.map(({ id, importance, location, summary, before, deleted, inserted, after }, i) => {
    const verdict = verdicts?.get(id)
    const where = [words.stories[location.story], location.heading, location.clause].filter(Boolean).join(' › ')
    const [old = '', now = ''] = [deleted, inserted].map((text) => (before + text + after).trim())
    return [String(i + 1), words[importance], where, summary[language], old, now, verdict ? words[verdict] : '']
  })
  const notes = omissions.map((omission) => ['', words.note, '', describeOmission(omission)[language], '', '', ''])
  const table = [words.header, ...rows, ...notes]
  await writeOutput(
    path,
    /\.csv$/i.test(path) ? toCsv(table) : await (await import('../../docx/errata-xlsx.ts')).errataXlsx(table),
  )
}
