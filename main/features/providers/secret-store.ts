import type { Database } from 'better-sqlite3'

export interface StoredSecret {
  place: 'keyring' | 'unprotected' | 'memory'
  value: string
}

export class SecretStore {
  private readonly database: Database

  constructor(database: Database) {
    this.database = database
  }

  get(name: string): StoredSecret | undefined {
    return this.database.prepare<[string], StoredSecret>('SELECT place, value FROM secrets WHERE name = ?').get(name)
  }

  put(name: string, { place, value }: StoredSecret): void {
    this.remove(name)
    this.database.prepare('INSERT INTO secrets VALUES (?, ?, ?)').run(name, place, value)
  }

  remove(name: string): void {
    const { changes } = this.database.prepare('DELETE FROM secrets WHERE name = ?').run(name)
    // The write-ahead log would still hold it.
    if (changes > 0) this.database.pragma('wal_checkpoint(TRUNCATE)')
  }
}
