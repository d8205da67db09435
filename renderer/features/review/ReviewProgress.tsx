import { CircleStop, Pause, Play } from 'lucide-react'
import { useEffect, type ReactNode } from 'react'
import type { ModelReview } from '../../../main/features/model-review/run.ts'
import { call, type Input } from '../../api/index.ts'
import { openSettings } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button, IconButton } from '../../ui/Button.tsx'
import { Destinations, ensureModel, SendsTo } from '../providers/index.ts'
import { formatCost } from './amounts.ts'
import { BatchSteps } from './BatchSteps.tsx'
import { messages } from './messages.ts'
import { loadSettings, useReview } from './store.ts'

function control(name: 'review.pause' | 'review.stop'): () => void {
  return () => attempt(call(name, { session: sessionId() }))
}

function resume(changes: Pick<Input<'review.resume'>, 'budget'> = {}): void {
  const session = sessionId()
  attempt(ensureModel().then((model) => (model ? call('review.resume', { session, model, ...changes }) : undefined)))
}

function nextRound(): void {
  const session = sessionId()
  attempt(ensureModel().then((model) => (model ? call('rounds.next', { session }) : undefined)))
}

/** Where text is going, or where it would go if the review went on. */
function Receivers({ run }: { run: ModelReview }): ReactNode {
  const settings = useReview((state) => state.settings)
  useEffect(loadSettings, [])
  if (run.status === 'running') return run.destinations && <Destinations destinations={run.destinations} />
  if (run.status === 'done' && !run.problem && !run.verifierProblem) return null
  return settings && <SendsTo verifier={settings.verify ? settings.verifier : null} />
}

/** Whether the service turned the run away, so that only another key or model can help. */
function isTurnedAway({ status, problem }: ModelReview): boolean {
  return status === 'paused' && !!problem && !['interrupted', 'budget-reached'].includes(problem.code)
}

/** What went wrong, or what is awaited, with the one action that answers it. */
function Situation({ run, failed }: { run: ModelReview; failed: number }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const { status, problem, verifierProblem, ending, options, usage, cost } = run
  const retry = <Button onClick={() => resume()}>{t.retry}</Button>
  if (status === 'running') return null
  if (problem?.code === 'interrupted') return <Banner tone="info">{word(problem.message)}</Banner>
  if (problem?.code === 'budget-reached') {
    const { tokens, cost: amount } = options.budget
    const budget = {
      tokens: tokens && 2 * Math.max(tokens, usage.inputTokens + usage.outputTokens),
      cost: amount && 2 * Math.max(amount, cost?.amount ?? 0),
    }
    const raise = <Button onClick={() => resume({ budget })}>{t.doubleBudget}</Button>
    return (
      <Banner tone="warning" actions={raise}>
        {word(problem.message)}
      </Banner>
    )
  }
  if (problem) {
    const settings = <Button onClick={() => openSettings('providers')}>{t.openSettings}</Button>
    return (
      <Banner tone="danger" actions={isTurnedAway(run) ? settings : retry}>
        {failed > 0 && t.notChecked(failed)} {word(problem.message)}
      </Banner>
    )
  }
  const next = (
    <Button variant="primary" onClick={nextRound}>
      {t.nextRound}
    </Button>
  )
  return (
    <>
      {verifierProblem && (
        <Banner tone="warning" actions={retry}>
          {t.notVerified} {word(verifierProblem.message)}
        </Banner>
      )}
      {status === 'deciding' && (
        <Banner tone="info" actions={next}>
          {t.decideFirst}
        </Banner>
      )}
      {ending && <Banner tone="info">{t[ending === 'budget' ? 'budget-cap' : ending]}</Banner>}
    </>
  )
}

function Controls({ run }: { run: ModelReview }): ReactNode {
  const t = useMessages(messages)
  const { status, problem } = run
  const canResume = (status === 'paused' || status === 'stopped') && problem?.code !== 'budget-reached'
  return (
    <>
      {status === 'running' && <IconButton icon={Pause} label={t.pause} onClick={control('review.pause')} />}
      {canResume && (
        <Button icon={Play} onClick={() => resume()}>
          {t.resume}
        </Button>
      )}
      {status !== 'done' && status !== 'stopped' && (
        <IconButton icon={CircleStop} label={t.stop} onClick={control('review.stop')} />
      )}
    </>
  )
}

export function ReviewProgress(): ReactNode {
  const t = useMessages(messages)
  const run = useReview((state) => state.run)
  if (!run) return null
  const { status, batches, usage, cost, secondsLeft, round, dropped } = run
  const counts = { done: 0, failed: 0, left: 0 }
  for (const { state } of batches) counts[state]++
  const { done, failed, left } = counts
  const droppedCount = dropped.noOp + dropped.invented + dropped.invalid
  const { budget } = run.options
  const limit = budget.cost && cost ? formatCost({ ...cost, amount: budget.cost }) : budget.tokens?.toLocaleString('en')
  const headway = [
    batches.length > 0 ? t.batchesDone(done, batches.length) : status !== 'running' && t.nothingSent,
    failed > 0 && t.batchesFailed(failed),
    left > 0 && t.batchesLeft(left),
    status === 'running' && !!secondsLeft && t.timeLeft(secondsLeft),
  ]
    .filter(Boolean)
    .join(' · ')
  return (
    <section className="review-progress" aria-label={t.progress}>
      <div className="row">
        <strong className="grow" role="status">
          {t[status === 'done' && run.problem ? 'incomplete' : status]}
          {round !== undefined && ` · ${t.round(round)}`}
        </strong>
        <Controls run={run} />
      </div>
      {(status === 'running' || done < batches.length) && (
        <div
          className="review-bar"
          role="progressbar"
          aria-label={t.progress}
          aria-valuemax={batches.length}
          aria-valuenow={done}
          aria-valuetext={headway}
        >
          <span className="done" style={{ flexGrow: done }} />
          <span className="failed" style={{ flexGrow: failed }} />
          <span style={{ flexGrow: left }} />
        </div>
      )}
      <p className="muted small">{headway}</p>
      <p className="muted small">
        {usage.requests > 0 && <span>{t.used(usage.inputTokens + usage.outputTokens)}</span>}
        {cost && <span> · {formatCost(cost)}</span>}
        {limit && usage.requests > 0 && <span> · {t.budgetOf(limit)}</span>}
        {droppedCount > 0 && (
          <span title={t.droppedWhy(dropped.noOp, dropped.invented, dropped.invalid)}>
            {' '}
            · {t.dropped(droppedCount)}
          </span>
        )}
      </p>
      <Receivers run={run} />
      <BatchSteps key={`${run.id} ${round}`} run={run} />
      <Situation run={run} failed={failed} />
    </section>
  )
}
