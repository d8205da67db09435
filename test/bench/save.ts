import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { appRoot } from '../../main/platform/paths.ts'
import { withFolder } from '../support/measuring.ts'
import { hasShared, NO_SHARED, writeLongDocument } from '../support/shared.ts'
import { holds } from './ratios.ts'
import { SHAPES, writeShape } from './shapes.ts'

const ROUNDS = 5

interface Figures {
  seconds: number
  megabytes: number
}
type Job = () => Figures

const run = (command: string, ...args: string[]): Figures =>
  JSON.parse(
    execFileSync(command, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })
      .trim()
      .split('\n')
      .at(-1)!,
  )

/** Jobs take turns, so that a busy spell falls on all of them alike. */
function medians<Name extends string>(jobs: Record<Name, Job>, rounds = ROUNDS): Record<Name, Figures> {
  const results = Array.from({ length: rounds }, () => Object.values<Job>(jobs).map((job) => job()))
  const median = (i: number, key: keyof Figures) =>
    results.map((round) => round[i]![key]).sort((a, b) => a - b)[rounds >> 1]!
  const entries = Object.keys(jobs).map((name, i) => [
    name,
    { seconds: median(i, 'seconds'), megabytes: median(i, 'megabytes') },
  ])
  for (const [name, { seconds, megabytes }] of entries as [string, Figures][]) {
    console.log(`${name}: ${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`)
  }
  return Object.fromEntries(entries)
}

function installPythonDocx(folder: string) {
  try {
    execFileSync('python3', ['-m', 'venv', join(folder, 'venv')])
    execFileSync(join(folder, 'venv/bin/pip'), ['install', '-q', 'python-docx==1.2.0', 'docx-revisions==0.1.5'], {
      stdio: 'ignore',
    })
    return join(folder, 'venv/bin/python')
  } catch {
    console.log('MISSED python-docx could not be installed, so that ratio was not measured')
    return undefined
  }
}

async function measure(folder: string) {
  const out = join(folder, 'out.docx')
  const once =
    (job: string, file: string, count: number, to = out): Job =>
    () =>
      run(process.execPath, join(import.meta.dirname, 'save-once.ts'), job, file, to, String(count))
  const [short, long] = [300, 3000].map((pages) => writeLongDocument(join(folder, `${pages}.docx`), pages)) as [
    string,
    string,
  ]
  const apply = (file: string, count: number): Job => {
    once('editList', file, count, `${file}.json`)()
    const report = `process.on('exit',()=>console.log(JSON.stringify({seconds:process.uptime(),megabytes:process.resourceUsage().maxRSS/1024})))`
    const cli = join(appRoot, 'main/hosts/cli/index.ts')
    return () =>
      run(process.execPath, `--import=data:text/javascript,${report}`, cli, 'apply', file, `${file}.json`, '--out', out)
  }

  const python = installPythonDocx(folder)
  const { zlib, save, ...others } = medians({
    zlib: once('zlib', long, 0),
    save: once('save', long, 5000),
    ...(python && { 'python-docx': () => run(python, join(import.meta.dirname, 'python_docx.py'), long, out, '5000') }),
  } as Record<'zlib' | 'save' | 'python-docx', Job>)
  const results = [
    holds('open, 5,000 edits and save, against zlib', save.seconds / zlib.seconds, 'at most', 3.5),
    !!python && holds('python-docx against the same', others['python-docx'].seconds / save.seconds, 'at least', 5),
  ]

  const growth = (name: string, tenth: Job, whole: Job) => {
    const [small, large] = Object.values(medians({ [`${name}, a tenth`]: tenth, [name]: whole }, 3)) as [
      Figures,
      Figures,
    ]
    results.push(
      holds(`${name}, time against a tenth`, large.seconds / small.seconds, 'at most', 10),
      holds(`${name}, memory against a tenth`, large.megabytes / small.megabytes, 'at most', 10),
    )
  }
  growth('stet apply, 3,000 pages', apply(short, 500), apply(long, 5000))
  growth('20,000 suggestions with comments', once('review', short, 2000), once('review', long, 20_000))
  for (const [name, [size, make]] of Object.entries(SHAPES)) {
    const jobs: Job[] = []
    for (const count of [size / 10, size]) {
      const file = join(folder, `shape-${count}.docx`)
      await writeShape(file, make(count), name === 'pictures' ? count : 0)
      jobs.push(once('save', file, Math.min(count, (5000 * count) / size)))
    }
    growth(`${size.toLocaleString('en')} ${name}`, jobs[0]!, jobs[1]!)
  }
  return results.every(Boolean)
}

/** Opening, editing and saving long documents. */
export default async function () {
  if (!hasShared) return console.log(`Skipped: ${NO_SHARED}.`)
  return withFolder((folder) => {
    process.env.STET_HOME = folder
    return measure(folder)
  })
}
