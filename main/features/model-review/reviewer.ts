import { randomUUID } from 'node:crypto'
import type { Destination } from '../../core/destination.ts'
import { effectOf } from '../../core/edit/op-table.ts'
import { originOf } from '../../core/edit/origins.ts'
import { StetError } from '../../core/errors.ts'
import { blocksIn } from '../../core/scope.ts'
import { noUsage } from '../../llm/tokens.ts'
import type { Usage } from '../../llm/types.ts'
import type { Run, Runner } from '../../service/runner.ts'
import type { Session } from '../../service/session.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { Models } from '../providers/index.ts'
import { read } from './reading.ts'
import { DIMENSIONS, summarizeRejections, type Dimension } from './rounds/dimensions.ts'
import { liveDimensions, tallyRounds, type Round, type TalliedRound } from './rounds/rounds.ts'
import { BUDGET_REACHED, costOf, INTERRUPTED, type Cost, type ModelReview, type RunOptions } from './run.ts'
import { passesOf, setUp, type Setup } from './setup.ts'
import { ModelReviewStore } from './store.ts'

export interface Estimate {
  batches: number
  /** Paragraphs that are not sent, since the model has answered them before. */
  cachedParagraphs: number
  usage: Usage
  cost?: Cost
  /** Every host that will receive text. */
  hosts: string[]
  destinations: Destination[]
}

export interface ReviewSummary extends Pick<
  ModelReview,
  'usage' | 'cost' | 'dropped' | 'problem' | 'verifierProblem' | 'ending'
> {
  unverified: number
  rounds: TalliedRound[]
}

/** The model's review of one session: its current run, and the rounds of its deep reviews. */
export class Reviewer {
  run?: ModelReview
  private readonly rounds: Round[]
  private readonly workspace: Workspace
  private readonly session: Session
  private readonly store: ModelReviewStore<{ run?: ModelReview; rounds: Round[] }>
  private readonly models: Models
  private readonly runner: Runner

  constructor(workspace: Workspace, models: Models, session: Session) {
    this.models = models
    this.runner = session.runner(() => this.announce())
    this.workspace = workspace
    this.session = session
    this.store = new ModelReviewStore(workspace.database, session.id)
    const { run, rounds = [] } = (workspace.host.window ? this.store.state() : undefined) ?? {}
    this.run = run?.status === 'running' ? { ...run, status: 'paused', problem: INTERRUPTED } : run
    this.rounds = rounds
  }

  talliedRounds(): TalliedRound[] {
    return this.rounds.length > 0 ? tallyRounds(this.rounds, this.session.review) : []
  }

  async estimate(options: RunOptions): Promise<Estimate> {
    const setup = await setUp(this.workspace, this.models, this.session, options)
    const round = options.deep ? this.newRound('', DIMENSIONS, setup) : undefined
    const { toSend, cached, estimate } = await setup.plan(passesOf(options, '', round))
    const answered = cached.flatMap(({ passages }) => passages.flatMap(({ occurrences }) => occurrences))
    return {
      batches: toSend.length,
      cachedParagraphs: new Set(answered.map(({ block }) => block.id)).size,
      usage: estimate,
      cost: costOf(estimate, setup.rates.model),
      hosts: [...new Set(setup.destinations.map(({ host }) => host))],
      destinations: setup.destinations,
    }
  }

  /** Returns once the run has begun. */
  async start(options: RunOptions): Promise<ModelReview> {
    const setup = await setUp(this.workspace, this.models, this.session, options)
    if (this.run?.status === 'running')
      throw new StetError('review-running', { en: 'A review is already running.', zh: '已有一次审阅正在进行。' })
    blocksIn(this.session.review.blocks(), options.scope)
    this.runner.stop()
    const dropped = { noOp: 0, invented: 0, invalid: 0 }
    const run: ModelReview = { id: randomUUID(), options, status: 'running', batches: [], usage: noUsage(), dropped }
    this.run = run
    if (options.deep) this.beginRound(run, setup)
    this.proceed(run, setup)
    return run
  }

  /** A whole review with nobody to ask. A model's failure is its `problem`, not an exception. */
  async runToEnd(options: RunOptions): Promise<ReviewSummary> {
    const run = await this.start({ ...options, unattended: true })
    await this.runner.idle()
    const { usage, cost, dropped, problem, verifierProblem, ending } = run
    const unverified = this.session.review.suggestions().filter((suggestion) => suggestion.unverified).length
    const rounds = this.talliedRounds().filter((round) => round.review === run.id)
    return { usage, cost, dropped, unverified, problem, verifierProblem, rounds, ending }
  }

  /** Requests under way are paid for, so they finish. */
  pause(): void {
    if (this.run?.status !== 'running') return
    this.runner.pause()
    this.become(this.run, 'paused')
  }

  stop(): void {
    if (!this.run || this.run.status === 'done') return
    this.runner.stop()
    this.run.problem = undefined
    this.become(this.run, 'stopped')
  }

  /** Goes on after a pause, a crash or failures. Whatever was answered is in the cache, and is not sent again. */
  async resume(changes: Partial<Pick<RunOptions, 'model' | 'budget'>>): Promise<void> {
    const { run } = this
    if (!run) return
    const options = {
      ...run.options,
      model: changes.model ?? this.models.toGoOn(run.options.model),
      budget: changes.budget ?? run.options.budget,
    }
    const setup = await setUp(this.workspace, this.models, this.session, options)
    if (run !== this.run || run.status === 'running') return
    if (JSON.stringify(options.model) !== JSON.stringify(run.options.model)) run.batches = []
    run.options = options
    this.proceed(run, setup)
  }

  async nextRound(): Promise<void> {
    const { run } = this
    if (!run) return
    const options = { ...run.options, model: this.models.toGoOn(run.options.model) }
    const setup = await setUp(this.workspace, this.models, this.session, options)
    if (run !== this.run || run.status !== 'deciding') return
    run.options = options
    if (this.beginRound(run, setup)) this.proceed(run, setup)
    else this.become(run, 'done')
  }

  /** Puts the text back as it was when that round began, as one undo step. */
  rollBack(number: number): number[] {
    if (this.run?.round !== undefined && this.run.status === 'running') this.stop()
    const runs = this.rounds.filter((round) => round.number >= number).map(({ run }) => run)
    return this.session.rollBack(runs).map(({ id }) => id)
  }

  private newRound(review: string, dimensions: Dimension[], { masker }: Setup): Round {
    const rejected = this.session.review
      .suggestions()
      .filter((s) => originOf(s).id === 'model' && s.decision === 'rejected')
    const rejections = summarizeRejections(rejected, masker)
    return { run: randomUUID(), number: this.rounds.length + 1, review, dimensions, rejections }
  }

  /** False if the deep review is over. */
  private beginRound(run: ModelReview, setup: Setup): boolean {
    const earlier = this.talliedRounds().filter(({ review }) => review === run.id)
    const dimensions = liveDimensions(earlier)
    if (dimensions.length === 0 || earlier.length >= run.options.maxRounds) {
      run.ending = dimensions.length === 0 ? 'settled' : 'round-cap'
      return false
    }
    this.rounds.push(this.newRound(run.id, dimensions, setup))
    Object.assign(run, { round: this.rounds.length, batches: [] })
    return true
  }

  private proceed(run: ModelReview, setup: Setup): void {
    Object.assign(run, { problem: undefined, ending: undefined, destinations: setup.destinations })
    this.become(run, 'running')
    void this.runner
      .start((work) => this.readRounds(run, setup, work))
      .then((end) => {
        if (end.state === 'interrupted') return this.runner.report()
        if (end.state === 'failed') run.problem = end.problem
        this.become(run, end.state === 'done' ? end.result : 'paused')
      })
  }

  private async readRounds(
    run: ModelReview,
    setup: Setup,
    { signal, isWanted, progressed: changed }: Run,
  ): Promise<ModelReview['status']> {
    const { session, store: cache } = this
    const isPaused = (): boolean => !isWanted()
    while (!isPaused()) {
      const round = this.rounds.find(({ number }) => number === run.round)
      const passes = passesOf(run.options, run.id, round)
      const checked = [...session.outcomes('model')].flatMap(([id, { state }]) => (state === 'checked' ? [id] : []))
      const pausedBy = await read({ session, run, setup, passes, cache, signal, isPaused, changed })
      if (isPaused()) break
      const isLaterRound = this.rounds.filter(({ review }) => review === run.id).length > 1
      if (pausedBy === BUDGET_REACHED && run.options.unattended && isLaterRound && !run.problem) {
        // The review ends as agreed, so what its earlier rounds read stays checked.
        session.record('model', checked, { state: 'checked' })
        run.ending = 'budget'
        return 'done'
      }
      run.problem = pausedBy ?? run.problem
      if (pausedBy) return 'paused'
      // A round that could not read everything must not pass for one that found nothing.
      if (!round || run.problem) return 'done'
      if (!run.options.unattended) return 'deciding'
      if (setup.verifier) this.acceptVerified(round)
      if (!this.beginRound(run, setup)) return 'done'
    }
    return 'paused'
  }

  private acceptVerified(round: Round): void {
    const { review } = this.session
    const verified = review
      .suggestions()
      .filter(
        (s) => s.run === round.run && effectOf(s.op) === 'text' && !s.unverified && review.stateOf(s) === 'pending',
      )
    this.session.decide(
      verified.map(({ id }) => id),
      'accepted',
    )
  }

  private become(run: ModelReview, status: ModelReview['status']): void {
    Object.assign(run, { status, secondsLeft: undefined })
    this.runner.report()
  }

  private announce(): void {
    const { run, rounds, session, workspace } = this
    if (!run) return
    if (workspace.host.window) this.store.saveState({ run, rounds })
    workspace.emit({ type: 'review', session: session.id, run: structuredClone(run) })
  }
}
