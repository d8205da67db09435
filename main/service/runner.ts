import { toProblem, type Problem } from '../core/errors.ts'

/** What long work is handed. */
export interface Run {
  /** Aborts when the runner is stopped or its session closes. */
  readonly signal: AbortSignal
  /** False once it is paused, stopped or replaced: finish what is under way, and begin nothing more. */
  isWanted(): boolean
  /** Asks for a report of progress soon; many calls make one. */
  progressed(): void
}

export type RunEnd<Result> =
  | { state: 'done'; result: Result }
  | { state: 'failed'; problem: Problem }
  /** It was paused, stopped or replaced, and whoever did that has the last word. */
  | { state: 'interrupted' }

const REPORT_MILLISECONDS = 150

/**
 * The life of one kind of long work on one session. Runs never overlap: each waits for the one before it.
 * To resume is to start again, with work that skips whatever is already stored.
 */
export class Runner {
  private readonly closing: AbortSignal
  private readonly onReport?: () => void
  private stopping = new AbortController()
  private wanted?: Run
  private last: Promise<unknown> = Promise.resolve()
  private timer?: NodeJS.Timeout

  constructor(closing: AbortSignal, onReport?: () => void) {
    this.closing = closing
    this.onReport = onReport
  }

  get isRunning(): boolean {
    return this.wanted?.isWanted() ?? false
  }

  /** Aborts at the next stop. For short work that may go on beside a run. */
  get signal(): AbortSignal {
    return AbortSignal.any([this.closing, this.stopping.signal])
  }

  /** Replaces the run under way, if any. Never rejects. */
  start<Result>(work: (run: Run) => Promise<Result>): Promise<RunEnd<Result>> {
    const { signal } = this
    const run: Run = {
      signal,
      isWanted: () => this.wanted === run && !signal.aborted,
      progressed: () => void (this.timer ??= setTimeout(() => this.report(), REPORT_MILLISECONDS).unref()),
    }
    this.wanted = run
    const end = this.last
      .then(() => work(run))
      .then(
        (result): RunEnd<Result> => ({ state: 'done', result }),
        (error: unknown): RunEnd<Result> => ({ state: 'failed', problem: toProblem(error) }),
      )
      .then((reached): RunEnd<Result> => {
        if (!run.isWanted()) return { state: 'interrupted' }
        this.wanted = undefined
        return reached
      })
    this.last = end
    return end
  }

  /** Lets what is under way finish, since it may be paid for. */
  pause(): void {
    this.wanted = undefined
  }

  stop(): void {
    this.stopping.abort()
    this.stopping = new AbortController()
  }

  /** Reports now, in place of any report that was due. */
  report(): void {
    clearTimeout(this.timer)
    this.timer = undefined
    if (!this.closing.aborted) this.onReport?.()
  }

  /** Resolves when nothing is under way, runs that start in the meantime included. */
  async idle(): Promise<void> {
    for (let awaited; awaited !== this.last;) await (awaited = this.last)
  }
}
