import { StetError } from '../../core/errors.ts'
import type { ModelChoice } from '../../llm/choice.ts'
import { addUsage, estimateTokens, noUsage } from '../../llm/tokens.ts'
import type { Runner } from '../../service/runner.ts'
import type { Session } from '../../service/session.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { Models } from '../providers/index.ts'
import { LATEST, type Bank, type StoredScan } from './bank.ts'
import { Ledger, linesOf, linesToScan, type Scope } from './scan/ledger.ts'
import { scan } from './scan/scan.ts'

export interface ScanRequest {
  model: ModelChoice
  scope: Scope
  /** Start over even if an earlier scan has lines left. */
  restart: boolean
}

/** The earlier scan, if it has lines that were not read or that failed. */
function resumable(bank: Bank, { scope, restart }: ScanRequest): StoredScan | undefined {
  const earlier = restart ? undefined : bank.scan()
  const open = earlier ? [...earlier.open, ...earlier.failed.flatMap(({ lines }) => lines)].sort((a, b) => a - b) : []
  return earlier?.scope === scope && open.length > 0 ? { ...earlier, open, failed: [] } : undefined
}

function fresh(bank: Bank, scope: Scope): StoredScan {
  const corrections = bank.store.all('correction')
  const decided = new Set(bank.parsed.questions.filter(({ id }) => corrections.has(id)).flatMap(linesOf))
  const open = linesToScan(bank.sheet, bank.parsed, scope).filter((line) => !decided.has(line))
  return { shape: bank.shape, scope, total: open.length, open, failed: [], usage: noUsage() }
}

/** The model's scans of one document. */
export class Scans {
  readonly runner: Runner
  private readonly workspace: Workspace
  private readonly models: Models
  private readonly session: Session

  constructor(workspace: Workspace, models: Models, session: Session) {
    this.workspace = workspace
    this.models = models
    this.session = session
    this.runner = session.runner()
  }

  /** What would be sent, and where. */
  async plan(bank: Bank, request: ScanRequest): Promise<{ host: string; lines: number; tokens: number }> {
    const { host } = await this.models.destinationOf(request.model)
    const { open } = resumable(bank, request) ?? fresh(bank, request.scope)
    return {
      host,
      lines: open.length,
      tokens: estimateTokens(open.map((line) => bank.sheet.lines[line]!.text).join('\n')),
    }
  }

  stop(): Promise<void> {
    this.runner.stop()
    return this.runner.idle()
  }

  async start(bank: Bank, request: ScanRequest): Promise<void> {
    const { workspace, session, runner } = this
    const model = await this.models.create(request.model, session.id)
    if (runner.isRunning)
      throw new StetError('scan-running', { en: 'A scan is already running.', zh: '扫描正在进行中。' })
    const { store } = bank
    const earlier = resumable(bank, request)
    if (!earlier) store.delete('question')
    let state = earlier ?? fresh(bank, request.scope)
    const ledger = new Ledger(bank.sheet, bank.parsed, bank.found(), state.open)

    const save = (isRunning: boolean, change?: () => void): void => {
      if (session.signal.aborted) return
      const failed = [...Map.groupBy(ledger.failed, ([, problem]) => problem.code).values()].map((entries) => ({
        problem: entries[0]![1],
        lines: entries.map(([line]) => line).sort((a, b) => a - b),
      }))
      state = { ...state, open: [...ledger.open.keys()], failed }
      store.atomically(() => {
        change?.()
        store.put('scan', LATEST, state)
      })
      workspace.emit({ type: 'exam-scan', session: session.id, status: bank.status(state, isRunning) })
    }
    save(true)
    const scanning = runner.start(async ({ signal }) => {
      await scan({
        model,
        ledger,
        signal,
        onBatch: ({ added, replaced, usage }) => {
          state.usage = addUsage(state.usage, usage)
          save(true, () => {
            for (const id of replaced) store.delete('question', id)
            for (const question of added) store.put('question', question.id, question)
          })
        },
      })
      save(false)
    })
    void scanning.then((end) => {
      if (end.state !== 'failed') return
      runner.stop()
      workspace.emit({ type: 'notice', notice: end.problem })
      workspace.emit({ type: 'exam-scan', session: session.id, status: bank.status(state, false) })
    })
  }
}
