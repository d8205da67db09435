import { chmodSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite, { type Database } from 'better-sqlite3'
import { StetError, type Problem } from '../core/errors.ts'
import { dataFolderError, fileError, refuseReadOnly } from '../platform/files.ts'
import { MIGRATIONS } from './migrations/index.ts'

export interface OpenedDatabase {
  database: Database
  /** Set when a corrupt database was set aside. */
  notice?: Problem
}

class Corrupt extends Error {}

function codeOf(error: unknown): string {
  return (error as { code?: string }).code ?? ''
}

function versionOf(database: Database): number {
  const version = database.pragma('user_version', { simple: true }) as number
  if (version <= MIGRATIONS.length) return version
  throw new StetError('database-newer', {
    en: `${database.name} was written by a newer version of Stet, and was left as it is. Update Stet to use it.`,
    zh: `${database.name} 由更新版本的 Stet 写入，现已原样保留。请升级 Stet 后再使用。`,
  })
}

/** Changing the journal mode ignores the busy time-out, and two processes may start at once. */
function enableWriteAheadLog(database: Database, triesLeft = 50): void {
  try {
    database.pragma('journal_mode = WAL')
  } catch (error) {
    if (triesLeft === 0 || !codeOf(error).startsWith('SQLITE_BUSY')) throw error
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100)
    enableWriteAheadLog(database, triesLeft - 1)
  }
}

function migrate(database: Database): void {
  database
    .transaction(() => {
      for (const migration of MIGRATIONS.slice(versionOf(database))) database.exec(migration)
      database.pragma(`user_version = ${MIGRATIONS.length}`)
    })
    .immediate()
}

/** SQLite gives its side files the database's mode, so a spell of being read-only would outlast a `chmod`. */
function ensureWritable(path: string): void {
  refuseReadOnly(path)
  for (const side of [`${path}-wal`, `${path}-shm`]) {
    const mode = statSync(side, { throwIfNoEntry: false })?.mode
    if (mode !== undefined && (mode & 0o200) === 0) chmodSync(side, mode | 0o200)
  }
}

/** SQLite's errors name no file. Every write passes through here, whichever store or background run makes it. */
function nameInErrors(database: Database): void {
  const worded =
    <Arguments extends unknown[], Result>(work: (...given: Arguments) => Result) =>
    (...given: Arguments): Result => {
      try {
        return work(...given)
      } catch (error) {
        throw dataFolderError(database.name, error)
      }
    }
  const [prepare, transaction] = [database.prepare.bind(database), database.transaction.bind(database)]
  Object.assign(database, {
    exec: worded(database.exec.bind(database)),
    prepare(sql: string): Sqlite.Statement {
      const statement = prepare(sql)
      return Object.assign(statement, { run: worded(statement.run.bind(statement)) })
    },
    transaction(work: () => unknown): unknown {
      const forms = transaction(work)
      const named = (['deferred', 'immediate', 'exclusive'] as const).map((form) => [form, worded(forms[form])])
      return Object.assign(worded(forms), Object.fromEntries(named))
    },
  })
}

function connect(path: string): Database {
  ensureWritable(path)
  const database = new Sqlite(path, { timeout: 30_000 })
  try {
    const version = versionOf(database)
    if (database.pragma('quick_check(1)', { simple: true }) !== 'ok') throw new Corrupt()
    enableWriteAheadLog(database)
    database.pragma('synchronous = NORMAL')
    database.pragma('foreign_keys = ON')
    // Deleted rows are overwritten, so that a forgotten document is gone from the file.
    database.pragma('secure_delete = ON')
    if (version < MIGRATIONS.length) migrate(database)
    nameInErrors(database)
    return database
  } catch (error) {
    database.close()
    throw error
  }
}

export function openDatabase(home: string): OpenedDatabase {
  const path = join(home, 'stet.db')
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 })
    return { database: connect(path) }
  } catch (error) {
    if (!(error instanceof Corrupt || /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error)))) {
      throw fileError('write', path, dataFolderError(path, error))
    }
  }
  const aside = `${path}.corrupt-${new Date().toISOString().replace(/\D/g, '')}`
  for (const suffix of ['', '-wal', '-shm']) if (existsSync(path + suffix)) renameSync(path + suffix, aside + suffix)
  const message = {
    en: `Stet's database was damaged. It was set aside as ${aside}, and a new one was started. Your Word files are not affected.`,
    zh: `Stet 的数据库已损坏，现已另存为 ${aside} 并新建了一个。你的 Word 文件不受影响。`,
  }
  return { database: connect(path), notice: { code: 'database-corrupt', message } }
}

/** Rebuilds the file and empties the write-ahead log, so that nothing deleted lingers in either. */
export function scrub(database: Database): void {
  database.exec('VACUUM')
  database.pragma('wal_checkpoint(TRUNCATE)')
}
