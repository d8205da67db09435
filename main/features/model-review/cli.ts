import { Option, type Command } from 'commander'
import type { z } from 'zod'
import { LEVELS, type Level } from '../../core/edit/suggestion.ts'
import type { ModelChoice } from '../../llm/choice.ts'
import { numberIn } from '../../llm/cli-options.ts'
import { budgetSchema, runOptionsSchema } from './run.ts'

export interface ReviewOptions {
  level: Level
  verify: boolean
  verifierModel?: string
  votes?: number
  deep?: boolean
  rounds?: number
  chapter?: string
  mask?: boolean
  maskName?: string[]
  budgetTokens?: number
  budget?: number
}

export function withReviewOptions(command: Command): Command {
  const { votes, maxRounds } = runOptionsSchema.shape
  const amount = numberIn(budgetSchema.shape.tokens.unwrap(), 'a number above 0')
  return command
    .addOption(new Option('--level <LEVEL>', 'how strict the model is').choices(LEVELS).default('editor'))
    .option('--no-verify', 'skip the verifier and voting; the gates still run')
    .option('--verifier-model <NAME>', 'another model of the same provider, to verify')
    .option(
      '--votes <N>',
      'read N times, and keep what most readings find',
      numberIn(votes.unwrap(), 'a whole number from 1 to 9'),
    )
    .option('--deep', 'review in rounds along six dimensions, accepting what the verifier confirms')
    .option(
      '--rounds <N>',
      'the most rounds of a deep review (default: 5)',
      numberIn(maxRounds.unwrap(), 'a whole number from 1 to 50'),
    )
    .option('--chapter <HEADING>', 'send only the chapter with this heading')
    .option('--mask', 'hide phone numbers, ID numbers, e-mail addresses and listed names from the model')
    .option('--mask-name <NAME>', 'a name to hide; may be repeated, and implies --mask', (name, names?: string[]) => [
      ...(names ?? []),
      name,
    ])
    .option('--budget-tokens <N>', 'stop after this many tokens', amount)
    .option('--budget <AMOUNT>', 'stop at this cost, by the rates saved in the window', amount)
}

/** The input of `review.run`, less the session. */
export function reviewOptionsFrom(options: ReviewOptions, model: ModelChoice): z.input<typeof runOptionsSchema> {
  const { level, verify, verifierModel, votes, deep, rounds, chapter, mask, maskName, budgetTokens, budget } = options
  return {
    model,
    level,
    verify,
    verifier: verifierModel === undefined ? undefined : { ...model, model: verifierModel },
    votes,
    deep,
    maxRounds: rounds,
    scope: chapter === undefined ? undefined : { chapter },
    mask: maskName ? true : mask,
    maskedNames: maskName,
    budget: { tokens: budgetTokens, cost: budget },
  }
}
