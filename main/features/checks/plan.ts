import type { Level } from '../../core/edit/suggestion.ts'
import { DOCUMENT_CHECKS, type DocumentCheckOptions } from './document/index.ts'
import { isProseRule, isReportedAt, PROSE_RULES, type ProseRuleId } from './rules.ts'
import type { CheckSettings } from './settings.ts'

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
