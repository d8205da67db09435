import { create } from 'zustand'
import type { Problem } from '../../../main/core/errors.ts'
import type { Answered } from '../../../main/features/ask/ask.ts'
import type { Task } from '../../../main/features/ask/tasks.ts'
import { call, problemOf } from '../../api/index.ts'
import type { MenuTarget } from '../../app/contribution.ts'
import { showTab } from '../../app/layout.ts'
import { onSessionChange, sessionId } from '../../app/session.ts'
import { currentLanguage } from '../../i18n/index.ts'
import { ensureModel } from '../providers/index.ts'
import { select } from '../suggestions/store.ts'

export interface Request {
  target: MenuTarget
  task: Task
  question?: string
}

interface AskState {
  /** The selection that a question is being written for. */
  composing: MenuTarget | null
  /** The last request, until it is dismissed. It has no outcome while it is under way. */
  asked: (Request & { model: string; outcome?: Answered | Problem }) | null
}

const NOTHING: AskState = { composing: null, asked: null }

export const useAsk = create<AskState>(() => NOTHING)

onSessionChange(() => useAsk.setState(NOTHING))

export async function ask({ target, task, question }: Request): Promise<void> {
  const session = sessionId()
  const model = await ensureModel()
  if (!model || session !== sessionId()) return
  const asked = { target, task, question, model: model.model }
  useAsk.setState({ asked })
  showTab('suggestions')
  const input = { session, places: target.current, task, question, language: currentLanguage(), model }
  const outcome = await call('selection.ask', input).catch(problemOf)
  if (useAsk.getState().asked !== asked || !outcome) return
  const isInCards = 'ids' in outcome && outcome.ids.length > 0
  useAsk.setState({ asked: isInCards && outcome.held === 0 ? null : { ...asked, outcome } })
  if (isInCards) select(outcome.ids[0]!)
}

export function dismiss(): Promise<void> {
  useAsk.setState({ asked: null })
  return call('selection.stop', { session: sessionId() })
}
