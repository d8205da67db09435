import type { Database } from 'better-sqlite3'
import type { TraceSpan } from '../../llm/trace.ts'

export type TraceContent = Pick<TraceSpan, 'input' | 'output'>
export type TraceSummary = Omit<TraceSpan, keyof TraceContent>

const KEPT_CALLS = 2000

export class TraceStore {
  private readonly database: Database

  constructor(database: Database) {
    this.database = database
  }

  /** A call that ends after its document was forgotten is not logged. */
  add(session: string | null, { input, output, ...summary }: TraceSpan): void {
    if (!this.database.open) return
    this.database
      .prepare(
        `INSERT INTO traces (session_id, summary, content) SELECT @session, @summary, @content
         WHERE @session IS NULL OR EXISTS (SELECT 1 FROM sessions WHERE id = @session)`,
      )
      .run({ session, summary: JSON.stringify(summary), content: JSON.stringify({ input, output }) })
    this.database.prepare('DELETE FROM traces WHERE id <= (SELECT max(id) FROM traces) - ?').run(KEPT_CALLS)
  }

  /** Newest first. */
  list(limit: number): (TraceSummary & { id: number })[] {
    return this.database
      .prepare<[number], { id: number; summary: string }>('SELECT id, summary FROM traces ORDER BY id DESC LIMIT ?')
      .all(limit)
      .map(({ id, summary }) => ({ id, ...(JSON.parse(summary) as TraceSummary) }))
  }

  content(id: number): TraceContent | null {
    const stored = this.database.prepare<[number], string>('SELECT content FROM traces WHERE id = ?').pluck().get(id)
    return stored === undefined ? null : (JSON.parse(stored) as TraceContent)
  }

  clear(): void {
    this.database.prepare('DELETE FROM traces').run()
  }
}
