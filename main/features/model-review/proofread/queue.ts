import type { Failure } from '../../../llm/types.ts'

/** One request's worth of work. */
export interface Job {
  /** Jobs of one lane talk to one service, and are judged by each other's success. */
  lane: Lane
  /** Resolves to nothing when it has succeeded. */
  attempt(): Promise<Failure | undefined>
  /** Smaller jobs that do the same work; none if it cannot be cut. */
  split(): Job[]
  giveUp(failure: Failure): void
}

/** Attempts in a row that a job may lose while no other succeeds. */
const LONELY_ATTEMPTS = 3
/** However well the others do, a job that always fails must not be paid for without end. */
const MOST_ATTEMPTS = 8
/** A request that timed out was probably worked on to its end, and billed. */
const MOST_TIMEOUTS = 3
/** So was one that ran into the token limit. Text that does so every time will not do better. */
const MOST_CUT_OFFS_IN_A_ROW = 3

/** The health of one service during one run. */
export class Lane {
  successes = 0
  failuresInARow = 0
  /** Set once the service counts as down; its remaining jobs are given up unsent. */
  down?: Failure
  private readonly patience: { untried: number; proven: number }

  /** How many failures in a row mean that the service is down, before and after its first success. */
  constructor(patience: Lane['patience']) {
    this.patience = patience
  }

  note(failure: Failure | undefined): void {
    this.failuresInARow = failure ? this.failuresInARow + 1 : 0
    if (!failure) this.successes++
    const isPatient = this.failuresInARow < (this.successes > 0 ? this.patience.proven : this.patience.untried)
    if (failure?.remedy === 'stop' || !isPatient) this.down ??= failure
  }
}

interface History {
  failures: Failure['code'][]
  lonelyAttempts: number
  successesSeen: number
}

function deservesAnotherAttempt({ failures, lonelyAttempts }: History): boolean {
  const timeouts = failures.filter((code) => code === 'timed-out').length
  const cutOffsInARow = failures.length - 1 - failures.findLastIndex((code) => code !== 'cut-off')
  return (
    lonelyAttempts < LONELY_ATTEMPTS &&
    failures.length < MOST_ATTEMPTS &&
    timeouts < MOST_TIMEOUTS &&
    cutOffsInARow < MOST_CUT_OFFS_IN_A_ROW
  )
}

/** Runs jobs, a number at a time. A failed job rejoins the queue for as long as others succeed. */
export class Queue {
  private readonly waiting: Job[] = []
  private readonly histories = new Map<Job, History>()
  private readonly running = new Set<Promise<void>>()
  private readonly concurrency: number
  private readonly mayStart: (job: Job, running: number) => boolean

  /** A job that `mayStart` refuses is left undone. */
  constructor(concurrency: number, mayStart: (job: Job, running: number) => boolean) {
    this.concurrency = concurrency
    this.mayStart = mayStart
  }

  add(job: Job): void {
    this.waiting.push(job)
  }

  /** For work that finishes something already begun. */
  addFirst(...jobs: Job[]): void {
    this.waiting.unshift(...jobs)
  }

  async drain(): Promise<void> {
    try {
      while (this.waiting.length > 0 || this.running.size > 0) {
        const job = this.running.size < this.concurrency ? this.next() : undefined
        if (!job) await Promise.race(this.running)
        else if (this.mayStart(job, this.running.size)) this.start(job)
      }
    } finally {
      await Promise.allSettled(this.running)
    }
  }

  /** After a string of failures, tries elsewhere: the fault may lie in one stretch of the text, not in the service. */
  private next(): Job | undefined {
    const failures = this.waiting[0]?.lane.failuresInARow ?? 0
    const goldenRatio = 0.618
    const at = failures > LONELY_ATTEMPTS ? Math.floor(((failures * goldenRatio) % 1) * this.waiting.length) : 0
    return this.waiting.splice(at, 1)[0]
  }

  private start(job: Job): void {
    if (job.lane.down) return job.giveUp(job.lane.down)
    const attempt = job
      .attempt()
      .then((failure) => this.settle(job, failure))
      .finally(() => this.running.delete(attempt))
    this.running.add(attempt)
  }

  private settle(job: Job, failure: Failure | undefined): void {
    if (failure?.remedy === 'aborted') return
    const parts = failure?.remedy === 'split' ? job.split() : []
    if (parts.length > 0) return this.addFirst(...parts)
    const { lane } = job
    lane.note(failure)
    if (!failure) return
    const earlier = this.histories.get(job)
    const history = {
      failures: [...(earlier?.failures ?? []), failure.code],
      lonelyAttempts: earlier?.successesSeen === lane.successes ? earlier.lonelyAttempts + 1 : 0,
      successesSeen: lane.successes,
    }
    this.histories.set(job, history)
    if (deservesAnotherAttempt(history)) this.add(job)
    else job.giveUp(failure)
  }
}
