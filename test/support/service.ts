import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { createApp } from '../../main/app.ts'
import type { ServiceEvent } from '../../main/service/events.ts'
import type { Host } from '../../main/service/host.ts'
import { startModelServer, type Script } from './model-server.ts'

/** A folder that is removed when the test ends. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'stet-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export function tempFile(name: string, data: Uint8Array | string, folder = tempFolder()) {
  writeFileSync(join(folder, name), data)
  return join(folder, name)
}

/** The real service, as the window has it, on a real database. Pass the same `home` again for a restart. */
export function startService(host: Partial<Host> = {}) {
  const home = host.home ?? tempFolder()
  const { service, workspace, features } = createApp({ window: true, ...host, home })
  const events: ServiceEvent[] = []
  workspace.subscribe((event) => events.push(event))
  onTestFinished(() => service.close())
  const open = async (bytes: Uint8Array | Promise<Uint8Array>, name = 'test.docx') =>
    workspace.open(tempFile(name, await bytes))
  return { service, workspace, features, events, home, open }
}

/** A loopback model that closes when the test ends. */
export async function tempModelServer(script: Script) {
  const server = await startModelServer(script)
  onTestFinished(() => server.close())
  return server
}
