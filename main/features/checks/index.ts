import type { Level } from '../../core/edit/suggestion.ts'
import type { Checker } from '../../service/coverage.ts'
import type { Workspace } from '../../service/workspace.ts'
import { BuiltInChecks } from './built-in.ts'
import { checksCarrier } from './carrier.ts'
import { checkCommands } from './commands.ts'
import { documentCheckCommands } from './document-commands.ts'
import { proseAccess } from './prose-access.ts'
import { factsOfPassage } from './document/passage-facts.ts'
import { documentCheckSettings } from './document/options.ts'
import type { ChecksStatus } from './run.ts'
import { checkSettings } from './settings.ts'

declare module '../../service/events.ts' {
  interface Events {
    checks: { session: string; status: ChecksStatus }
  }
}

const CHECKER: Checker = {
  id: 'built-in',
  key: 'builtIn',
  title: { en: 'Built-in checks', zh: '内置检查' },
  isQuick: true,
  isAsked: () => true,
}

export function checksFeature(workspace: Workspace) {
  const checksOf = workspace.perSession((session) => new BuiltInChecks(workspace, session))
  const dictionaryOf = (session: string): string[] =>
    checksOf(session)['latest']?.choice.settings?.dictionary ?? workspace.settings.read(checkSettings).dictionary
  const followers: (() => void)[] = []
  const refresh = (): void => {
    for (const { id } of workspace.openSessions()) checksOf(id).refresh()
    for (const follow of followers) follow()
  }
  return {
    run: (session: string, level: Level) => checksOf(session).run({ level }),
    proseOf: (session: string) => proseAccess(workspace.session(session), dictionaryOf(session)),
    onSettingsChange: (listener: () => void) => void followers.push(listener),
    factsOfPassage,
    /** The names that must not appear, while the document is checked as a blind bid. */
    blindNames: (): string[] => {
      const { blindBid, blindNames } = workspace.settings.read(documentCheckSettings)
      return blindBid ? blindNames : []
    },
    commands: { ...checkCommands(checksOf, refresh), ...documentCheckCommands(refresh) },
    checkers: [CHECKER],
    carrier: checksCarrier(workspace, checksOf),
  }
}

export type { ProseAccess } from './prose-access.ts'
export type Checks = ReturnType<typeof checksFeature>
