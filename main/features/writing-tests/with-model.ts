import type { Masker } from '../../core/masking.ts'
import type { ModelChoice } from '../../llm/choice.ts'
import type { Models } from '../providers/index.ts'
import { noModel, type RunOptions } from './run.ts'

/** The models that judge reviewer tests. */
export interface Reviewers {
  /** The one picked in the window. */
  chosen(): ModelChoice | null
  /** With no choice of model, such tests are errors. */
  optionsFor(choice: ModelChoice | null, session?: string): RunOptions
}

export function reviewersFrom(models: Models, masker: () => Masker | undefined): Reviewers {
  return {
    chosen: () => models.chosen(),
    optionsFor: (choice, session) =>
      choice ? { reviewer: () => models.create(choice, session), masker: masker() } : { reviewer: noModel },
  }
}
