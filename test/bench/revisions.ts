import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { withFolder } from '../support/measuring.ts'
import { hasShared, NO_SHARED, writeLongDocument } from '../support/shared.ts'
import { holds, median } from './ratios.ts'

const REVISIONS = 10_000
const ROUNDS = 3

/** Opening a 3,000-page file that has 10,000 revisions and saving it: with 5,000 edits, or with all of them accepted. */
export default async function () {
  if (!hasShared) return console.log(`Skipped: ${NO_SHARED}.`)
  return withFolder(async (folder) => {
    const once = (job: string, file: string, count: number, out = join(folder, 'out.docx')): number =>
      JSON.parse(
        execFileSync(process.execPath, [join(import.meta.dirname, 'save-once.ts'), job, file, out, String(count)], {
          encoding: 'utf8',
        }),
      ).cpuSeconds
    const revised = join(folder, 'revised.docx')
    once('save', writeLongDocument(join(folder, 'long.docx'), 3000), REVISIONS, revised)
    const rounds = Array.from({ length: ROUNDS }, () => [
      once('save', revised, 5000),
      once('accept', revised, REVISIONS),
    ])
    const [save, accept] = [0, 1].map((i) => median(rounds.map((round) => round[i]!))) as [number, number]
    console.log(`save: ${save.toFixed(2)} CPU s; accept ${REVISIONS}: ${accept.toFixed(2)} CPU s`)
    return holds('accepting 10,000 revisions, against a save', accept / save, 'at most', 2)
  })
}
