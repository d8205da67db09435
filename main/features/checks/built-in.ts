import { isDeepStrictEqual } from 'node:util'
import type { Level } from '../../core/edit/suggestion.ts'
import type { Runner } from '../../service/runner.ts'
import type { Session } from '../../service/session.ts'
import type { Workspace } from '../../service/workspace.ts'
import { documentCheckSettings, type DocumentCheckOptions } from './document/index.ts'
import { planFor, type Plan } from './plan.ts'
import { ProgressStore } from './progress.ts'
import { ChecksRun, type ChecksStatus } from './run.ts'
import { checkSettings, type CheckSettings } from './settings.ts'
import { typedIn, type Typed } from './typed.ts'

/** The wait after an edit. A long document waits longer, as the whole-document checks read all of it again. */
const REST_MS = 1000
const REST_MS_PER_BLOCK = 0.1

/** `settings` and `options` stand in for the stored ones, for this session only. */
export interface ChecksChoice {
  level: Level
  /** The index of the first block in view. Those near it are read before all else. */
  inView?: number
  settings?: Partial<CheckSettings>
  options?: Partial<DocumentCheckOptions>
}

/** The built-in checks of one session. */
export class BuiltInChecks {
  private readonly workspace: Workspace
  private readonly session: Session
  private readonly runner: Runner
  private status: ChecksStatus = { state: 'idle' }
  private latest?: { choice: ChecksChoice; plan: Plan; digests: Typed['digests'] }
  private resting?: NodeJS.Timeout

  constructor(workspace: Workspace, session: Session) {
    this.workspace = workspace
    this.session = session
    this.runner = session.runner(() => workspace.emit({ type: 'checks', session: session.id, status: this.status }))
    session.onEdit(() => {
      clearTimeout(this.resting)
      const rest = REST_MS + REST_MS_PER_BLOCK * session.document.blocks.length
      this.resting = setTimeout(() => this.readTyping(), rest).unref()
    })
  }

  private readTyping(): void {
    if (!this.latest || this.session.signal.aborted) return
    if (!isDeepStrictEqual(this.latest.digests, typedIn(this.session).digests)) this.refresh()
  }

  /** Joins a run of the same plan and replaces any other. Resolves when the last run has ended. */
  async run(choice: ChecksChoice): Promise<ChecksStatus> {
    this.start(choice)
    await this.runner.idle()
    return this.session.signal.aborted ? { state: 'idle' } : this.status
  }

  /** Sees the chosen checks through, or else those of `level`. Gives the rules and checks that have read it all. */
  async finish(level: Level): Promise<string[]> {
    const { state } = await this.run(this.latest?.choice ?? { level })
    return state === 'done' && this.latest ? [...this.latest.plan.rules, ...this.latest.plan.checks] : []
  }

  /** After a change of settings: brings a document that has been checked up to date, in the background. */
  refresh(): void {
    if (this.latest) this.start(this.latest.choice)
  }

  private start(choice: ChecksChoice): void {
    const { settings } = this.workspace
    const plan = planFor(
      choice.level,
      checkSettings.schema.parse({ ...settings.read(checkSettings), ...choice.settings }),
      documentCheckSettings.schema.parse({ ...settings.read(documentCheckSettings), ...choice.options }),
    )
    const typed = typedIn(this.session)
    const { digests } = typed
    if (this.runner.isRunning && isDeepStrictEqual([this.latest?.plan, this.latest?.digests], [plan, digests])) return
    this.latest = { choice, plan, digests }
    this.runner.stop()
    const checking = this.runner.start(async ({ signal, isWanted }) => {
      const report = (status: ChecksStatus): void => {
        if (isWanted()) this.show(status)
      }
      const store = new ProgressStore(this.workspace.database, this.session.id)
      report(await new ChecksRun(this.session, store, plan, typed, signal).finish(report, choice.inView))
    })
    void checking.then((end) => end.state === 'failed' && this.show(end))
    this.show({ state: 'running', stage: 'document', done: 0, total: plan.checks.length })
  }

  private show(status: ChecksStatus): void {
    this.status = status
    this.runner.report()
  }
}
