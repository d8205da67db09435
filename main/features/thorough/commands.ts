import { z } from 'zod'
import { LEVELS } from '../../core/edit/suggestion.ts'
import { command, inSession, noInput, patchOf } from '../../service/command.ts'
import type { Shared, ThoroughCheck } from './check.ts'
import { LANGUAGES } from './models/catalogue.ts'
import type { ModelEntry } from './models/library.ts'
import { hubOf, thoroughSettings, type ThoroughSettings } from './settings.ts'

export interface Models {
  folder: string
  entries: ModelEntry[]
}

export function modelsIn({ library }: Pick<Shared, 'library'>): Models {
  return { folder: library.home, entries: LANGUAGES.map((language) => library.entry(language)) }
}

const ofLanguage = z.object({ language: z.enum(LANGUAGES) })

/** `installs` runs the downloads and imports that no document asked for. */
export function thoroughCommands(
  shared: Shared,
  checkOf: (session: string) => ThoroughCheck,
  installs: { controller: AbortController },
) {
  const { workspace, library } = shared
  const checks = (): ThoroughCheck[] => workspace.openSessions().map(({ id }) => checkOf(id))
  const install = async <Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result | undefined> => {
    const { signal } = installs.controller
    const result = await work(signal).catch((error: unknown) => (signal.aborted ? undefined : Promise.reject(error)))
    for (const check of checks()) check.refresh()
    return result
  }
  const stopInstalling = (): void => {
    installs.controller.abort()
    installs.controller = new AbortController()
    for (const check of checks()) if (check.status.state === 'installing') check.pause()
  }
  return {
    'thorough.status': command('read', inSession, ({ session }) => checkOf(session).status),
    /** Downloads what the document needs. Resolves when the check has ended or is paused. */
    'thorough.run': command('person-only', inSession.extend({ level: z.enum(LEVELS) }), ({ session, level }) =>
      checkOf(session).run(level),
    ),
    'thorough.pause': command('person-only', inSession, ({ session }) => checkOf(session).pause()),
    'thorough.cancel': command('person-only', inSession, ({ session }) => checkOf(session).cancel()),
    /** The index of the block at the top of the window. */
    'thorough.lookAt': command('read', inSession.extend({ index: z.int().min(0) }), ({ session, index }) =>
      checkOf(session).lookAt(index),
    ),
    'thorough.settings': command('person-only', noInput, () => workspace.settings.read(thoroughSettings)),
    'thorough.configure': command('person-only', patchOf<ThoroughSettings>(), (patch) => {
      if (patch.mirror) hubOf({ mirror: patch.mirror })
      return workspace.settings.write(thoroughSettings, patch)
    }),
    'thorough.models': command('person-only', noInput, () => modelsIn(shared)),
    'thorough.download': command('person-only', ofLanguage, ({ language }) =>
      install((signal) => library.download(language, hubOf(workspace.settings.read(thoroughSettings)), signal)),
    ),
    'thorough.import': command('person-only', z.object({ folder: z.string() }), ({ folder }) =>
      install((signal) => library.import(folder, signal)),
    ),
    'thorough.stopInstalling': command('person-only', noInput, stopInstalling),
    'thorough.remove': command('person-only', ofLanguage, async ({ language }) => {
      // A check that needs the model must not fetch it again unasked.
      const mustWait = ({ status }: ThoroughCheck): boolean =>
        status.state !== 'done' || status.languages.includes(language)
      for (const check of checks().filter(mustWait)) check.pause()
      // The process holds the files open.
      await shared.process.stop()
      await library.remove(language)
      for (const check of checks()) check.refresh()
    }),
  }
}
