import { create } from 'zustand'
import type { ThoroughStatus } from '../../../main/features/thorough/check.ts'
import type { Models } from '../../../main/features/thorough/commands.ts'
import type { ModelEntry } from '../../../main/features/thorough/models/library.ts'
import type { ThoroughSettings } from '../../../main/features/thorough/settings.ts'
import { call, onEvent } from '../../api/index.ts'
import { coalesce } from '../../app/coalesce.ts'
import { firstInView, useFocus } from '../../app/focus.ts'
import { attempt } from '../../app/notices.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'
import { useSettings } from '../../app/settings.ts'

interface ThoroughState {
  status: ThoroughStatus | null
  models: Models | null
  settings: ThoroughSettings | null
}

/** The first page and the quick checks start first. */
const HEAD_START_MS = 600
const LOOK_MS = 200

export const useThorough = create<ThoroughState>(() => ({ status: null, models: null, settings: null }))

/** The models that the open document needs and this computer lacks. */
export function lacking({ status, models }: ThoroughState): ModelEntry[] {
  return (
    models?.entries.filter(({ language, isInstalled }) => !isInstalled && status?.languages.includes(language)) ?? []
  )
}

export async function loadSettings(): Promise<void> {
  const [settings, models] = await Promise.all([call('thorough.settings', {}), call('thorough.models', {})])
  useThorough.setState({ settings, models })
}

export async function configure(patch: Partial<ThoroughSettings>): Promise<void> {
  useThorough.setState({ settings: await call('thorough.configure', patch) })
}

function look(): void {
  const session = sessionId()
  if (session) attempt(call('thorough.lookAt', { session, index: firstInView() }))
}

/** Also resumes and retries. */
export function runThorough(): void {
  const session = sessionId()
  if (!session) return
  look()
  attempt(call('thorough.run', { session, level: useSettings.getState().level }))
}

/** A download always takes a click, since the user agreed to one size and not to another language's. */
export function runIfChosen(): void {
  const state = useThorough.getState()
  const isReady = state.status?.languages.length !== 0 && lacking(state).length === 0
  if (state.settings?.choice === 'always' && state.status?.state === 'idle' && isReady) runThorough()
}

async function prepare(session: string): Promise<void> {
  if (session !== sessionId()) return
  const [status] = await Promise.all([call('thorough.status', { session }), loadSettings()])
  if (session !== sessionId()) return
  useThorough.setState({ status })
  runIfChosen()
}

onSessionChange((session) => {
  useThorough.setState({ status: null })
  if (session) setTimeout(() => attempt(prepare(session)), HEAD_START_MS)
})

useSettings.subscribe(({ level }, previous) => {
  const state = useThorough.getState().status?.state
  if (level !== previous.level && (state === 'installing' || state === 'reading' || state === 'done')) runThorough()
})

const lookSoon = coalesce(LOOK_MS, look)
useFocus.subscribe(({ topIndex }, previous) => {
  const state = useThorough.getState().status?.state
  if (topIndex !== previous.topIndex && (state === 'installing' || state === 'reading')) lookSoon()
})

onEvent('thorough', ({ session, status }) => {
  if (session === sessionId()) useThorough.setState({ status })
})

onEvent('thorough-models', ({ models }) => useThorough.setState({ models }))
