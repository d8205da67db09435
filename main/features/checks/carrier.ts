import { generalSettings } from '../../core/settings.ts'
import type { Carrier } from '../../service/carrier.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { BuiltInChecks } from './built-in.ts'
import { DOCUMENT_CHECKS } from './document/index.ts'
import type { Plan } from './plan.ts'
import { isProseRule } from './rules.ts'

/** Whether a rule's finding still holds in a new draft, only the rule can say. */
export function checksCarrier(workspace: Workspace, checksOf: (session: string) => BuiltInChecks): Carrier {
  return {
    async findAgain(session, sources) {
      const own = [...sources].filter(
        (source) => isProseRule(source) || DOCUMENT_CHECKS.some(({ id }) => id === source),
      )
      if (own.length === 0) return []
      const checks = checksOf(session.id)
      const { level } = workspace.settings.read(generalSettings)
      const { state } = await checks.run(checks['latest']?.choice ?? { level })
      if (state !== 'done') return []
      const plan = JSON.parse(checks['latest']!.plan) as Plan
      return own.filter((source) => [...plan.rules, ...plan.checks].includes(source))
    },
  }
}
