import type { BlockId, Span } from '../../core/block.ts'
import type { Problem } from '../../core/errors.ts'
import type { Bilingual, Wording } from '../../core/wording.ts'
import type { Usage } from '../../llm/types.ts'
import type { Paragraph } from './text/paragraph.ts'

export type Status = 'pass' | 'fail' | 'error' | 'skipped'

export interface TestFinding extends Partial<Span> {
  reason: Wording
  /** The heading of the section that was tested. */
  section?: string
  /** In a Word file; the span counts in its current text. */
  paragraph?: BlockId
  /** In a text file. `file` is set for an included one. */
  line?: number
  file?: string
  quote?: string
  replacement?: string
  /** For a claim beyond what was observed. */
  remedy?: 'reword' | 'collect-data'
}

/** What became of a test, or of one passage of it. */
export interface Verdict {
  status: Status
  findings: TestFinding[]
  /** Why it could not run, or was skipped. */
  problem?: Problem
  /** Measurements, and the limits of how it was judged. */
  notes: Bilingual[]
}

export interface TestResult extends Verdict {
  name: string
  line: number
  kind: 'deterministic' | 'reviewer'
}

export interface TestReport {
  /** Starts with how many tests really ran. */
  summary: Bilingual
  results: TestResult[]
  usage: Usage
}

/** The verdicts of repeated runs of one test. `agreement` is the larger side's share of those that ran. */
export type Repeatability = Record<Status, number> & { agreement: number | null; summary: Bilingual; problem?: Problem }

export function placeIn(paragraph: Paragraph, { start, end }: Span): Omit<TestFinding, 'reason'> {
  const { block, file, lines, text, shown = text } = paragraph
  const line = (lines?.findLast(({ offset }) => offset <= start) ?? lines?.[0])?.line
  return { paragraph: block, file, line, start, end, quote: shown.slice(start, end) }
}

export function placeOf(paragraph: Paragraph | undefined): Omit<TestFinding, 'reason'> {
  return paragraph ? { ...placeIn(paragraph, { start: 0, end: paragraph.text.length }), quote: undefined } : {}
}

export function countStatuses(verdicts: readonly Verdict[]): Record<Status, number> {
  const counts = { pass: 0, fail: 0, error: 0, skipped: 0 }
  for (const { status } of verdicts) counts[status]++
  return counts
}

/** A test with one passage that could not be judged has not run, whatever the others gave. */
export function combine(verdicts: readonly Verdict[]): Verdict {
  const status = (['error', 'skipped', 'fail'] as const).find((worst) => verdicts.some((each) => each.status === worst))
  return {
    status: status ?? 'pass',
    findings: verdicts.flatMap(({ findings }) => findings),
    problem: verdicts.find((each) => each.status === status)?.problem,
    notes: [...new Map(verdicts.flatMap(({ notes }) => notes).map((note) => [note.en, note])).values()],
  }
}

/** The outcomes that occurred, worst first. One that did not is not named, so that nothing reads as passed. */
function tally({ pass, fail, error, skipped }: Record<Status, number>, measureWord: string): Bilingual {
  const parts = [
    [error, 'could not run', '未能运行'],
    [fail, 'failed', '未通过'],
    [pass, 'passed', '通过'],
    [skipped, 'skipped', '已跳过'],
  ] as const
  const said = parts.filter(([count]) => count > 0)
  return {
    en: said.map(([count, en]) => `${count} ${en}`).join(', '),
    zh: said.map(([count, , zh]) => `${count} ${measureWord}${zh}`).join('，'),
  }
}

/** What became of those that ran and then, in a sentence of their own, of the rest. */
function outcomes(counts: Record<Status, number>, measureWord: string): Bilingual {
  const ran = tally({ ...counts, error: 0, skipped: 0 }, measureWord)
  const rest = tally({ ...counts, pass: 0, fail: 0 }, measureWord)
  return {
    en: `${ran.en && `: ${ran.en}`}.${rest.en && ` ${rest.en}.`}`,
    zh: `${ran.zh && `：${ran.zh}`}。${rest.zh && `${ran.zh && '另有 '}${rest.zh}。`}`,
  }
}

export function summarize(results: readonly Verdict[]): Bilingual {
  const counts = countStatuses(results)
  const [ran, total, { en, zh }] = [counts.pass + counts.fail, results.length, outcomes(counts, '项')]
  return {
    en: `${ran} of ${total} ${total === 1 ? 'test' : 'tests'} ran${en}`,
    zh: `已运行 ${ran} 项（共 ${total} 项）${zh}`,
  }
}

export function repeatabilityOf(runs: readonly Verdict[]): Repeatability {
  const counts = countStatuses(runs)
  const [ran, { en, zh }] = [counts.pass + counts.fail, outcomes(counts, '次')]
  const agreement = ran > 1 ? Math.max(counts.pass, counts.fail) / ran : null
  const percent = agreement === null ? '' : `${Math.round(agreement * 100)}%`
  const summary = {
    en: `${ran} of ${runs.length} repeats ran${en}${percent && ` Agreement: ${percent}.`}`,
    zh: `已重复 ${ran} 次（共 ${runs.length} 次）${zh}${percent && `一致率 ${percent}。`}`,
  }
  return { ...counts, agreement, summary, problem: combine(runs).problem }
}
