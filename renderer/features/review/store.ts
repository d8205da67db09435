import { create } from 'zustand'
import type { ModelReview } from '../../../main/features/model-review/run.ts'
import { call, onEvent, type Input, type Output } from '../../api/index.ts'
import { coalesce } from '../../app/coalesce.ts'
import { attempt } from '../../app/notices.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'

interface ReviewState {
  run: ModelReview | null
  rounds: Output<'rounds.list'>
  /** Null until it is first needed. */
  settings: Output<'review.readSettings'> | null
}

export const useReview = create<ReviewState>(() => ({ run: null, rounds: [], settings: null }))

async function loadRounds(): Promise<void> {
  const session = sessionId()
  const rounds = await call('rounds.list', { session })
  if (session === sessionId()) useReview.setState({ rounds })
}

async function loadRun(session: string): Promise<void> {
  const run = await call('review.state', { session })
  if (session === sessionId()) useReview.setState({ run })
  if (run) await loadRounds()
}

export function loadSettings(): void {
  attempt(call('review.readSettings', {}).then((settings) => useReview.setState({ settings })))
}

export function changeReviewSettings(patch: Input<'review.writeSettings'>): void {
  useReview.setState(({ settings }) => ({ settings: settings && { ...settings, ...patch } }))
  attempt(call('review.writeSettings', patch).then((settings) => useReview.setState({ settings })))
}

onSessionChange((session) => {
  useReview.setState({ run: null, rounds: [] })
  if (session) attempt(loadRun(session))
})

onEvent('review', ({ session, run }) => {
  if (session !== sessionId()) return
  const isNews = run.round !== useReview.getState().run?.round || run.status !== 'running'
  useReview.setState({ run })
  if (run.round !== undefined && isNews) attempt(loadRounds())
})

const TALLY_INTERVAL_MS = 200
const loadRoundsSoon = coalesce(TALLY_INTERVAL_MS, () => {
  if (sessionId()) attempt(loadRounds())
})

onEvent('suggestions', ({ session }) => {
  if (session === sessionId() && useReview.getState().rounds.length > 0) loadRoundsSoon()
})
