import type { Workspace } from '../../service/workspace.ts'
import { providerCommands } from './commands.ts'
import { Models } from './models.ts'
import { traceCommands } from './trace-commands.ts'

export type { Models }

declare module '../../service/events.ts' {
  interface Events {
    providers: object
  }
}

export function providersFeature(workspace: Workspace) {
  const models = new Models(workspace)
  return {
    models,
    commands: { ...providerCommands(models), ...traceCommands(models) },
    close: () => models.tracing.flush(),
  }
}
