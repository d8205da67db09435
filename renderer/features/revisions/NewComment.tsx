import type { ReactNode } from 'react'
import { create } from 'zustand'
import type { Place } from '../../../main/core/block.ts'
import { call } from '../../api/index.ts'
import { showTab } from '../../app/layout.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'
import { useMessages } from '../../i18n/index.ts'
import { select } from '../suggestions/store.ts'
import { messages } from './messages.ts'
import { PostEditor } from './PostEditor.tsx'

export interface Subject {
  places: Place[]
  offsets: 'current' | 'original'
  quote: string
}

const useSubject = create<{ subject: Subject | null; asked: number }>(() => ({ subject: null, asked: 0 }))
const close = (): void => useSubject.setState({ subject: null })
onSessionChange(close)

export function startComment(subject: Subject): void {
  showTab('suggestions')
  useSubject.setState(({ asked }) => ({ subject, asked: asked + 1 }))
}

export function NewComment(): ReactNode {
  const t = useMessages(messages)
  const { subject, asked } = useSubject()
  if (!subject) return null
  const { places, offsets, quote } = subject
  const add = async (text: string): Promise<void> =>
    select(await call('comments.add', { session: sessionId(), places, offsets, text }))
  return (
    <section className="new-comment" aria-label={t.newComment}>
      {quote && <p className="muted small ellipsis">“{quote.slice(0, 200)}”</p>}
      <PostEditor
        key={asked}
        name="new"
        label={t.newComment}
        placeholder={t.commentHint}
        send={t.add}
        onSend={add}
        onClose={close}
      />
    </section>
  )
}
