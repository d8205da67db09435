import { z } from 'zod'
import type { Level } from '../../../core/edit/suggestion.ts'
import { FORMAT_PROPERTIES } from '../../../core/gates/formatting.ts'
import type { Pass } from '../../../core/pass.ts'
import type { Failure, Question } from '../../../llm/types.ts'
import { readPrompt } from '../../../platform/prompts.ts'

const PROMPT_LIMIT_BYTES = 100_000
const TEMPERATURE = 0.1
/** Samples that vote must be free to differ. */
const VOTING_TEMPERATURE = 0.7

const ERROR_TYPES = ['spell', 'grammar', 'punctuation', 'style'] as const

const fix = z.object({
  para_index: z.int(),
  original: z.string(),
  suggestion: z.string(),
  reason: z.string(),
  type: z.enum(ERROR_TYPES),
})
const fixOrRemark = fix.extend({ suggestion: z.string().nullable() })
const formatting = z.object({ property: z.enum(FORMAT_PROPERTIES), value: z.string() })

/** What is read is laxer than what is asked for: a wrong type or a missing reason does not spoil a good fix. */
export const reportedSchema = z.object({
  para_index: z.union([z.int(), z.string().regex(/^\d+$/).transform(Number)]),
  original: z.string(),
  suggestion: z.string().nullable(),
  reason: z.string().catch(''),
  type: z.enum(ERROR_TYPES).catch('grammar'),
  formatting: formatting.optional().catch(undefined),
})
export type Reported = z.infer<typeof reportedSchema>

/** Shows the model the shape of `item` but takes anything, so that one bad item does not lose its neighbours. */
export function listOf(item: z.ZodType): z.ZodType<unknown[]> {
  const { $schema: _dialect, ...shape } = z.toJSONSchema(item)
  return z.array(z.unknown().meta(shape))
}

const SHAPES = {
  fixes: z.object({ errors: listOf(fix) }),
  remarks: z.object({ errors: listOf(fixOrRemark) }),
  formatting: z.object({ errors: listOf(fixOrRemark.extend({ formatting })) }),
}

export function proofreadingPass(level: Level, run: string): Pass {
  return {
    system: readPrompt('review/proofread', { level: readPrompt(`review/level-${level}`) }),
    tag: { run },
    judgesStyle: level === 'expert',
    allowsRemarks: false,
  }
}

export function proofreadingQuestion(
  pass: Pass,
  paragraphs: readonly { text: string; details?: object }[],
  votes = 1,
): Question<{ errors: unknown[] }> {
  return {
    system: pass.system,
    user: JSON.stringify(paragraphs.map(({ text, details }, index) => ({ index, text, ...details }))),
    tool: {
      name: 'report_proofreading_errors',
      description: 'Report the errors found in the paragraphs.',
      input: pass.readsFormatting ? SHAPES.formatting : pass.allowsRemarks ? SHAPES.remarks : SHAPES.fixes,
    },
    defaultTemperature: votes > 1 ? VOTING_TEMPERATURE : TEMPERATURE,
  }
}

/** A prompt over the limit is never cut: the model would answer as if it had read all of it. */
export function refusalOf({ system, user }: Question<unknown>): Failure | undefined {
  const bytes = Buffer.byteLength(system) + Buffer.byteLength(user)
  if (bytes <= PROMPT_LIMIT_BYTES) return undefined
  const size = Math.ceil(bytes / 1000)
  return {
    code: 'prompt-too-large',
    remedy: 'split',
    message: {
      en: `The prompt would be ${size} KB, over the limit of 100 KB, so it was not sent.`,
      zh: `提示词将达到 ${size} KB，超过 100 KB 的上限，因此没有发送。`,
    },
  }
}
