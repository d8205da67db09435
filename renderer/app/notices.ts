import { create } from 'zustand'
import type { Bilingual } from '../../main/core/wording.ts'
import { problemOf } from '../api/index.ts'
import type { Tone } from '../ui/Banner.tsx'

export interface Notice {
  tone: Tone
  message: Bilingual
}

/** Messages across the top of the window, for whatever has no place of its own. They stay until dismissed. */
export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }))

export function notify(tone: Tone, message: Bilingual): void {
  // A success gives way to the next, so that one export after another does not push the page down.
  const stays = (notice: Notice): boolean =>
    notice.message.en !== message.en && !(notice.tone === 'success' && tone === 'success')
  useNotices.setState(({ notices }) => ({ notices: [...notices.filter(stays).slice(-2), { tone, message }] }))
}

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }))
}

/** Starts work from a click or an event, and shows its failure. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    const { code, message } = problemOf(error)
    // Work for a document that has just been closed is no longer wanted.
    if (code !== 'session-closed') notify('danger', message)
  })
}
