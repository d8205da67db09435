import type { Proposal } from '../../core/edit/suggestion.ts'
import type { Checker } from '../../service/coverage.ts'
import type { Session } from '../../service/session.ts'
import type { Workspace } from '../../service/workspace.ts'
import { houseStyleCommands } from './commands.ts'
import { StyleLibrary } from './library.ts'
import { CHECKER_ID, findFaults, StyleRun, type StyleStatus } from './run.ts'
import { houseStyleTools } from './tools.ts'

declare module '../../service/events.ts' {
  interface Events {
    houseStyle: { session: string; status: StyleStatus }
  }
}

export function houseStyleFeature(workspace: Workspace) {
  const library = new StyleLibrary(workspace.host.home)
  const runOf = workspace.perSession((session) => new StyleRun(workspace, library, session))
  const checker: Checker = {
    id: CHECKER_ID,
    key: 'houseStyle',
    title: { en: 'Formatting', zh: '格式检查' },
    isQuick: true,
    isAsked: ({ id }) => runOf(id).status.style !== null,
  }
  return {
    commands: houseStyleCommands(library, runOf),
    checkers: [checker],
    tools: houseStyleTools(library),
    /** What is wrong with an open document or a file, by a style. Only with a `base` to count from may that be a path. */
    async faultsIn(document: Session | { path: string }, style: string, base?: string): Promise<Proposal[]> {
      return (
        await Array.fromAsync(
          findFaults(document, await (base === undefined ? library.named(style) : library.load(style, base))),
        )
      ).flat()
    },
  }
}

export type HouseStyles = ReturnType<typeof houseStyleFeature>
