import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename } from 'node:path'
import { scrub } from '../store/database.ts'
import { ReviewStore } from '../store/review.ts'
import { SessionStore, type SessionRow } from '../store/sessions.ts'
import { resembles } from './session-choice.ts'
import type { Workspace } from './workspace.ts'

/** A file to forget. */
export interface Forgotten {
  session: string
  /** By default, where the session's file was last opened. */
  path?: string
  /** Other files to forget with it. By default, identical ones that no longer exist, such as its former name. */
  also?: string[]
}

export interface ForgettingPlan {
  /** The file, then the others that go with it. */
  paths: string[]
  /** The versions whose work goes, the latest first. */
  versions: { id: string; name: string; openedAt: number; decisions: number }[]
  /** Files under other names. Work on an identical one is shared, and stays while that one is remembered. */
  relatives: { path: string; name: string; relation: 'identical' | 'draft' }[]
}

export function planForgetting({ database }: Workspace, { session, path, also }: Forgotten): ForgettingPlan {
  const store = new SessionStore(database)
  const file = path ?? store.get(session)?.path ?? ''
  const rows = store.all().filter(({ kind }) => kind === 'window')
  const own = rows.filter(({ paths }) => paths.includes(file))
  const drafts = rows.filter((row) => own.some(({ sketch }) => resembles(sketch, row.sketch)))
  const others = (among: SessionRow[]): string[] => among.flatMap((row) => row.paths).filter((each) => each !== file)
  const identical = others(own)
  const paths = [file, ...new Set(also ?? identical.filter((each) => !existsSync(each)))]
  return {
    paths,
    versions: rows
      .filter((row) => row.paths.every((each) => paths.includes(each)))
      .map(({ id, path: last, openedAt }) => {
        const { decisions } = new ReviewStore(database, id).worthCarrying()
        return { id, name: basename(last), openedAt, decisions }
      }),
    relatives: [...new Set([...identical, ...others(drafts)])].map((each) => {
      return { path: each, name: basename(each), relation: identical.includes(each) ? 'identical' : 'draft' }
    }),
  }
}

/** Removes what the plan lists, and what commands cached for those files: text, copies, answers and chats. */
export async function forget(workspace: Workspace, forgotten: Forgotten): Promise<void> {
  const { paths, versions } = planForgetting(workspace, forgotten)
  const store = new SessionStore(workspace.database)
  const rows = store.all()
  const going = rows.filter(({ id }) => versions.some((version) => version.id === id))
  const cached = rows.filter(
    ({ kind, path, sha256 }) =>
      kind === 'command-line' && (paths.includes(path) || going.some((row) => row.sha256 === sha256)),
  )
  for (const { id, path } of workspace.openSessions()) if (paths.includes(path)) await workspace.closeSession(id)
  for (const { id } of [...going, ...cached]) {
    await workspace.closeSession(id)
    store.delete(id)
    await rm(workspace.folderOf(id), { recursive: true, force: true })
  }
  for (const path of paths) store.dropFile(path)
  scrub(workspace.database)
}
