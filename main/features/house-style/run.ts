import { basename } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Proposal } from '../../core/edit/suggestion.ts'
import { toProblem, type Problem } from '../../core/errors.ts'
import { inWorker } from '../../platform/worker.ts'
import type { Runner } from '../../service/runner.ts'
import type { Session } from '../../service/session.ts'
import type { Workspace } from '../../service/workspace.ts'
import { isHouseStyleRule } from './context.ts'
import type { StyleJob } from './house-style.worker.ts'
import type { StyleLibrary } from './library.ts'
import type { StyleChoice } from './style.ts'

export const CHECKER_ID = 'house-style'

export interface StyleStatus {
  /** Null where formatting is not checked. */
  style: string | null
  state: 'idle' | 'running' | 'done' | 'failed'
  problem?: Problem
}

/** What is wrong with a file, or an open document as it now reads, in batches. Nothing joins its review. */
export function findFaults(
  document: Session | { path: string },
  style: StyleChoice,
  stop?: AbortSignal,
): AsyncGenerator<Proposal[]> {
  const session = 'review' in document ? document : undefined
  const accepted = session?.review.suggestions().filter(({ decision }) => decision === 'accepted') ?? []
  const job = { path: session?.copyPath ?? document.path, name: basename(document.path), accepted, style }
  const signal = stop ?? session?.signal ?? new AbortController().signal
  return inWorker<StyleJob, Proposal[]>('features/house-style/house-style', job, signal)
}

/** Keeps one session's findings in line with the style that was chosen for it. */
export class StyleRun {
  status: StyleStatus = { style: null, state: 'idle' }
  private readonly session: Session
  private readonly library: StyleLibrary
  private readonly runner: Runner

  constructor(workspace: Workspace, library: StyleLibrary, session: Session) {
    this.session = session
    this.library = library
    this.runner = session.runner(() => workspace.emit({ type: 'houseStyle', session: session.id, status: this.status }))
  }

  /** Replaces any check under way, and resolves when the last one has ended. Null takes the open findings back. */
  async check(style: string | null): Promise<StyleStatus> {
    this.runner.stop()
    this.show({ style, state: style ? 'running' : 'idle' })
    void this.runner.start(async ({ signal, isWanted }) => {
      const problem = await this.find(style, signal).then(() => undefined, toProblem)
      if (!isWanted()) return
      if (style)
        this.session.record(CHECKER_ID, this.blocks(), problem ? { state: 'failed', ...problem } : { state: 'checked' })
      this.show({ style, state: problem ? 'failed' : style ? 'done' : 'idle', problem })
    })
    await this.runner.idle()
    return this.status
  }

  private blocks(): string[] {
    return this.session.document.blocks.filter(({ text }) => text.trim() !== '').map(({ id }) => id)
  }

  private async find(style: string | null, signal: AbortSignal): Promise<void> {
    const { session } = this
    session.record(CHECKER_ID, [...session.outcomes(CHECKER_ID).keys()], null)
    const stale = new Set(
      session.review.suggestions().flatMap(({ id, source }) => (isHouseStyleRule(source) ? id : [])),
    )
    try {
      for await (const found of style ? findFaults(session, await this.library.load(style), signal) : []) {
        for (const proposal of stale.size > 0 ? found : []) stale.delete(session.twinOf(proposal)?.id ?? 0)
        session.propose(found)
        await nextTurn()
      }
    } finally {
      // The findings of another style must not stand under this one's name, even if this one fails.
      if (!signal.aborted) session.withdraw([...stale])
    }
  }

  private show(status: StyleStatus): void {
    this.status = status
    this.runner.report()
  }
}
