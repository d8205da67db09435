import { extname } from 'node:path'
import { StetError } from '../../core/errors.ts'
import type { Session } from '../../service/session.ts'
import type { HouseStyles } from '../house-style/index.ts'
import type { TestFinding, Verdict } from './results.ts'
import type { WritingTest } from './schema.ts'

const MOST_FINDINGS = 10_000
const LONGEST_QUOTE = 60

/** Judges a test that names a house style. */
export type FormatJudge = (test: WritingTest) => Promise<Verdict>

export function formatJudge(styles: HouseStyles, document: Session | { path: string }): FormatJudge {
  return async ({ house_style: style = 'own', folder }) => {
    if (!/^\.do[ct][xm]?$/i.test(extname(document.path)))
      throw new StetError('needs-word-file', {
        en: 'Only a Word file has a house style to check.',
        zh: '只有 Word 文件才能检查格式规范。',
      })
    const faults = await styles.faultsIn(document, style, folder)
    const findings = faults.slice(0, MOST_FINDINGS).map(({ op, seen: { text, start, end }, reason }): TestFinding => {
      const paragraph = 'anchor' in op ? op.anchor.block : op.kind === 'delete' ? op.blocks[0] : undefined
      return {
        reason,
        ...(paragraph && { paragraph, start, end, quote: text.slice(start, end).trim().slice(0, LONGEST_QUOTE) }),
      }
    })
    return { status: findings.length > 0 ? 'fail' : 'pass', findings, notes: [] }
  }
}
