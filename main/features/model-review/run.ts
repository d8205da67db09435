import { z } from 'zod'
import type { BlockId } from '../../core/block.ts'
import type { Destination } from '../../core/destination.ts'
import { LEVELS } from '../../core/edit/suggestion.ts'
import type { Problem } from '../../core/errors.ts'
import { modelChoiceSchema, type Rates } from '../../llm/choice.ts'
import type { Usage } from '../../llm/types.ts'
import type { Dropped } from './proofread/findings.ts'
import { votesSchema } from './settings.ts'

export const budgetSchema = z.object({
  tokens: z.number().positive().optional(),
  /** In the currency of the model's rates. */
  cost: z.number().positive().optional(),
})

/** What is left out comes from the settings. */
export const runOptionsSchema = z.object({
  model: modelChoiceSchema,
  level: z.enum(LEVELS).default('editor'),
  scope: z.union([z.object({ from: z.string(), to: z.string() }), z.object({ chapter: z.string().min(1) })]).optional(),
  /** False turns off voting too. */
  verify: z.boolean().optional(),
  verifier: modelChoiceSchema.optional(),
  votes: votesSchema.optional(),
  mask: z.boolean().optional(),
  /** Masked along with the names in the settings. */
  maskedNames: z.array(z.string()).default([]),
  budget: budgetSchema.default({}),
  deep: z.boolean().default(false),
  /** Between the rounds of a deep review, accept what the verifier confirms instead of waiting for a person. */
  unattended: z.boolean().default(false),
  maxRounds: z.int().min(1).max(50).default(5),
})
export type RunOptions = z.infer<typeof runOptionsSchema>

export interface Cost {
  amount: number
  currency: string
}

/** A review by a model, as the window shows it and as it is stored for resuming. */
export interface ModelReview {
  id: string
  options: RunOptions
  /** `deciding` is between two rounds of a deep review. */
  status: 'running' | 'paused' | 'deciding' | 'done' | 'stopped'
  /** Of the current round, each by its first paragraph. */
  batches: { block: BlockId; index: number; state: 'left' | 'done' | 'failed' }[]
  /** Where its text has been going since it last began or resumed. */
  destinations?: Destination[]
  usage: Usage
  /** Absent unless the user gave rates. */
  cost?: Cost
  dropped: Dropped
  secondsLeft?: number
  /** Why it is paused, or why batches failed. */
  problem?: Problem
  /** Why findings were left unverified. */
  verifierProblem?: Problem
  /** The number of the current round of a deep review. */
  round?: number
  /** Why a deep review ended by itself. */
  ending?: 'settled' | 'round-cap' | 'budget'
}

export const INTERRUPTED: Problem = {
  code: 'interrupted',
  message: {
    en: 'The review was interrupted. Finished batches are not sent again.',
    zh: '审阅曾被中断。已完成的批次不会重复发送。',
  },
}

export const BUDGET_REACHED: Problem = {
  code: 'budget-reached',
  message: { en: 'The budget is reached.', zh: '已达到预算上限。' },
}

export function costOf({ inputTokens, outputTokens }: Usage, rates: Rates | undefined): Cost | undefined {
  return rates && { amount: (inputTokens * rates.input + outputTokens * rates.output) / 1e6, currency: rates.currency }
}

/** Whether the budget leaves nothing for another request, once those under way have cost what is expected. */
export function isOverBudget(
  { options, usage, cost }: ModelReview,
  underWay: { tokens: number; cost: number },
): boolean {
  const { tokens = Infinity, cost: amount = Infinity } = options.budget
  return (
    usage.inputTokens + usage.outputTokens + underWay.tokens >= tokens || (cost?.amount ?? 0) + underWay.cost >= amount
  )
}
