import type { Database, Statement } from 'better-sqlite3'

/** The model's answers, which outlive a version of the file, and how far a session's review has come. */
export class ModelReviewStore<State> {
  private readonly database: Database
  private readonly session: string
  private readonly select: Statement<[string], string>
  private readonly insert: Statement<[string, string, string]>

  constructor(database: Database, session: string) {
    this.database = database
    this.session = session
    this.select = database.prepare<[string], string>('SELECT answer FROM model_answers WHERE key = ?').pluck()
    this.insert = database.prepare('INSERT OR REPLACE INTO model_answers VALUES (?, ?, ?)')
  }

  read<Value>(key: string): Value | undefined {
    const answer = this.select.get(key)
    return answer === undefined ? undefined : (JSON.parse(answer) as Value)
  }

  write(entries: readonly (readonly [key: string, value: unknown])[]): void {
    this.database.transaction(() => {
      for (const [key, value] of entries) this.insert.run(key, this.session, JSON.stringify(value))
    })()
  }

  state(): State | undefined {
    const state = this.database
      .prepare<[string], string>('SELECT state FROM model_reviews WHERE session_id = ?')
      .pluck()
      .get(this.session)
    return state === undefined ? undefined : (JSON.parse(state) as State)
  }

  saveState(state: State): void {
    this.database.prepare('INSERT OR REPLACE INTO model_reviews VALUES (?, ?)').run(this.session, JSON.stringify(state))
  }
}
