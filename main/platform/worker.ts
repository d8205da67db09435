import { on } from 'node:events'
import { basename, join } from 'node:path'
import { parentPort, Worker, workerData } from 'node:worker_threads'
import { StetError, toProblem, type Problem } from '../core/errors.ts'
import { appRoot } from './paths.ts'

type Message<Result> = { result: Result } | { problem: Problem } | { done: true }

/** The script `main/NAME.worker.ts`, or what the build made of it. Tests run it from source. */
export function workerPath(name: string): string {
  return import.meta.url.endsWith('.ts')
    ? join(appRoot, 'main', `${name}.worker.ts`)
    : join(appRoot, 'out/main', `${basename(name)}.worker.js`)
}

export function startWorker(name: string, data: unknown): Worker {
  return new Worker(workerPath(name), { workerData: data })
}

/** The results of a worker that calls `serveJob`. Its thread ends with the loop, or when `signal` aborts. */
export async function* inWorker<Job, Result>(name: string, job: Job, signal: AbortSignal): AsyncGenerator<Result> {
  const worker = startWorker(name, job)
  try {
    const messages = on(worker, 'message', { signal, close: ['exit'] }) as AsyncIterable<[Message<Result>]>
    for await (const [message] of messages) {
      signal.throwIfAborted()
      if ('done' in message) return
      if ('problem' in message) throw new StetError(message.problem.code, message.problem.message)
      yield message.result
    }
    throw new Error(`the thread ${name} ended early`)
  } finally {
    await worker.terminate()
  }
}

/** The whole of a worker's script. */
export async function serveJob<Job, Result>(work: (job: Job) => AsyncIterable<Result>): Promise<void> {
  const post = (message: Message<Result>): void => parentPort?.postMessage(message)
  try {
    for await (const result of work(workerData as Job)) post({ result })
    post({ done: true })
  } catch (error) {
    post({ problem: toProblem(error) })
  }
}
