import { fork, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { StetError } from '../../../core/errors.ts'
import { workerPath } from '../../../platform/worker.ts'
import type { AnswerTo, Question, Reply, Request } from './questions.ts'

/** It holds some 400 MB, and starts again in a few seconds. */
const IDLE_MILLISECONDS = 10 * 60_000

function ended(cause: string): StetError {
  return new StetError('reader-ended', {
    en: `The process that runs the model ended (${cause}), perhaps for lack of memory. What it had read is kept.`,
    zh: `运行模型的进程意外退出（${cause}），可能是内存不足。已检查的部分不会丢失。`,
  })
}

/** The one child process that runs the models. It starts at the first question, and again after it has ended. */
export class ReaderProcess {
  private readonly givesWay: boolean
  private child?: ChildProcess
  private readonly waiting = new Map<number, PromiseWithResolvers<Reply>>()
  private lastId = 0
  private idle?: NodeJS.Timeout

  /** With `givesWay`, it runs at a lower priority than the window. */
  constructor(givesWay: boolean) {
    this.givesWay = givesWay
  }

  async ask<Asked extends Question>(question: Asked, folder: string): Promise<AnswerTo<Asked>> {
    const request: Request = { id: ++this.lastId, folder, question }
    const waiter = Promise.withResolvers<Reply>()
    this.waiting.set(request.id, waiter)
    clearTimeout(this.idle)
    this.started().send(request)
    const reply = await waiter.promise.finally(() => this.waiting.delete(request.id))
    clearTimeout(this.idle)
    this.idle = setTimeout(() => void this.stop(), IDLE_MILLISECONDS).unref()
    if ('problem' in reply) throw new StetError(reply.problem.code, reply.problem.message)
    return reply.answer as AnswerTo<Asked>
  }

  private started(): ChildProcess {
    if (this.child) return this.child
    const child = fork(workerPath('features/thorough/reading/reader'), this.givesWay ? ['--give-way'] : [], {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    const end = (cause: string): void => {
      if (this.child !== child) return
      this.child = undefined
      for (const { reject } of this.waiting.values()) reject(ended(cause))
    }
    child.on('message', (reply: Reply) => this.waiting.get(reply.id)?.resolve(reply))
    child.on('exit', (status, signal) => end(signal ?? String(status)))
    child.on('error', ({ message }) => end(message))
    return (this.child = child)
  }

  async stop(): Promise<void> {
    clearTimeout(this.idle)
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit')
  }
}
