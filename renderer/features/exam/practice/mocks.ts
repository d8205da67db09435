import { call } from '../../../api/index.ts'
import { sessionId } from '../../../app/session.ts'
import { loadProgress, show, usePractice } from './store.ts'

export async function startMock(questions: string[], minutes: number): Promise<void> {
  const { id } = await call('exam.startMock', { session: sessionId(), questions, minutes })
  await loadProgress()
  show({ name: 'mock', id, position: 0 })
}

export function respondInMock(mock: string, question: string, response: string[]): Promise<void> {
  usePractice.setState(({ mocks }) => ({
    mocks: mocks.map((one) =>
      one.id === mock ? { ...one, responses: { ...one.responses, [question]: response } } : one,
    ),
  }))
  return call('exam.respondInMock', { session: sessionId(), mock, question, response })
}

export async function finishMock(mock: string): Promise<void> {
  await call('exam.finishMock', { session: sessionId(), mock })
  await loadProgress()
}
