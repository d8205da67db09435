import { z } from 'zod'
import { StetError } from '../../core/errors.ts'
import type { Model } from '../../llm/types.ts'
import { readResource } from '../../platform/paths.ts'
import type { QuestionText } from './question.ts'

const verdictSchema = z.object({ correct: z.boolean(), feedback: z.string().default('') })

export async function markByModel(
  model: Model,
  { content, answer }: QuestionText,
  response: string,
  signal: AbortSignal,
): Promise<z.infer<typeof verdictSchema>> {
  const reply = await model.ask({
    system: readResource('prompts', 'exam-marking.md'),
    user: JSON.stringify({ question: content, reference: answer, response }),
    tool: { name: 'mark_answer', description: 'Reports whether the response is correct.', input: verdictSchema },
    defaultTemperature: 0,
    signal,
  })
  if (!reply.ok) throw new StetError(reply.failure.code, reply.failure.message)
  return reply.value
}
