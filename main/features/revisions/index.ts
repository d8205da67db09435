import { z } from 'zod'
import { PERSON } from '../../core/edit/origins.ts'
import { command, inSession } from '../../service/command.ts'
import type { Workspace } from '../../service/workspace.ts'
import { othersIn } from './cards.ts'
import { othersCarrier } from './carrier.ts'
import { addComment, editPost, reply } from './comments.ts'
import { describeRevision } from './describe.ts'
import { fileCommands } from './files.ts'
import { revisionTools } from './tools.ts'

const place = z.object({ block: z.string(), start: z.int().min(0), end: z.int().min(0) })
const inThread = inSession.extend({ id: z.int() })
const BY_PERSON = { source: PERSON }

/** The commands on comments give the id of the thread's card. Verdicts and resolving are `suggestions.decide`. */
const commands = {
  /** Puts the file's revisions and threads in the list. */
  'revisions.load': command(
    'person-only',
    inSession,
    ({ session }, workspace) => othersIn(workspace.session(session)).length,
  ),

  'comments.add': command(
    'person-only',
    inSession.extend({
      places: z.array(place),
      offsets: z.enum(['current', 'original']).default('current'),
      text: z.string(),
    }),
    ({ session: id, places, offsets, text }, workspace) => {
      const session = workspace.session(id)
      const view = offsets === 'current' ? session.review : session.document
      return addComment(session, places, (block) => view.block(block), text, BY_PERSON).id
    },
  ),

  'comments.reply': command(
    'person-only',
    inThread.extend({ text: z.string() }),
    ({ session, id, text }, workspace) => reply(workspace.session(session), id, text, BY_PERSON, true).id,
  ),

  'comments.edit': command(
    'person-only',
    inThread.extend({ post: z.int().min(0), text: z.string().nullable() }),
    ({ session, id, post, text }, workspace) => editPost(workspace.session(session), id, post, text).id,
  ),
}

export function revisionsFeature(workspace: Workspace) {
  return {
    commands: { ...commands, ...fileCommands },
    tools: revisionTools,
    carrier: othersCarrier(workspace),
    describe: describeRevision,
  }
}
