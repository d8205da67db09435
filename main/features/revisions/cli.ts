import { Option, type Command } from 'commander'
import { StetError } from '../../core/errors.ts'
import { note, say } from '../../platform/terminal.ts'
import type { ServiceOf } from '../../service/command.ts'
import { COPY_WARNINGS } from '../../service/output-names.ts'
import type { fileCommands } from './files.ts'

type WithService = <Result>(work: (service: ServiceOf<typeof fileCommands>) => Promise<Result>) => Promise<Result>

interface Options {
  accept?: true
  reject?: true
  by?: string
  out?: string
}

export function addRevisions(program: Command, withService: WithService): void {
  program
    .command('revisions')
    .description('print each tracked change and comment as a line of JSON, or settle the changes in a copy')
    .argument('<FILE.docx>')
    .addOption(new Option('--accept', 'accept the tracked changes').conflicts('reject'))
    .option('--reject', 'reject the tracked changes')
    .option('--by <NAME>', "only this author's")
    .option('--out <OUT.docx>', 'the copy')
    .action(async (file: string, { accept, reject, by, out }: Options) => {
      const verdict = accept ? 'accept' : reject && 'reject'
      if (!verdict && out === undefined) {
        const lines = await withService((service) => service.call('file.revisions', { file, by }))
        return void process.stdout.write(lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
      }
      if (!verdict)
        throw new StetError('bad-input', {
          en: '--out needs --accept or --reject.',
          zh: '--out 需要与 --accept 或 --reject 一起使用。',
        })
      if (!out)
        throw new StetError('bad-input', {
          en: `--${verdict} needs --out, as the original is never written.`,
          zh: `Stet 不会改写原文件，--${verdict} 需要用 --out 指定副本。`,
        })
      const { settled, others, receipt } = await withService((service) =>
        service.call('file.settle', { file, by, verdict, out }),
      )
      for (const warning of receipt.warnings) note(COPY_WARNINGS[warning])
      say({
        en: `Saved ${out} with ${settled} tracked ${settled === 1 ? 'change' : 'changes'} ${verdict}ed${others ? ` (${others} by others not decided)` : ''}, and checked it against the original.`,
        zh: `已保存 ${out}（${accept ? '接受' : '拒绝'} ${settled} 处修订${others ? `，其他作者的 ${others} 处未处理` : ''}），并已与原文件核对无误。`,
      })
    })
}
