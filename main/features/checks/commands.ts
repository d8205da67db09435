import { z } from 'zod'
import { LEVELS } from '../../core/edit/suggestion.ts'
import type { Bilingual, Language } from '../../core/wording.ts'
import { command, noInput, patchOf } from '../../service/command.ts'
import type { Workspace } from '../../service/workspace.ts'
import { BuiltInChecks } from './built-in.ts'
import { DOCUMENT_CHECKS, type DocumentCheckOptions } from './document/index.ts'
import { isReportedAt, PROSE_RULES } from './rules.ts'
import { checkSettings, dictionaryWord, type CheckSettings } from './settings.ts'

export interface RuleEntry {
  id: string
  title: Bilingual
  group: Language | 'document'
  expertOnly?: boolean
}

function configure(workspace: Workspace, refresh: () => void, patch: Partial<CheckSettings>): CheckSettings {
  const settings = workspace.settings.write(checkSettings, patch)
  refresh()
  return settings
}

const session = z.string()

export const checkCommands = (checksOf: (session: string) => BuiltInChecks, refresh: () => void) => ({
  /** Resolves when the checks have ended, with how they ended. */
  'checks.run': command(
    'person-only',
    z.object({
      session,
      level: z.enum(LEVELS),
      inView: z.int().min(0).optional(),
      settings: patchOf<CheckSettings>().optional(),
      options: patchOf<DocumentCheckOptions>().optional(),
    }),
    ({ session: id, ...choice }) => checksOf(id).run(choice),
  ),
  'checks.rules': command('read', noInput, (): RuleEntry[] => [
    ...Object.entries(PROSE_RULES).map(([id, { title, language, category }]) => ({
      id,
      title,
      group: language,
      expertOnly: !isReportedAt('editor', category),
    })),
    ...DOCUMENT_CHECKS.map(({ id, title }) => ({ id, title, group: 'document' as const })),
  ]),
  'checks.settings': command('person-only', noInput, (_, workspace) => workspace.settings.read(checkSettings)),
  'checks.configure': command('person-only', patchOf<CheckSettings>(), (patch, workspace) =>
    configure(workspace, refresh, patch),
  ),
  'checks.addWords': command('person-only', z.object({ words: z.array(dictionaryWord) }), ({ words }, workspace) =>
    configure(workspace, refresh, {
      dictionary: [...new Set([...workspace.settings.read(checkSettings).dictionary, ...words])],
    }),
  ),
})
