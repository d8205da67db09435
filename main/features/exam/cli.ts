import type { Command } from 'commander'
import { StetError } from '../../core/errors.ts'
import type { Bilingual } from '../../core/wording.ts'
import { modelChoiceFrom, withModelOptions, type ModelOptions } from '../../llm/cli-options.ts'
import { checkOutputs } from '../../platform/outputs.ts'
import { EXIT, language, listed, note, say } from '../../platform/terminal.ts'
import type { ServiceWith, WithService } from '../../service/commands/index.ts'
import type { BankView } from './bank.ts'
import { examCommands } from './commands.ts'

type Commands = ReturnType<typeof examCommands>

interface ExamOptions extends ModelOptions {
  out: string
  scanAll?: boolean
  restart?: boolean
}

function showProgress(service: ServiceWith<Commands>): void {
  let shown = 0
  service.subscribe((event) => {
    if (event.type !== 'exam-scan' || event.status.state !== 'running') return
    const percent = Math.floor(10 - (10 * event.status.left) / event.status.total) * 10
    if (percent > shown && percent < 100) note({ en: `${percent}% scanned`, zh: `已扫描 ${percent}%` })
    shown = percent
  })
}

function notesOn({ questions, gaps, unread, unreadable, scan }: BankView): Bilingual[] {
  const notes = unreadable.map((name): Bilingual => ({
    en: `The embedded document ${name} could not be read, and may hold questions. Open the file in Word and save it again to merge it in.`,
    zh: `无法读取嵌入的文档 ${name}，其中可能含有题目。请用 Word 打开文件并重新保存，即可将其并入正文。`,
  }))
  for (const reasons of Map.groupBy(
    questions.flatMap((question) => question.reasons),
    ({ en }) => en,
  ).values())
    notes.push({
      en: `${reasons[0]!.en}: ${reasons.length} of the questions.`,
      zh: `${reasons[0]!.zh}：${reasons.length} 道题。`,
    })
  const missing = listed(gaps.map(({ from, to }) => (from === to ? `${from}` : `${from}-${to}`)))
  if (missing) notes.push({ en: `Gaps in the numbering: ${missing}.`, zh: `题号不连续，缺少：${missing}。` })
  const lines = unread.reduce((sum, passage) => sum + passage.lines, 0)
  if (lines > 0 && !scan)
    notes.push({
      en: `Lines in no question: ${lines}. Name a model to have them scanned.`,
      zh: `有 ${lines} 行不属于任何题目，可指定模型进行扫描。`,
    })
  for (const { problem, passages } of scan?.failed ?? []) {
    const places = listed(passages.map(({ place, lines }) => `${place.block} (${lines})`))
    notes.push({
      en: `Not scanned, by first paragraph (and lines): ${places}. ${problem.message.en}`,
      zh: `以下内容未能扫描（起始段落及行数）：${places}。${problem.message.zh}`,
    })
  }
  return notes
}

async function extract(withService: WithService<Commands>, file: string, options: ExamOptions): Promise<void> {
  const { out, scanAll, restart } = options
  const model = modelChoiceFrom(options)
  if (scanAll && !model)
    throw new StetError('model-needed', { en: '--scan-all needs a model.', zh: '使用 --scan-all 时必须指定模型。' })
  await checkOutputs([file], [out])
  const bank = await withService(async (service) => {
    const { id: session } = await service.call('document.open', { path: file })
    const withScan = model !== null
    if (model) {
      showProgress(service)
      await service.call('exam.scan', { session, model, scope: scanAll ? 'all' : 'rest', restart })
      await service.call('exam.scanEnded', { session })
    }
    const { notes } = await service.call('exam.export', { session, path: out, language, withScan })
    for (const line of notes) note(line)
    return service.call('exam.bank', { session, withScan })
  })

  const count = bank.questions.length
  for (const line of notesOn(bank)) note(line)
  if (count === 0) note({ en: `No questions were found in ${file}.`, zh: `${file} 中没有找到题目。` })
  say({
    en: `Wrote ${count} ${count === 1 ? 'question' : 'questions'} to ${out}.`,
    zh: `已将 ${count} 道题写入 ${out}。`,
  })
  if (bank.unreadable.length > 0) process.exitCode = EXIT.couldNotRun
  if (!bank.scan || bank.scan.left + bank.scan.failed.length === 0) return
  note({
    en: 'The scan is incomplete. Run the same command again to resume it.',
    zh: '扫描未完成。再次运行同一命令即可继续。',
  })
  process.exitCode = EXIT.couldNotRun
}

export function addExam(program: Command, withService: WithService<Commands>): void {
  withModelOptions(
    program.command('exam').description('extract the questions of a question bank').argument('<FILE.docx>'),
  )
    .requiredOption(
      '--out <OUT.json>',
      'where to write them; a name ending in .xlsx, .csv or .html chooses that format',
    )
    .option('--scan-all', 'have the model read everything, not only what the parser leaves')
    .option('--restart', 'start over rather than resume an unfinished scan')
    .action((file: string, options: ExamOptions) => extract(withService, file, options))
}
