import { z } from 'zod'
import type { Voice } from '../../core/gates/voice.ts'
import { readWordList } from '../../platform/paths.ts'

const terms = z.array(z.string().trim().min(1).max(200)).max(10_000)

export const votesSchema = z.int().min(1).max(9)

export const reviewSettings = {
  name: 'review',
  schema: z.object({
    verify: z.boolean().default(true),
    /** Null for the model that reviews. */
    verifier: z.object({ provider: z.string(), model: z.string() }).nullable().default(null),
    /** Samples of each batch; an edit needs more than half of them. */
    votes: votesSchema.default(1),
    batchCharacters: z.int().min(50).max(8000).default(2000),
    mask: z.boolean().default(false),
    maskedNames: terms.default([]),
    /** Null for the lists in resources/gates. */
    avoid: terms.nullable().default(null),
    protectedTerms: terms.nullable().default(null),
    keepParticles: z.boolean().default(true),
  }),
}
export type ReviewSettings = z.infer<typeof reviewSettings.schema>

export function voiceOf({ avoid, protectedTerms, keepParticles }: ReviewSettings): Voice {
  return {
    avoid: avoid ?? readWordList('gates', 'avoid.txt'),
    protectedTerms: protectedTerms ?? readWordList('gates', 'protected.txt'),
    keepParticles,
  }
}
