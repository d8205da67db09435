import { setImmediate as nextTurn } from 'node:timers/promises'
import type { BlockId } from '../../core/block.ts'
import type { Finding, Proposal, Suggestion } from '../../core/edit/suggestion.ts'
import { toProblem, type Problem } from '../../core/errors.ts'
import { inWorker } from '../../platform/worker.ts'
import type { Session } from '../../service/session.ts'
import type { CheckResult } from './check-document.ts'
import type { CheckJob } from './checks.worker.ts'
import { PersonalDictionary } from './dictionary.ts'
import { DOCUMENT_CHECKS } from './document/index.ts'
import type { Plan } from './plan.ts'
import { resume, type ProgressStore } from './progress.ts'
import { SKIP_REASONS } from './prose.ts'
import { isProseRule, isReportedAt } from './rules.ts'
import type { Typed } from './typed.ts'

export type ChecksStatus =
  | { state: 'idle' | 'done'; problem?: undefined }
  | { state: 'running'; stage: 'document' | 'paragraphs'; done: number; total: number; problem?: undefined }
  | { state: 'failed'; problem: Problem }

/** Storing this many findings takes a few milliseconds, after which the service answers whoever is waiting. */
const FINDINGS_PER_TURN = 300
const LONG_DOCUMENT_BLOCKS = 1000
const BLOCKS_IN_VIEW = 60

function failure(what: Problem['message'], { message }: Problem): Problem {
  return {
    code: 'checks-failed',
    message: { en: `${what.en} could not finish. ${message.en}`, zh: `${what.zh}未能完成。${message.zh}` },
  }
}

/** Brings one session's built-in findings and outcomes into line with a plan, doing only what is not yet done. */
export class ChecksRun {
  private readonly session: Session
  private readonly store: ProgressStore
  private readonly plan: Plan
  private readonly typed: Typed
  private readonly signal: AbortSignal
  private readonly dictionary: PersonalDictionary
  private readonly blocks: BlockId[]

  constructor(session: Session, store: ProgressStore, plan: Plan, typed: Typed, signal: AbortSignal) {
    this.store = store
    this.typed = typed
    this.session = session
    this.plan = plan
    this.signal = signal
    this.dictionary = new PersonalDictionary(plan.dictionary)
    this.blocks = typed.document.blocks.filter(({ text, pieces }) => pieces || text.trim() !== '').map(({ id }) => id)
  }

  /** Never rejects: a failure is recorded on the paragraphs that it leaves unchecked, and returned. */
  async finish(report: (status: ChecksStatus) => void, inView?: number): Promise<ChecksStatus> {
    let problem: Problem | undefined
    try {
      problem = await this.check(report, inView)
    } catch (error) {
      if (this.signal.aborted) return { state: 'idle' }
      problem = failure({ en: 'The built-in checks', zh: '内置检查' }, toProblem(error))
    }
    if (!problem) return { state: 'done' }
    // Where every paragraph was read, what failed was a check of them all.
    const unread = this.unread()
    this.session.record('built-in', unread.length > 0 ? unread : this.blocks, { state: 'failed', ...problem })
    return { state: 'failed', problem }
  }

  private unread(): BlockId[] {
    const outcomes = this.session.outcomes('built-in')
    return this.blocks.filter((id) => (outcomes.get(id)?.state ?? 'failed') === 'failed')
  }

  /** Onward from the block at `inView`, and then from the start. A short document is read too soon for this to matter. */
  private inReadingOrder(blocks: BlockId[], inView: number | undefined): Pick<CheckJob, 'blocks' | 'urgent'> {
    if (inView === undefined || this.blocks.length < LONG_DOCUMENT_BLOCKS) return { blocks, urgent: 0 }
    const from = Math.max(
      0,
      blocks.findIndex((id) => (this.session.review.baseBlock(id)?.index ?? 0) >= inView),
    )
    return { blocks: blocks.slice(from).concat(blocks.slice(0, from)), urgent: BLOCKS_IN_VIEW }
  }

  private async check(
    report: (status: ChecksStatus) => void,
    inView: number | undefined,
  ): Promise<Problem | undefined> {
    const { session, store, plan } = this
    this.signal.throwIfAborted()
    const saved = session.outcomes('built-in').size > 0 ? store.read() : undefined
    const { progress, paragraphsHold, retyped } = resume(saved, plan, this.typed.digests)
    if (!paragraphsHold) session.record('built-in', [...session.outcomes('built-in').keys()], null)
    session.record('built-in', retyped, null)
    const blocks = this.unread()
    session.record('built-in', blocks, null)
    store.save(progress)
    this.withdraw(session.review.suggestions().filter((suggestion) => this.isUnwanted(suggestion)))

    const checks = plan.checks.filter((id) => !progress.checks.includes(id))
    if (checks.length + blocks.length === 0) return undefined
    let [checksLeft, blocksLeft] = [checks.length, blocks.length]
    const reportProgress = (): void => {
      const [total, left] = checksLeft > 0 ? [plan.checks.length, checksLeft] : [this.blocks.length, blocksLeft]
      report({ state: 'running', stage: checksLeft > 0 ? 'document' : 'paragraphs', done: total - left, total })
    }
    reportProgress()

    let problem: Problem | undefined
    const { rules, dialect, options } = plan
    const job = {
      path: session.copyPath,
      name: session.name,
      edits: this.typed.edits,
      checks,
      options,
      ...this.inReadingOrder(blocks, inView),
      prose: { rules, dialect },
    }
    for await (const result of inWorker<CheckJob, CheckResult>('features/checks/checks', job, this.signal)) {
      if (result.kind === 'paragraphs') {
        await this.takeParagraphs(result)
        blocksLeft -= result.blocks.length
      } else if (result.kind === 'document') {
        const earlier = session.review.suggestions().filter(({ source }) => source === result.check)
        await this.replace(earlier, result.findings)
        progress.checks.push(result.check)
        this.signal.throwIfAborted()
        store.save(progress)
        checksLeft--
      } else {
        const { title } = DOCUMENT_CHECKS.find(({ id }) => id === result.check)!
        problem ??= failure({ en: `The check “${title.en}”`, zh: `“${title.zh}”检查` }, result.problem)
        checksLeft--
      }
      reportProgress()
    }
    return problem
  }

  private async takeParagraphs({ blocks, findings }: CheckResult & { kind: 'paragraphs' }): Promise<void> {
    const { session } = this
    const earlier = blocks.flatMap(({ id }) => session.review.suggestionsIn(id))
    await this.replace(
      earlier.filter(({ source }) => isProseRule(source)),
      findings,
    )
    for (const [code, group] of Map.groupBy(blocks, ({ skip }) => skip)) {
      const ids = group.map(({ id }) => id)
      session.record(
        'built-in',
        ids,
        code ? { state: 'skipped', code, message: SKIP_REASONS[code] } : { state: 'checked' },
      )
    }
  }

  /** Proposes `findings`, and withdraws those of `earlier` that were not found again. */
  private async replace(earlier: readonly Suggestion[], findings: readonly Finding[]): Promise<void> {
    const { session } = this
    const proposals = findings
      .map((finding) => this.typed.document.proposalFrom(finding))
      .filter((proposal) => !this.isUnwanted(proposal))
    const twins = earlier.length > 0 ? proposals.map((proposal) => [session.twinOf(proposal), proposal] as const) : []
    // After typing, the same characters can have other neighbours, or be in conflict with another figure.
    const gist = ({ seen, reason }: Proposal): string => JSON.stringify([seen.text, reason])
    const isCurrent = (twin: Suggestion, proposal: Proposal): boolean =>
      twin.source !== proposal.source || gist(twin) === gist(proposal)
    const foundAgain = new Set(twins.flatMap(([twin, proposal]) => (twin && isCurrent(twin, proposal) ? twin.id : [])))
    this.withdraw(earlier.filter(({ id }) => !foundAgain.has(id)))
    for (let from = 0; from < proposals.length; from += FINDINGS_PER_TURN) {
      session.propose(proposals.slice(from, from + FINDINGS_PER_TURN))
      await nextTurn()
      this.signal.throwIfAborted()
    }
  }

  private withdraw(suggestions: readonly Suggestion[]): void {
    this.session.withdraw(suggestions.map(({ id }) => id))
  }

  /** Whether it comes from a built-in check that the plan silences. */
  private isUnwanted({ source, category, seen, word }: Proposal): boolean {
    const { rules, checks, level } = this.plan
    const judged = category === 'spell' ? seen : (word ?? seen)
    if (isProseRule(source)) return !rules.includes(source) || this.dictionary.covers(seen.text, judged)
    if (!DOCUMENT_CHECKS.some(({ id }) => id === source)) return false
    return !checks.includes(source) || !isReportedAt(level, category)
  }
}
