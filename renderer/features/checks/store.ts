import { create } from 'zustand'
import type { ChecksStatus } from '../../../main/features/checks/run.ts'
import { call, onEvent } from '../../api/index.ts'
import { firstInView } from '../../app/focus.ts'
import { attempt } from '../../app/notices.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'
import { useSettings } from '../../app/settings.ts'

/** On two cores, a checker that starts at once takes its time from the first page. */
const HEAD_START_MS = 300

export const useChecks = create<{ status: ChecksStatus }>(() => ({ status: { state: 'idle' } }))

/** Does only what is not yet done, so it is also the way to retry. */
export function runChecks(): void {
  const session = sessionId()
  if (session) attempt(call('checks.run', { session, level: useSettings.getState().level, inView: firstInView() }))
}

onSessionChange(() => {
  useChecks.setState({ status: { state: 'idle' } })
  setTimeout(runChecks, HEAD_START_MS)
})

useSettings.subscribe(({ level }, previous) => {
  if (level !== previous.level) runChecks()
})

onEvent('checks', ({ session, status }) => {
  if (session === sessionId()) useChecks.setState({ status })
})
