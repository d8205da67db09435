import { readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { createApp } from '../../main/app.ts'
import { sentenceEnds } from '../../main/core/text/sentences.ts'
import { languageOf, type Language } from '../../main/core/wording.ts'
import { openDocument } from '../../main/docx/document.ts'
import { modelFolder } from '../../main/features/thorough/models/folders.ts'
import { loadModel, readerOf } from '../../main/features/thorough/reading/load.ts'
import { Scan } from '../../main/features/thorough/reading/scan.ts'
import { unitsOf } from '../../main/features/thorough/reading/units.ts'
import { shared } from '../support/shared.ts'
import { installModels, TEST_MODELS, watchReaders } from '../support/thorough.ts'
import { holds, median } from './ratios.ts'
import { Bench, jump } from './window-probes.ts'

const DOCUMENTS = {
  zh: ['zh-thesis-1', 'zh-policy-1', 'zh-srs-2'],
  en: ['en-contract-1', 'en-manual-2', 'en-standard-1'],
}
const SENTENCES_A_DOCUMENT = 40
const MEMORY_SECONDS = Number(process.env.STET_BENCH_SECONDS ?? 300)
const MOST_MEGABYTES = 700
const CHARACTERS_A_PAGE = 800
const JUMPS = 30

async function cpuSeconds(work: () => Promise<unknown>) {
  const before = process.cpuUsage()
  await work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1e6
}

async function sentencesOf(name: string, language: Language) {
  const { blocks } = await openDocument(readFileSync(shared('real', `${name}.docx`)), name)
  const all = blocks
    .flatMap(({ text }) => sentenceEnds(text).map((end, i, ends) => text.slice(ends[i - 1] ?? 0, end).trim()))
    .filter((text) => languageOf(text) === language && text.length < 400)
  return all.filter((_, i) => i % Math.ceil(all.length / SENTENCES_A_DOCUMENT) === 0)
}

/** On one thread and in CPU time, sentence by sentence in turn, so that the machine's load falls on both alike. */
async function cost(language: Language) {
  const model = await loadModel(language, modelFolder(TEST_MODELS, language), 1)
  const reader = await readerOf(language, model)
  const sentences = (await Promise.all(DOCUMENTS[language].map((name) => sentencesOf(name, language)))).flat()
  for (const text of sentences.slice(0, 10)) await reader.read(`${text}${text}`)
  let [bare, whole] = [0, 0]
  for (const text of sentences) {
    bare += await cpuSeconds(() => Scan.of(model, unitsOf(text, language), () => true))
    whole += await cpuSeconds(() => reader.read(text))
  }
  console.log(`${language}: ${Math.round(sentences.join('').length / whole)} characters a CPU second`)
  return holds(`${language}: the check, against one bare pass`, whole / bare, 'at most', 1.6)
}

/** From the start of the check until a page in the middle is read, and then the process through `seconds` more. */
async function readLongFile(bench: Bench, pages: number, seconds: number) {
  const readers = watchReaders()
  const { service, workspace } = createApp({ home: join(bench.folder, `home-${pages}`), window: true })
  const { id: session, document } = await workspace.open(bench.longFile(pages))
  const index = document.blocks.length >> 1
  let left = CHARACTERS_A_PAGE
  const page = document.blocks.slice(index).filter(({ text }) => text.trim() && (left -= text.length) + text.length > 0)
  const proc = (file: string) => readFileSync(`/proc/${readers()[0]!.pid}/${file}`, 'utf8')
  const cpu = () =>
    proc('stat')
      .split(' ')
      .slice(13, 15)
      .reduce((sum, ticks) => sum + Number(ticks) / 100, 0)
  const began = performance.now()
  const inService = await cpuSeconds(async () => {
    await service.call('thorough.lookAt', { session, index })
    void service.call('thorough.run', { session, level: 'editor' })
    while (!page.every(({ id }) => workspace.session(session).outcomes('thorough').has(id))) await delay(50)
  })
  const firstPage = inService + cpu()
  const waited = ((performance.now() - began) / 1000).toFixed(1)
  console.log(
    `${pages} pages: the open page is read after ${waited} s (${firstPage.toFixed(1)} s of CPU, ${inService.toFixed(1)} in the service)`,
  )

  const before = cpu()
  await delay(seconds * 1000)
  const measured = {
    firstPage,
    cores: (cpu() - before) / seconds,
    megabytes: Number(/VmHWM:\s*(\d+)/.exec(proc('status'))![1]) / 1024,
  }
  await service.close()
  return measured
}

async function jumps(bench: Bench) {
  const { app } = await bench.launchWithSuggestions(bench.longFile(3000), 5000)
  const session = await app.session()
  const times = { resting: [] as number[], reading: [] as number[] }
  for (let round = 0, ordinal = 0; round < 4; round++) {
    const isReading = round % 2 === 1
    const run = isReading && app.call('thorough.run', { session, level: 'editor' })
    await delay(isReading ? 4000 : 500)
    for (let i = 0; i < JUMPS / 2; i++)
      times[isReading ? 'reading' : 'resting'].push((await jump(app, ordinal++, false)).jump)
    await Promise.all([run, app.call('thorough.pause', { session })])
  }
  console.log(
    `A jump: ${median(times.resting).toFixed(0)} ms, and ${median(times.reading).toFixed(0)} ms during the check`,
  )
  return holds(
    'a jump during the check, against one without',
    median(times.reading) / median(times.resting),
    'at most',
    1.3,
  )
}

async function measure(bench: Bench) {
  process.env.STET_MODELS = TEST_MODELS
  await installModels()
  const met = [await cost('zh'), await cost('en')]
  const [short, long] = [await readLongFile(bench, 30, 0), await readLongFile(bench, 3000, MEMORY_SECONDS)]
  console.log(
    `The process: at most ${long.megabytes.toFixed(0)} MB in ${MEMORY_SECONDS} s, on ${long.cores.toFixed(1)} cores`,
  )
  return [
    ...met,
    holds(
      'CPU until the open page is read at 3,000 pages, against 30',
      long.firstPage / short.firstPage,
      'at most',
      1.3,
    ),
    holds(`the process's memory, against ${MOST_MEGABYTES} MB`, long.megabytes / MOST_MEGABYTES, 'at most', 1),
    holds('cores in use, against all but one', long.cores / Math.max(1, availableParallelism() - 1), 'at least', 0.8),
    await jumps(bench),
  ].every(Boolean)
}

/** The thorough check, with the real models. It reads the process's figures from /proc, so it needs Linux. */
export default () => Bench.run(measure)
