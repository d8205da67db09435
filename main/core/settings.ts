import { z } from 'zod'
import { LEVELS } from './edit/suggestion.ts'

/** One stored group of settings. Every key has a default, so that a group saved by an older version still parses. */
export interface SettingsGroup<Value> {
  name: string
  schema: z.ZodType<Value>
}

export const generalSettings = {
  name: 'general',
  schema: z.object({
    language: z.enum(['system', 'en', 'zh']).default('system'),
    theme: z.enum(['system', 'light', 'dark']).default('system'),
    dimPages: z.boolean().default(false),
    level: z.enum(LEVELS).default('editor'),
    /** Empty for the default of the interface's language. */
    author: z.string().max(255).default(''),
    /** Signs what the user writes. Empty for `author`, or else the name of the account. */
    ownName: z.string().max(255).default(''),
    reasonsAsComments: z.boolean().default(true),
    autoFollow: z.boolean().default(true),
  }),
}
export type GeneralSettings = z.infer<typeof generalSettings.schema>
