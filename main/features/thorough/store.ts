import { hash } from 'node:crypto'
import type { Database } from 'better-sqlite3'
import { Answers } from '../../store/answers.ts'
import { READER_VERSION, type AnswerTo, type Question } from './reading/questions.ts'
import { newTally, type Tally } from './strictness.ts'

function keyOf({ language, text, edit }: Question): string {
  return hash('sha256', JSON.stringify([READER_VERSION, language, text, edit]), 'base64url')
}

/** The model's answers by sentence, which outlive a version of the file, and what a session was last read with. */
export class ThoroughStore {
  private readonly database: Database
  private readonly session: string
  private readonly answers: Answers

  constructor(database: Database, session: string) {
    this.database = database
    this.session = session
    this.answers = new Answers(database, 'thorough_answers', session)
  }

  answer<Asked extends Question>(question: Asked): AnswerTo<Asked> | undefined {
    return this.answers.read(keyOf(question))
  }

  keep<Asked extends Question>(question: Asked, answer: AnswerTo<Asked>): void {
    this.answers.write(keyOf(question), answer)
  }

  /** Stores a plan, and says whether it differs from the last. */
  adopt(plan: unknown): boolean {
    const digest = hash('sha256', JSON.stringify([READER_VERSION, plan]))
    const upsert = `INSERT INTO thorough_plans VALUES (?, ?, '{}')
      ON CONFLICT DO UPDATE SET digest = excluded.digest WHERE digest <> excluded.digest`
    return this.database.prepare(upsert).run(this.session, digest).changes > 0
  }

  tally(): Tally {
    const select = this.database.prepare<[string], string>('SELECT tally FROM thorough_plans WHERE session_id = ?')
    return { ...newTally(), ...(JSON.parse(select.pluck().get(this.session) ?? '{}') as Partial<Tally>) }
  }

  saveTally(tally: Tally): void {
    this.database
      .prepare('UPDATE thorough_plans SET tally = ? WHERE session_id = ?')
      .run(JSON.stringify(tally), this.session)
  }
}
