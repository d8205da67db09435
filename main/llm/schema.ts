import { z } from 'zod'
import type { ToolSpec } from './types.ts'

export type JsonSchema = Record<string, unknown>

export function jsonSchemaOf(input: ToolSpec['input']): JsonSchema {
  const { $schema: _dialect, ...schema } =
    input instanceof z.ZodType
      ? z.toJSONSchema(input, {
          io: 'input',
          unrepresentable: 'any',
          // Zod spells out the range of a safe integer, which costs tokens and bloats a local server's grammar.
          override: ({ jsonSchema }) => {
            if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum
            if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
          },
        })
      : input
  return schema
}

const LONGEST_REPETITION = 100

/** A grammar spells out each repetition. llama.cpp gives up on a long one, and then holds the model to nothing. */
export function withoutLongBounds(schema: JsonSchema): JsonSchema {
  const isLong = (key: string, value: unknown): boolean =>
    (key === 'maxLength' || key === 'maxItems') && typeof value === 'number' && value > LONGEST_REPETITION
  return JSON.parse(
    JSON.stringify(schema, (key, value: unknown) => (isLong(key, value) ? undefined : value)),
  ) as JsonSchema
}
