import type { Place } from '../../core/block.ts'
import { anchorAt } from '../../core/edit/anchor.ts'
import { narrow } from '../../core/edit/narrow.ts'
import { proposalFrom, type Proposal } from '../../core/edit/suggestion.ts'
import { StetError, toProblem, type Problem } from '../../core/errors.ts'
import type { ModelChoice } from '../../llm/choice.ts'
import { watchForChanges } from '../../platform/watch.ts'
import type { Runner } from '../../service/runner.ts'
import type { Session } from '../../service/session.ts'
import type { Workspace } from '../../service/workspace.ts'
import type { HouseStyles } from '../house-style/index.ts'
import { toPlainReport, type PlainReport } from './formats.ts'
import { formatJudge, type FormatJudge } from './formatting.ts'
import { parseYaml, readTests } from './inputs.ts'
import { countStatuses, type Repeatability, type TestFinding, type TestReport, type TestResult } from './results.ts'
import { repeatTest, runTests, Verdicts, OFFLINE, type RunOptions } from './run.ts'
import type { WritingTest } from './schema.ts'
import { WritingTestStore, type TestTally } from './store.ts'
import { paragraphsOfBlocks, type Paragraph } from './text/paragraph.ts'
import type { Reviewers } from './with-model.ts'

const SOURCE = 'writing-test'
const SETTLE_MILLISECONDS = 400
const FINDINGS_SHOWN = 200
const NOT_REVIEWED: RunOptions['reviewer'] = {
  skip: {
    code: 'not-reviewed',
    message: { en: 'No model has reviewed the text as it now reads.', zh: '模型尚未评审当前的文字。' },
  },
}

/** `place` counts in the original's text, as the pages do. */
export type ShownFinding = TestFinding & { place?: Place }
export type ShownResult = Omit<TestResult, 'findings'> & { findings: ShownFinding[]; findingCount: number }

/** What the Tests tab shows. */
export interface TestsView {
  path: string | null
  /** A mistake in the file. */
  problem?: Problem
  summary?: TestReport['summary']
  results: ShownResult[]
  history: TestTally[]
  /** A model is at work. */
  reviewing: boolean
  /** Changed text goes to the reviewer unasked. */
  keepsReviewing: boolean
}

/** The tests of one open document, run again whenever its text or their file changes. */
export class LiveTests {
  view: TestsView = { path: null, results: [], history: [], reviewing: false, keepsReviewing: false }
  known = new Verdicts()
  private readonly session: Session
  private readonly store: WritingTestStore
  private readonly reviewers: Reviewers
  private readonly formatting: FormatJudge
  private readonly runner: Runner
  private stopWatching?: () => void
  private timer?: NodeJS.Timeout
  private refreshes = 0
  /** The text changed while a model was reading it. */
  private isBehind = false

  constructor(workspace: Workspace, reviewers: Reviewers, styles: HouseStyles, session: Session) {
    this.formatting = formatJudge(styles, session)
    this.reviewers = reviewers
    this.runner = session.runner(() => workspace.emit({ type: 'tests', session: session.id, view: this.view }))
    this.session = session
    this.store = new WritingTestStore(workspace.database, session.id)
    session.onEdit(() => this.changed())
    session.signal.addEventListener('abort', () => this.follow(null))
    this.follow(this.store.file() ?? null)
  }

  paragraphs(): Paragraph[] {
    return paragraphsOfBlocks(this.session.review, this.session.review.blocks())
  }

  private run(tests: WritingTest[], options: RunOptions): Promise<TestReport> {
    return runTests(tests, this.paragraphs(), { ...options, formatting: this.formatting })
  }

  private withModel(choice: ModelChoice | null): RunOptions {
    return { ...this.reviewers.optionsFor(choice, this.session.id), signal: this.runner.signal }
  }

  /** Runs `yaml`, or else the document's own tests, on its text as it now reads, with the model chosen in the window. */
  async check(yaml: string | undefined, offline = false): Promise<PlainReport> {
    const { path } = this.view
    const tests = yaml === undefined ? path && (await readTests(path)) : await parseYaml(yaml, 'tests')
    if (!tests) {
      throw new StetError('no-tests', {
        en: 'This document has no tests file. Choose one in the Tests tab, or give the tests as YAML.',
        zh: '该文档还没有测试文件。请在“测试”页中选择，或直接提供 YAML。',
      })
    }
    const options = offline ? { reviewer: OFFLINE } : this.withModel(this.reviewers.chosen())
    const report = await this.run(tests, { ...options, known: this.known })
    await this.refresh()
    return toPlainReport(report, 'en')
  }

  async setFile(path: string | null): Promise<void> {
    this.store.setFile(path)
    this.follow(path)
    this.suggest([])
    this.show({})
    await this.refresh()
  }

  private follow(path: string | null): void {
    this.stop()
    this.stopWatching?.()
    this.stopWatching = path === null ? undefined : watchForChanges(path, () => this.changed())
    this.view = { path, results: [], history: [], reviewing: false, keepsReviewing: false }
  }

  private show(change: Partial<TestsView>): void {
    this.view = { ...this.view, ...change }
    this.runner.report()
  }

  private changed(): void {
    clearTimeout(this.timer)
    this.isBehind = true
    this.timer = setTimeout(() => void this.catchUp(), SETTLE_MILLISECONDS)
  }

  private async catchUp(): Promise<void> {
    await this.refresh()
    const model = this.view.keepsReviewing && this.reviewers.chosen()
    if (model) await this.review(model, { afresh: false })
  }

  keepReviewing(on: boolean): void {
    this.show({ keepsReviewing: on })
    if (on) this.changed()
  }

  stop(): void {
    clearTimeout(this.timer)
    this.runner.stop()
  }

  /** Sends nothing: a reviewer's verdict stands for as long as its text does. */
  async refresh({ asked = false } = {}): Promise<void> {
    const { path } = this.view
    if (path === null) return
    if (asked) this.known.runaways.clear()
    const turn = ++this.refreshes
    const isCurrent = (): boolean => turn === this.refreshes && path === this.view.path
    try {
      const tests = await readTests(path)
      const report = await this.run(tests, { reviewer: NOT_REVIEWED, known: this.known })
      if (isCurrent()) this.publish(path, report, asked)
    } catch (error) {
      if (isCurrent()) this.show({ problem: toProblem(error), summary: undefined, results: [] })
    }
  }

  private publish(path: string, { summary, results }: TestReport, asked: boolean): void {
    const counts = countStatuses(results)
    const last = this.store.history(path).at(-1)
    const differs = !last || Object.entries(counts).some(([status, count]) => last[status as keyof TestTally] !== count)
    if (!this.view.reviewing && (asked || differs)) this.store.add(path, { at: Date.now(), ...counts })
    this.suggest(results)
    const shown = results.map((result) => ({
      ...result,
      findings: result.findings.slice(0, FINDINGS_SHOWN).map((finding) => this.withPlace(finding)),
      findingCount: result.findings.length,
    }))
    this.show({ problem: undefined, summary, results: shown, history: this.store.history(path) })
  }

  private withPlace(finding: TestFinding): ShownFinding {
    const { paragraph = '', start = 0, end = 0 } = finding
    const { review } = this.session
    const block = review.block(paragraph)
    return {
      ...finding,
      place: block && review.placeOf({ id: 0, op: { kind: 'remark', anchor: anchorAt(block, { start, end }) } }),
    }
  }

  async review(model: ModelChoice, { afresh }: { afresh: boolean }): Promise<void> {
    const { path } = this.view
    if (path === null || this.view.reviewing) return
    if (afresh) this.known = new Verdicts()
    const options = { ...this.withModel(model), known: this.known }
    this.isBehind = false
    this.show({ reviewing: true })
    const end = await this.runner.start(async () => {
      await this.refresh()
      const tests = await readTests(path).catch(() => [])
      return tests.length > 0 ? this.run(tests, options) : undefined
    })
    if (path !== this.view.path || this.session.signal.aborted) return
    this.view.reviewing = false
    if (end.state === 'failed') return this.show({ problem: end.problem })
    if (end.state === 'interrupted') return this.refresh()
    if (this.isBehind) return this.catchUp()
    if (end.result) this.publish(path, end.result, afresh)
    else await this.refresh()
  }

  async repeat(name: string, times: number, model: ModelChoice): Promise<Repeatability | null> {
    const test =
      this.view.path === null ? undefined : (await readTests(this.view.path)).find((each) => each.name === name)
    return test ? repeatTest(test, times, this.paragraphs(), this.withModel(model)) : null
  }

  /** Puts substitutions in the list of suggestions, and takes back those that no test makes any more. */
  private suggest(results: readonly TestResult[]): void {
    const { session } = this
    const proposals = results.flatMap(({ name, findings }) =>
      findings.flatMap(({ paragraph, start = 0, end = 0, replacement, quote }): Proposal[] => {
        const block = replacement === undefined ? undefined : session.review.block(paragraph ?? '')
        const edit =
          block?.text.slice(start, end) === quote &&
          block &&
          narrow(block.text, { start, end, replacement: replacement ?? '' })
        if (!edit) return []
        const reason = { en: `Writing test: ${name}`, zh: `写作测试：${name}` }
        return [
          proposalFrom(block, {
            block: block.id,
            ...edit,
            word: { start, end },
            category: 'terminology',
            source: SOURCE,
            reason,
          }),
        ]
      }),
    )
    session.propose(proposals)
    const wanted = new Set(proposals.map((proposal) => session.twinOf(proposal)?.id))
    session.withdraw(
      session.review
        .suggestions()
        .filter(({ id, source }) => source === SOURCE && !wanted.has(id))
        .map(({ id }) => id),
    )
  }
}
