import { InvalidArgumentError, Option, type Command } from 'commander'
import { CAUTIONS, TRACE_KINDS, TRACES, type TraceKind } from '../../core/scrub.ts'
import { listed, note, say } from '../../platform/terminal.ts'
import type { ServiceOf } from '../../service/command.ts'
import type { scrubFeature } from './index.ts'

type Commands = ReturnType<typeof scrubFeature>['commands']
type WithService = <Result>(work: (service: ServiceOf<Commands>) => Promise<Result>) => Promise<Result>

interface Options {
  accept?: true
  keepRevisions?: true
  keep?: TraceKind[]
  name?: string[]
  out: string
}

function parseKinds(list: string, earlier: TraceKind[] = []): TraceKind[] {
  const kinds = list
    .toLowerCase()
    .split(/[\s,，]+/)
    .filter(Boolean) as TraceKind[]
  if (kinds.every((kind) => TRACE_KINDS.includes(kind))) return [...earlier, ...kinds]
  throw new InvalidArgumentError(`Choose among ${TRACE_KINDS.join(', ')}.`)
}

export function addScrub(program: Command, withService: WithService): void {
  program
    .command('scrub')
    .description('save a copy without properties, comments, hidden text and all else that it would give away')
    .argument('<FILE.docx>')
    .addOption(new Option('--accept', 'accept pending tracked changes').conflicts('keepRevisions'))
    .option('--keep-revisions', "keep them pending, without their authors' names")
    .option('--keep <KINDS>', `leave these in: ${TRACE_KINDS.join(', ')}`, parseKinds)
    .option(
      '--name <NAME>',
      'also search every part for this name; may be repeated',
      (name, earlier: string[] | undefined) => [...(earlier ?? []), name],
    )
    .requiredOption('--out <OUT.docx>', 'the copy')
    .action(async (file: string, { accept, keepRevisions, keep, name: names, out }: Options) => {
      const revisions = accept ? 'accept' : keepRevisions && 'keep'
      const { removed, cautions, receipt } = await withService((service) =>
        service.call('file.scrub', { file, out, keep, names, revisions }),
      )
      const { revisionsAccepted: accepted, partsSearched: parts } = receipt
      if (accepted > 0) say({ en: `Accepted: tracked changes (${accepted})`, zh: `已接受：修订（${accepted}）` })
      for (const { kind, count } of removed)
        say({ en: `Removed: ${TRACES[kind].en} (${count})`, zh: `已清除：${TRACES[kind].zh}（${count}）` })
      for (const [kind, alike] of Map.groupBy(cautions, (caution) => caution.kind)) {
        const where = listed(alike.map(({ part, text }) => (text ? `“${text.slice(0, 80)}” (${part})` : part)))
        note({ en: `${CAUTIONS[kind].en} ${where}`, zh: `${CAUTIONS[kind].zh}${where}` })
      }
      say({
        en: `Saved ${out}. Its ${parts} parts were searched for what was removed, and its visible text is the same.`,
        zh: `已保存 ${out}。已在全部 ${parts} 个部件中查找被清除的内容，可见文字与原文件一致。`,
      })
    })
}
