import { z } from 'zod'
import { StetError } from '../../core/errors.ts'
import { command, inSession } from '../../service/command.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { ModelReviews } from '../model-review/index.ts'
import type { Models } from '../providers/index.ts'
import { askAbout, type Answered } from './ask.ts'
import { TASKS } from './tasks.ts'

const asking = inSession.extend({
  places: z.array(z.object({ block: z.string(), start: z.int().nonnegative(), end: z.int().nonnegative() })),
  task: z.enum(TASKS),
  question: z.string().max(2000).default(''),
  language: z.enum(['en', 'zh']),
  model: z.object({ provider: z.string(), model: z.string() }),
})

/** One question to a model about the selected text. It masks and gates as a review does. */
export function askFeature(workspace: Workspace, models: Models, reviews: Pick<ModelReviews, 'masker' | 'voice'>) {
  const runnerOf = workspace.perSession((session) => session.runner())
  const commands = {
    /** Null if it was stopped, or replaced by a later question. */
    'selection.ask': command(
      'person-only',
      asking,
      async ({ session: id, model: choice, ...asked }): Promise<Answered | null> => {
        const runner = runnerOf(id)
        runner.stop()
        const end = await runner.start(async ({ signal }) => {
          const model = await models.create(choice, id)
          return askAbout(workspace.session(id), asked, {
            model,
            masker: reviews.masker(),
            voice: reviews.voice(),
            signal,
          })
        })
        if (end.state === 'failed') throw new StetError(end.problem.code, end.problem.message)
        return end.state === 'done' ? end.result : null
      },
    ),

    'selection.stop': command('person-only', inSession, ({ session }) => runnerOf(session).stop()),
  }
  return { commands }
}
