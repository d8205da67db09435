import { z } from 'zod'

export const concurrencySchema = z.int().min(1).max(256)
export const timeoutSchema = z.number().positive().max(86_400)

export const modelChoiceSchema = z.object({
  /** A stored provider's id or name, or a preset's name. */
  provider: z.string().optional(),
  /** Alone, any endpoint; with a provider, in place of that one's address. */
  baseUrl: z.string().optional(),
  model: z.string().trim().min(1),
  concurrency: concurrencySchema.optional(),
  timeoutSeconds: timeoutSchema.optional(),
})
export type ModelChoice = z.infer<typeof modelChoiceSchema>

/** The user's own prices, for a million tokens. */
export interface Rates {
  input: number
  output: number
  currency: string
}
