import type { Database } from 'better-sqlite3'

export interface Progress {
  attempts: number
  mistakes: number
  /** While false, the question is in the book of wrong answers. */
  lastCorrect: boolean
}

/** One session's question bank. `Records` gives the shape of each kind of record. */
export class ExamStore<Records> {
  private readonly database: Database
  private readonly session: string

  constructor(database: Database, session: string) {
    this.database = database
    this.session = session
  }

  atomically(work: () => void): void {
    this.database.transaction(work).immediate()
  }

  /** By id, in the order in which they were first stored. */
  all<Kind extends keyof Records & string>(kind: Kind): Map<string, Records[Kind]> {
    const rows = this.database
      .prepare<[string, string], { id: string; body: string }>(
        'SELECT id, body FROM exam_records WHERE session_id = ? AND kind = ? ORDER BY rowid',
      )
      .all(this.session, kind)
    return new Map(rows.map(({ id, body }) => [id, JSON.parse(body) as Records[Kind]]))
  }

  put<Kind extends keyof Records & string>(kind: Kind, id: string, body: Records[Kind]): void {
    this.database
      .prepare('INSERT INTO exam_records VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body')
      .run(this.session, kind, id, JSON.stringify(body))
  }

  /** Without `id`, every record of the kind. */
  delete(kind: keyof Records & string, id?: string): void {
    this.database
      .prepare('DELETE FROM exam_records WHERE session_id = @session AND kind = @kind AND (@id IS NULL OR id = @id)')
      .run({ session: this.session, kind, id: id ?? null })
  }

  progress(): Record<string, Progress> {
    const rows = this.database
      .prepare<[string], { id: string; attempts: number; mistakes: number; correct: number }>(
        'SELECT question_id AS id, attempts, mistakes, last_correct AS correct FROM exam_progress WHERE session_id = ?',
      )
      .all(this.session)
    return Object.fromEntries(rows.map(({ id, correct, ...counts }) => [id, { ...counts, lastCorrect: correct === 1 }]))
  }

  recordAttempt(question: string, isCorrect: boolean): void {
    this.database
      .prepare(
        `INSERT INTO exam_progress VALUES (@session, @question, 1, 1 - @correct, @correct)
         ON CONFLICT DO UPDATE SET attempts = attempts + 1, mistakes = mistakes + 1 - @correct, last_correct = @correct`,
      )
      .run({ session: this.session, question, correct: BigInt(isCorrect) })
  }

  clearProgress(): void {
    this.database.prepare('DELETE FROM exam_progress WHERE session_id = ?').run(this.session)
  }
}
