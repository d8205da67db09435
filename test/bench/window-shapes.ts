import { join } from 'node:path'
import { holds, median } from './ratios.ts'
import { SHAPES, writeShape } from './shapes.ts'
import { Bench, jump, peakMegabytes } from './window-probes.ts'

const JUMPS = 25

async function report(bench: Bench, name: string, path: string, suggestions: number) {
  const { app, firstPage } = await bench.launchWithSuggestions(path, suggestions)
  const times: Awaited<ReturnType<typeof jump>>[] = []
  for (let i = 0; i < JUMPS; i++) times.push(await jump(app, i, true))
  const figures = [
    firstPage,
    median(times.map((one) => one.jump)),
    median(times.map((one) => one.accept)),
    await peakMegabytes(app),
  ]
  console.log(`| ${name} | ${figures.map((figure) => figure.toFixed(0)).join(' | ')} |`)
  await bench.closeAll()
  return figures[2]!
}

async function measure(bench: Bench) {
  console.log(
    "| File | First page, ms | Jump, ms | Accept, ms | Renderer's peak, MB |\n| --- | --- | --- | --- | --- |",
  )
  const short = await report(bench, '300 ordinary pages', bench.longFile(300), 500)
  for (const [name, [size, make]] of Object.entries(SHAPES)) {
    const path = join(bench.folder, `${name}.docx`)
    await writeShape(path, make(size), name === 'pictures' ? size : 0)
    await report(bench, `${size.toLocaleString('en')} ${name}`, path, 500)
  }
  const long = await report(bench, '20,000 suggestions in 3,000 pages', bench.longFile(3000), 20_000)
  return holds('accept with 20,000 suggestions, against 300 pages', long / short, 'at most', 1.15)
}

/** The window on files that are hard in other ways than length. */
export default () => Bench.run(measure)
