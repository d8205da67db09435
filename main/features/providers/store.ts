import type { Database } from 'better-sqlite3'
import type { Rates } from '../../llm/choice.ts'
import type { Lessons, ModelParameters } from '../../llm/config.ts'
import type { PresetId } from '../../llm/presets.ts'

export interface Provider {
  id: string
  name: string
  preset: PresetId
  baseUrl: string
  concurrency: number | null
  timeoutSeconds: number | null
}

export interface StoredModel {
  name: string
  parameters: ModelParameters
  rates?: Rates
}

/** Servers get updated, so what one refused is tried again after this long. */
const LESSON_LIFE_MILLISECONDS = 30 * 24 * 3600 * 1000

export class ProviderStore {
  private readonly database: Database

  constructor(database: Database) {
    this.database = database
  }

  all(): Provider[] {
    return this.database
      .prepare<[], Provider>(
        `SELECT id, name, preset, base_url AS baseUrl, concurrency, timeout_seconds AS timeoutSeconds
         FROM providers ORDER BY rowid`,
      )
      .all()
  }

  save(provider: Provider): void {
    this.database
      .prepare(
        `INSERT INTO providers VALUES (@id, @name, @preset, @baseUrl, @concurrency, @timeoutSeconds)
         ON CONFLICT (id) DO UPDATE SET name = @name, preset = @preset, base_url = @baseUrl,
           concurrency = @concurrency, timeout_seconds = @timeoutSeconds`,
      )
      .run(provider)
  }

  remove(id: string): void {
    this.database.prepare('DELETE FROM providers WHERE id = ?').run(id)
  }

  models(provider: string): StoredModel[] {
    return this.database
      .prepare<[string], { name: string; parameters: string; rates: string | null }>(
        'SELECT name, parameters, rates FROM models WHERE provider_id = ? ORDER BY name',
      )
      .all(provider)
      .map(({ name, parameters, rates }) => ({
        name,
        parameters: JSON.parse(parameters) as ModelParameters,
        rates: rates === null ? undefined : (JSON.parse(rates) as Rates),
      }))
  }

  saveModel(provider: string, { name, parameters, rates }: StoredModel): void {
    this.database
      .prepare('INSERT OR REPLACE INTO models VALUES (?, ?, ?, ?)')
      .run(provider, name, JSON.stringify(parameters), rates ? JSON.stringify(rates) : null)
  }

  removeModel(provider: string, name: string): void {
    this.database.prepare('DELETE FROM models WHERE provider_id = ? AND name = ?').run(provider, name)
  }

  lessons(fingerprint: string): Lessons | undefined {
    const stored = this.database
      .prepare<[string, number], string>('SELECT lessons FROM model_lessons WHERE fingerprint = ? AND learned_at > ?')
      .pluck()
      .get(fingerprint, Date.now() - LESSON_LIFE_MILLISECONDS)
    return stored === undefined ? undefined : (JSON.parse(stored) as Lessons)
  }

  saveLessons(fingerprint: string, lessons: Lessons): void {
    // An answer may arrive after the service has closed.
    if (!this.database.open) return
    this.database
      .prepare('INSERT OR REPLACE INTO model_lessons VALUES (?, ?, ?)')
      .run(fingerprint, JSON.stringify(lessons), Date.now())
  }
}
