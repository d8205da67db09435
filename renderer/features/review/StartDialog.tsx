import { useEffect, useMemo, useState, type ReactNode } from 'react'
import type { Problem } from '../../../main/core/errors.ts'
import type { ModelChoice } from '../../../main/llm/choice.ts'
import { call, problemOf, type Input, type Output } from '../../api/index.ts'
import { useFocus } from '../../app/focus.ts'
import { showTab } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { useSessionId } from '../../app/session.ts'
import { useSettings } from '../../app/settings.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { Checkbox, Field } from '../../ui/Field.tsx'
import { Select } from '../../ui/Select.tsx'
import { openRates } from '../providers/index.ts'
import { formatCost } from './amounts.ts'
import { messages } from './messages.ts'
import { changeReviewSettings, loadSettings, useReview } from './store.ts'

type Estimate = Output<'review.estimate'>

const ROUND_CAPS = ['1', '2', '3', '5', '8', '12'] as const

/** Null while the answer for this very request is awaited. */
function useEstimate(request: Input<'review.estimate'>): { estimate?: Estimate; problem?: Problem } | null {
  const [answer, setAnswer] = useState<{ request: unknown; estimate?: Estimate; problem?: Problem }>()
  useEffect(() => {
    call('review.estimate', request).then(
      (estimate) => setAnswer({ request, estimate }),
      (error: unknown) => setAnswer({ request, problem: problemOf(error) }),
    )
  }, [request])
  return answer?.request === request ? answer : null
}

function Figures({ estimate, model, onRates }: { estimate?: Estimate; model: string; onRates: () => void }): ReactNode {
  const t = useMessages(messages)
  const rates = (
    <button type="button" className="link" onClick={onRates}>
      {t.enterRates}
    </button>
  )
  return (
    <dl className="review-estimate" aria-live="polite" aria-busy={!estimate}>
      <dt>{t.sentTo}</dt>
      <dd>{estimate ? <strong>{estimate.hosts.join(', ')}</strong> : t.estimating}</dd>
      <dt>{t.model}</dt>
      <dd>{[...new Set(estimate?.destinations.map((each) => each.model) ?? [model])].join(', ')}</dd>
      <dt>{t.batches}</dt>
      <dd>
        {estimate?.batches.toLocaleString('en')}
        {!!estimate?.cachedParagraphs && <span className="muted"> · {t.cached(estimate.cachedParagraphs)}</span>}
      </dd>
      <dt>{t.tokens}</dt>
      <dd>{estimate && t.tokenEstimate(estimate.usage.inputTokens, estimate.usage.outputTokens)}</dd>
      <dt>{t.price}</dt>
      <dd>{estimate && (estimate.cost ? t.about(formatCost(estimate.cost)) : rates)}</dd>
    </dl>
  )
}

/** What a review will send, where, and at what price, before anything leaves. */
export function StartDialog({ model, onClose }: { model: ModelChoice; onClose: () => void }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const session = useSessionId()
  const level = useSettings((settings) => settings.level)
  const settings = useReview((state) => state.settings)
  const [selection] = useState(useFocus.getState().selection)
  const [chapters, setChapters] = useState<Output<'review.chapters'>>([])
  const [part, setPart] = useState(selection.length > 0 ? 'selection' : 'whole')
  const [deep, setDeep] = useState(false)
  const [unattended, setUnattended] = useState(false)
  const [maxRounds, setMaxRounds] = useState<(typeof ROUND_CAPS)[number]>('5')
  const [budget, setBudget] = useState('')
  useEffect(() => {
    loadSettings()
    attempt(call('review.chapters', { session }).then((all) => setChapters(all.filter(({ level }) => level <= 2))))
  }, [session])

  const mask = settings?.mask
  const request = useMemo(() => {
    const selected = part === 'selection' ? { from: selection[0]!.block, to: selection.at(-1)!.block } : undefined
    const scope = selected ?? chapters.find(({ from }) => from === part)
    return { session, model, level, deep, mask, scope: scope && { from: scope.from, to: scope.to } }
  }, [session, model, level, deep, mask, part, selection, chapters])
  const { estimate, problem } = useEstimate(request) ?? {}

  const isBudgetBad = budget !== '' && !(Number(budget) > 0)
  const start = (): void => {
    const limit = Number(budget) > 0 ? { [estimate?.cost ? 'cost' : 'tokens']: Number(budget) } : {}
    attempt(
      call('review.start', { ...request, budget: limit, unattended: deep && unattended, maxRounds: Number(maxRounds) }),
    )
    showTab('suggestions')
    onClose()
  }
  const enterRates = (): void => {
    onClose()
    openRates()
  }
  const parts: [string, string][] = [
    ['whole', t.whole],
    ...(selection.length > 0 ? [['selection', t.selection(selection.length)] as [string, string]] : []),
    ...chapters.map(({ from, title, level }): [string, string] => [
      from,
      '\u2003'.repeat(level - 1) + title.slice(0, 80),
    ]),
  ]
  const actions = (
    <>
      <Button onClick={onClose}>{t.cancel}</Button>
      <Button variant="primary" disabled={!estimate || isBudgetBad} onClick={start}>
        {t.start}
      </Button>
    </>
  )
  return (
    <Dialog title={t.dialogTitle} onClose={onClose} actions={actions}>
      <div className="review-pair">
        <Field label={t.scope}>
          <Select data-autofocus value={part} options={parts} onChange={setPart} />
        </Field>
        <Field label={t.budget(estimate?.cost?.currency ?? t.tokenUnit)} hint={isBudgetBad ? t.badBudget : undefined}>
          <input
            type="number"
            min={0}
            step="any"
            placeholder={t.noBudget}
            value={budget}
            aria-invalid={isBudgetBad}
            onChange={(event) => setBudget(event.target.value)}
          />
        </Field>
      </div>
      <Checkbox
        label={t.mask}
        hint={t.maskHint}
        checked={mask ?? false}
        onChange={(on) => changeReviewSettings({ mask: on })}
      />
      <Checkbox label={t.deep} hint={t.deepHint} checked={deep} onChange={setDeep} />
      {deep && (
        <div className="review-pair review-deep">
          <Checkbox
            label={t.unattended}
            hint={t.unattendedHint}
            checked={unattended}
            disabled={!settings?.verify}
            onChange={setUnattended}
          />
          <Field label={t.maxRounds}>
            <Select value={maxRounds} options={ROUND_CAPS.map((cap) => [cap, cap])} onChange={setMaxRounds} />
          </Field>
        </div>
      )}
      {problem ? (
        <Banner tone="danger">{word(problem.message)}</Banner>
      ) : (
        <Figures estimate={estimate} model={model.model} onRates={enterRates} />
      )}
      {deep && <p className="muted small">{t.perRound}</p>}
    </Dialog>
  )
}
