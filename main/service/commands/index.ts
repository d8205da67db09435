import type { Command, ServiceOf } from '../command.ts'
import { documentCommands } from './documents.ts'
import { fileCommands } from './files.ts'
import { previewCommands } from './preview.ts'
import { saveCommands } from './save.ts'
import { settingsCommands } from './settings.ts'
import { suggestionCommands } from './suggestions.ts'

export const kernelCommands = {
  ...documentCommands,
  ...previewCommands,
  ...fileCommands,
  ...saveCommands,
  ...settingsCommands,
  ...suggestionCommands,
}

/** The service as a feature's command line sees it: the kernel's commands and its own. */
export type ServiceWith<Own extends Record<string, Command>> = ServiceOf<typeof kernelCommands & Own>

/** Starts the service for as long as `work` lasts. */
export type WithService<Own extends Record<string, Command>> = <Result>(
  work: (service: ServiceWith<Own>) => Promise<Result>,
) => Promise<Result>
