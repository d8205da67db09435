import { hash } from 'node:crypto'
import { readdirSync } from 'node:fs'
import type { Database } from 'better-sqlite3'
import { lazily } from '../../core/lazily.ts'
import { appVersion, readResource, resourcePath } from '../../platform/paths.ts'
import type { Plan } from './plan.ts'

/** The lists and patterns, and the release for the code. What other rules have checked is read again. */
const rulesHash = lazily(() => {
  const lists = readdirSync(resourcePath('checks'))
    .sort()
    .map((file) => readResource('checks', file))
  return hash('sha256', JSON.stringify([appVersion(), lists]))
})

/** What the paragraphs that have an outcome were read with. */
export interface Progress extends Pick<Plan, 'dialect' | 'dictionary' | 'rules'> {
  /** A digest of each paragraph that was read as a person had changed it. */
  typed: Record<string, string>
  /** The whole-document checks that have finished, and a digest of what they ran with. */
  checks: string[]
  digest: string
}

/** How far one session's built-in checks have come. */
export class ProgressStore {
  private readonly database: Database
  private readonly session: string

  constructor(database: Database, session: string) {
    this.database = database
    this.session = session
  }

  read(): Progress | undefined {
    const stored = this.database
      .prepare<[string, string], string>('SELECT progress FROM check_progress WHERE session_id = ? AND rules_hash = ?')
      .pluck()
      .get(this.session, rulesHash())
    return stored === undefined ? undefined : (JSON.parse(stored) as Progress)
  }

  save(progress: Progress): void {
    this.database
      .prepare('INSERT OR REPLACE INTO check_progress VALUES (?, ?, ?)')
      .run(this.session, rulesHash(), JSON.stringify(progress))
  }
}

/** What of the earlier work still holds under `plan`. A plan that only reports less needs no rereading. */
export function resume(
  earlier: Progress | undefined,
  plan: Plan,
  typed: Progress['typed'],
): { progress: Progress; paragraphsHold: boolean; retyped: string[] } {
  const { dialect, dictionary, rules, level, options } = plan
  const digest = hash('sha256', JSON.stringify([level, options, typed]))
  const words = new Set(dictionary)
  const paragraphsHold =
    earlier?.dialect === dialect &&
    rules.every((rule) => earlier.rules.includes(rule)) &&
    earlier.dictionary.every((word) => words.has(word))
  const checks = earlier?.digest === digest ? plan.checks.filter((id) => earlier.checks.includes(id)) : []
  const retyped = Object.keys({ ...earlier?.typed, ...typed }).filter((id) => earlier?.typed[id] !== typed[id])
  return { progress: { dialect, dictionary, rules, typed, checks, digest }, paragraphsHold, retyped }
}
