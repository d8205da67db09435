import { useEffect, useState, type ReactNode } from 'react'
import type { ForgettingPlan } from '../../main/service/forgetting.ts'
import { call } from '../api/index.ts'
import { useLanguage, useMessages } from '../i18n/index.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Checkbox } from '../ui/Field.tsx'
import { commonMessages } from '../ui/messages.ts'
import { messages } from './messages.ts'
import { attempt } from './notices.ts'
import { showDocument } from './session.ts'
import './forget.css'

interface ForgetDialogProps {
  document: { id: string; name: string; path: string }
  onClose: () => void
}

function Versions({ plan, name }: { plan: ForgettingPlan; name: string }): ReactNode {
  const t = useMessages(messages)
  const language = useLanguage((state) => state.language)
  const when = (time: number): string =>
    new Date(time).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })
  if (plan.versions.length === 0) return <p>{t.forgetOnlyName(name)}</p>
  return (
    <>
      <p>{t.forgetText}</p>
      <ul className="forgotten">
        {plan.versions.map((version) => (
          <li key={version.id}>
            <strong>{version.name}</strong>{' '}
            <span className="muted small">{t.forgottenVersion(when(version.openedAt), version.decisions)}</span>
          </li>
        ))}
      </ul>
    </>
  )
}

export function ForgetDialog({ document: { id: session, name, path }, onClose }: ForgetDialogProps): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const [chosen, setChosen] = useState<string[]>()
  const [plan, setPlan] = useState<ForgettingPlan>()
  useEffect(
    () => attempt(call('document.planForgetting', { session, path, also: chosen }).then(setPlan)),
    [session, path, chosen],
  )
  const also = chosen ?? plan?.paths.slice(1) ?? []
  const forget = (): void =>
    attempt(
      call('document.forget', { session, path, also })
        .then(() => showDocument(null))
        .finally(onClose),
    )
  const actions = (
    <>
      <Button onClick={onClose} data-autofocus>
        {common.cancel}
      </Button>
      <Button variant="danger" disabled={!plan} onClick={forget}>
        {t.forget}
      </Button>
    </>
  )
  return (
    <Dialog title={t.forgetTitle} onClose={onClose} actions={actions}>
      {plan && <Versions plan={plan} name={name} />}
      {!!plan?.relatives.length && (
        <fieldset className="choices">
          <legend>{t.forgetAlso}</legend>
          {plan.relatives.map((other) => (
            <Checkbox
              key={other.path}
              label={other.name}
              hint={`${t[other.relation]} · ${other.path.slice(0, -other.name.length - 1)}`}
              checked={also.includes(other.path)}
              onChange={(on) => setChosen(on ? [...also, other.path] : also.filter((each) => each !== other.path))}
            />
          ))}
        </fieldset>
      )}
      <p className="muted">{t.forgetSpares}</p>
    </Dialog>
  )
}
