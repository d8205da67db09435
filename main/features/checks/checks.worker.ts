import { EditedDocument } from '../../core/edit/edited-document.ts'
import type { Suggestion } from '../../core/edit/suggestion.ts'
import { openDocument } from '../../docx/document.ts'
import { readInputFile } from '../../platform/files.ts'
import { serveJob } from '../../platform/worker.ts'
import { runChecks, type CheckRequest } from './check-document.ts'

export interface CheckJob extends CheckRequest {
  path: string
  name: string
  edits: Suggestion[]
}

await serveJob(async function* (job: CheckJob) {
  yield* runChecks(new EditedDocument(await openDocument(await readInputFile(job.path), job.name), job.edits), job)
})
