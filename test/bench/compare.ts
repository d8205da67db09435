import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { editedCopy } from '../support/edited-copy.ts'
import { withFolder } from '../support/measuring.ts'
import { hasShared, NO_SHARED, writeLongDocument } from '../support/shared.ts'
import { holds, median } from './ratios.ts'

const ROUNDS = 3
/** A Python with `python-redlines[docxodus]`. */
const PYTHON = process.env.DOCXODUS_PYTHON ?? 'python3'
const DOCXODUS = `
import os, sys
from python_redlines import DocxodusEngine
engine = DocxodusEngine()
old, new = (open(path, 'rb').read() for path in sys.argv[1:])
before = sum(os.times()[:4])
engine.run_redline('Them', old, new)
print(sum(os.times()[:4]) - before)`

/** Two drafts that differ by one edit a page. Each job runs in a process of its own, and is timed in CPU seconds. */
export default async function () {
  if (!hasShared) return console.log(`Skipped: ${NO_SHARED}.`)
  return withFolder(async (folder) => {
    const pairOf = async (pages: number) => {
      const [old, now] = [writeLongDocument(join(folder, `${pages}.docx`), pages), join(folder, `${pages}-new.docx`)]
      writeFileSync(now, await editedCopy(readFileSync(old), 1, pages))
      return [old, now]
    }
    const seconds = (job: string, pair: string[]) =>
      median(
        Array.from({ length: ROUNDS }, () =>
          Number(
            execFileSync(process.execPath, [join(import.meta.dirname, 'compare-once.ts'), job, ...pair], {
              encoding: 'utf8',
            }),
          ),
        ),
      )
    const [short, long] = [await pairOf(300), await pairOf(3000)]
    const [small, large, reading] = [seconds('compare', short), seconds('compare', long), seconds('read', long)]
    console.log(
      `300 pages: ${small.toFixed(2)} s; 3,000 pages: ${large.toFixed(2)} s; reading both: ${reading.toFixed(2)} s`,
    )
    const results = [
      holds('comparing 3,000 pages, against reading both files', large / reading, 'at most', 3),
      holds('ten times the size', large / small, 'at most', 12),
    ]
    const peer = spawnSync(PYTHON, ['-c', DOCXODUS, ...short], { encoding: 'utf8' })
    if (peer.status !== 0) console.log(`Docxodus was not run: ${peer.stderr?.trim().split('\n').at(-1)}`)
    else
      results.push(
        holds(
          `Docxodus (${Number(peer.stdout).toFixed(2)} s) against Stet, at 300 pages`,
          Number(peer.stdout) / small,
          'at least',
          5,
        ),
      )
    return results.every(Boolean)
  })
}
