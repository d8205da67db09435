import { openDocument } from '../../docx/document.ts'
import { readInputFile } from '../../platform/files.ts'
import { serveJob } from '../../platform/worker.ts'
import { collectFacts } from './document/facts.ts'
import type { DocumentCheckOptions } from './document/options.ts'

export interface FactsJob {
  path: string
  name: string
  options: DocumentCheckOptions
}

await serveJob(async function* ({ path, name, options }: FactsJob) {
  yield collectFacts(await openDocument(await readInputFile(path), name), options)
})
