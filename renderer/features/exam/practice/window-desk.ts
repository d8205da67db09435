import { call } from '../../../api/index.ts'
import { attempt } from '../../../app/notices.ts'
import { sessionId } from '../../../app/session.ts'
import { ensureModel, SendsTo } from '../../providers/index.ts'
import { showSource } from '../store.ts'
import type { Desk } from './desk.ts'

export const windowDesk: Desk = {
  async load() {
    const session = sessionId()
    const kept = await call('exam.progress', { session })
    return session === sessionId() ? kept : null
  },
  answer: (question, response) => call('exam.answer', { session: sessionId(), question, response }),
  mark: (verdict) => call('exam.mark', { session: sessionId(), ...verdict }),
  reach: (question) => call('exam.reached', { session: sessionId(), question }),
  reset: () => call('exam.resetProgress', { session: sessionId() }),
  figure: (number) => call('exam.figure', { session: sessionId(), number }),
  attempt,
  showSource,
  SendsTo,
  async askModel(question, response) {
    const model = await ensureModel()
    return model && call('exam.askModelToMark', { session: sessionId(), question, response, model })
  },
}
