import { inLanguage, type Bilingual, type Language } from '../../core/wording.ts'
import { escapeXml } from '../../docx/xml/text.ts'
import { countStatuses, type TestFinding, type TestReport, type TestResult } from './results.ts'

const REMEDIES: Record<NonNullable<TestFinding['remedy']>, Bilingual> = {
  reword: { en: 'Reword the claim.', zh: '建议改写表述。' },
  'collect-data': { en: 'Collect more data.', zh: '建议补充数据。' },
}

/** One line: where, what, why. */
export function describeFinding(finding: TestFinding, document: string, language: Language): string {
  const { file = document, line, paragraph, section, quote, reason, remedy } = finding
  const place = line ? `${file}:${line}` : paragraph
  const why = [reason, remedy && REMEDIES[remedy]].map((words) => words && inLanguage(words, language))
  return [place, section && `[${section}]`, quote && !why[0]?.includes(`“${quote}”`) && `“${quote}”`, ...why]
    .filter(Boolean)
    .join(' ')
    .replace(/\s+/g, ' ')
}

/** The report as programs and models read it, in one language. */
export interface PlainReport {
  summary: string
  results: (Omit<TestResult, 'findings' | 'problem' | 'notes'> & {
    findings: (TestFinding & { reason: string })[]
    problem?: { code: string; message: string }
    notes: string[]
  })[]
  usage: TestReport['usage']
}

export function toPlainReport({ summary, results, usage }: TestReport, language: Language): PlainReport {
  return {
    summary: summary[language],
    results: results.map(({ findings, problem, notes, ...result }) => ({
      ...result,
      findings: findings.map((finding) => ({ ...finding, reason: inLanguage(finding.reason, language) })),
      problem: problem && { code: problem.code, message: problem.message[language] },
      notes: notes.map((note) => note[language]),
    })),
    usage,
  }
}

export function toJunit({ results, summary }: TestReport, document: string, language: Language): string {
  const { fail, error, skipped } = countStatuses(results)
  const totals = `tests="${results.length}" failures="${fail}" errors="${error}" skipped="${skipped}"`
  const cases = results.map(({ name, status, findings, problem, notes }) => {
    const lines = findings.map((finding) => describeFinding(finding, document, language))
    const tag = { pass: '', fail: 'failure', error: 'error', skipped: 'skipped' }[status]
    const message = escapeXml(problem?.message[language] ?? lines[0] ?? '')
    const outcome = tag && `<${tag} message="${message}">${escapeXml(lines.join('\n'))}</${tag}>`
    const said =
      notes.length > 0 ? `<system-out>${escapeXml(notes.map((note) => note[language]).join('\n'))}</system-out>` : ''
    return `    <testcase name="${escapeXml(name)}" classname="${escapeXml(document)}">${outcome}${said}</testcase>`
  })
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="${escapeXml(summary[language])}" ${totals}>`,
    `  <testsuite name="${escapeXml(document)}" ${totals}>`,
    ...cases,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n')
}
