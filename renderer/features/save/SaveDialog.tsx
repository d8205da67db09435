import { ShieldCheck } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Problem } from '../../../main/core/errors.ts'
import { problemOf } from '../../api/index.ts'
import { closeDialog } from '../../app/layout.ts'
import { useSettings } from '../../app/settings.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { Checkbox, Choices } from '../../ui/Field.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { messages as scrubMessages } from '../scrub/messages.ts'
import { openScrub } from '../scrub/store.ts'
import { AuthorSettings } from '../settings/AuthorSettings.tsx'
import { useSuggestions } from '../suggestions/store.ts'
import { Contents, Unchecked } from './Contents.tsx'
import { messages } from './messages.ts'
import './save.css'
import { save, type SaveChoices, type Saved } from './save.ts'
import { SavedDialog } from './SavedDialog.tsx'

const KINDS = ['tracked', 'clean', 'errata'] as const
const TABLES = [
  { value: 'xlsx', label: 'Excel (.xlsx)' },
  { value: 'csv', label: 'CSV' },
] as const

export function SaveDialog(): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const sending = useMessages(scrubMessages)
  const word = useWording()
  const reasons = useSettings((settings) => settings.reasonsAsComments)
  const pending = useSuggestions(
    ({ cards }) =>
      cards.filter(
        ({ state, kind, revision, thread }) =>
          state === 'pending' && !revision && !thread && (reasons || kind !== 'remark'),
      ).length,
  )
  const [chosen, setChosen] = useState<Partial<SaveChoices>>({})
  const [status, setStatus] = useState<{ busy?: true; problem?: Problem; saved?: Saved | null }>({})
  if (status.saved) return <SavedDialog saved={status.saved} />

  // Whoever keeps the reasons out of the copy would not want them in a file beside it.
  const choices: SaveChoices = { kind: 'tracked', undecided: false, report: reasons, table: 'xlsx', ...chosen }
  const choose = (change: Partial<SaveChoices>): void => setChosen({ ...chosen, ...change })
  const start = (): void => {
    setStatus({ busy: true })
    save(choices).then(
      (saved) => setStatus({ saved }),
      (error: unknown) => setStatus({ problem: problemOf(error) }),
    )
  }
  const actions = (
    <>
      <Button
        variant="quiet"
        icon={ShieldCheck}
        onClick={() => {
          closeDialog()
          openScrub()
        }}
      >
        {sending.open}
      </Button>
      <span className="grow" />
      <Button onClick={closeDialog}>{common.cancel}</Button>
      <Button variant="primary" data-autofocus disabled={status.busy} onClick={start}>
        {status.busy ? t.saving : t.save}
      </Button>
    </>
  )

  return (
    <Dialog title={t.title} onClose={closeDialog} actions={actions}>
      {status.problem && <Banner tone="danger">{word(status.problem.message)}</Banner>}
      <Choices
        label={t.kind}
        value={choices.kind}
        options={KINDS.map((value) => ({ value, label: t[value], hint: t[`${value}Hint`] }))}
        onChange={(kind) => choose({ kind })}
      />
      {choices.kind === 'tracked' && (
        <>
          <AuthorSettings />
          {pending > 0 && (
            <Checkbox
              label={t.undecided(pending)}
              checked={choices.undecided}
              onChange={(undecided) => choose({ undecided })}
            />
          )}
          <Checkbox label={t.report} checked={choices.report} onChange={(report) => choose({ report })} />
        </>
      )}
      {choices.kind === 'errata' ? (
        <Choices label={t.format} value={choices.table} options={TABLES} onChange={(table) => choose({ table })} />
      ) : (
        <Contents {...choices} />
      )}
      <Unchecked />
    </Dialog>
  )
}
