import { setTimeout as delay } from 'node:timers/promises'
import Sqlite from 'better-sqlite3'

const POLL_MILLISECONDS = 300

/** One process at a time. SQLite's lock is the system's, so a process that dies holding it leaves nothing stale. */
export async function withLock(path: string, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  const lock = new Sqlite(path, { timeout: 0 })
  try {
    while (!lock.inTransaction) {
      try {
        lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
      } catch (error) {
        if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error
        await delay(POLL_MILLISECONDS, undefined, { signal })
      }
    }
    await work()
  } finally {
    lock.close()
  }
}
