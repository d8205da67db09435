import { CircleStop, Pause, Play, ScanSearch, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { call } from '../../api/index.ts'
import { openSettings } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId, useSession } from '../../app/session.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button, IconButton } from '../../ui/Button.tsx'
import { megabytes, messages } from './messages.ts'
import { configure, lacking, runThorough, useThorough } from './store.ts'
import './thorough.css'

function control(name: 'thorough.pause' | 'thorough.cancel'): () => void {
  return () => attempt(call(name, { session: sessionId() }))
}

function accept(): void {
  attempt(configure({ choice: 'always' }))
  runThorough()
}

function Offer(): ReactNode {
  const t = useMessages(messages)
  const state = useThorough()
  const isQuickDone = useSession(
    ({ coverage }) => !!coverage?.some(({ isQuick, counts }) => isQuick && counts.unread === 0),
  )
  const isReadByModel = useSession(({ coverage }) => !!coverage?.some(({ id }) => id === 'model'))
  if (!isQuickDone || isReadByModel || state.settings?.choice === 'never' || !state.status?.languages.length)
    return null
  const bytes = lacking(state).reduce((sum, { downloadBytes }) => sum + downloadBytes, 0)
  return (
    <section className="thorough" aria-label={t.title}>
      <div className="row">
        <Button className="grow" icon={ScanSearch} title={t.offer} onClick={accept}>
          {bytes > 0 ? t.downloadAndStart(megabytes(bytes)) : t.start}
        </Button>
        <IconButton icon={X} label={t.noThanks} onClick={() => attempt(configure({ choice: 'never' }))} />
      </div>
      <p className="muted small">{t.pitch}</p>
    </section>
  )
}

/** The offer, and then how the download and the reading are getting on. */
export function ThoroughProgress(): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const { status, models } = useThorough()
  if (!status || status.state === 'done') return null
  const { state, problem, secondsLeft, languages } = status
  if (state === 'idle') return <Offer />
  const cancel = <IconButton icon={CircleStop} label={t.cancel} onClick={control('thorough.cancel')} />
  if (state === 'failed') {
    return (
      <section className="thorough" aria-label={t.title}>
        <Banner tone="danger">{problem && word(problem.message)}</Banner>
        <div className="row">
          <Button onClick={runThorough}>{t.retry}</Button>
          <Button variant="quiet" onClick={() => openSettings('thorough')}>
            {t.settings}
          </Button>
          <span className="grow" />
          {cancel}
        </div>
      </section>
    )
  }

  const needed = models?.entries.filter(({ language }) => languages.includes(language)) ?? []
  const coming = needed.find(({ installing }) => installing) ?? needed.find(({ isInstalled }) => !isInstalled)
  const fetching = state !== 'reading' && coming
  const bytes = fetching ? (fetching.installing?.bytes ?? fetching.diskBytes) : 0
  const share = fetching ? bytes / fetching.downloadBytes : state === 'installing' ? 1 : status.share
  const detail = fetching
    ? `${megabytes(bytes)} / ${megabytes(fetching.downloadBytes)}`
    : [`${Math.floor(share * 100)}%`, secondsLeft !== undefined && t.timeLeft(secondsLeft)].filter(Boolean).join(' · ')
  const stage = state === 'installing' ? (coming?.installing?.stage ?? (coming ? 'downloading' : 'converting')) : state
  return (
    <section className="thorough" aria-label={t.title}>
      <div className="row">
        <p className="grow small">
          <strong role="status">{t[stage]}</strong>{' '}
          <span className="muted thorough-detail">{stage !== 'converting' && detail}</span>
        </p>
        {state === 'paused' ? (
          <>
            <Button icon={Play} onClick={runThorough}>
              {t.resume}
            </Button>
            {cancel}
          </>
        ) : (
          <IconButton icon={Pause} label={t.pause} onClick={control('thorough.pause')} />
        )}
      </div>
      <progress aria-label={t.progress} value={stage === 'converting' ? undefined : share} />
    </section>
  )
}
