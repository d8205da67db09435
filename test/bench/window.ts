import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { holds, median } from './ratios.ts'
import { Bench, dropToFirstFinding, dropToFirstPage, jump, peakMegabytes } from './window-probes.ts'

const ROUNDS = 3
const TIMED_JUMPS = 40
const JUMPS = 1000

/** docx-preview with its defaults, on the whole file, in a bare window of the same Electron. */
async function wholeFile(bench: Bench, path: string) {
  const app = await bench.launch()
  const opened = app.electron.waitForEvent('window')
  await app.electron.evaluate(({ BrowserWindow }) =>
    new BrowserWindow({ width: 1400, height: 900, webPreferences: { partition: 'bare' } }).loadURL(
      'data:text/html,<input type=file><main></main>',
    ),
  )
  const page = await opened
  for (const script of ['jszip/dist/jszip.min.js', 'docx-preview']) {
    await page.addScriptTag({ content: readFileSync(createRequire(import.meta.url).resolve(script), 'utf8') })
  }
  await page.setInputFiles('input', path)
  const milliseconds = await page.evaluate(async () => {
    const start = performance.now()
    await (window as any).docx.renderAsync(document.querySelector('input')!.files![0], document.querySelector('main'))
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))
    return performance.now() - start
  })
  return { milliseconds, megabytes: await peakMegabytes(app) }
}

async function opening(bench: Bench, path: string) {
  const theirs: Awaited<ReturnType<typeof wholeFile>>[] = []
  const ours: Record<'firstPage' | 'ready' | 'finding', number>[] = []
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(await wholeFile(bench, path))
    await bench.closeAll()
    const app = await bench.launch()
    ours.push({ ...(await dropToFirstPage(app, path)), finding: await dropToFirstFinding(app) })
    await bench.closeAll()
  }
  const whole = {
    time: median(theirs.map(({ milliseconds }) => milliseconds)),
    memory: median(theirs.map(({ megabytes }) => megabytes)),
  }
  console.log(`docx-preview on the whole file: ${whole.time.toFixed(0)} ms, ${whole.memory.toFixed(0)} MB`)
  const [firstPage, ready, finding] = (['firstPage', 'ready', 'finding'] as const).map((step) =>
    Math.round(median(ours.map((one) => one[step]))),
  ) as [number, number, number]
  console.log(`Drop to first page: ${firstPage} ms; ready for work: ${ready} ms; first finding: ${finding} ms`)
  const met = [
    holds('docx-preview on the whole file, against drop to first page', whole.time / firstPage, 'at least', 30),
    holds('first finding on the open page, against first page', finding / firstPage, 'at most', 2),
  ].every(Boolean)
  return { met, whole }
}

async function measure(bench: Bench) {
  const [shortFile, longFile] = [bench.longFile(300), bench.longFile(3000)]
  const { met, whole } = await opening(bench, longFile)
  const apps = [
    (await bench.launchWithSuggestions(shortFile, 500)).app,
    (await bench.launchWithSuggestions(longFile, 5000)).app,
  ]
  const times = apps.map(() => [] as Awaited<ReturnType<typeof jump>>[])
  for (let i = 0; i < TIMED_JUMPS; i++)
    for (const [which, app] of apps.entries()) times[which]!.push(await jump(app, i, true))
  const results = (['jump', 'accept'] as const).map((step) => {
    const [short, long] = times.map((all) => median(all.map((one) => one[step]))) as [number, number]
    console.log(`${step}: ${short.toFixed(0)} ms at 300 pages, ${long.toFixed(0)} ms at 3,000`)
    return holds(`${step}, against 300 pages`, long / short, 'at most', 1.15)
  })

  const before = await peakMegabytes(apps[1]!)
  for (let i = 0; i < JUMPS; i++) await jump(apps[1]!, TIMED_JUMPS + i, false)
  const after = await peakMegabytes(apps[1]!)
  console.log(
    `Renderer's peak: ${before.toFixed(0)} MB after the timed jumps, ${after.toFixed(0)} MB after ${JUMPS} more`,
  )
  return [
    met,
    ...results,
    holds("renderer's peak memory, against docx-preview on the whole file", before / whole.memory, 'at most', 0.3),
    holds('the same after 1,000 jumps, against before them', after / before, 'at most', 1.25),
  ].every(Boolean)
}

/** The window at 3,000 pages. */
export default () => Bench.run(measure)
