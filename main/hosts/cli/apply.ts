import type { Command } from 'commander'
import { language } from '../../platform/terminal.ts'
import { DEFAULT_AUTHOR } from '../../service/output-names.ts'
import { announceCopy } from './saved.ts'
import { withService } from './with-service.ts'

export function addApply(program: Command): void {
  program
    .command('apply')
    .description('write a list of edits into a copy as tracked changes, all or nothing')
    .argument('<FILE.docx>')
    .argument('<EDITS.json>', '[{"paragraph", "start", "end", "replacement", "comment"?}]')
    .requiredOption('--out <OUT.docx>', 'the copy')
    .option('--author <NAME>', 'the name on the changes', DEFAULT_AUTHOR[language])
    .action(async (file: string, edits: string, { out, author }: { out: string; author: string }) => {
      announceCopy(out, await withService((service) => service.call('file.apply', { file, edits, out, author })))
    })
}
