import type { ReactNode } from 'react'
import { openSettings } from '../../app/layout.ts'
import { useSession } from '../../app/session.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import './checks.css'
import { messages } from './messages.ts'
import { runChecks, useChecks } from './store.ts'

export function ChecksStatus(): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const status = useChecks((state) => state.status)
  const isReadDeeper = useSession((state) => !!state.coverage?.some(({ isQuick }) => !isQuick))

  if (status.state === 'failed') {
    return (
      <div className="checks-status" data-state="failed">
        <Banner tone="danger" actions={<Button onClick={runChecks}>{t.retry}</Button>}>
          {word(status.problem.message)}
        </Banner>
      </div>
    )
  }
  if (status.state === 'running') {
    return (
      <div className="checks-status muted small" data-state="running">
        <span role="status">{t[status.stage]}</span>
        <progress aria-label={t.progress} value={status.done} max={Math.max(1, status.total)} />
      </div>
    )
  }
  if (status.state === 'idle' || isReadDeeper) return null
  return (
    <p className="checks-status muted small" data-state="done">
      {t.quickCheck}{' '}
      <button type="button" className="link" onClick={() => openSettings('checks')}>
        {t.chooseChecks}
      </button>
    </p>
  )
}
