import { z } from 'zod'
import type { PythonRequest, RunPython } from '../../service/host.ts'
import { refusal } from '../../service/tools/refusal.ts'
import type { TaskFolder } from './task-folder.ts'

const MAX_FOLDER_BYTES = 64 * 2 ** 20
const MAX_FILES = 1000

/** The code can forge its own reply, so nothing in it is trusted. */
const replySchema = z.object({
  output: z.string(),
  error: z.string().optional(),
  files: z.record(z.string(), z.string()),
})

function checkAmount(sizes: readonly number[], what: string): void {
  if (sizes.length <= MAX_FILES && sizes.reduce((sum, size) => sum + size, 0) <= MAX_FOLDER_BYTES) return
  throw refusal('folder-too-large', `${what} more than Python's limit of ${MAX_FILES} files or 64 MiB.`)
}

/** Python never touches the disk: it gets a copy of the folder, and what it wrote comes back through `TaskFolder`. */
export async function runInFolder(
  run: RunPython,
  folder: TaskFolder,
  request: Omit<PythonRequest, 'files'>,
): Promise<object> {
  const entries = folder.list('.', { recursive: true, hidden: true }).filter(({ type }) => type === 'file')
  checkAmount(
    entries.map(({ bytes = 0 }) => bytes),
    'The task folder holds',
  )
  const files = Object.fromEntries(entries.map(({ path }) => [path, folder.readBytes(path).toString('base64')]))
  const answer = await run({ ...request, files })
  if (answer === null) {
    const advice = `The limit is ${request.seconds} s. Its variables and the files of this call are lost.`
    throw refusal('python-stopped', `The code was stopped. ${advice}`)
  }
  const { output, error, files: changed } = replySchema.parse(JSON.parse(answer))
  const written = Object.entries(changed).map(([path, base64]) => ({ path, bytes: Buffer.from(base64, 'base64') }))
  checkAmount(
    written.map(({ bytes }) => bytes.length),
    'The code wrote',
  )
  for (const { path, bytes } of written) await folder.write(path, bytes)
  return { success: !error, output, error, filesWritten: written.map(({ path }) => path) }
}
