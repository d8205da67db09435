import { useEffect, useState, type ReactNode } from 'react'
import type { Problem } from '../../../main/core/errors.ts'
import { TRACES, type TraceKind } from '../../../main/core/scrub.ts'
import { call, problemOf, type Output } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { currentLanguage, useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { Checkbox, Choices } from '../../ui/Field.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { ReceiptChecks } from '../../ui/ReceiptChecks.tsx'
import { Cautions } from './Cautions.tsx'
import { messages } from './messages.ts'
import './scrub.css'
import { closeScrub, useScrub } from './store.ts'

type Saved = Output<'scrub.copy'>

/** Asks where, and writes. Undefined if the person cancels. */
async function save(keep: TraceKind[], revisions: 'accept' | 'keep'): Promise<Saved | undefined> {
  const common = { session: sessionId(), language: currentLanguage() }
  const defaultPath = await call('save.defaultName', { ...common, kind: 'scrubbed' })
  const filter = { name: messages[common.language].wordFiles, extensions: [defaultPath.split('.').at(-1)!] }
  const out = await call('desktop.chooseToSave', { defaultPath, filter })
  return out ? call('scrub.copy', { ...common, out, keep, revisions }) : undefined
}

function Receipt({ saved: { path, removed, cautions, receipt } }: { saved: Saved }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const checks = [
    ...(receipt.revisionsAccepted > 0 ? [t.accepted(receipt.revisionsAccepted)] : []),
    ...removed.map(({ kind }) => t.gone(word(TRACES[kind]).replace(/^[A-Z]/, (first) => first.toLowerCase()))),
    t.searched(receipt.partsSearched),
    t.sameText,
  ]
  const actions = (
    <Button
      variant="primary"
      data-autofocus
      onClick={() => attempt(call('desktop.showInFolder', { path }).finally(closeScrub))}
    >
      {common.showInFolder}
    </Button>
  )
  return (
    <Dialog title={t.saved} onClose={closeScrub} actions={actions}>
      <div>
        <h3 className="saved-path">{path.split(/[\\/]/).at(-1)}</h3>
        <p className="muted small saved-path">{path}</p>
      </div>
      <ReceiptChecks checks={checks} />
      <Cautions cautions={cautions} />
    </Dialog>
  )
}

function Inspection(): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const [report, setReport] = useState<Output<'scrub.inspect'>>()
  const [kept, setKept] = useState<TraceKind[]>([])
  const [revisions, setRevisions] = useState<'accept' | 'keep'>('accept')
  const [status, setStatus] = useState<{ busy?: true; problem?: Problem; saved?: Saved }>({})
  const fail = (error: unknown): void => setStatus({ problem: problemOf(error) })
  useEffect(
    () => void call('scrub.inspect', { session: sessionId(), language: currentLanguage() }).then(setReport, fail),
    [],
  )
  if (status.saved) return <Receipt saved={status.saved} />

  const start = (): void => {
    setStatus({ busy: true })
    save(kept, revisions).then((saved) => setStatus({ saved }), fail)
  }
  const actions = (
    <>
      <Button onClick={closeScrub}>{common.cancel}</Button>
      <Button variant="primary" disabled={!report || status.busy} onClick={start}>
        {status.busy ? t.saving : t.save}
      </Button>
    </>
  )
  return (
    <Dialog title={t.title} onClose={closeScrub} actions={actions}>
      {status.problem && <Banner tone="danger">{word(status.problem.message)}</Banner>}
      {!report && !status.problem && (
        <p className="muted" role="status">
          {t.looking}
        </p>
      )}
      {report && (
        <>
          <p className="muted">{report.found.length + report.revisions > 0 ? t.intro : t.nothing}</p>
          {report.revisions > 0 && (
            <Choices
              label={t.revisions(report.revisions, report.authors.join(t.separator))}
              value={revisions}
              options={(['accept', 'keep'] as const).map((value) => ({ value, label: t[value] }))}
              onChange={setRevisions}
            />
          )}
          <div className="stack scrub-traces">
            {report.found.map(({ kind, count, examples }) => (
              <Checkbox
                key={kind}
                label={kind === 'authors' ? word(TRACES[kind]) : `${word(TRACES[kind])} (${count})`}
                hint={kind === 'ids' || kind === 'thumbnail' ? undefined : examples.join(' · ')}
                checked={!kept.includes(kind)}
                onChange={(goes) => setKept(goes ? kept.filter((other) => other !== kind) : [...kept, kind])}
              />
            ))}
          </div>
          {report.names > 0 && !report.cautions.some(({ kind }) => kind.startsWith('name')) && (
            <Banner tone="success">{t.noBlindNames(report.names)}</Banner>
          )}
          <Cautions cautions={report.cautions} />
        </>
      )}
    </Dialog>
  )
}

export function ScrubDialog(): ReactNode {
  return useScrub((state) => state.isOpen) && <Inspection />
}
