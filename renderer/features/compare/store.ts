import { create } from 'zustand'
import type { Output } from '../../../main/service/command.ts'
import type { Compare } from '../../../main/features/compare/index.ts'
import { call } from '../../api/index.ts'
import { offerTab, showTab } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'
import { useSuggestions } from '../suggestions/store.ts'

/** The old draft is a file, or the earlier version of an open document. */
export interface Drafts {
  old?: string | { session: string; name: string }
  new?: string
}

interface CompareState {
  /** Set while the dialog is open. */
  drafts: Drafts | null
  /** What the open document was made from, if it is a comparison. */
  origin: Output<Compare['commands']['compare.origin']>
}

export const useCompare = create<CompareState>(() => ({ drafts: null, origin: null }))

export function startComparing(drafts: Drafts): void {
  useCompare.setState({ drafts })
}

/** The file that was saved last is taken for the new draft. */
export function compareDropped(paths: [string, string]): void {
  attempt(call('compare.order', { paths }).then(startComparing))
}

async function loadOrigin(session: string): Promise<void> {
  const origin = await call('compare.origin', { session })
  if (!origin || session !== sessionId()) return
  useCompare.setState({ origin })
  offerTab('changes', true)
  showTab('changes')
}

onSessionChange((session) => {
  useCompare.setState({ origin: null })
  offerTab('changes', false)
  if (session) attempt(loadOrigin(session))
})

// Changes that the other side did track are worth weighing too.
useSuggestions.subscribe(({ cards }, previous) => {
  if (cards.length > previous.cards.length && cards.some(({ revision }) => revision)) offerTab('changes', true)
})
