import { memo, useState, type ReactNode } from 'react'
import type { TurnView } from '../../../main/features/agent/turn-view.ts'
import { call } from '../../api/index.ts'
import { openSettings, showTab } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Badge, Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { FIXED_IN_SETTINGS } from '../providers/index.ts'
import { select, useSuggestions } from '../suggestions/store.ts'
import { Answer } from './Answer.tsx'
import { messages } from './messages.ts'
import { send } from './store.ts'
import { ApprovalRequest, ToolCall } from './ToolCall.tsx'
import { undoIfHarmless, UndoTurn, type UndoCost } from './UndoTurn.tsx'

function showEdits(turn: string): void {
  const first = useSuggestions.getState().cards.find(({ run, unreviewed }) => run === turn && unreviewed)
  showTab('suggestions')
  if (first) select(first.id)
}

function Edits({ turn: { id, edits, state } }: { turn: TurnView }): ReactNode {
  const t = useMessages(messages)
  const counts = (['unreviewed', 'kept', 'undone'] as const).filter((kind) => edits[kind] > 0)
  const [cost, setCost] = useState<UndoCost | null>(null)
  const keep = (): void => attempt(call('chat.keep', { session: sessionId(), turn: id }))
  const undo = (): void => attempt(undoIfHarmless(id).then(setCost))
  if (counts.length === 0) return null
  return (
    <div className="chat-edits row wrap">
      <span className="row wrap grow" role="status">
        {counts.map((kind) => t[kind](edits[kind])).join(' · ')}
        {edits.changingFacts > 0 && <Badge tone="warning">{t.changingFacts(edits.changingFacts)}</Badge>}
      </span>
      {state !== 'running' && (
        <span className="row">
          {edits.unreviewed > 0 && (
            <>
              <Button variant="quiet" onClick={() => showEdits(id)}>
                {t.showEdits}
              </Button>
              <Button onClick={keep}>{t.keep}</Button>
            </>
          )}
          {edits.unreviewed + edits.kept > 0 && <Button onClick={undo}>{t.undo}</Button>}
        </span>
      )}
      {cost && <UndoTurn turn={id} cost={cost} onClose={() => setCost(null)} />}
    </div>
  )
}

interface TurnProps {
  turn: TurnView
  /** Only the last turn can be taken up again. */
  isLast: boolean
  /** Up to this turn's end the model has had neither a tool's result nor a selection. */
  isBlind: boolean
}

function Ending({ turn, isLast, isBlind }: TurnProps): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const { state, problems, steps, request } = turn
  const offer = (label: string, text: string): ReactNode =>
    isLast && <Button onClick={() => attempt(send(text, turn.mode))}>{label}</Button>
  return (
    <>
      {problems.map(({ code, message }, i) => {
        const isCause = state === 'failed' && i === problems.length - 1
        const actions = isCause && isLast && (
          <>
            {FIXED_IN_SETTINGS.includes(code) && (
              <Button onClick={() => openSettings('providers')}>{t.openSettings}</Button>
            )}
            {offer(t.retry, request)}
          </>
        )
        return (
          <Banner key={i} tone={isCause ? 'danger' : 'warning'} actions={actions}>
            {word(message)}
          </Banner>
        )
      })}
      {state === 'step-limit' && (
        <Banner tone="warning" actions={offer(t.goOn, t.goOn)}>
          {t.stepLimit}
        </Banner>
      )}
      <p className="muted small" role="status">
        {state === 'running' && !turn.approval && t.working}
        {state === 'stopped' && t.stopped}
        {state === 'answered' && (steps.length === 0 ? t.noAnswer : isBlind && t.blind)}
      </p>
    </>
  )
}

export const Turn = memo(function Turn({ turn, isLast, isBlind }: TurnProps): ReactNode {
  const t = useMessages(messages)
  const tokens = turn.usage.inputTokens + turn.usage.outputTokens
  return (
    <article className="chat-turn">
      <div className="chat-request">
        {turn.selection && <blockquote className="muted small">{turn.selection}</blockquote>}
        {turn.request}
      </div>
      <p className="chat-meta muted small">{[t[turn.mode], ...(tokens > 0 ? [t.tokens(tokens)] : [])].join(' · ')}</p>
      {turn.steps.map((step, i) =>
        step.kind === 'text' ? <Answer key={i} text={step.text} /> : <ToolCall key={i} step={step} />,
      )}
      {turn.draft && <Answer text={turn.draft} />}
      {turn.approval && <ApprovalRequest approval={turn.approval} />}
      <Ending turn={turn} isLast={isLast} isBlind={isBlind} />
      <Edits turn={turn} />
    </article>
  )
})
