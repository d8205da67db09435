import { z } from 'zod'
import { estimateTokens } from '../../llm/tokens.ts'
import type { CallContext, Caller } from './caller.ts'

export interface Tool<Context, Schema extends z.ZodObject = z.ZodObject> {
  access: 'read' | 'edit'
  /** Absent, both the assistant and MCP clients have it. */
  onlyFor?: Caller['source']
  description: string
  input: Schema
  run(input: z.output<Schema>, context: Context): object | Promise<object>
}

export type ServiceTool = Tool<CallContext>

export function serviceTool<Schema extends z.ZodObject>(tool: Tool<CallContext, Schema>): ServiceTool {
  return tool
}

/** Models often quote their numbers. */
export const integer = z.preprocess(
  (value) => (typeof value === 'string' && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value),
  z.int(),
)

/** The first items, as many as fit; at least one. */
export function takeWithin<Item>(items: Iterable<Item>, maxTokens: number): Item[] {
  const taken: Item[] = []
  let tokens = 0
  for (const item of items) {
    tokens += estimateTokens(JSON.stringify(item))
    if (tokens > maxTokens && taken.length > 0) break
    taken.push(item)
  }
  return taken
}

export const inDocument = z.object({
  docId: integer.nullish().describe('0 or absent is the current document'),
  host: z.string().nullish().describe('Ignored: neither Word nor WPS is needed'),
})
