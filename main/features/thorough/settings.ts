import { z } from 'zod'
import { StetError } from '../../core/errors.ts'

export const thoroughSettings = {
  name: 'thorough',
  schema: z.object({
    /** Whether every file that is opened gets the check. `ask` until the user has chosen. */
    choice: z.enum(['ask', 'always', 'never']).default('ask'),
    /** In place of huggingface.co. It outranks HF_ENDPOINT. */
    mirror: z.string().trim().max(500).default(''),
  }),
}
export type ThoroughSettings = z.infer<typeof thoroughSettings.schema>

const PUBLIC_HUB = 'https://huggingface.co'

/** Where models come from, with no slash at the end. */
export function hubOf({ mirror }: Pick<ThoroughSettings, 'mirror'>): string {
  const named = mirror.trim() || process.env.HF_ENDPOINT?.trim() || PUBLIC_HUB
  const address = named.includes('://') ? named : `https://${named}`
  if (/^https?:$/.test(URL.parse(address)?.protocol ?? '')) return address.replace(/\/+$/, '')
  throw new StetError('bad-mirror', {
    en: `The mirror “${named}” is not a web address.`,
    zh: `镜像地址“${named}”不是有效的网址。`,
  })
}
