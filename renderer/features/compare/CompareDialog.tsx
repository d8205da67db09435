import { ArrowUpDown } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import type { Problem } from '../../../main/core/errors.ts'
import type { DocumentInfo } from '../../../main/service/commands/documents.ts'
import { call, problemOf } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { openFile } from '../../app/session.ts'
import { currentLanguage, useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { messages } from './messages.ts'
import { startComparing, useCompare, type Drafts } from './store.ts'

const close = (): void => useCompare.setState({ drafts: null })
const nameOf = (path: string | undefined): string | undefined => path?.split(/[\\/]/).at(-1)

function FileRow({
  label,
  path,
  name,
  choose,
}: {
  label: string
  path?: string
  name?: string
  choose: () => Promise<void>
}): ReactNode {
  const t = useMessages(messages)
  return (
    <div className="compare-file" role="group" aria-label={label}>
      <span className="muted">{label}</span>
      <span className={name ? undefined : 'muted'} title={path}>
        {name ?? t.notChosen}
      </span>
      <Button onClick={() => attempt(choose())}>{t.choose}</Button>
    </div>
  )
}

function Choices({ drafts }: { drafts: Drafts }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const { old, new: now } = drafts
  const oldPath = typeof old === 'string' ? old : undefined
  const [proposed, setProposed] = useState<string>()
  const [chosen, setChosen] = useState<string>()
  const [author, setAuthor] = useState(t.new)
  const [state, setState] = useState<'working' | Problem>()
  const out = chosen ?? proposed
  useEffect(() => {
    if (now)
      attempt(
        call('compare.defaultName', { beside: now, kind: 'comparison', language: currentLanguage() }).then(setProposed),
      )
  }, [now])

  const filter = { name: t.wordFiles, extensions: ['docx', 'docm', 'dotx', 'dotm'] }
  const choose = (side: keyof Drafts) => async (): Promise<void> => {
    const path = await call('desktop.chooseToOpen', { filter, defaultPath: now ?? oldPath })
    if (path) startComparing({ ...drafts, [side]: path })
  }
  const chooseOut = async (): Promise<void> =>
    setChosen((await call('desktop.chooseToSave', { filter, defaultPath: out ?? '' })) ?? chosen)
  const compare = async (): Promise<void> => {
    if (!old || !now || !out) return
    setState('working')
    try {
      openFile(await call('compare.open', { old, new: now, out, author: author.trim() || t.new }))
      close()
    } catch (error) {
      setState(problemOf(error))
    }
  }
  const isWorking = state === 'working'
  const actions = (
    <>
      <Button disabled={isWorking} onClick={close}>
        {common.cancel}
      </Button>
      <Button variant="primary" data-autofocus disabled={!old || !now || isWorking} onClick={() => void compare()}>
        {isWorking ? t.comparing : t.compare}
      </Button>
    </>
  )
  return (
    <Dialog title={t.title} onClose={() => isWorking || close()} actions={actions}>
      <FileRow
        label={t.old}
        path={oldPath}
        name={typeof old === 'object' ? t.asOpened(old.name) : nameOf(old)}
        choose={choose('old')}
      />
      <FileRow label={t.new} path={now} name={nameOf(now)} choose={choose('new')} />
      {typeof old !== 'object' && (
        <div className="row">
          <Button variant="quiet" icon={ArrowUpDown} onClick={() => startComparing({ old: now, new: old })}>
            {t.swap}
          </Button>
        </div>
      )}
      <FileRow label={t.out} path={out} name={nameOf(out)} choose={chooseOut} />
      <label className="row">
        <span className="muted">{t.author}</span>
        <input
          type="text"
          className="grow"
          maxLength={255}
          value={author}
          onChange={(event) => setAuthor(event.target.value)}
        />
      </label>
      <p className="muted small">{t.explanation}</p>
      {typeof state === 'object' && <Banner tone="danger">{word(state.message)}</Banner>}
    </Dialog>
  )
}

export function CompareDialog(): ReactNode {
  const drafts = useCompare((state) => state.drafts)
  return drafts && <Choices drafts={drafts} />
}

/** For a document that Stet has recognised as the next draft of an earlier one. */
export function WhatChanged({ document: { id, path, earlier } }: { document: DocumentInfo }): ReactNode {
  const t = useMessages(messages)
  return (
    earlier && (
      <Button onClick={() => startComparing({ old: { session: id, name: earlier.name }, new: path })}>
        {t.whatChanged}
      </Button>
    )
  )
}
