import { useEffect, useState, type ReactNode } from 'react'
import type { Problem } from '../../../main/core/errors.ts'
import type { ScanStatus } from '../../../main/features/exam/bank.ts'
import { call, problemOf, type Output } from '../../api/index.ts'
import { MaskingNote } from '../../app/MaskingNote.tsx'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { Choices } from '../../ui/Field.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { ensureModel, SendsTo, useChosenModel } from '../providers/index.ts'
import { messages } from './messages.ts'
import { useExam } from './store.ts'

type Scope = ScanStatus['scope']

export function offerScan(): void {
  attempt(ensureModel().then((model) => model && useExam.setState({ dialog: 'scan' })))
}

export async function resumeScan(scope: Scope): Promise<void> {
  const model = await ensureModel()
  if (model) await call('exam.scan', { session: sessionId(), model, scope })
}

function close(): void {
  useExam.setState({ dialog: null })
}

/** Says what would be sent, and where, before anything is. */
export function ScanDialog({ earlier }: { earlier: ScanStatus | null }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const model = useChosenModel()
  const [scope, setScope] = useState<Scope>('rest')
  const [plans, setPlans] = useState<Partial<Record<Scope, Output<'exam.planScan'>>>>({})
  const [problem, setProblem] = useState<Problem>()
  useEffect(() => {
    if (!model) return
    call('exam.planScan', { session: sessionId(), model, scope, restart: true }).then(
      (plan) => setPlans((known) => ({ ...known, [scope]: plan })),
      (error: unknown) => setProblem(problemOf(error)),
    )
  }, [model, scope])
  const plan = plans[scope]
  const start = (): void => {
    close()
    if (model) attempt(call('exam.scan', { session: sessionId(), model, scope, restart: true }))
  }
  const actions = (
    <>
      <Button onClick={close}>{common.cancel}</Button>
      <Button variant="primary" disabled={!plan?.lines} onClick={start}>
        {t.startScan}
      </Button>
    </>
  )
  return (
    <Dialog title={t.scanTitle} onClose={close} actions={actions}>
      <Choices
        label={t.scope}
        value={scope}
        onChange={setScope}
        options={[
          { value: 'rest', label: t.rest, hint: t.restHint },
          { value: 'all', label: t.all, hint: t.allHint },
        ]}
      />
      {problem && <Banner tone="danger">{word(problem.message)}</Banner>}
      {plan && (
        <Banner tone="info">{plan.lines > 0 ? t.plan(plan.lines, plan.tokens, plan.host) : t.nothingLeft}</Banner>
      )}
      <SendsTo />
      <MaskingNote text={t.unmasked} />
      {earlier && <p className="muted">{t.replacesScan}</p>}
    </Dialog>
  )
}
