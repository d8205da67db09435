import { Option, type Command } from 'commander'
import { note } from '../../../platform/terminal.ts'
import type { ServiceWith } from '../../../service/commands/index.ts'
import type { DocumentCheckOptions } from '../document/options.ts'
import type { Checks } from '../index.ts'

export interface ListOptions {
  oldNames?: string
  blindNames?: string
  blindFonts?: string
  blindSizes?: string
  blindSection?: string
  latinSpacing?: DocumentCheckOptions['latinSpacing']
}

export function withListOptions(command: Command): Command {
  return command
    .option('--old-names <FILE>', 'old clients and projects that must not be left in, as text or CSV')
    .option('--blind-names <FILE>', 'check as a blind bid, in which these names must not appear')
    .option('--blind-fonts <A,B>', 'the fonts that a blind bid prescribes')
    .option('--blind-sizes <12,14>', 'the sizes that it prescribes, in points')
    .option('--blind-section <HEADING>', 'only the part under this heading is blind')
    .addOption(
      new Option('--latin-spacing <STYLE>', 'spaces between Chinese and Latin text').choices([
        'ignore',
        'space',
        'none',
      ]),
    )
}

/** What the flags change of the stored options, for this run only. */
export async function checkOptionsFrom(
  service: ServiceWith<Checks['commands']>,
  flags: ListOptions,
): Promise<Partial<DocumentCheckOptions>> {
  const read = async (path?: string): Promise<string[] | undefined> => {
    if (path === undefined) return undefined
    const names = await service.call('documentChecks.readList', { path })
    if (names.length === 0)
      note({ en: `${path} lists no names, so none is looked for.`, zh: `${path} 中没有任何名称，因此不会查找。` })
    return names
  }
  const split = (list?: string): string[] | undefined => list?.split(/[,，]/).filter((entry) => entry.trim())
  const { blindNames, blindFonts, blindSizes, blindSection, latinSpacing } = flags
  const options = {
    oldNames: await read(flags.oldNames),
    blindBid: (blindNames ?? blindFonts ?? blindSizes ?? blindSection) === undefined ? undefined : true,
    blindNames: await read(blindNames),
    blindFonts: split(blindFonts),
    blindSizes: split(blindSizes)?.map(Number),
    blindSection,
    latinSpacing,
  }
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined))
}
