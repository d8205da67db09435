import type { Command } from 'commander'
import type { OutputOf, Service } from '../../app.ts'
import { LEFT_BEHIND_CAUSES } from '../../core/edit/left-behind.ts'
import { StetError, type Problem } from '../../core/errors.ts'
import { checkOptionsFrom, withListOptions, type ListOptions } from '../../features/checks/cli/list-options.ts'
import {
  checkSettingsFrom,
  withSpellingOptions,
  type SpellingOptions,
} from '../../features/checks/cli/spelling-options.ts'
import { withHouseStyleOption, type HouseStyleOptions } from '../../features/house-style/cli.ts'
import { reviewOptionsFrom, withReviewOptions, type ReviewOptions } from '../../features/model-review/cli.ts'
import { checkThoroughly } from '../../features/thorough/cli.ts'
import { modelChoiceFrom, withModelOptions, type ModelOptions } from '../../llm/cli-options.ts'
import { checkOutputs } from '../../platform/outputs.ts'
import { EXIT, language, listed, note, say } from '../../platform/terminal.ts'
import { defaultName, defaultOutput, withFreeNames } from '../../service/output-names.ts'
import { causesIn } from '../../service/report.ts'
import { announceCopy } from './saved.ts'
import { withService } from './with-service.ts'

interface Outputs {
  out?: string
  report?: string
  errata?: string
}

interface Options extends ModelOptions, ReviewOptions, ListOptions, SpellingOptions, HouseStyleOptions, Outputs {
  author?: string
  comments: boolean
  thorough?: boolean
}

async function carryOver(service: Service, session: string): Promise<void> {
  const { decisions, leftBehind } = await service.call('document.carryOver', { session, results: false })
  if (decisions > 0)
    note({ en: `Decisions taken over from the window: ${decisions}.`, zh: `已沿用窗口中的 ${decisions} 条处理结果。` })
  if (leftBehind === 0) return
  for (const { card, cause } of await service.call('document.leftBehind', { session })) {
    const change = card.replacement === null ? `“${card.original}”` : `“${card.original}” → “${card.replacement}”`
    const { en, zh } = LEFT_BEHIND_CAUSES[cause]
    note({ en: `Not taken over: ${change}. ${en}.`, zh: `未沿用：${change}。${zh}。` })
  }
  await service.call('document.dismissLeftBehind', { session })
}

/** Runs the built-in checks and the model side by side, and gives what kept either from finishing. */
async function check(service: Service, session: string, options: Options): Promise<Problem[]> {
  const model = modelChoiceFrom(options)
  const lists = await checkOptionsFrom(service, options)
  const settings = await checkSettingsFrom(service, options)
  const { level } = options
  const quick = service.call('checks.run', { session, level, options: lists, settings })
  const carried = carryOver(service, session)
  const [builtIn, thoroughProblem, run] = await Promise.all([
    quick,
    // It has a say on the quick checks' fixes, so it follows them.
    Promise.all([quick, carried]).then(() => (options.thorough ? checkThoroughly(service, session, level) : undefined)),
    carried.then(() => model && service.call('review.run', { session, ...reviewOptionsFrom(options, model) })),
  ])
  const formatting =
    options.houseStyle === undefined
      ? undefined
      : await service.call('houseStyle.check', { session, style: options.houseStyle })
  if (run?.unverified) {
    const cause = run.verifierProblem?.message ?? { en: '', zh: '' }
    note({
      en: `Unverified suggestions: ${run.unverified}. ${cause.en}`,
      zh: `${run.unverified} 条建议未经复核。${cause.zh}`,
    })
  }
  const dropped = Object.values(run?.dropped ?? {}).reduce((sum, count) => sum + count, 0)
  if (dropped > 0) {
    note({
      en: `Findings dropped because they changed nothing or quoted no such text: ${dropped}.`,
      zh: `有 ${dropped} 条结果因没有实际改动或引文不存在而被丢弃。`,
    })
  }
  return [run?.problem, builtIn.problem, formatting?.problem, thoroughProblem].filter((problem) => !!problem)
}

function announceReport({ suggestions, heldBack, unchecked, coverage, usage, path }: OutputOf<'save.report'>): void {
  for (const { state, reason, paragraphs } of causesIn({ coverage })) {
    const { length } = paragraphs
    if (state === 'skipped')
      note({ en: `Paragraphs skipped: ${length}. ${reason}`, zh: `跳过 ${length} 段：${reason}` })
    else note({ en: `Paragraphs that failed: ${length}. ${reason}`, zh: `${length} 段检查失败：${reason}` })
  }
  const { pictures, equations, objects, embeddedChunks } = coverage.notRead
  if (pictures + equations + objects + embeddedChunks > 0) {
    note({
      en: `Not read: pictures ${pictures}, equations ${equations}, embedded objects ${objects}, embedded documents ${embeddedChunks}.`,
      zh: `无法检查：图片 ${pictures}、公式 ${equations}、嵌入对象 ${objects}、嵌入文档 ${embeddedChunks}。`,
    })
  }
  if (unchecked.length > 0) note({ en: `Not checked: ${listed(unchecked)}`, zh: `未检查：${listed(unchecked)}` })
  const open = unchecked.length
  say({
    en: `${open ? `INCOMPLETE, paragraphs not checked: ${open}. ` : ''}Suggestions: ${suggestions}. Held back: ${heldBack}.`,
    zh: `${open ? `检查未完成，${open} 段未检查。` : ''}共 ${suggestions} 条建议，拦截 ${heldBack} 条。`,
  })
  const tokens = usage.inputTokens + usage.outputTokens
  say(
    coverage.model
      ? {
          en: `Requests: ${usage.requests}. Tokens: ${tokens}.`,
          zh: `请求 ${usage.requests} 次，用量 ${tokens} token。`,
        }
      : coverage.thorough
        ? { en: 'No text left this computer.', zh: '本次检查全部在本机完成，未向外发送任何文字。' }
        : {
            en: 'This was the quick built-in check; no model read the text.',
            zh: '本次仅做了内置的快速检查，未使用模型。',
          },
  )
  if (path) say({ en: `Saved ${path}.`, zh: `已保存 ${path}。` })
}

async function review(service: Service, file: string, options: Options): Promise<number> {
  if (!modelChoiceFrom(options) && options.deep) {
    throw new StetError('deep-needs-model', { en: '--deep needs a model.', zh: '--deep 需要指定模型。' })
  }
  const { id: session } = await service.call('document.open', { path: file })
  // Only what was named is written; with nothing named, a copy and a report go beside the file.
  const named = [options.out, options.report, options.errata]
  const isNamed = named.some((path) => path !== undefined)
  // Before any request, so that no answer is paid for and then cannot be saved.
  const styleFile =
    options.houseStyle === undefined ? undefined : await service.call('houseStyle.vet', { style: options.houseStyle })
  await checkOutputs(
    [file, styleFile, options.dictionary, options.oldNames, options.blindNames],
    isNamed ? named : [defaultOutput(file, 'tracked', language)],
  )
  const problems = await check(service, session, options)
  if (await service.call('document.changedOnDisk', { session })) {
    note({
      en: `${file} changed during the review. The results are for the file as it was when the review began.`,
      zh: `${file} 在审阅期间被改动过。以下结果对应审阅开始时的内容。`,
    })
  }
  if (isNamed) return save(service, session, options, problems)
  return withFreeNames([defaultName(file, 'tracked', language), defaultName(file, 'report', language)], (out, report) =>
    save(service, session, { ...options, out, report }, problems),
  )
}

/** Gives the exit status. */
async function save(service: Service, session: string, options: Options, problems: Problem[]): Promise<number> {
  const { out, report, errata, author, comments } = options
  const common = { session, language, include: 'undecided' } as const
  const summary = await service.call('save.report', { ...common, out: report })
  const causes = causesIn(summary)
  for (const { message } of problems) if (!causes.some(({ reason }) => reason === message[language])) note(message)
  announceReport(summary)
  if (out) announceCopy(out, await service.call('save.copy', { ...common, out, author, comments }))
  if (errata) {
    await service.call('save.errata', { session, language, out: errata })
    say({ en: `Saved ${errata}.`, zh: `已保存 ${errata}。` })
  }
  return problems.length > 0 || causes.some(({ state }) => state === 'failed') ? EXIT.couldNotRun : EXIT.done
}

export function addReview(program: Command): void {
  const command = program
    .command('review')
    .description('check a file, and write each suggestion into a copy as a tracked change')
    .argument('<FILE.docx>')
    .option('--thorough', 'also read with the on-device models, downloading them if they are missing')
    .option('--out <OUT.docx>', 'the copy')
    .option('--report <OUT.json>', 'the report')
    .option('--errata <OUT.xlsx>', 'an errata table, as .xlsx or .csv')
    .option('--author <NAME>', 'the name on the changes')
    .option('--no-comments', 'keep reasons and remarks out of the copy')
  withHouseStyleOption(command)
  withListOptions(withSpellingOptions(withReviewOptions(withModelOptions(command))))
  command.action(async (file: string, options: Options) => {
    process.exitCode = await withService((service) => review(service, file, options))
  })
}
