import { readFileSync, writeFileSync } from 'node:fs'
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { touchesLocked } from '../../main/core/block.ts'
import { noChanges } from '../../main/core/edit/changes.ts'
import { Review } from '../../main/core/edit/review.ts'
import { proposalFrom } from '../../main/core/edit/suggestion.ts'
import { openDocument, type WordDocument } from '../../main/docx/document.ts'
import { Package } from '../../main/docx/package/package.ts'
import { revisionsOf } from '../../main/docx/revisions/index.ts'
import { saveCopy } from '../../main/docx/save.ts'

// One measurement in a fresh process, so that none profits from another's warm compiler: JOB FILE OUT COUNT.

const [job, file, out, count] = process.argv.slice(2) as [string, string, string, string]

/** Two characters in each of `count` body paragraphs, evenly spread. */
function places({ blocks }: WordDocument) {
  const span = { start: 2, end: 4 }
  const fit = blocks.filter((block) => block.story === 'body' && block.text.length >= 8 && !touchesLocked(block, span))
  const wanted = Math.min(Number(count), fit.length)
  return Array.from({ length: wanted }, (_, i) => ({ block: fit[Math.floor((i * fit.length) / wanted)]!.id, ...span }))
}

const open = () => openDocument(readFileSync(file), file)

const JOBS: Record<string, () => Promise<unknown>> = {
  zlib: async () =>
    deflateRawSync(inflateRawSync(new Package(readFileSync(file), file).entry('word/document.xml')!.compressed)),
  save: async () => {
    const document = await open()
    const splices = places(document).map((place) => ({ ...place, insert: [{ text: '修改' }] }))
    writeFileSync(
      out,
      (await saveCopy(document, { ...noChanges(), splices }, { author: 'Stet', marks: 'tracked' })).bytes,
    )
  },
  accept: async () => {
    const document = await open()
    const verdicts = revisionsOf(document).map(({ part, mark }) => ({ part, mark, verdict: 'accept' as const }))
    if (verdicts.length !== Number(count)) throw new Error(`${file} has ${verdicts.length} revisions`)
    writeFileSync(
      out,
      (await saveCopy(document, { ...noChanges(), verdicts }, { author: 'Stet', marks: 'tracked' })).bytes,
    )
  },
  review: async () => {
    const document = await open()
    const suggestions = places(document).map((place, i) => ({
      ...proposalFrom(document.block(place.block)!, {
        ...place,
        replacement: '修改',
        category: 'spell',
        reason: '错别字',
        source: 'model',
      }),
      id: i + 1,
      decision: 'pending' as const,
    }))
    const changes = new Review(document, suggestions).withPendingAccepted().changes({ comment: () => '错别字' })
    writeFileSync(out, (await saveCopy(document, changes, { author: 'Stet', marks: 'tracked' })).bytes)
  },
  editList: async () => {
    const edits = places(await open()).map(({ block, ...span }) => ({ paragraph: block, ...span, replacement: '修改' }))
    writeFileSync(out, JSON.stringify(edits))
  },
}

const started = performance.now()
const before = process.cpuUsage()
await JOBS[job]!()
const { user, system } = process.cpuUsage(before)
console.log(
  JSON.stringify({
    seconds: (performance.now() - started) / 1000,
    megabytes: process.resourceUsage().maxRSS / 1024,
    cpuSeconds: (user + system) / 1e6,
  }),
)
