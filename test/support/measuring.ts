import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createApp, type App } from '../../main/app.ts'

/** A folder that lasts as long as `work`, for scripts that run outside the test runner. */
export async function withFolder<Result>(work: (folder: string) => Promise<Result>) {
  const folder = mkdtempSync(join(tmpdir(), 'stet-measure-'))
  try {
    return await work(folder)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/** The real service on such a folder. */
export function withApp<Result>(work: (app: App, folder: string) => Promise<Result>) {
  return withFolder(async (home) => {
    const app = createApp({ home })
    try {
      return await work(app, home)
    } finally {
      await app.service.close()
    }
  })
}
