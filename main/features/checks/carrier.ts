import { generalSettings } from '../../core/settings.ts'
import type { Carrier } from '../../service/carrier.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { BuiltInChecks } from './built-in.ts'
import { DOCUMENT_CHECKS } from './document/index.ts'
import { isProseRule } from './rules.ts'

/** Whether a rule's finding still holds in a new draft, only the rule can say. */
export function checksCarrier(workspace: Workspace, checksOf: (session: string) => BuiltInChecks): Carrier {
  return {
    async findAgain(session, sources) {
      const isOwn = (source: string): boolean => isProseRule(source) || DOCUMENT_CHECKS.some(({ id }) => id === source)
      if (!sources.values().some(isOwn)) return []
      return checksOf(session.id).finish(workspace.settings.read(generalSettings).level)
    },
  }
}
