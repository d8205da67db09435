import type { Level } from '../../core/edit/suggestion.ts'
import { maskerFor, type Masker } from '../../core/masking.ts'
import type { ModelChoice } from '../../llm/choice.ts'
import type { Checker } from '../../service/coverage.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { Models } from '../providers/index.ts'
import { reviewCommands } from './commands.ts'
import { Reviewer } from './reviewer.ts'
import { runOptionsSchema, type ModelReview } from './run.ts'
import { reviewSettings, voiceOf } from './settings.ts'

declare module '../../service/events.ts' {
  interface Events {
    review: { session: string; run: ModelReview }
  }
}

export function modelReviewFeature(workspace: Workspace, models: Models) {
  const reviewerOf = workspace.perSession((session) => new Reviewer(workspace, models, session))
  const checker: Checker = {
    id: 'model',
    key: 'model',
    title: { en: 'Model', zh: '模型' },
    carriesOver: true,
    isAsked: ({ id }) => reviewerOf(id).run !== undefined,
    usage: ({ id }) => reviewerOf(id).run?.usage,
  }
  return {
    run: (session: string, level: Level, model: ModelChoice) =>
      reviewerOf(session).runToEnd(runOptionsSchema.parse({ level, model })),
    /** What a review hides from a model, other features hide too. */
    masker(): Masker | undefined {
      const { mask, maskedNames } = workspace.settings.read(reviewSettings)
      return mask ? maskerFor(maskedNames) : undefined
    },
    voice: () => voiceOf(workspace.settings.read(reviewSettings)),
    commands: reviewCommands(reviewerOf),
    checkers: [checker],
  }
}

export type ModelReviews = ReturnType<typeof modelReviewFeature>
