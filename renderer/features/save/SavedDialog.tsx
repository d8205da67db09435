import type { ReactNode } from 'react'
import { call } from '../../api/index.ts'
import { closeDialog } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { ReceiptChecks } from '../../ui/ReceiptChecks.tsx'
import { messages } from './messages.ts'
import type { Saved } from './save.ts'

/** A copy that fails its check is never written, so whatever is listed here has passed. */
function Receipt({ saved }: { saved: Exclude<Saved, { kind: 'errata' }> }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const { verdicts, threads } = saved.receipt
  const checks = [
    ...(saved.kind === 'tracked'
      ? [verdicts > 0 ? t.rejectingSettled(verdicts) : t.rejecting, t.accepting]
      : [t.cleanReads]),
    ...(threads > 0 ? [t.threadsRead] : []),
    t.otherParts,
  ]
  const notes = Map.groupBy(saved.notes, ({ message }) => word(message))
  return (
    <>
      <ReceiptChecks checks={checks} />
      {[...notes].map(([note, places]) => (
        <Banner key={note} tone="info">
          {places.length > 1 ? `${note} (× ${places.length})` : note}
        </Banner>
      ))}
      {saved.report && (
        <p className="muted small saved-path">
          {t.record} · {saved.report}
        </p>
      )}
    </>
  )
}

export function SavedDialog({ saved }: { saved: Saved }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const { path } = saved
  const actions = (
    <>
      <Button onClick={() => attempt(call('desktop.showInFolder', { path }))}>{common.showInFolder}</Button>
      <Button
        variant="primary"
        data-autofocus
        onClick={() => attempt(call('desktop.openPath', { path }).finally(closeDialog))}
      >
        {t.openFile}
      </Button>
    </>
  )
  return (
    <Dialog title={t.saved} onClose={closeDialog} actions={actions}>
      <div>
        <h3 className="saved-path">{path.split(/[\\/]/).at(-1)}</h3>
        <p className="muted small saved-path">{path}</p>
      </div>
      <p>{saved.kind === 'errata' ? t.savedRows(saved.rows) : t.savedCopy(saved.edits, saved.remarks)}</p>
      {saved.kind !== 'errata' && <Receipt saved={saved} />}
    </Dialog>
  )
}
