import { z } from 'zod'
import { chaptersOf } from '../../core/scope.ts'
import { modelChoiceSchema } from '../../llm/choice.ts'
import { command, inSession, noInput, patchOf } from '../../service/command.ts'
import type { Reviewer } from './reviewer.ts'
import { budgetSchema, runOptionsSchema } from './run.ts'
import { reviewSettings, voiceOf, type ReviewSettings } from './settings.ts'

const withOptions = inSession.extend(runOptionsSchema.shape)

/** A review by a model spends the user's money and sends their text, so only a person starts one. */
export const reviewCommands = (reviewerOf: (session: string) => Reviewer) => ({
  'review.estimate': command('person-only', withOptions, ({ session, ...options }) =>
    reviewerOf(session).estimate(options),
  ),

  'review.start': command('person-only', withOptions, async ({ session, ...options }) => {
    await reviewerOf(session).start(options)
  }),

  'review.run': command('person-only', withOptions, ({ session, ...options }) => reviewerOf(session).runToEnd(options)),

  'review.state': command('read', inSession, ({ session }) => reviewerOf(session).run ?? null),

  'review.pause': command('person-only', inSession, ({ session }) => reviewerOf(session).pause()),

  'review.stop': command('person-only', inSession, ({ session }) => reviewerOf(session).stop()),

  /** Also retries what failed, and verifies what is unverified. */
  'review.resume': command(
    'person-only',
    inSession.extend({ model: modelChoiceSchema.optional(), budget: budgetSchema.optional() }),
    ({ session, ...changes }) => reviewerOf(session).resume(changes),
  ),

  'review.chapters': command('read', inSession, ({ session }, workspace) =>
    chaptersOf(workspace.session(session).review.blocks()),
  ),

  'rounds.list': command('read', inSession, ({ session }) => reviewerOf(session).talliedRounds()),

  'rounds.next': command('person-only', inSession, ({ session }) => reviewerOf(session).nextRound()),

  'rounds.rollBack': command('person-only', inSession.extend({ round: z.int() }), ({ session, round }) =>
    reviewerOf(session).rollBack(round),
  ),

  'review.readSettings': command('person-only', noInput, (_input, workspace) => {
    const settings = workspace.settings.read(reviewSettings)
    return { ...settings, voice: voiceOf(settings) }
  }),

  'review.writeSettings': command('person-only', patchOf<ReviewSettings>(), (patch, workspace) => {
    const settings = workspace.settings.write(reviewSettings, patch)
    return { ...settings, voice: voiceOf(settings) }
  }),
})
