import { hash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import type { Level } from '../../core/edit/suggestion.ts'
import { writeFileAtomically } from '../../platform/files.ts'
import type { Session } from '../../service/session.ts'
import { DOCUMENT_CHECKS, type DocumentCheckOptions } from './document/index.ts'
import { isProseRule, isReportedAt, PROSE_RULES, type ProseRuleId } from './rules.ts'
import type { CheckSettings } from './settings.ts'

/** Raise it when rules or lists change, so that documents checked by the old ones are read again. */
const RULES_VERSION = 2

/** All that decides what the built-in checks report. */
export interface Plan extends Pick<CheckSettings, 'dialect' | 'dictionary'> {
  level: Level
  rules: ProseRuleId[]
  checks: string[]
  options: DocumentCheckOptions
}

export function planFor(level: Level, settings: CheckSettings, options: DocumentCheckOptions): Plan {
  const { dialect, dictionary, switchedOff } = settings
  const isOn = (id: string): boolean => !switchedOff.includes(id)
  const rules = Object.keys(PROSE_RULES)
    .filter(isProseRule)
    .filter((id) => isOn(id) && isReportedAt(level, PROSE_RULES[id].category))
  return { level, dialect, dictionary, rules, checks: DOCUMENT_CHECKS.map(({ id }) => id).filter(isOn), options }
}

const progressSchema = z.object({
  version: z.literal(RULES_VERSION),
  /** What the paragraphs that have an outcome were read with. */
  dialect: z.string(),
  dictionary: z.array(z.string()),
  rules: z.array(z.string()),
  /** A digest of each paragraph that was read as a person had changed it. */
  typed: z.record(z.string(), z.string()).default({}),
  /** The whole-document checks that have finished, and a digest of what they ran with. */
  checks: z.array(z.string()),
  digest: z.string(),
})
export type Progress = z.infer<typeof progressSchema>

function progressPath(session: Session): string {
  return join(session.folder, 'checks.json')
}

export async function saveProgress(session: Session, progress: Progress): Promise<void> {
  if (!session.signal.aborted) await writeFileAtomically(progressPath(session), JSON.stringify(progress))
}

/** What of the session's earlier work still holds under `plan`. A plan that only reports less needs no rereading. */
export async function resume(
  session: Session,
  plan: Plan,
  typed: Progress['typed'],
): Promise<{ progress: Progress; paragraphsHold: boolean; retyped: string[] }> {
  const { dialect, dictionary, rules, level, options } = plan
  const digest = hash('sha256', JSON.stringify([level, options, typed]))
  // The file only saves work: if it is missing or unreadable, everything is checked again.
  const saved = await readFile(progressPath(session), 'utf8')
    .then((text) => progressSchema.parse(JSON.parse(text)))
    .catch(() => undefined)
  const earlier = session.outcomes('built-in').size > 0 ? saved : undefined

  const words = new Set(dictionary)
  const paragraphsHold =
    earlier?.dialect === dialect &&
    rules.every((rule) => earlier.rules.includes(rule)) &&
    earlier.dictionary.every((word) => words.has(word))
  const checks = earlier?.digest === digest ? plan.checks.filter((id) => earlier.checks.includes(id)) : []
  const retyped = Object.keys({ ...earlier?.typed, ...typed }).filter((id) => earlier?.typed[id] !== typed[id])
  const progress = { version: RULES_VERSION, dialect, dictionary, rules, typed, checks, digest } as const
  return { progress, paragraphsHold, retyped }
}
