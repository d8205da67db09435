import { Option, type Command } from 'commander'
import { toProblem } from '../../core/errors.ts'
import { modelChoiceFrom, withModelOptions, type ModelOptions } from '../../llm/cli-options.ts'
import { EXIT, language, note, say } from '../../platform/terminal.ts'
import { watchForChanges } from '../../platform/watch.ts'
import type { Output } from '../../service/command.ts'
import type { ServiceWith, WithService } from '../../service/commands/index.ts'
import { PACKS, writingTestCommands } from './commands.ts'
import { describeFinding } from './formats.ts'

interface TestOptions extends ModelOptions {
  json?: boolean
  junit?: string
  watch?: boolean
  repeat?: number
}

type Commands = ReturnType<typeof writingTestCommands>
type Tested = Output<Commands['tests.runOnFile']>

const FINDINGS_PRINTED = 50
const LABELS = {
  pass: { en: 'PASS ', zh: '通过  ' },
  fail: { en: 'FAIL ', zh: '未通过' },
  error: { en: 'ERROR', zh: '出错  ' },
  skipped: { en: 'SKIP ', zh: '跳过  ' },
}

function print({ report, repeats }: Tested, file: string): void {
  const detail = (text: string): void => say(`       ${text}`)
  say(`${report.summary}\n`)
  for (const { name, status, findings, problem, notes } of report.results) {
    say(`${LABELS[status][language]}  ${name}`)
    if (problem) detail(problem.message)
    for (const finding of findings.slice(0, FINDINGS_PRINTED)) detail(describeFinding(finding, file, language))
    const more = findings.length - FINDINGS_PRINTED
    if (more > 0)
      detail({ en: `… and ${more} more; --json lists them.`, zh: `……另有 ${more} 处，可用 --json 查看。` }[language])
    for (const text of notes) detail(`(${text})`)
    const repeated = repeats.find((each) => each.name === name)
    if (repeated) detail(repeated.summary[language])
  }
}

/** Runs once, sets the exit status, and returns the files that the document includes. */
async function runOnce(
  service: ServiceWith<Commands>,
  file: string,
  tests: string,
  options: TestOptions,
): Promise<string[]> {
  const { json, junit, repeat, offline = false } = options
  const model = modelChoiceFrom(options)
  const output = await service.call('tests.runOnFile', { file, tests, model, offline, repeat, junit, language })
  const { report, repeats } = output
  const repeatability = repeats.map(({ summary: _summary, problem: _problem, ...counts }) => counts)
  if (json) process.stdout.write(`${JSON.stringify({ ...report, ...(repeat && { repeatability }) })}\n`)
  else print(output, file)

  const errors = report.results.filter(({ status }) => status === 'error').map(({ problem }) => problem?.message)
  const causes = new Set(
    [...errors, ...repeats.map(({ problem }) => problem?.message[language])].filter((cause) => cause !== undefined),
  )
  for (const cause of causes) note(cause)
  const hasFailed = report.results.some(({ status }) => status === 'fail')
  process.exitCode = causes.size > 0 ? EXIT.couldNotRun : hasFailed ? EXIT.testFailed : EXIT.done
  return output.included
}

async function watch(files: string[], run: () => Promise<string[]>): Promise<never> {
  const watched = new Set<string>()
  let change = Promise.withResolvers<void>()
  const follow = (paths: string[]): void => {
    for (const path of paths.filter((each) => !watched.has(each))) {
      watched.add(path)
      watchForChanges(path, () => change.resolve())
    }
  }
  follow(files)
  for (;;) {
    change = Promise.withResolvers()
    await run().then(follow, (error: unknown) => note(toProblem(error).message))
    note({ en: 'Watching for changes. Ctrl+C stops.', zh: '正在监视文件变化，按 Ctrl+C 退出。' })
    await change.promise
  }
}

export function addTest(program: Command, withService: WithService<Commands>): void {
  withModelOptions(program.command('test'))
    .description('run writing tests on a Word, Markdown, LaTeX or plain text file')
    .argument('<FILE>')
    .argument('<TESTS.yaml>')
    .option('--json', 'print the results as JSON')
    .option('--junit <OUT.xml>', 'also write them as JUnit XML')
    .option('--watch', 'run again whenever a file changes')
    .addOption(
      new Option('--repeat <N>', 'run each reviewer test N more times and show the agreement')
        .argParser(Number)
        .conflicts('offline'),
    )
    .action((file: string, tests: string, options: TestOptions) =>
      withService(async (service) => {
        const run = (): Promise<string[]> => runOnce(service, file, tests, options)
        await (options.watch ? watch([file, tests], run) : run())
      }),
    )

  program
    .command('starter')
    .description('print a starter pack of writing tests')
    .addArgument(program.createArgument('<PACK>').choices(PACKS))
    .addOption(new Option('--language <LANGUAGE>', 'of the documents to test').choices(['en', 'zh']).default(language))
    .action(async (pack: (typeof PACKS)[number], options: { language: typeof language }) =>
      say((await withService((service) => service.call('tests.starter', { pack, ...options }))).trimEnd()),
    )
}
