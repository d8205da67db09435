import { create } from 'zustand'
import type { Bilingual } from '../../../main/core/wording.ts'
import { onSessionChange } from '../../app/session.ts'
import type { Intents } from './keyboard.ts'

interface TypingState {
  /** Null while no pages are shown. */
  editor: (Intents & { focus(): void }) | null
  /** Why a key was not taken, shown at the caret. */
  hint: { message: Bilingual; x: number; y: number } | null
  replacing: boolean
}

export const useTyping = create<TypingState>(() => ({ editor: null, hint: null, replacing: false }))

onSessionChange(() => useTyping.setState({ hint: null, replacing: false }))

export function showHint(message: Bilingual, { left, bottom }: DOMRect): void {
  useTyping.setState({ hint: { message, x: left, y: bottom } })
}
