import { serveJob } from '../../../platform/worker.ts'
import { convert, type Conversion } from './convert.ts'

await serveJob(async function* (job: Conversion) {
  yield await convert(job)
})
