import { create } from 'zustand'
import type { Place } from '../../../main/core/block.ts'
import type { TurnView } from '../../../main/features/agent/turn-view.ts'
import type { Mode } from '../../../main/features/agent/turn.ts'
import { call, onEvent, type Output } from '../../api/index.ts'
import { reveal, useFocus } from '../../app/focus.ts'
import { attempt, notify } from '../../app/notices.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'
import { ensureModel } from '../providers/index.ts'
import { messages } from './messages.ts'

interface ChatState {
  chats: Output<'chat.list'>
  /** A chat is stored from its first turn on. */
  chat: string
  turns: TurnView[]
  mode: Mode
  /** Outlasts the selection in the pages, which a click in the message box clears. */
  selection: Place[]
}

function emptyChat(): Pick<ChatState, 'chat' | 'turns'> {
  return { chat: crypto.randomUUID(), turns: [] }
}

export const useChat = create<ChatState>(() => ({ ...emptyChat(), chats: [], mode: 'ask', selection: [] }))

export function useIsRunning(): boolean {
  return useChat(({ turns }) => turns.at(-1)?.state === 'running')
}

export function newChat(): void {
  useChat.setState(emptyChat())
}

async function loadChats(): Promise<void> {
  const session = sessionId()
  const chats = await call('chat.list', { session })
  if (session === sessionId()) useChat.setState({ chats })
}

export async function showChat(chat: string): Promise<void> {
  const session = sessionId()
  const turns = await call('chat.read', { session, chat })
  if (session === sessionId()) useChat.setState({ chat, turns })
}

export async function showLatestChat(): Promise<void> {
  await loadChats()
  const { chats, turns } = useChat.getState()
  if (chats[0] && turns.length === 0) await showChat(chats[0].id)
}

export async function deleteChat(): Promise<void> {
  await call('chat.delete', { session: sessionId(), chat: useChat.getState().chat })
  newChat()
  await loadChats()
}

/** False if the person chose no model. */
export async function send(request: string, mode = useChat.getState().mode): Promise<boolean> {
  const model = await ensureModel()
  if (!model) return false
  const { chat, selection } = useChat.getState()
  await call('chat.send', { session: sessionId(), chat, request, mode, model, selection })
  useChat.setState({ selection: [] })
  await loadChats()
  return true
}

export async function revealParagraph(paraID: number): Promise<void> {
  const place = await call('chat.locate', { session: sessionId(), paraID })
  if (place) reveal(place)
  else notify('warning', { en: messages.en.noSuchParagraph, zh: messages.zh.noSuchParagraph })
}

onSessionChange(() => useChat.setState({ ...emptyChat(), chats: [], selection: [] }))

useFocus.subscribe(({ selection }, previous) => {
  const isInAssistant = document.activeElement?.closest('.assistant, [role=tablist]')
  if (selection !== previous.selection && (selection.length > 0 || !isInAssistant)) useChat.setState({ selection })
})

onEvent('chat-turn', ({ chat, turn }) => {
  const { chat: shown, turns } = useChat.getState()
  if (chat === shown) useChat.setState({ turns: [...turns.filter(({ id }) => id !== turn.id), turn] })
})

onEvent('chat-text', ({ turn: id, delta }) => {
  useChat.setState(({ turns }) => ({
    turns: turns.map((turn) => (turn.id === id ? { ...turn, draft: turn.draft + delta } : turn)),
  }))
})

// A turn's edits can also be kept or undone one by one, in the list of suggestions.
onEvent('suggestions', ({ cards }) => {
  const { chat, turns } = useChat.getState()
  const ended = new Set(turns.filter(({ state }) => state !== 'running').map(({ id }) => id))
  if (cards.some(({ run }) => run && ended.has(run))) attempt(showChat(chat))
})
