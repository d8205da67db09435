import type { Command } from 'commander'
import { describeOmission } from '../../core/compare/omission.ts'
import { language, note, say } from '../../platform/terminal.ts'
import type { ServiceOf } from '../../service/command.ts'
import { COPY_WARNINGS } from '../../service/output-names.ts'
import type { Compare } from './index.ts'

type WithService = <Result>(work: (service: ServiceOf<Compare['commands']>) => Promise<Result>) => Promise<Result>

const MOST_PRINTED = 10

export function addCompare(program: Command, withService: WithService): void {
  program
    .command('compare')
    .description('mark how one draft became another, as tracked changes')
    .argument('<OLD.docx>')
    .argument('<NEW.docx>')
    .requiredOption('--out <OUT.docx>', 'the old file with tracked changes that lead to the new one')
    .option('--report <OUT.json>', 'the differences, those that matter first')
    .option('--table <OUT.xlsx>', 'the same as a workbook, or as CSV')
    .option('--author <NAME>', 'the name on the tracked changes', 'Stet')
    .action(
      async (old: string, now: string, options: { out: string; report?: string; table?: string; author: string }) => {
        const { differences, omissions, warnings } = await withService((service) =>
          service.call('compare.files', { old, new: now, ...options, language }),
        )
        for (const warning of warnings) note(COPY_WARNINGS[warning])
        for (const omission of omissions) note(describeOmission(omission))
        const { key = [], minor = [] } = Object.groupBy(differences, ({ importance }) => importance)
        const { length } = differences
        say({
          en: `Saved ${options.out} with ${length} ${length === 1 ? 'difference' : 'differences'} (${key.length} key, ${minor.length} minor). Checked: rejecting all gives the old file, and accepting all the new one.`,
          zh: `已保存 ${options.out}，共 ${length} 处差异（重要 ${key.length} 处，次要 ${minor.length} 处）。已核对：全部拒绝即为旧文件，全部接受即为新文件。`,
        })
        for (const { summary } of key.slice(0, MOST_PRINTED)) say({ en: `  ${summary.en}`, zh: `  ${summary.zh}` })
      },
    )
}
