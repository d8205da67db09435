import { z } from 'zod'
import { effectOf } from '../../core/edit/op-table.ts'
import { isThread } from '../../core/edit/others.ts'
import type { Review } from '../../core/edit/review.ts'
import type { Suggestion } from '../../core/edit/suggestion.ts'
import { generalSettings } from '../../core/settings.ts'
import { saveCopy } from '../../docx/save.ts'
import { toCsv } from '../../platform/csv.ts'
import { checkOutputs, writeOutput } from '../../platform/outputs.ts'
import { command, inSession } from '../command.ts'
import { coveragesOf, uncheckedIn } from '../coverage.ts'
import { errataRows, uncheckedRow } from '../errata.ts'
import { checkAuthor, DEFAULT_AUTHOR, defaultOutput, reportBeside, withFreeNames } from '../output-names.ts'
import { ownName } from '../own-name.ts'
import { buildReport, reportText, wordedFor } from '../report.ts'
import type { Session } from '../session.ts'

const inLanguage = inSession.extend({ language: z.enum(['en', 'zh']).default('en') })
/** `undecided` adds every open suggestion, to be decided in Word. */
const choosing = inLanguage.extend({ include: z.enum(['accepted', 'undecided']).default('accepted') })
const out = z.string().min(1)

function toWrite({ review }: Session, include: 'accepted' | 'undecided'): Review {
  return include === 'accepted' ? review : review.withPendingAccepted()
}

/** Fixes that share a headline get one comment between them, at the first. A remark is nothing but its comment. */
function explainedOnce(): (suggestion: Suggestion) => boolean {
  const headlines = new Set<string>()
  return ({ headline, op }) =>
    !!headline && effectOf(op) !== 'none' && headlines.size === headlines.add(headline.en).size
}

export const saveCommands = {
  'save.defaultName': command(
    'read',
    inLanguage.extend({ kind: z.enum(['tracked', 'clean', 'scrubbed', 'report', 'xlsx', 'csv']) }),
    ({ session, kind, language }, workspace) => defaultOutput(workspace.session(session).path, kind, language),
  ),

  /** The author and the comments default to the settings. */
  'save.copy': command(
    'person-only',
    choosing.extend({
      out,
      marks: z.enum(['tracked', 'clean']).default('tracked'),
      author: z.string().optional(),
      comments: z.boolean().optional(),
    }),
    async ({ session: id, out: path, include, marks, language, ...chosen }, workspace) => {
      const session = workspace.session(id)
      await checkOutputs([session.path], [path])
      const settings = workspace.settings.read(generalSettings)
      const author = checkAuthor((chosen.author ?? settings.author).trim() || DEFAULT_AUTHOR[language])
      const withReasons = marks === 'tracked' && (chosen.comments ?? settings.reasonsAsComments)
      const isExplained = explainedOnce()
      const comment = (suggestion: Suggestion): string | undefined =>
        isExplained(suggestion) ? undefined : wordedFor(session, suggestion, suggestion.reason, language)
      const review = toWrite(session, include)
      const changes = review.changes({ person: ownName(workspace), ...(withReasons && { comment }) })
      const { bytes, receipt, notes } = await saveCopy(session.document, changes, { author, marks })
      await writeOutput(path, bytes)

      const written = review.suggestions().filter((suggestion) => review.stateOf(suggestion) === 'accepted')
      const edits = written.filter(({ op }) => effectOf(op) !== 'none').length
      const threads = written.filter(({ op }) => isThread(op)).length
      const remarks = (withReasons ? written.length - edits - threads : 0) + (marks === 'tracked' ? threads : 0)
      return { path, author, receipt, notes, edits, remarks }
    },
  ),

  /** With `out` it is written there; with `beside`, next to that copy under a free name; with neither, only returned. */
  'save.report': command(
    'person-only',
    choosing.extend({
      out: out.optional(),
      beside: out.optional(),
    }),
    async ({ session: id, include, language, beside, ...chosen }, workspace) => {
      const session = workspace.session(id)
      const report = buildReport(session, toWrite(session, include), workspace.checkers, language)
      const write = async (target: string): Promise<string> => {
        await checkOutputs([session.path], [target])
        await writeOutput(target, reportText(report))
        return target
      }
      const path = chosen.out
        ? await write(chosen.out)
        : beside && (await withFreeNames([reportBeside(beside, language)], write))
      const { suggestions, heldBack, ...summary } = report
      return { ...summary, path, suggestions: suggestions.length, heldBack: heldBack.length }
    },
  ),

  /** As CSV where `out` ends in .csv, otherwise as a workbook. */
  'save.errata': command(
    'person-only',
    inLanguage.extend({ out }),
    async ({ session: id, out: path, language }, workspace) => {
      const session = workspace.session(id)
      await checkOutputs([session.path], [path])
      const rows = errataRows(session, language)
      const unchecked = uncheckedIn(session.document.blocks, coveragesOf(session, workspace.checkers)).length
      const table = unchecked > 0 ? [...rows, uncheckedRow(unchecked, language)] : rows
      const data = /\.csv$/i.test(path)
        ? toCsv(table)
        : await (await import('../../docx/errata-xlsx.ts')).errataXlsx(table)
      await writeOutput(path, data)
      return { path, rows: rows.length - 1 }
    },
  ),
}
