import type { Database } from 'better-sqlite3'

export interface ChatSummary {
  id: string
  /** The start of its first request. */
  title: string
}

/** The chats about one document. A chat is no more than its turns. */
export class ChatStore<Turn extends { id: string; request: string }> {
  private readonly database: Database
  private readonly session: string

  constructor(database: Database, session: string) {
    this.database = database
    this.session = session
  }

  /** The one used last comes first. */
  list(): ChatSummary[] {
    return this.database
      .prepare<[string], ChatSummary>(
        `SELECT chat AS id, (SELECT substr(request, 1, 80) FROM chat_turns WHERE ordinal = first) AS title
         FROM (SELECT chat, min(ordinal) AS first, max(ordinal) AS last FROM chat_turns WHERE session_id = ? GROUP BY chat)
         ORDER BY last DESC`,
      )
      .all(this.session)
  }

  turns(chat: string): Turn[] {
    return this.database
      .prepare<[string, string], string>(
        'SELECT body FROM chat_turns WHERE session_id = ? AND chat = ? ORDER BY ordinal',
      )
      .pluck()
      .all(this.session, chat)
      .map((body) => JSON.parse(body) as Turn)
  }

  save(chat: string, turn: Turn): void {
    this.database
      .prepare(
        `INSERT INTO chat_turns (id, session_id, chat, request, body) VALUES (?, ?, ?, ?, ?)
         ON CONFLICT (id) DO UPDATE SET body = excluded.body`,
      )
      .run(turn.id, this.session, chat, turn.request, JSON.stringify(turn))
  }

  delete(chat: string): void {
    this.database.prepare('DELETE FROM chat_turns WHERE session_id = ? AND chat = ?').run(this.session, chat)
  }
}
