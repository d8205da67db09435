import type { Database } from 'better-sqlite3'
import { isRunning } from '../platform/leftovers.ts'

export interface SessionRow {
  id: string
  kind: 'window' | 'command-line'
  /** Where it was opened last. */
  path: string
  /** Every place where the window has opened these bytes. */
  paths: string[]
  sha256: string
  /** A few hashes of its paragraphs, by which another version of the file is recognised. */
  sketch: string
  openedAt: number
  ownerPid: number | null
  carryFrom: string | null
}

export class SessionStore {
  private readonly database: Database

  constructor(database: Database) {
    this.database = database
  }

  /** The most recently opened first. */
  all(): SessionRow[] {
    return this.database
      .prepare<[], Omit<SessionRow, 'paths'> & { paths: string }>(
        `SELECT id, kind, path, sha256, sketch, opened_at AS openedAt, owner_pid AS ownerPid, carry_from AS carryFrom,
           (SELECT json_group_array(path) FROM session_files WHERE session_id = id) AS paths
         FROM sessions ORDER BY opened_at DESC`,
      )
      .all()
      .map((row) => ({ ...row, paths: JSON.parse(row.paths) as string[] }))
  }

  /** Each file that the window has opened, with its latest session; the most recent first. */
  files(): { id: string; path: string; openedAt: number }[] {
    return this.database
      .prepare<[], { id: string; path: string; openedAt: number }>(
        'SELECT session_id AS id, path, max(opened_at) AS openedAt FROM session_files GROUP BY path ORDER BY 3 DESC',
      )
      .all()
  }

  /** The sessions that other files share stay, under the name of one of those. */
  dropFile(path: string): void {
    this.database.prepare('DELETE FROM session_files WHERE path = ?').run(path)
    this.database
      .prepare(
        `UPDATE sessions SET (path, opened_at) =
           (SELECT path, opened_at FROM session_files WHERE session_id = id ORDER BY opened_at DESC LIMIT 1)
         WHERE path = ? AND id IN (SELECT session_id FROM session_files)`,
      )
      .run(path)
  }

  get(id: string): SessionRow | undefined {
    return this.all().find((row) => row.id === id)
  }

  /** Chooses among the stored sessions and saves the choice, with no other process in between. */
  claim(choose: (rows: SessionRow[]) => SessionRow): SessionRow {
    return this.database
      .transaction(() => {
        const row = choose(this.all())
        this.database
          .prepare(
            `INSERT INTO sessions VALUES (@id, @kind, @path, @sha256, @sketch, @openedAt, @ownerPid, @carryFrom)
             ON CONFLICT (id) DO UPDATE
             SET path = @path, opened_at = @openedAt, owner_pid = @ownerPid, carry_from = @carryFrom`,
          )
          .run(row)
        if (row.kind === 'window')
          this.database.prepare('INSERT OR REPLACE INTO session_files VALUES (@id, @path, @openedAt)').run(row)
        return row
      })
      .immediate()
  }

  /** Hands `tidy` each session whose command died with it open, with no other process in between. */
  releaseAbandoned(tidy: (id: string) => void): void {
    const abandoned = (): SessionRow[] => this.all().filter(({ ownerPid }) => ownerPid !== null && !isRunning(ownerPid))
    if (abandoned().length === 0) return
    this.database
      .transaction(() => {
        for (const { id } of abandoned()) {
          tidy(id)
          this.release(id)
        }
      })
      .immediate()
  }

  release(id: string): void {
    this.database.prepare('UPDATE sessions SET owner_pid = NULL WHERE id = ?').run(id)
  }

  endCarryOffer(id: string): void {
    this.database.prepare('UPDATE sessions SET carry_from = NULL WHERE id = ?').run(id)
  }

  /** Everything that refers to the session goes with it. */
  delete(id: string): void {
    this.database.prepare('DELETE FROM sessions WHERE id = ?').run(id)
  }
}
