import { StetError, toProblem, type Problem } from '../../core/errors.ts'
import type { Masker } from '../../core/masking.ts'
import { inLanguage } from '../../core/wording.ts'
import { addUsage, noUsage } from '../../llm/tokens.ts'
import type { Model, Usage } from '../../llm/types.ts'
import { runDeterministic } from './deterministic.ts'
import type { FormatJudge } from './formatting.ts'
import { cutIntoParts, type Assignment } from './reading.ts'
import {
  combine,
  repeatabilityOf,
  summarize,
  type Repeatability,
  type TestReport,
  type TestResult,
  type Verdict,
} from './results.ts'
import { assign, judge, keyOf, verdictOf, type Judgement } from './reviewer.ts'
import type { WritingTest } from './schema.ts'
import { passagesFor, type Passage } from './sections.ts'
import type { Paragraph } from './text/paragraph.ts'

/** Reviewers' verdicts, kept so that text which has not changed is not sent again. */
export class Verdicts extends Map<string, Judgement> {
  /** Of the model that gave them: it decided where the text was cut. */
  contextTokens?: number
  /** Patterns that had to be stopped, which are not worth another wait. */
  readonly runaways = new Map<string | undefined, StetError>()
}

export interface RunOptions {
  /** Gives the model, once a test needs it; or says why reviewer tests are skipped. */
  reviewer: (() => Promise<Model>) | { skip: Problem }
  formatting?: FormatJudge
  known?: Verdicts
  masker?: Masker
  signal?: AbortSignal
}

export const OFFLINE: RunOptions['reviewer'] = {
  skip: {
    code: 'offline',
    message: { en: 'It needs a model, and this run is offline.', zh: '需要模型，而本次为离线运行。' },
  },
}

export function noModel(): Promise<Model> {
  const en = 'This test needs a model. Name one, or skip such tests with --offline.'
  return Promise.reject(
    new StetError('no-model', { en, zh: '这项测试需要模型。请指定模型，或用 --offline 跳过此类测试。' }),
  )
}

function skipped(problem: Problem): Verdict {
  return { status: 'skipped', findings: [], problem, notes: [] }
}

class Run {
  usage: Usage = noUsage()
  private readonly paragraphs: Paragraph[]
  private readonly options: RunOptions
  private model?: Promise<Model>

  constructor(paragraphs: Paragraph[], options: RunOptions) {
    this.paragraphs = paragraphs
    this.options = options
  }

  async test(test: WritingTest): Promise<TestResult> {
    const { name, line, review, message } = test
    const verdict = await this.evaluate(test).catch((error: unknown): Verdict => ({
      status: 'error',
      findings: [],
      problem: toProblem(error),
      notes: [],
    }))
    const findings = verdict.findings.map(({ reason, ...finding }) => ({
      ...finding,
      reason: message
        ? { en: `${inLanguage(reason, 'en')} ${message}`, zh: `${inLanguage(reason, 'zh')}${message}` }
        : reason,
    }))
    return { name, line, kind: review ? 'reviewer' : 'deterministic', ...verdict, findings }
  }

  private check(test: WritingTest): Verdict {
    const runaways = this.options.known?.runaways
    if (runaways?.has(test.pattern)) throw runaways.get(test.pattern)
    try {
      return runDeterministic(test, passagesFor(test, this.paragraphs))
    } catch (error) {
      if (error instanceof StetError && error.code === 'pattern-too-slow') runaways?.set(test.pattern, error)
      throw error
    }
  }

  private async evaluate(test: WritingTest): Promise<Verdict> {
    if (test.house_style) return this.options.formatting!(test)
    if (!test.review) return this.check(test)
    const { reviewer, known } = this.options
    if ('skip' in reviewer && !known?.size) return skipped(reviewer.skip)
    const passages = passagesFor(test, this.paragraphs)
    const model = 'skip' in reviewer ? reviewer : await (this.model ??= reviewer())
    const contextTokens = 'skip' in model ? known?.contextTokens : await model.contextTokens()
    if (known) known.contextTokens = contextTokens
    const withText = passages.filter(({ paragraphs }) => paragraphs.some(({ text }) => text.trim()))
    if (withText.length === 0)
      throw new StetError('no-text', { en: 'The section has no text to review.', zh: '该章节没有可供评审的文字。' })

    const review = async ({ title, paragraphs }: Passage): Promise<Verdict> => {
      const { assignments, notes } = assign(test, title, cutIntoParts(paragraphs, contextTokens))
      const verdicts = await Promise.all(assignments.map((assignment) => this.review(assignment, model)))
      return combine([{ status: 'pass', findings: [], notes }, ...verdicts])
    }
    return combine(await Promise.all(withText.map(review)))
  }

  private async review(assignment: Assignment, model: Model | { skip: Problem }): Promise<Verdict> {
    const { known, masker, signal } = this.options
    const key = keyOf(assignment)
    const earlier = known?.get(key)
    if ('skip' in model) return earlier ? verdictOf(earlier, assignment) : skipped(model.skip)
    if (earlier && earlier.status !== 'error') return verdictOf(earlier, assignment)
    const ask: Model['ask'] = async (question) => {
      const answer = await model.ask(question)
      this.usage = addUsage(this.usage, answer.usage)
      return answer
    }
    const judgement = await judge(assignment, { ask, masker, signal })
    if (judgement.problem?.code !== 'aborted') known?.set(key, judgement)
    return verdictOf(judgement, assignment)
  }
}

export async function runTests(
  tests: WritingTest[],
  paragraphs: Paragraph[],
  options: RunOptions,
): Promise<TestReport> {
  const run = new Run(paragraphs, options)
  const results = await Promise.all(tests.map((test) => run.test(test)))
  return { summary: summarize(results), results, usage: run.usage }
}

/** Runs a reviewer test afresh `times` times, votes and all. */
export async function repeatTest(
  test: WritingTest,
  times: number,
  paragraphs: Paragraph[],
  options: Omit<RunOptions, 'known'>,
): Promise<Repeatability> {
  const run = new Run(paragraphs, options)
  return repeatabilityOf(await Promise.all(Array.from({ length: times }, () => run.test(test))))
}
