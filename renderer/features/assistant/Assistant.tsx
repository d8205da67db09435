import { MessagesSquare, SquarePen } from 'lucide-react'
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode, type UIEvent } from 'react'
import { call } from '../../api/index.ts'
import { openSettings } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { useMessages } from '../../i18n/index.ts'
import { Button, IconButton } from '../../ui/Button.tsx'
import { Empty } from '../../ui/Empty.tsx'
import { MoreMenu } from '../../ui/MoreMenu.tsx'
import { Select } from '../../ui/Select.tsx'
import './assistant.css'
import { Composer } from './Composer.tsx'
import { messages } from './messages.ts'
import { deleteChat, newChat, showChat, showLatestChat, useChat, useIsRunning } from './store.ts'
import { Turn } from './Turn.tsx'

const NEAR_END_PIXELS = 40

async function openTaskFolder(): Promise<void> {
  await call('desktop.openPath', { path: await call('chat.folder', { session: sessionId() }) })
}

function ChatBar(): ReactNode {
  const t = useMessages(messages)
  const chat = useChat((state) => state.chat)
  const chats = useChat((state) => state.chats)
  const isRunning = useIsRunning()
  const isStored = chats.some(({ id }) => id === chat)
  const listed = isStored ? chats : [{ id: chat, title: t.newChat }, ...chats]
  return (
    <div className="chat-bar row">
      <Select
        className="grow ellipsis"
        aria-label={t.chat}
        disabled={isRunning}
        value={chat}
        options={listed.map(({ id, title }) => [id, title])}
        onChange={(id) => attempt(showChat(id))}
      />
      <IconButton icon={SquarePen} label={t.newChat} disabled={isRunning || !isStored} onClick={newChat} />
      <MoreMenu
        label={t.more}
        items={[
          { label: t.openFolder, onSelect: () => attempt(openTaskFolder()) },
          { label: t.settings, onSelect: () => openSettings('assistant') },
          { label: t.deleteChat, disabled: isRunning || !isStored, onSelect: () => attempt(deleteChat()) },
        ]}
      />
    </div>
  )
}

/** Follows the answer as it grows, unless the reader has scrolled back. */
function Conversation({ onExample }: { onExample: (text: string) => void }): ReactNode {
  const t = useMessages(messages)
  const turns = useChat((state) => state.turns)
  const log = useRef<HTMLElement>(null)
  const followed = useRef({ isAtEnd: true, turn: '' })
  useLayoutEffect(() => {
    const turn = turns.at(-1)?.id ?? ''
    if (followed.current.turn !== turn) followed.current = { isAtEnd: true, turn }
    if (turn && followed.current.isAtEnd) log.current?.scrollTo({ top: log.current.scrollHeight })
  }, [turns])
  const onScroll = ({ currentTarget: { scrollHeight, scrollTop, clientHeight } }: UIEvent): void => {
    followed.current.isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS
  }

  const firstInformed = turns.findIndex(
    ({ selection, steps }) => selection || steps.some((step) => step.kind === 'tool' && step.state === 'done'),
  )
  return (
    <section ref={log} className="chat-log" aria-label={t.conversation} tabIndex={0} onScroll={onScroll}>
      {turns.map((turn, i) => (
        <Turn
          key={turn.id}
          turn={turn}
          isLast={i === turns.length - 1}
          isBlind={firstInformed < 0 || i < firstInformed}
        />
      ))}
      {turns.length === 0 && (
        <Empty icon={MessagesSquare} title={t.emptyTitle} text={t.emptyText}>
          {[t.example1, t.example2, t.example3].map((example) => (
            <Button key={example} onClick={() => onExample(example)}>
              {example}
            </Button>
          ))}
        </Empty>
      )}
    </section>
  )
}

export function Assistant(): ReactNode {
  const [text, setText] = useState('')
  useEffect(() => attempt(showLatestChat()), [])
  return (
    <div className="assistant">
      <ChatBar />
      <Conversation onExample={setText} />
      <Composer text={text} onChange={setText} />
    </div>
  )
}
