import PQueue from 'p-queue'

/** What is left of the limit after a 429. */
const BACK_OFF = 0.6

/** Admits requests in order, up to a limit that shrinks when the server throttles and grows back as it answers. */
export class Limiter {
  private readonly ceiling: number
  private limit: number
  private readonly queue: PQueue
  private shrunkAt = -Infinity
  private pausedUntil = 0
  private timer?: NodeJS.Timeout

  constructor(ceiling: number) {
    this.ceiling = ceiling
    this.limit = ceiling
    this.queue = new PQueue({ concurrency: ceiling })
  }

  /** Resolves to the function that gives the place back, or to null if `signal` aborts first. */
  acquire(signal: AbortSignal): Promise<(() => void) | null> {
    return new Promise((admit) => {
      void this.queue
        .add(() => new Promise<void>((release) => admit(release)), { signal })
        .catch(() => admit(null))
        .finally(() => this.holdProcess())
      this.holdProcess()
    })
  }

  /** A full round of answers raises the limit by one. */
  answered(): void {
    this.setLimit(Math.min(this.ceiling, this.limit + 1 / Math.floor(this.limit)))
  }

  /** `sentAt` is by `performance.now()`: the 429s of one burst count once. */
  throttled(sentAt: number): void {
    if (sentAt < this.shrunkAt) return
    this.shrunkAt = performance.now()
    this.setLimit(Math.max(1, Math.floor(this.limit * BACK_OFF)))
  }

  /** Holds back every request, since a rate limit is the account's and not one request's. */
  pause(milliseconds: number): void {
    if (milliseconds <= 0 || performance.now() + milliseconds <= this.pausedUntil) return
    this.pausedUntil = performance.now() + milliseconds
    this.queue.pause()
    clearTimeout(this.timer)
    this.timer = setTimeout(() => this.queue.start(), Math.ceil(milliseconds) + 1)
    this.holdProcess()
  }

  /** A pause must keep a command alive only while a request is waiting for it to end. */
  private holdProcess(): void {
    if (this.queue.size > 0) this.timer?.ref()
    else this.timer?.unref()
  }

  private setLimit(limit: number): void {
    this.limit = limit
    this.queue.concurrency = Math.floor(limit)
  }
}
