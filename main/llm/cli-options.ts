import { InvalidArgumentError, Option, type Command } from 'commander'
import type { ZodType } from 'zod'
import { StetError } from '../core/errors.ts'
import { concurrencySchema, timeoutSchema, type ModelChoice } from './choice.ts'
import { PRESET_IDS } from './presets.ts'

export interface ModelOptions {
  baseUrl?: string
  provider?: string
  model?: string
  offline?: boolean
  concurrency?: number
  timeout?: number
}

export function numberIn(schema: ZodType<number>, expected: string): (text: string) => number {
  return (text) => {
    if (!schema.safeParse(Number(text)).success) throw new InvalidArgumentError(`Give ${expected}.`)
    return Number(text)
  }
}

export function withModelOptions(command: Command): Command {
  return command
    .option('--base-url <URL>', 'an OpenAI-compatible endpoint; its key comes from STET_API_KEY')
    .option('--provider <NAME>', `a provider saved in the window, or one of: ${PRESET_IDS.join(', ')}`)
    .option('--model <NAME>', 'the model to ask')
    .addOption(new Option('--offline', 'use no model and send nothing').conflicts(['baseUrl', 'provider', 'model']))
    .option(
      '--concurrency <N>',
      'the most requests at once',
      numberIn(concurrencySchema, 'a whole number from 1 to 256'),
    )
    .option(
      '--timeout <SECONDS>',
      'how long a model may be silent (default: 300)',
      numberIn(timeoutSchema, 'seconds above 0'),
    )
}

/** Null when no model was named: nothing is sent. */
export function modelChoiceFrom({ baseUrl, provider, model, concurrency, timeout }: ModelOptions): ModelChoice | null {
  if (baseUrl === undefined && provider === undefined && model === undefined) return null
  if (model?.trim() && (baseUrl || provider)) return { baseUrl, provider, model, concurrency, timeoutSeconds: timeout }
  throw new StetError('bad-model-options', {
    en: 'Name a model with --base-url URL --model NAME, or with --provider NAME --model NAME.',
    zh: '请用 --base-url URL --model NAME 或 --provider NAME --model NAME 指定模型。',
  })
}
