import { hasShared, NO_SHARED } from '../support/shared.ts'
import { measureGrowth, timeChecks } from './checks.ts'
import { holds } from './ratios.ts'

const MOST_CPU_TO_CHINESE = 1.5

export default async function () {
  if (!hasShared) return console.log(`Skipped: ${NO_SHARED}.`)
  const [chinese, english] = [await timeChecks(300, 'zh'), await timeChecks(300, 'en')]
  const isCheap = holds('English CPU to Chinese', english.cpu / chinese.cpu, 'at most', MOST_CPU_TO_CHINESE)
  return measureGrowth(english, await timeChecks(3000, 'en')) && isCheap
}
