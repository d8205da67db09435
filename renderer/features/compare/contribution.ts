import type { Contribution } from '../../app/contribution.ts'
import { useSession } from '../../app/session.ts'
import { Changes } from './Changes.tsx'
import './compare.css'
import { CompareDialog } from './CompareDialog.tsx'
import { startComparing } from './store.ts'

export const compare: Contribution = {
  tabs: [{ id: 'changes', label: { en: 'Changes', zh: '差异' }, order: 1, View: Changes, whenOffered: true }],
  overlays: [CompareDialog],
  actions: { compare: () => startComparing({ old: useSession.getState().document?.path }) },
}
