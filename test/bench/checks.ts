import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { withApp } from '../support/measuring.ts'
import { hasShared, NO_SHARED, writeLongDocument } from '../support/shared.ts'
import { holds } from './ratios.ts'

const MOST_GROWTH = 11

export function timeChecks(pages: number, language: string) {
  return withApp(async ({ workspace, features }, folder) => {
    const path = join(folder, 'long.docx')
    writeLongDocument(path, pages, language)
    const session = await workspace.open(path)
    const stalls = monitorEventLoopDelay()
    stalls.enable()
    const [began, cpuBefore] = [performance.now(), process.cpuUsage()]
    const elapsed = () => (performance.now() - began) / 1000
    let first = Infinity
    workspace.subscribe(({ type }) => {
      if (type === 'suggestions') first = Math.min(first, elapsed())
    })
    const { problem } = await features.checks.commands['checks.run'].handler(
      { session: session.id, level: 'editor', inView: 0 },
      workspace,
    )
    const [seconds, { user, system }] = [elapsed(), process.cpuUsage(cpuBefore)]
    stalls.disable()
    if (problem) throw new Error(problem.message.en)
    console.log(
      `${language}, ${pages} pages: ${seconds.toFixed(1)} s (${((user + system) / 1e6).toFixed(1)} s of CPU), ` +
        `${session.review.suggestions().length} findings, the first after ${first.toFixed(1)} s; ` +
        `the service's longest pause was ${(stalls.max / 1e6).toFixed(0)} ms`,
    )
    return { seconds, first, cpu: (user + system) / 1e6 }
  })
}

type Timing = Awaited<ReturnType<typeof timeChecks>>

export function measureGrowth(short: Timing, long: Timing) {
  return holds('3,000 pages to 300', long.seconds / short.seconds, 'at most', MOST_GROWTH) && long.first < long.seconds
}

export default async function () {
  if (!hasShared) return console.log(`Skipped: ${NO_SHARED}.`)
  return measureGrowth(await timeChecks(300, 'zh'), await timeChecks(3000, 'zh'))
}
