import { Review } from '../../core/edit/review.ts'
import type { Proposal, Suggestion } from '../../core/edit/suggestion.ts'
import { openDocument } from '../../docx/document.ts'
import { readInputFile } from '../../platform/files.ts'
import { serveJob } from '../../platform/worker.ts'
import { checkStyle } from './check.ts'
import type { StyleChoice } from './style.ts'

export interface StyleJob {
  path: string
  name: string
  accepted: Suggestion[]
  style: StyleChoice
}

/** Storing this many takes a few milliseconds, after which the service answers whoever is waiting. */
const BATCH = 300

await serveJob(async function* ({ path, name, accepted, style }: StyleJob): AsyncGenerator<Proposal[]> {
  const document = await openDocument(await readInputFile(path), name)
  const found = [...checkStyle(document, new Review(document, accepted), style)]
  for (let from = 0; from < found.length; from += BATCH) yield found.slice(from, from + BATCH)
})
