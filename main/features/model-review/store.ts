import type { Database } from 'better-sqlite3'
import { Answers } from '../../store/answers.ts'

/** The model's answers, which outlive a version of the file, and how far a session's review has come. */
export class ModelReviewStore<State> {
  private readonly database: Database
  private readonly session: string
  private readonly answers: Answers

  constructor(database: Database, session: string) {
    this.database = database
    this.session = session
    this.answers = new Answers(database, 'model_answers', session)
  }

  read<Value>(key: string): Value | undefined {
    return this.answers.read(key)
  }

  write(entries: readonly (readonly [key: string, value: unknown])[]): void {
    this.database.transaction(() => {
      for (const [key, value] of entries) this.answers.write(key, value)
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
