import type { Database } from 'better-sqlite3'

/** How many tests ended each way in one run. */
export interface TestTally {
  at: number
  pass: number
  fail: number
  error: number
  skipped: number
}

const RUNS_SHOWN = 40
/** Each version of a document has a session of its own; its tests and their history span them all. */
const VERSIONS = 'SELECT id FROM sessions WHERE path = (SELECT path FROM sessions WHERE id = @session)'

export class WritingTestStore {
  private readonly database: Database
  private readonly session: string

  constructor(database: Database, session: string) {
    this.database = database
    this.session = session
  }

  file(): string | undefined {
    return this.database
      .prepare<object, string>(`SELECT path FROM test_files WHERE session_id IN (${VERSIONS})`)
      .pluck()
      .get({ session: this.session })
  }

  setFile(path: string | null): void {
    const { database, session } = this
    database.prepare(`DELETE FROM test_files WHERE session_id IN (${VERSIONS})`).run({ session })
    if (path !== null) database.prepare('INSERT INTO test_files VALUES (?, ?)').run(session, path)
  }

  /** Oldest first. */
  history(path: string): TestTally[] {
    return this.database
      .prepare<object, TestTally>(
        `SELECT at, pass, fail, error, skipped FROM test_runs
         WHERE path = @path AND session_id IN (${VERSIONS}) ORDER BY rowid DESC LIMIT ${RUNS_SHOWN}`,
      )
      .all({ session: this.session, path })
      .reverse()
  }

  add(path: string, tally: TestTally): void {
    this.database
      .prepare('INSERT INTO test_runs VALUES (@session, @path, @at, @pass, @fail, @error, @skipped)')
      .run({ session: this.session, path, ...tally })
  }
}
