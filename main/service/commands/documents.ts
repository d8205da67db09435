import { hash } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import type { Unread } from '../../core/document.ts'
import { headingsOf } from '../../core/location.ts'
import { makePrivateFolder, readInputFile, writeFileAtomically } from '../../platform/files.ts'
import { resourcePath } from '../../platform/paths.ts'
import { SessionStore } from '../../store/sessions.ts'
import { carryOver, dismissLeftBehind, leftBehindIn } from '../carry-over.ts'
import { command, inSession, noInput } from '../command.ts'
import { coveragesOf } from '../coverage.ts'
import { forget, planForgetting } from '../forgetting.ts'
import type { Session } from '../session.ts'
import type { Workspace } from '../workspace.ts'
import { announceBeginning } from './preview.ts'

export interface DocumentInfo {
  id: string
  path: string
  name: string
  /** How many paragraphs the original has, empty ones too. */
  blockCount: number
  unread: Unread
  warnings: readonly ('signed' | 'protected')[]
  /** An earlier version of the file, whose decisions can be carried over. */
  earlier: { name: string; decisions: number } | null
}

const RECENT_FILES = 12
const SAMPLE_NAMES = { zh: '示例投标文件.docx', en: 'Sample agreement.docx' }

const forgotten = inSession.extend({ path: z.string().optional(), also: z.array(z.string()).optional() })

function describe(workspace: Workspace, { id, path, name, document }: Session): DocumentInfo {
  const sessions = new SessionStore(workspace.database)
  const earlier = sessions.get(sessions.get(id)?.carryFrom ?? '')
  return {
    id,
    path,
    name,
    blockCount: document.blocks.length,
    unread: document.unread,
    warnings: document.warnings,
    earlier: earlier
      ? {
          name: basename(earlier.path),
          decisions: workspace.worthCarrying(earlier.id).decisions,
        }
      : null,
  }
}

export const documentCommands = {
  'document.open': command(
    'person-only',
    z.object({ path: z.string().min(1), showBeginning: z.boolean().optional() }),
    async ({ path, showBeginning }, workspace) => {
      const beforeScan = showBeginning ? announceBeginning.bind(null, workspace) : undefined
      return describe(workspace, await workspace.open(path, { beforeScan }))
    },
  ),

  /** A sample is copied out first, since the installed app may sit in an archive. */
  'document.openSample': command(
    'person-only',
    z.object({ language: z.enum(['zh', 'en']) }),
    async ({ language }, workspace) => {
      const path = join(workspace.host.home, SAMPLE_NAMES[language])
      await makePrivateFolder(workspace.host.home)
      await writeFileAtomically(path, await readInputFile(resourcePath('samples', `sample-${language}.docx`)))
      return describe(workspace, await workspace.open(path))
    },
  ),

  'document.info': command('read', inSession, ({ session }, workspace) =>
    describe(workspace, workspace.session(session)),
  ),

  /** The one opened last, for a window that was reloaded. */
  'document.current': command('read', noInput, (_input, workspace) => {
    const session = workspace.openSessions().at(-1)
    return session ? describe(workspace, session) : null
  }),

  'document.close': command('person-only', inSession, ({ session }, workspace) => workspace.closeSession(session)),

  'document.planForgetting': command('person-only', forgotten, (input, workspace) => planForgetting(workspace, input)),

  'document.forget': command('person-only', forgotten, (input, workspace) => forget(workspace, input)),

  'document.recent': command('person-only', noInput, (_input, workspace) =>
    new SessionStore(workspace.database)
      .files()
      .slice(0, RECENT_FILES)
      .map((file) => ({ ...file, name: basename(file.path), missing: !existsSync(file.path) })),
  ),

  'document.changedOnDisk': command('read', inSession, async ({ session: id }, workspace) => {
    const { path, sha256 } = workspace.session(id)
    // A pipe can be read only once.
    if (!existsSync(path) || !statSync(path).isFile()) return false
    const bytes = await readInputFile(path).catch(() => null)
    return bytes !== null && hash('sha256', bytes) !== sha256
  }),

  'document.carryOver': command(
    'person-only',
    inSession.extend({ results: z.boolean().default(true) }),
    ({ session, results }, workspace) => carryOver(workspace, workspace.session(session), results),
  ),

  'document.leftBehind': command('person-only', inSession, ({ session }, workspace) =>
    leftBehindIn(workspace.session(session)),
  ),

  'document.dismissLeftBehind': command('person-only', inSession, ({ session }, workspace) =>
    dismissLeftBehind(workspace.session(session)),
  ),

  'document.startAfresh': command('person-only', inSession, ({ session }, workspace) =>
    new SessionStore(workspace.database).endCarryOffer(session),
  ),

  'document.outline': command('read', inSession, ({ session }, workspace) =>
    headingsOf(workspace.session(session).review.blocks()),
  ),

  'document.coverage': command('read', inSession, ({ session }, workspace) =>
    coveragesOf(workspace.session(session), workspace.checkers),
  ),
}
