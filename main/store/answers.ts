import type { Database, Statement } from 'better-sqlite3'

/** A table of answers by key. Any session may read them, and each is forgotten with the last one that wrote it. */
export class Answers {
  private readonly session: string
  private readonly select: Statement<[string], string>
  private readonly insert: Statement<[string, string, string]>

  constructor(database: Database, table: 'model_answers' | 'thorough_answers', session: string) {
    this.session = session
    this.select = database.prepare<[string], string>(`SELECT answer FROM ${table} WHERE key = ?`).pluck()
    this.insert = database.prepare(`INSERT OR REPLACE INTO ${table} VALUES (?, ?, ?)`)
  }

  read<Value>(key: string): Value | undefined {
    const answer = this.select.get(key)
    return answer === undefined ? undefined : (JSON.parse(answer) as Value)
  }

  write(key: string, value: unknown): void {
    this.insert.run(key, this.session, JSON.stringify(value))
  }
}
