import { hash } from 'node:crypto'
import { rmSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import type { Database } from 'better-sqlite3'
import { StetError } from '../core/errors.ts'
import { openDocument } from '../docx/document.ts'
import type { Package } from '../docx/package/package.ts'
import { dataFolderError, makePrivateFolder, readInputFile, writeFileAtomically } from '../platform/files.ts'
import { temporary } from '../platform/leftovers.ts'
import { proxiedFetch, type Fetch } from '../platform/network.ts'
import { openDatabase } from '../store/database.ts'
import { IgnoredStore } from '../store/ignored.ts'
import { ReviewStore } from '../store/review.ts'
import { SessionStore } from '../store/sessions.ts'
import { SettingsStore } from '../store/settings.ts'
import type { Carrier } from './carrier.ts'
import type { Checker } from './coverage.ts'
import type { ServiceEvent } from './events.ts'
import type { Host } from './host.ts'
import { chooseSession, sketchOf } from './session-choice.ts'
import { Session } from './session.ts'

interface OpenOptions {
  /** The document does not become the current one. */
  background?: boolean
  beforeScan?: (bytes: Buffer, files: Package) => Promise<void>
}

/** The kernel, as every feature and command is handed it: the open sessions, the database and the way out for events. */
export class Workspace {
  readonly host: Host
  /** The one way out to the network, so that connections are reused. It follows the system's proxy. */
  readonly fetch: Fetch
  /** In the order in which they read: the quickest first. */
  readonly checkers: Checker[] = []
  readonly carriers: Carrier[] = []
  private readonly listeners = new Set<(event: ServiceEvent) => void>()
  private readonly sessions = new Map<string, Session>()
  private readonly windingDown = new Set<Promise<unknown>>()
  private readonly copyRemovers = new Map<string, () => void>()
  private connection?: Database

  constructor(host: Host) {
    this.host = host
    this.fetch = proxiedFetch(host.resolveProxy && ((url) => host.resolveProxy!(url)))
  }

  /** Opened at first use: `stet text` and `stet apply` leave nothing behind. */
  get database(): Database {
    if (this.connection) return this.connection
    const { database, notice } = openDatabase(this.host.home)
    this.connection = database
    new SessionStore(database).releaseAbandoned((id) => {
      new ReviewStore(database, id).clear()
      rmSync(this.copyPathOf(id), { force: true })
    })
    if (notice) this.emit({ type: 'notice', notice })
    return database
  }

  get settings(): SettingsStore {
    return new SettingsStore(this.database)
  }

  subscribe(listener: (event: ServiceEvent) => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  emit(event: ServiceEvent): void {
    for (const listener of this.listeners) listener(event)
  }

  /** Gives each open session its own `State`, made at first need. */
  perSession<State>(make: (session: Session) => State): (id: string) => State {
    const states = new WeakMap<Session, State>()
    return (id) => {
      const session = this.session(id)
      if (!states.has(session)) states.set(session, make(session))
      return states.get(session)!
    }
  }

  session(id: string): Session {
    const session = this.sessions.get(id)
    if (session) return session
    throw new StetError('session-closed', { en: 'That document is no longer open.', zh: '该文档已关闭。' })
  }

  /** The one opened last comes last. */
  openSessions(): Session[] {
    return [...this.sessions.values()]
  }

  /** What a later version of the file could inherit from a session, open or not. */
  worthCarrying(id: string): { decisions: number; checkedByModel: number } {
    const own = new ReviewStore(this.database, id).worthCarrying()
    return {
      ...own,
      decisions: this.carriers.reduce((sum, carrier) => sum + (carrier.count?.(id) ?? 0), own.decisions),
    }
  }

  folderOf(id: string): string {
    return join(this.host.home, 'sessions', id)
  }

  copyPathOf(id: string): string {
    return join(this.folderOf(id), 'original.docx')
  }

  async open(file: string, { background = false, beforeScan }: OpenOptions = {}): Promise<Session> {
    const path = resolve(file)
    const bytes = await readInputFile(path)
    const document = await openDocument(bytes, basename(path), beforeScan && ((files) => beforeScan(bytes, files)))
    const { database } = this
    const kind = this.host.window ? 'window' : 'command-line'
    const sha256 = hash('sha256', bytes)
    const sketch = sketchOf(document.blocks)
    const isWorthCarrying = (id: string): boolean => Object.values(this.worthCarrying(id)).some(Boolean)
    const { id } = new SessionStore(database).claim((rows) =>
      chooseSession(rows, { kind, path, sha256, sketch }, isWorthCarrying),
    )

    const folder = this.folderOf(id)
    const copyPath = await this.keepCopy(id, bytes)
    const store = new ReviewStore(database, id)
    if (kind === 'command-line') store.clear()
    const emit = (event: ServiceEvent): void => this.emit(event)
    const session =
      this.sessions.get(id) ??
      new Session({ id, path, sha256, folder, copyPath, document, store, ignored: new IgnoredStore(database), emit })
    session.path = path
    for (const latest of background ? [session, ...this.openSessions()] : [session]) {
      this.sessions.delete(latest.id)
      this.sessions.set(latest.id, latest)
    }
    if (!background) this.emit({ type: 'opened', session: id })
    return session
  }

  /** A command's copy lasts only as long as its process, and is named for it: the next may take the session over. */
  private async keepCopy(id: string, bytes: Buffer): Promise<string> {
    const folder = this.folderOf(id)
    const path = this.host.window ? this.copyPathOf(id) : join(folder, `original-${process.pid}.docx`)
    await makePrivateFolder(folder)
    if (!this.host.window) this.copyRemovers.set(id, temporary(path))
    // The first page must not wait for the disk. A copy that a power cut left short is made again.
    if (statSync(path, { throwIfNoEntry: false })?.size === bytes.length) return path
    await writeFileAtomically(path, bytes, { durable: false }).catch((error: unknown) => {
      throw dataFolderError(folder, error)
    })
    return path
  }

  async closeSession(id: string): Promise<void> {
    const session = this.sessions.get(id)
    if (!session) return
    const ended: Promise<unknown> = session.close().then(() => this.windingDown.delete(ended))
    this.windingDown.add(ended)
    this.sessions.delete(id)
    if (this.host.window) return
    // Of a command's run, only the cache of the model's answers is worth keeping.
    this.copyRemovers.get(id)?.()
    new ReviewStore(this.database, id).clear()
    new SessionStore(this.database).release(id)
  }

  /** `closeFeatures` runs once all work has ended, while the database is still open. */
  async close(closeFeatures?: () => Promise<void>): Promise<void> {
    for (const { id } of this.openSessions()) await this.closeSession(id)
    await Promise.all(this.windingDown)
    await closeFeatures?.()
    this.connection?.close()
  }
}
