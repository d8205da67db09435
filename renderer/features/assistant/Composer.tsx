import { ArrowUp, Paperclip, Square, TextSelect, X } from 'lucide-react'
import type { KeyboardEvent, ReactNode } from 'react'
import { call } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { useMessages } from '../../i18n/index.ts'
import { Button, IconButton } from '../../ui/Button.tsx'
import { SendsTo } from '../providers/index.ts'
import { messages } from './messages.ts'
import { send, useChat, useIsRunning } from './store.ts'

export function Composer({ text, onChange }: { text: string; onChange: (text: string) => void }): ReactNode {
  const t = useMessages(messages)
  const mode = useChat((state) => state.mode)
  const selected = useChat((state) => state.selection.length)
  const isRunning = useIsRunning()
  const canSend = !isRunning && text.trim() !== ''

  async function submit(): Promise<void> {
    let isSent = false
    onChange('')
    try {
      isSent = await send(text)
    } finally {
      if (!isSent) onChange(text)
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    // While an input method is composing, Enter picks a candidate.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
    event.preventDefault()
    if (canSend) attempt(submit())
  }

  async function addFile(): Promise<void> {
    const path = await call('desktop.chooseToOpen', { filter: { name: t.anyFile, extensions: ['*'] } })
    if (path) onChange(`${text}${text && ' '}\`${await call('chat.addFile', { session: sessionId(), path })}\` `)
  }

  return (
    <div className="chat-composer">
      <SendsTo />
      {selected > 0 && (
        <div className="chat-selection row small">
          <TextSelect size={14} aria-hidden />
          <span className="grow ellipsis">{t.selected(selected)}</span>
          <IconButton icon={X} label={t.dropSelection} onClick={() => useChat.setState({ selection: [] })} />
        </div>
      )}
      <textarea
        aria-label={t.message}
        placeholder={t[`${mode}Placeholder`]}
        value={text}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={onKeyDown}
        data-pane-focus
      />
      <div className="row">
        <div className="chat-modes" role="group" aria-label={t.mode}>
          {(['ask', 'agent'] as const).map((own) => (
            <Button
              key={own}
              aria-pressed={own === mode}
              title={t[`${own}Hint`]}
              onClick={() => useChat.setState({ mode: own })}
            >
              {t[own]}
            </Button>
          ))}
        </div>
        <IconButton icon={Paperclip} label={t.addFile} onClick={() => attempt(addFile())} />
        <span className="grow" />
        {isRunning ? (
          <Button icon={Square} onClick={() => attempt(call('chat.stop', { session: sessionId() }))}>
            {t.stop}
          </Button>
        ) : (
          <Button icon={ArrowUp} disabled={!canSend} onClick={() => attempt(submit())}>
            {t.send}
          </Button>
        )}
      </div>
    </div>
  )
}
