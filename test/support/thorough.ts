import type { ChildProcess } from 'node:child_process'
import { subscribe } from 'node:diagnostics_channel'
import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Language } from '../../main/core/wording.ts'
import { LANGUAGES } from '../../main/features/thorough/models/catalogue.ts'
import { ModelLibrary } from '../../main/features/thorough/models/library.ts'
import { hubOf } from '../../main/features/thorough/settings.ts'
import { proxiedFetch } from '../../main/platform/network.ts'

/** The real models are downloaded once, to a folder that outlasts the checkout. */
export const TEST_MODELS =
  process.env.STET_MODELS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'stet', 'models')

/** Downloads whichever of the real models is not there yet. */
export async function installModels(languages: readonly Language[] = LANGUAGES) {
  const library = new ModelLibrary(TEST_MODELS, proxiedFetch(), () => undefined)
  const { signal } = new AbortController()
  await Promise.all(languages.map((language) => library.download(language, hubOf({ mirror: '' }), signal)))
}

/** The model's processes that this one starts from now on. */
export function watchReaders() {
  const children: ChildProcess[] = []
  subscribe('child_process', (message) => children.push((message as { process: ChildProcess }).process))
  return () => children.filter(({ spawnargs }) => spawnargs.some((argument) => argument.includes('reader.worker')))
}

/** A loopback server that stands where a mirror would. */
export async function startMirror(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const close = () => server.close().closeAllConnections()
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close }
}
