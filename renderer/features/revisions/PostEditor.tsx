import { useState, type KeyboardEvent, type ReactNode } from 'react'
import { attempt } from '../../app/notices.ts'
import { onSessionChange } from '../../app/session.ts'
import { useMessages } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { commonMessages } from '../../ui/messages.ts'

/** What has been typed and not sent. A card that scrolls out of the list is unmounted. */
const drafts = new Map<string, string>()
onSessionChange(() => drafts.clear())

interface Props {
  /** Names its draft. */
  name: string
  label: string
  placeholder?: string
  initial?: string
  send: string
  onSend: (text: string) => Promise<unknown>
  /** Without it the box is always there, and shows its button once something is typed. */
  onClose?: () => void
}

export function PostEditor({ name, label, placeholder, initial = '', send, onSend, onClose }: Props): ReactNode {
  const common = useMessages(commonMessages)
  const [text, setText] = useState(drafts.get(name) ?? initial)
  const [busy, setBusy] = useState(false)
  const close = (): void => {
    drafts.delete(name)
    setText('')
    onClose?.()
  }
  const submit = (): void => {
    if (busy || !text.trim()) return
    setBusy(true)
    attempt(
      onSend(text)
        .then(close)
        .finally(() => setBusy(false)),
    )
  }
  const handleKey = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit()
    // What was typed stays as a draft.
    else if (event.key === 'Escape' && onClose) onClose()
    else if (event.key === 'Escape') event.currentTarget.closest<HTMLElement>('.card')?.focus()
  }
  return (
    <form
      className="post-editor"
      onSubmit={(event) => {
        event.preventDefault()
        submit()
      }}
    >
      <textarea
        aria-label={label}
        placeholder={placeholder}
        value={text}
        autoFocus={!!onClose}
        onFocus={({ target }) => onClose && target.setSelectionRange(text.length, text.length)}
        onKeyDown={handleKey}
        onChange={({ target }) => {
          drafts.set(name, target.value)
          setText(target.value)
        }}
      />
      {(onClose || text) && (
        <div className="row">
          <Button type="submit" variant="primary" title="Ctrl+Enter" disabled={busy || !text.trim()}>
            {send}
          </Button>
          <Button onClick={close}>{common.cancel}</Button>
        </div>
      )}
    </form>
  )
}
