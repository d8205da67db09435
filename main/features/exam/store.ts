import type { Database } from 'better-sqlite3'
import { afterAttempt, afterOverruling, type Progress } from './progress.ts'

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

  progress(question: string | null = null): Record<string, Progress> {
    const rows = this.database
      .prepare<object, { id: string; attempts: number; mistakes: number; correct: number; schedules: string }>(
        `SELECT question_id AS id, attempts, mistakes, last_correct AS correct, schedules FROM exam_progress
         WHERE session_id = @session AND (@question IS NULL OR question_id = @question)`,
      )
      .all({ session: this.session, question })
    return Object.fromEntries(
      rows.map(({ id, correct, schedules, ...counts }) => [
        id,
        { ...counts, lastCorrect: correct === 1, ...(JSON.parse(schedules) as Partial<Progress>) },
      ]),
    )
  }

  saveProgress(question: string, { attempts, mistakes, lastCorrect, ...schedules }: Progress): void {
    this.database
      .prepare('INSERT OR REPLACE INTO exam_progress VALUES (?, ?, ?, ?, ?, ?)')
      .run(this.session, question, attempts, mistakes, BigInt(lastCorrect), JSON.stringify(schedules))
  }

  /** With `overrules`, the last attempt's mark changes instead. */
  recordAttempt(question: string, isCorrect: boolean, overrules = false): void {
    const earlier = this.progress(question)[question]
    const now = Date.now()
    this.saveProgress(
      question,
      overrules && earlier ? afterOverruling(earlier, isCorrect, now) : afterAttempt(earlier, isCorrect, now),
    )
  }

  clearProgress(): void {
    this.database.prepare('DELETE FROM exam_progress WHERE session_id = ?').run(this.session)
  }
}
