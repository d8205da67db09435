import { X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { MenuTarget } from '../../app/contribution.ts'
import { openSettings } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button, IconButton } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { Field } from '../../ui/Field.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { FIXED_IN_SETTINGS, SendsTo } from '../providers/index.ts'
import { messages } from './messages.ts'
import { ask, dismiss, useAsk } from './store.ts'

const LONGEST_QUOTE = 240
const close = (): void => useAsk.setState({ composing: null })

function Question({ target }: { target: MenuTarget }): ReactNode {
  const t = useMessages(messages)
  const [question, setQuestion] = useState('')
  const { text } = target
  const send = (): void => {
    if (!question.trim()) return
    close()
    attempt(ask({ target, task: 'question', question }))
  }
  return (
    <Dialog
      title={t.title}
      onClose={close}
      actions={
        <Button variant="primary" disabled={!question.trim()} onClick={send}>
          {t.ask}
        </Button>
      }
    >
      <p className="muted">{text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}</p>
      <Field label={t.question}>
        <input
          data-autofocus
          maxLength={2000}
          value={question}
          onChange={(event) => setQuestion(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.nativeEvent.isComposing) return
            // The focus goes back to the caret, which must not get this key.
            event.preventDefault()
            send()
          }}
        />
      </Field>
      <SendsTo />
    </Dialog>
  )
}

export function QuestionDialog(): ReactNode {
  const target = useAsk((state) => state.composing)
  return target && <Question target={target} />
}

/** The wait for an answer, and any outcome that is not simply a card. */
export function AskStatus(): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const asked = useAsk((state) => state.asked)
  if (!asked) return null
  const { outcome } = asked
  const end = (): void => attempt(dismiss())
  const closer = <IconButton icon={X} label={common.close} onClick={end} />
  if (!outcome)
    return (
      <Banner tone="info" actions={<Button onClick={end}>{t.stop}</Button>}>
        {t.asking(asked.model)}
      </Banner>
    )
  if ('ids' in outcome)
    return (
      <Banner tone={outcome.held > 0 ? 'warning' : 'info'} actions={closer}>
        {outcome.held > 0 ? t.held(outcome.held) : `${t.unchanged} ${outcome.answer}`}
      </Banner>
    )
  const needsSettings = FIXED_IN_SETTINGS.includes(outcome.code)
  const mayRetry = !needsSettings && outcome.code !== 'selection-size'
  return (
    <Banner
      tone="danger"
      actions={
        <>
          {needsSettings && <Button onClick={() => openSettings('providers')}>{common.openSettings}</Button>}
          {mayRetry && <Button onClick={() => attempt(ask(asked))}>{common.retry}</Button>}
          {closer}
        </>
      }
    >
      {word(outcome.message)}
      {mayRetry && <SendsTo />}
    </Banner>
  )
}
