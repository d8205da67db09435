import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { BlockId } from '../../../core/block.ts'
import { proposalFrom, type Proposal } from '../../../core/edit/suggestion.ts'
import { holdOf, type Gates } from '../../../core/gates/index.ts'
import type { Outcome } from '../../../core/outcome.ts'
import type { Pass } from '../../../core/pass.ts'
import { pack } from '../../../core/text/chunks.ts'
import type { Answer, Failure, Model, Question, Usage } from '../../../llm/types.ts'
import { anchorFindings, joinTouching, withIndexMended, type Candidate, type Dropped } from './findings.ts'
import { cacheKey, halve, type Batch, type Cache, type Plan } from './plan.ts'
import { Lane, Queue, type Job } from './queue.ts'
import { proofreadingQuestion, refusalOf, reportedSchema, type Reported } from './request.ts'
import {
  caseOf,
  holdFor,
  verdictsByIndex,
  verifierPrompt,
  verifierQuestion,
  type Case,
  type Verdict,
} from './verifier.ts'

/** What a reading is handed, and how it reports. */
export interface ReadingContext {
  model: Model
  verifier?: Model
  votes: number
  batchCharacters: number
  gates: Omit<Gates, 'allowRewrites'>
  cache: Cache
  signal: AbortSignal
  /** Added to in place. */
  dropped: Dropped
  /** Asked before each request. What it refuses is left for the next reading. */
  mayAsk(by: 'model' | 'verifier', requestsUnderWay: number): boolean
  spend(usage: Usage, by: 'model' | 'verifier'): void
  propose(proposals: Proposal[]): void
  record(blocks: BlockId[], outcome: Outcome): void
  /** `index` counts in the plan's `toSend`. */
  batchEnded(index: number, failure?: Failure): void
}

/** A batch of the plan, with the work that it still waits for. */
interface Errand {
  index?: number
  open: number
  failure?: Failure
}

const WORDLESS: Outcome = {
  state: 'skipped',
  code: 'no-words',
  message: {
    en: 'Paragraphs of only figures, signs or hidden text are not sent.',
    zh: '只有数字、符号或隐藏文字的段落不会发送给模型。',
  },
}
const INCOMPLETE: Failure = {
  code: 'unparsable',
  remedy: 'retry',
  message: { en: 'The model’s answer could not be read.', zh: '模型的回答无法解析。' },
}

/** Carries out one plan: asks the model, anchors and gates its findings, has them verified, and proposes them. */
export class Reader {
  /** Why the verifier left findings unverified, if it did. */
  verifierFailure?: Failure
  private readonly context: ReadingContext
  private readonly queue: Queue
  private readonly finding: Lane
  private readonly verifying: Lane
  /** How many passages each block still waits for. One that has failed waits for ever. */
  private readonly awaited = new Map<BlockId, number>()

  constructor(context: ReadingContext) {
    const { concurrency } = context.model
    const proven = 12 + concurrency
    this.context = context
    this.finding = new Lane({ untried: 8 + concurrency, proven })
    this.verifying = new Lane({ untried: 6, proven })
    this.queue = new Queue(concurrency, ({ lane }, underWay) =>
      context.mayAsk(lane === this.finding ? 'model' : 'verifier', underWay),
    )
  }

  /** Set if the service refused the key, or kept failing. */
  get outage(): Failure | undefined {
    return this.finding.down
  }

  get verifierOutage(): Failure | undefined {
    return this.verifying.down
  }

  async read({ toSend, cached, wordless }: Plan): Promise<void> {
    this.context.record(
      wordless.map(({ id }) => id),
      WORDLESS,
    )
    for (const batch of [...toSend, ...cached]) this.expect(batch, 1)
    toSend.forEach((batch, index) => this.queue.add(this.findingJob(batch, { index, open: 1 })))
    // A run that resumes has counted the drops in its cached answers already.
    const { dropped } = this.context
    const tally = dropped.noOp + dropped.invented + dropped.invalid === 0 ? dropped : { ...dropped }
    for (const [i, batch] of cached.entries()) {
      if (this.context.signal.aborted) return
      const answers = batch.passages.map(({ key }) => this.context.cache.read<Reported[][]>(key) ?? [])
      this.examine(batch, answers, { open: 1 }, tally)
      if (i % 16 === 0) await yieldToOthers()
    }
    await this.queue.drain()
  }

  private expect(batch: Batch, change: number): void {
    for (const id of blocksOf(batch)) this.awaited.set(id, (this.awaited.get(id) ?? 0) + change)
  }

  private async ask<Value>(
    by: 'model' | 'verifier',
    question: Question<Value>,
  ): Promise<Answer<Value> | { ok: false; failure: Failure }> {
    const failure = refusalOf(question)
    if (failure) return { ok: false, failure }
    const answer = await this.context[by]!.ask({ ...question, signal: this.context.signal })
    this.context.spend(answer.usage, by)
    return answer
  }

  private findingJob(batch: Batch, errand: Errand): Job {
    const { votes, cache, dropped } = this.context
    const { passages } = batch
    const samples: Reported[][] = []
    return {
      lane: this.finding,
      attempt: async () => {
        while (samples.length < votes) {
          const answer = await this.ask('model', proofreadingQuestion(batch.pass, passages, votes))
          if (!answer.ok) return answer.failure
          const { errors } = answer.value
          const readable = errors
            .flatMap((item) => reportedSchema.safeParse(item).data ?? [])
            .map((reported) => withIndexMended(reported, passages))
          // The model found something, but nobody can tell what: that is not a clean batch.
          if (errors.length > 0 && readable.length === 0) return INCOMPLETE
          dropped.invalid += errors.length - readable.length
          dropped.invented += readable.filter(({ para_index }) => !passages[para_index]).length
          samples.push(readable)
        }
        const answers = passages.map((_, i) => samples.map((all) => all.filter(({ para_index }) => para_index === i)))
        if (this.context.signal.aborted) return undefined
        cache.write(passages.map(({ key }, i) => [key, answers[i]]))
        this.examine(batch, answers, errand, dropped)
        return undefined
      },
      split: () => {
        const parts = halve(batch)
        if (parts.length === 0) return []
        this.expect(batch, -1)
        for (const part of parts) this.expect(part, 1)
        errand.open += parts.length - 1
        return parts.map((part) => this.findingJob(part, errand))
      },
      giveUp: (failure) => this.finish(batch, errand, failure),
    }
  }

  private examine(batch: Batch, answers: Reported[][][], errand: Errand, dropped: Dropped): void {
    const { pass, passages } = batch
    const gates = { ...this.context.gates, allowRewrites: pass.judgesStyle }
    const candidates = passages.flatMap((passage, i) => anchorFindings(pass, passage, answers[i] ?? [], dropped))
    for (const candidate of candidates)
      candidate.heldBack ??= holdOf(candidate.block, candidate.finding, gates, candidate.claim) ?? undefined
    this.verify(pass, candidates, () => {
      for (const candidate of candidates) candidate.heldBack ??= candidate.ambiguous
      this.context.propose(
        joinTouching(candidates).map(({ block, finding, heldBack, unverified }) => ({
          ...proposalFrom(block, finding),
          ...pass.tag,
          ...(heldBack ? { heldBack } : unverified && { unverified }),
        })),
      )
      this.finish(batch, errand)
    })
  }

  /** Calls `done` once every candidate that the gates let through has a verdict, or has been given up on. */
  private verify(pass: Pass, candidates: readonly Candidate[], done: () => void): void {
    const { verifier, cache, batchCharacters } = this.context
    // The verifier sees only text, so a remark on formatting is left to the gate that knows the file.
    if (!verifier || pass.readsFormatting) return done()
    const system = verifierPrompt(pass)
    const keyOf = (candidate: Candidate): string => cacheKey(verifier.fingerprint, system, caseOf(candidate))
    const byCase = Map.groupBy(
      candidates.filter(({ heldBack }) => !heldBack),
      keyOf,
    )
    const conclude = (): void => {
      for (const [key, group] of byCase) {
        const verdict = cache.read<Verdict>(key)
        for (const candidate of group)
          Object.assign(
            candidate,
            verdict ? { heldBack: holdFor(verdict, candidate), ambiguous: undefined } : { unverified: true },
          )
      }
      done()
    }
    const unjudged = [...byCase].flatMap(([key, [first]]) => (cache.read(key) ? [] : [{ key, item: caseOf(first!) }]))
    const groups = pack(unjudged, batchCharacters, ({ item }) => JSON.stringify(item).length)
    if (groups.length === 0) return conclude()
    let open = groups.length
    const progress = (change: number): void => {
      if ((open += change) === 0) conclude()
    }
    this.queue.addFirst(...groups.map((group) => this.verifyingJob(system, group, progress)))
  }

  private verifyingJob(system: string, all: { key: string; item: Case }[], progress: (change: number) => void): Job {
    let cases = all
    return {
      lane: this.verifying,
      attempt: async () => {
        const answer = await this.ask(
          'verifier',
          verifierQuestion(
            system,
            cases.map(({ item }) => item),
          ),
        )
        if (!answer.ok) return answer.failure
        if (this.context.signal.aborted) return undefined
        const verdicts = verdictsByIndex(answer.value)
        this.context.cache.write(
          cases.flatMap(({ key }, i) => (verdicts.has(i) ? [[key, verdicts.get(i)] as const] : [])),
        )
        cases = cases.filter((_, i) => !verdicts.has(i))
        if (cases.length > 0) return { ...INCOMPLETE, remedy: verdicts.size > 0 ? 'split' : 'retry' }
        progress(-1)
        return undefined
      },
      split: () => {
        if (cases.length < 2) return []
        const middle = Math.ceil(cases.length / 2)
        progress(1)
        return [cases.slice(0, middle), cases.slice(middle)].map((half) => this.verifyingJob(system, half, progress))
      },
      giveUp: (failure) => {
        this.verifierFailure = failure
        progress(-1)
      },
    }
  }

  private finish(batch: Batch, errand: Errand, failure?: Failure): void {
    const blocks = blocksOf(batch)
    if (failure) {
      for (const id of blocks) this.awaited.set(id, Infinity)
      this.context.record([...new Set(blocks)], { state: 'failed', code: failure.code, message: failure.message })
    } else {
      this.expect(batch, -1)
      this.context.record(
        [...new Set(blocks)].filter((id) => this.awaited.get(id) === 0),
        { state: 'checked' },
      )
    }
    errand.failure ??= failure
    if (--errand.open === 0 && errand.index !== undefined) this.context.batchEnded(errand.index, errand.failure)
  }
}

/** A block is listed once for each of its passages. */
export function blocksOf({ passages }: Batch): BlockId[] {
  return passages.flatMap(({ occurrences }) => occurrences.map(({ block }) => block.id))
}
