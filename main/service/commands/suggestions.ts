import { z } from 'zod'
import { repeatKey } from '../../core/edit/phrase.ts'
import { REJECTION_REASONS, type Suggestion } from '../../core/edit/suggestion.ts'
import { IgnoredStore } from '../../store/ignored.ts'
import { command, inSession } from '../command.ts'

const ofOne = inSession.extend({ id: z.int() })
const ofSeveral = inSession.extend({ ids: z.array(z.int()) })

function idsOf(suggestions: readonly Suggestion[]): number[] {
  return suggestions.map(({ id }) => id)
}

/** The commands that change something return the ids of what changed. */
export const suggestionCommands = {
  'suggestions.list': command('read', inSession, ({ session: id }, workspace) => {
    const session = workspace.session(id)
    const { canUndo, canRedo } = session.decisions
    const all = [...session.review.suggestions(), ...session.review.others()]
    return { cards: all.map((suggestion) => session.card(suggestion)), canUndo, canRedo }
  }),

  'suggestions.decide': command(
    'person-only',
    ofSeveral.extend({
      decision: z.enum(['pending', 'accepted', 'rejected']),
      because: z.enum(REJECTION_REASONS).optional(),
    }),
    ({ session, ids, decision, because }, workspace) =>
      idsOf(workspace.session(session).decide(ids, decision, because)),
  ),

  'suggestions.amend': command(
    'person-only',
    ofOne.extend({ replacement: z.string() }),
    ({ session, id, replacement }, workspace) => idsOf([workspace.session(session).decisions.amend(id, replacement)]),
  ),

  'suggestions.restore': command('person-only', ofSeveral, ({ session, ids }, workspace) =>
    idsOf(workspace.session(session).decisions.restore(ids)),
  ),

  'suggestions.undo': command('person-only', inSession, ({ session }, workspace) =>
    idsOf(workspace.session(session).decisions.undo()),
  ),

  'suggestions.redo': command('person-only', inSession, ({ session }, workspace) =>
    idsOf(workspace.session(session).decisions.redo()),
  ),

  /** Rejects a finding wherever it is still open, and keeps it from coming back in this file or in any. */
  'suggestions.ignore': command(
    'person-only',
    ofOne.extend({ scope: z.enum(['file', 'always']) }),
    ({ session: sessionId, id, scope }, workspace) => {
      const session = workspace.session(sessionId)
      const suggestion = session.review.suggestion(id)
      if (!suggestion) return []
      const { phrase, original, repeatKey: key } = session.card(suggestion)
      const label = phrase ? `${phrase.from} → ${phrase.to}` : original
      const ignored = new IgnoredStore(workspace.database)
      const entry = { session: scope === 'file' ? sessionId : null, repeatKey: key, label }
      const open = session.review.suggestions().filter((s) => s.decision === 'pending' && repeatKey(s) === key)
      const rejected = idsOf(session.decide(idsOf(open), 'rejected', 'not-an-error'))
      if (rejected.length === 0 || ignored.find(entry)) ignored.add(entry)
      else
        session.decisions.andAlso((isDone) =>
          isDone ? ignored.add(entry) : ignored.remove(ignored.find(entry)?.id ?? 0),
        )
      return rejected
    },
  ),

  'ignored.list': command('person-only', z.object({ session: z.string().nullable() }), ({ session }, workspace) =>
    new IgnoredStore(workspace.database).list(session),
  ),

  'ignored.remove': command('person-only', z.object({ id: z.int() }), ({ id }, workspace) =>
    new IgnoredStore(workspace.database).remove(id),
  ),
}
