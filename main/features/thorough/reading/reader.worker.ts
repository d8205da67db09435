// A process, not a thread: ONNX Runtime can take the whole app down with it when a thread is terminated.
import { availableParallelism, constants, setPriority } from 'node:os'
import { toProblem } from '../../../core/errors.ts'
import type { Language } from '../../../core/wording.ts'
import { loadModel, readerOf } from './load.ts'
import type { Reply, Request } from './questions.ts'
import type { Reader } from './reader.ts'

const readers: Partial<Record<Language, Reader>> = {}
const threads = Math.max(1, availableParallelism() - 1)

async function replyTo({ id, folder, question: { language, text, edit } }: Request): Promise<Reply> {
  try {
    const reader = (readers[language] ??= await readerOf(language, await loadModel(language, folder, threads)))
    return { id, answer: edit ? await reader.weigh(text, edit) : await reader.read(text) }
  } catch (error) {
    return { id, problem: toProblem(error) }
  }
}

if (process.argv.includes('--give-way')) {
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL)
  } catch {
    // It is lower already.
  }
}

let last: Promise<unknown> = Promise.resolve()
process.on('message', (request: Request) => {
  last = last.then(async () => process.send?.(await replyTo(request)))
})
process.on('disconnect', () => process.exit())
