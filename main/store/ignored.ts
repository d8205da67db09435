import type { Database } from 'better-sqlite3'

export interface Ignored {
  id: number
  /** Null for every file. */
  session: string | null
  repeatKey: string
  label: string
}

/** Findings that a person never wants to see again. */
export class IgnoredStore {
  private readonly database: Database

  constructor(database: Database) {
    this.database = database
  }

  /** Those of one session, and those for every file. */
  list(session: string | null): Ignored[] {
    return this.database
      .prepare<[string | null], Ignored>(
        `SELECT id, session_id AS session, repeat_key AS repeatKey, label FROM ignored
         WHERE session_id IS NULL OR session_id = ? ORDER BY id`,
      )
      .all(session)
  }

  find({ session, repeatKey }: Pick<Ignored, 'session' | 'repeatKey'>): Ignored | undefined {
    return this.list(session).find((known) => known.repeatKey === repeatKey && known.session === session)
  }

  add({ session, repeatKey, label }: Omit<Ignored, 'id'>): void {
    if (this.find({ session, repeatKey })) return
    this.database
      .prepare('INSERT INTO ignored (session_id, repeat_key, label) VALUES (?, ?, ?)')
      .run(session, repeatKey, label)
  }

  remove(id: number): void {
    this.database.prepare('DELETE FROM ignored WHERE id = ?').run(id)
  }
}
