import type { Command } from 'commander'
import { language, say } from '../../platform/terminal.ts'
import type { WithService } from '../../service/commands/index.ts'
import type { houseStyleCommands } from './commands.ts'
import { PRESETS } from './library.ts'

export interface HouseStyleOptions {
  houseStyle?: string
}

export function withHouseStyleOption(command: Command): Command {
  return command.option(
    '--house-style <STYLE>',
    `also check the formatting against own, ${PRESETS.join(', ')}, a STYLE.yaml or a TEMPLATE.docx`,
  )
}

export function addHouseStyle(program: Command, withService: WithService<ReturnType<typeof houseStyleCommands>>): void {
  program
    .command('house-style')
    .description('print a preset, or what is learnt from a template, as a style file')
    .argument('<PRESET|TEMPLATE.docx>')
    .action((style: string) =>
      withService(async (service) => {
        const sheet = await service.call('houseStyle.sheet', { style, language })
        say((await service.call('houseStyle.yaml', { sheet })).trimEnd())
      }),
    )
}
