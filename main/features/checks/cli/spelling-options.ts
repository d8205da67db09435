import { Option, type Command } from 'commander'
import { StetError } from '../../../core/errors.ts'
import type { ServiceWith } from '../../../service/commands/index.ts'
import type { Checks } from '../index.ts'
import { DIALECTS, type CheckSettings, type Dialect } from '../settings.ts'

export interface SpellingOptions {
  spelling?: Dialect
  dictionary?: string
  without?: string
}

export function withSpellingOptions(command: Command): Command {
  return command
    .addOption(new Option('--spelling <VARIETY>', 'the English spelling to hold the text to').choices(DIALECTS))
    .option('--dictionary <FILE>', 'words that are right as they stand, besides the personal dictionary')
    .option('--without <RULE,RULE>', 'built-in checks to leave out')
}

/** The stored settings with the flags laid over them, for this run only. */
export async function checkSettingsFrom(
  service: ServiceWith<Checks['commands']>,
  flags: SpellingOptions,
): Promise<CheckSettings> {
  const stored = await service.call('checks.settings', {})
  const words = flags.dictionary ? await service.call('documentChecks.readList', { path: flags.dictionary }) : []
  const without = flags.without?.split(',').map((id) => id.trim()) ?? []
  const rules = (await service.call('checks.rules', {})).map(({ id }) => id)
  const unknown = without.find((id) => !rules.includes(id))
  if (unknown !== undefined) {
    throw new StetError('unknown-rule', {
      en: `No built-in check is named “${unknown}”. There are: ${rules.join(', ')}.`,
      zh: `没有名为“${unknown}”的内置检查。可用的有：${rules.join('、')}。`,
    })
  }
  return {
    dialect: flags.spelling ?? stored.dialect,
    dictionary: [...stored.dictionary, ...words],
    switchedOff: [...stored.switchedOff, ...without],
  }
}
