import type { Checker } from '../../service/coverage.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { Checks } from '../checks/index.ts'
import type { ModelReviews } from '../model-review/index.ts'
import { ThoroughCheck, type Shared, type ThoroughStatus } from './check.ts'
import { modelsIn, thoroughCommands, type Models } from './commands.ts'
import { modelsHome } from './models/folders.ts'
import { ModelLibrary } from './models/library.ts'
import { THOROUGH } from './paragraph.ts'
import { ReaderProcess } from './reading/process.ts'

declare module '../../service/events.ts' {
  interface Events {
    thorough: { session: string; status: ThoroughStatus }
    'thorough-models': { models: Models }
  }
}

const REPORT_MILLISECONDS = 150

export function thoroughFeature(workspace: Workspace, checks: Checks, reviews: ModelReviews) {
  let due: NodeJS.Timeout | undefined
  const library = new ModelLibrary(modelsHome(workspace.host.home), workspace.fetch, () => {
    due ??= setTimeout(() => {
      due = undefined
      workspace.emit({ type: 'thorough-models', models: modelsIn({ library }) })
    }, REPORT_MILLISECONDS).unref()
  })
  const process = new ReaderProcess(!!workspace.host.window)
  const shared: Shared = { workspace, library, process, proseOf: checks.proseOf, voice: reviews.voice }
  const used = new WeakSet<object>()
  const checkOf = workspace.perSession((session) => (used.add(session), new ThoroughCheck(shared, session)))
  checks.onSettingsChange(() => workspace.openSessions().forEach(({ id }) => checkOf(id).refresh()))
  const installs = { controller: new AbortController() }
  const checker: Checker = {
    id: THOROUGH,
    key: 'thorough',
    title: { en: 'Thorough check', zh: '精细检查' },
    isAsked: (session) => used.has(session) && checkOf(session.id).isAsked,
  }
  return {
    commands: thoroughCommands(shared, checkOf, installs),
    checkers: [checker],
    close(): Promise<void> {
      installs.controller.abort()
      return process.stop()
    },
  }
}
