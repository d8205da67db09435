import type { Proposal } from '../../core/edit/suggestion.ts'
import type { Problem } from '../../core/errors.ts'
import type { Pass } from '../../core/pass.ts'
import { addUsage } from '../../llm/tokens.ts'
import type { Failure } from '../../llm/types.ts'
import { lexicon } from '../../platform/lexicon.ts'
import type { Session } from '../../service/session.ts'
import type { Cache } from './proofread/plan.ts'
import { blocksOf, Reader } from './proofread/reader.ts'
import { BUDGET_REACHED, costOf, isOverBudget, type ModelReview } from './run.ts'
import { voiceOf } from './settings.ts'
import type { Setup } from './setup.ts'

export interface Reading {
  session: Session
  run: ModelReview
  setup: Setup
  passes: Pass[]
  cache: Cache
  signal: AbortSignal
  isPaused(): boolean
  /** Called whenever `run` has changed. */
  changed(): void
}

/** A finding that was shown unverified makes way for the verifier's word on it. */
function propose(session: Session, proposals: Proposal[]): void {
  const overruled = proposals.flatMap((proposal) => (proposal.heldBack ? (session.twinOf(proposal) ?? []) : []))
  session.withdraw(overruled.filter(({ unverified, confirmedBy }) => unverified && !confirmedBy).map(({ id }) => id))
  session.propose(proposals)
}

/** Left to the first finding, loading them would hold up the requests that follow it. */
function loadDictionaries(withChinese: boolean): void {
  lexicon().isWord('')
  if (!withChinese) return
  lexicon().properNouns('')
  lexicon().soundsAlike('一', '一')
}

/** Reads whatever the cache does not hold yet. Returns what it must pause for, if anything. */
export async function read(reading: Reading): Promise<Problem | undefined> {
  const { session, run, setup, cache, signal, changed } = reading
  const { model, verifier, votes, settings, rates } = setup
  const plan = await setup.plan(reading.passes)
  const finished = run.batches.filter(({ state }) => state === 'done')
  const batches = plan.toSend.map(({ passages }): ModelReview['batches'][number] => {
    const { id, index } = passages[0]!.occurrences[0]!.block
    return { block: id, index, state: 'left' }
  })
  run.batches = [...finished, ...batches]
  // What an earlier review read is unchecked again until this one has its answer.
  const outcomes = session.outcomes('model')
  const reopened = new Set(plan.toSend.flatMap(blocksOf).filter((id) => outcomes.get(id)?.state === 'checked'))
  session.record('model', [...reopened], null)
  changed()
  if (batches.length > 0)
    loadDictionaries(plan.toSend.some(({ passages }) => /\p{Script=Han}/u.test(passages[0]!.text)))

  const { inputTokens, outputTokens } = plan.estimate
  const expected = { tokens: inputTokens + outputTokens, cost: costOf(plan.estimate, rates.model)?.amount ?? 0 }
  const startedAt = performance.now()
  let [ended, isOutOfBudget] = [0, false]
  let lastFailure: Failure | undefined
  // With nobody to decide, a round that was not verified accepts nothing, and would pass for an empty one.
  const needsVerdicts = run.options.deep && run.options.unattended
  const reader: Reader = new Reader({
    model,
    verifier,
    votes,
    batchCharacters: settings.batchCharacters,
    gates: { review: session.review, lexicon: lexicon(), voice: voiceOf(settings) },
    cache,
    signal,
    dropped: run.dropped,
    mayAsk(by, underWay) {
      if (reading.isPaused()) return false
      // Findings that are paid for are still verified, so that they can be shown.
      if (by === 'verifier') return true
      if (needsVerdicts && reader.verifierOutage) return false
      const share = underWay / batches.length
      isOutOfBudget ||= isOverBudget(run, { tokens: expected.tokens * share, cost: expected.cost * share })
      return !isOutOfBudget
    },
    spend(usage, by) {
      run.usage = addUsage(run.usage, usage)
      const cost = costOf(usage, rates[by])
      if (cost && cost.currency === rates.model?.currency)
        run.cost = { ...cost, amount: cost.amount + (run.cost?.amount ?? 0) }
      changed()
    },
    propose: (proposals) => propose(session, proposals),
    record: (blocks, outcome) => session.record('model', blocks, outcome),
    batchEnded(index, failure) {
      batches[index]!.state = failure ? 'failed' : 'done'
      lastFailure = failure ?? lastFailure
      ended++
      // The first answers all arrive together, so fewer than that many say nothing about the pace.
      const pace = (performance.now() - startedAt) / 1000 / Math.max(ended, Math.min(model.concurrency, batches.length))
      run.secondsLeft = Math.ceil(pace * (batches.length - ended))
      changed()
    },
  })
  await reader.read(plan)

  const asProblem = (failure?: Failure): Problem | undefined =>
    failure && { code: failure.code, message: failure.message }
  run.verifierProblem = asProblem(reader.verifierFailure)
  run.problem = asProblem(reader.outage ?? lastFailure)
  if (reader.outage?.remedy === 'stop') return run.problem
  if (needsVerdicts && run.verifierProblem && !run.problem) return run.verifierProblem
  if (!isOutOfBudget) return undefined
  // The requests under way were only estimated. Where they came cheaper, the rest of the budget is still to be used.
  const wentWell = ended > 0 && !run.problem && !run.verifierProblem && !signal.aborted && !reading.isPaused()
  return wentWell && !isOverBudget(run, { tokens: 0, cost: 0 }) ? read(reading) : BUDGET_REACHED
}
