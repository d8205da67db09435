import { hash } from 'node:crypto'
import type { Database, Statement } from 'better-sqlite3'
import type { BlockId } from '../core/block.ts'
import { opSchema } from '../core/edit/op.ts'
import type { Suggestion } from '../core/edit/suggestion.ts'
import { StetError } from '../core/errors.ts'
import type { Outcome } from '../core/outcome.ts'

/** A longer paragraph is stored once, and its suggestions name it by its digest. */
const LONGEST_INLINE = 200

type Stored = Suggestion & { seen: { digest?: string } }

/** One session's suggestions, decisions and outcomes. */
export class ReviewStore {
  private readonly database: Database
  private readonly session: string
  private textInsert?: Statement<string[]>

  constructor(database: Database, session: string) {
    this.database = database
    this.session = session
  }

  private forEach<Item>(sql: string, items: readonly Item[], values: (item: Item) => unknown[]): void {
    const statement = this.database.prepare(sql)
    this.database
      .transaction(() => {
        for (const item of items) statement.run(this.session, ...values(item))
      })
      .immediate()
  }

  suggestions(): Suggestion[] {
    const texts = new Map(
      this.database
        .prepare<[string], [string, string]>('SELECT digest, text FROM seen_texts WHERE session_id = ?')
        .raw()
        .all(this.session)
        .map(([digest, json]) => [digest, JSON.parse(json) as string]),
    )
    return this.database
      .prepare<[string], string>('SELECT body FROM suggestions WHERE session_id = ? ORDER BY id')
      .pluck()
      .all(this.session)
      .map((body) => this.parse(body, texts))
  }

  private parse(body: string, texts: ReadonlyMap<string, string>): Suggestion {
    const suggestion = JSON.parse(body) as Stored
    const { digest, ...seen } = suggestion.seen
    const text = digest ? texts.get(digest) : seen.text
    if (text !== undefined && opSchema.safeParse(suggestion.op).success)
      return { ...suggestion, seen: { ...seen, text } }
    throw new StetError('edit-unreadable', {
      en: `An edit stored for this document in ${this.database.name} cannot be read. Update Stet, or forget the document to start afresh.`,
      zh: `${this.database.name} 中保存的一处修改无法读取。请升级 Stet，或清除此文档的记录后重新开始。`,
    })
  }

  save(suggestions: readonly Suggestion[]): void {
    const digests = new Map<string, string>()
    const stored = (suggestion: Suggestion): Stored => {
      const { text } = suggestion.seen
      if (text.length <= LONGEST_INLINE) return suggestion
      if (!digests.has(text)) digests.set(text, this.keepText(text))
      return { ...suggestion, seen: { ...suggestion.seen, text: '', digest: digests.get(text) } }
    }
    this.forEach('INSERT OR REPLACE INTO suggestions VALUES (?, ?, ?, ?)', suggestions, (suggestion) => [
      suggestion.id,
      suggestion.decision,
      JSON.stringify(stored(suggestion)),
    ])
  }

  /** As JSON, which keeps a lone surrogate where SQLite's text would not. */
  private keepText(text: string): string {
    const json = JSON.stringify(text)
    const digest = hash('sha256', json, 'base64url')
    this.textInsert ??= this.database.prepare('INSERT OR IGNORE INTO seen_texts VALUES (?, ?, ?)')
    this.textInsert.run(this.session, digest, json)
    return digest
  }

  remove(ids: readonly number[]): void {
    this.forEach('DELETE FROM suggestions WHERE session_id = ? AND id = ?', ids, (id) => [id])
  }

  outcomes(checker: string): Map<BlockId, Outcome> {
    const rows = this.database
      .prepare<[string, string], [BlockId, string]>(
        'SELECT block, outcome FROM outcomes WHERE session_id = ? AND checker = ?',
      )
      .raw()
      .all(this.session, checker)
    return new Map(rows.map(([block, outcome]) => [block, JSON.parse(outcome) as Outcome]))
  }

  /** Null marks the blocks as not read. */
  record(checker: string, blocks: readonly BlockId[], outcome: Outcome | null): void {
    const json = JSON.stringify(outcome)
    if (outcome)
      this.forEach('INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?, ?)', blocks, (id) => [checker, id, json])
    else
      this.forEach('DELETE FROM outcomes WHERE session_id = ? AND checker = ? AND block = ?', blocks, (id) => [
        checker,
        id,
      ])
  }

  /** What a later version of the file could inherit. */
  worthCarrying(): { decisions: number; checkedByModel: number } {
    const count = (from: string): number =>
      this.database
        .prepare<[string], number>(`SELECT count(*) FROM ${from} AND session_id = ?`)
        .pluck()
        .get(this.session)!
    return {
      decisions: count(`suggestions WHERE decision <> 'pending'`),
      checkedByModel: count(`outcomes WHERE checker = 'model'`),
    }
  }

  clear(): void {
    for (const table of ['suggestions', 'seen_texts', 'outcomes']) {
      this.database.prepare(`DELETE FROM ${table} WHERE session_id = ?`).run(this.session)
    }
  }
}
