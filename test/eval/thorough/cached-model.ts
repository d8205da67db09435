import { hash } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import Sqlite from 'better-sqlite3'
import type { Language } from '../../../main/core/wording.ts'
import { CONVERTED } from '../../../main/features/thorough/models/catalogue.ts'
import { MaskedModel } from '../../../main/features/thorough/reading/model.ts'

/** The real model, whose answers are kept on disk: a second fit needs no inference. */
export async function cachedModel(language: Language, modelFolder: string, cacheFolder: string) {
  mkdirSync(cacheFolder, { recursive: true })
  const database = new Sqlite(join(cacheFolder, `${language}-${CONVERTED.graph}.db`), { timeout: 30_000 })
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF')
  database.exec('CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, answer BLOB)')
  const read = database.prepare<[string], Buffer>('SELECT answer FROM answers WHERE key = ?').pluck()
  const write = database.prepare('INSERT OR IGNORE INTO answers VALUES (?, ?)')
  const model = await MaskedModel.load(language, modelFolder, 1)
  const run = model.run.bind(model)
  model.run = async (pass) => {
    const key = hash('sha1', JSON.stringify(pass))
    const known = read.get(key)
    if (known) return deserialize(known)
    const answer = await run(pass)
    // Nothing reads the states of a pass that hides a word.
    write.run(key, serialize(pass.ids.includes(model.tokens.mask) ? { ...answer, states: new Int8Array() } : answer))
    return answer
  }
  return model
}
