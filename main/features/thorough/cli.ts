import { Option, type Command } from 'commander'
import type { Level } from '../../core/edit/suggestion.ts'
import type { Problem } from '../../core/errors.ts'
import type { Bilingual, Language } from '../../core/wording.ts'
import { note, say } from '../../platform/terminal.ts'
import type { ServiceOf } from '../../service/command.ts'
import type { thoroughCommands } from './commands.ts'
import { LANGUAGES } from './models/catalogue.ts'

type Service = ServiceOf<ReturnType<typeof thoroughCommands>>

const NOTE_MILLISECONDS = 15_000
const megabytes = (bytes: number): number => Math.round(bytes / 1e6)

/** Says on standard error how long work is getting on: at each new stage, and then now and again. */
function noteProgress(service: Service): () => void {
  let last = { stage: '', at: 0 }
  const tell = (stage: string, wording: Bilingual): void => {
    if (stage === last.stage && Date.now() - last.at < NOTE_MILLISECONDS) return
    last = { stage, at: Date.now() }
    note(wording)
  }
  return service.subscribe((event) => {
    if (event.type === 'thorough' && (event.status.secondsLeft ?? 0) > 30) {
      const [percent, minutes] = [Math.floor(event.status.share * 100), Math.ceil(event.status.secondsLeft! / 60)]
      tell('reading', {
        en: `Thorough check: ${percent}%, about ${minutes} min left.`,
        zh: `精细检查：${percent}%，约剩 ${minutes} 分钟。`,
      })
    }
    if (event.type !== 'thorough-models') return
    for (const { repository, installing, downloadBytes } of event.models.entries) {
      if (!installing) continue
      const amount = `${megabytes(installing.bytes)} / ${megabytes(downloadBytes)} MB`
      const wording =
        installing.stage === 'converting'
          ? { en: `Converting ${repository}.`, zh: `正在转换 ${repository}。` }
          : { en: `Fetching ${repository}: ${amount}.`, zh: `正在获取 ${repository}：${amount}。` }
      tell(`${installing.stage} ${repository}`, wording)
    }
  })
}

/** Gives what kept the check from finishing. */
export async function checkThoroughly(service: Service, session: string, level: Level): Promise<Problem | undefined> {
  const { problem } = await service.call('thorough.run', { session, level }).finally(noteProgress(service))
  return problem
}

interface Options {
  download?: Language | true
  remove?: Language | true
  import?: string
}

async function manage(service: Service, options: Options): Promise<void> {
  const named = (choice?: Language | true): readonly Language[] =>
    choice === true ? LANGUAGES : choice ? [choice] : []
  noteProgress(service)
  for (const language of named(options.remove)) await service.call('thorough.remove', { language })
  if (options.import !== undefined) await service.call('thorough.import', { folder: options.import })
  for (const language of named(options.download)) await service.call('thorough.download', { language })
  const { folder, entries } = await service.call('thorough.models', {})
  for (const { language, repository, isInstalled, diskBytes, downloadBytes } of entries) {
    const [name, size] = [`${language}  ${repository}`, megabytes(isInstalled ? diskBytes : downloadBytes)]
    say(
      isInstalled
        ? { en: `${name}: installed, ${size} MB.`, zh: `${name}：已安装，占用 ${size} MB。` }
        : { en: `${name}: not installed, ${size} MB to download.`, zh: `${name}：未安装，需下载 ${size} MB。` },
    )
  }
  say({ en: `Folder: ${folder}`, zh: `文件夹：${folder}` })
}

export function addModels(
  program: Command,
  withService: (work: (service: Service) => Promise<void>) => Promise<void>,
): void {
  program
    .command('models')
    .description('list, download, import or remove the models of the thorough check')
    .addOption(new Option('--download [LANGUAGE]', 'download one model, or both').choices(LANGUAGES))
    .option('--import <FOLDER>', 'take the publishers’ files from a folder, with no network')
    .addOption(new Option('--remove [LANGUAGE]', 'remove one model, or both').choices(LANGUAGES))
    .action((options: Options) => withService((service) => manage(service, options)))
}
