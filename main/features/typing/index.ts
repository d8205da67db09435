import { z } from 'zod'
import { EMPHASES } from '../../core/edit/emphasis.ts'
import { command, inSession } from '../../service/command.ts'
import type { Workspace } from '../../service/workspace.ts'
import { listMatches, replaceMatches } from './replace.ts'
import { Typist } from './typist.ts'

const offset = z.int().nonnegative()
const caret = z.object({ block: z.string(), offset, length: offset })
const selection = inSession
  .extend({ from: caret, to: caret })
  .refine(({ from, to }) => from.block !== to.block || from.offset <= to.offset, 'from must not follow to')

/** What the user writes on the pages. Offsets count in the text as it reads now. */
export function typingFeature(workspace: Workspace) {
  const typistOf = workspace.perSession((session) => new Typist(session))
  const commands = {
    /** With `drawn`, the window already shows the edit, and hears of it only when the keys pause. */
    'typing.type': command(
      'person-only',
      selection.safeExtend({
        text: z.string(),
        burst: z.int(),
        toggled: z.array(z.enum(EMPHASES)).default([]),
        pastAtoms: z.boolean().default(false),
        drawn: z.boolean().default(false),
      }),
      ({ session, drawn, ...typed }) =>
        drawn ? workspace.session(session).quietly(() => typistOf(session).type(typed)) : typistOf(session).type(typed),
    ),

    'typing.join': command(
      'person-only',
      inSession.extend({ at: caret, step: z.literal([1, -1]) }),
      ({ session, at, step }) => typistOf(session).join(at, step),
    ),

    'typing.emphasize': command(
      'person-only',
      selection.safeExtend({ emphasis: z.enum(EMPHASES) }),
      ({ session, from, to, emphasis }) => typistOf(session).emphasize(from, to, emphasis),
    ),

    'typing.matches': command(
      'person-only',
      inSession.extend({ query: z.string().min(1).max(1000), matchCase: z.boolean(), wholeWords: z.boolean() }),
      ({ session, query, ...options }) => listMatches(workspace.session(session), query, options),
    ),

    'typing.replace': command(
      'person-only',
      inSession.extend({
        places: z.array(
          z.object({ block: z.string(), start: offset, end: offset, text: z.string(), replacement: z.string() }),
        ),
      }),
      ({ session, places }) => replaceMatches(workspace.session(session), places),
    ),
  }
  return { commands }
}
