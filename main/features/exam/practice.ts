import { randomUUID } from 'node:crypto'
import { StetError } from '../../core/errors.ts'
import type { Bank, BankStore, Mock } from './bank.ts'
import { isCorrect } from './marking.ts'

function mockOf(store: BankStore, id: string): Mock {
  const mock = store.all('mock').get(id)
  if (mock) return mock
  throw new StetError('mock-missing', { en: 'That mock exam no longer exists.', zh: '该模拟考试已不存在。' })
}

export function startMock(store: BankStore, questions: string[], minutes: number): Mock {
  const startedAt = Date.now()
  // A second click must not start a second exam.
  const running = store
    .all('mock')
    .values()
    .find((mock) => mock.finishedAt === null && mock.deadline > startedAt)
  if (running) return running
  const deadline = startedAt + minutes * 60_000
  const mock = {
    id: randomUUID(),
    questions: [...new Set(questions)],
    responses: {},
    startedAt,
    deadline,
    finishedAt: null,
    marks: {},
  }
  store.put('mock', mock.id, mock)
  return mock
}

/** A response that comes after the end does not count. */
export function respondInMock(store: BankStore, id: string, question: string, response: string[]): void {
  const mock = mockOf(store, id)
  if (mock.finishedAt !== null || Date.now() > mock.deadline) return
  store.put('mock', id, { ...mock, responses: { ...mock.responses, [question]: response } })
}

/** A question left blank scores nothing, and stays out of the book of wrong answers. */
export function finishMock(bank: Bank, id: string): Mock {
  const { store } = bank
  const mock = mockOf(store, id)
  if (mock.finishedAt !== null) return mock
  const byId = new Map(bank.view().questions.map((question) => [question.id, question]))
  const questions = mock.questions.filter((question) => byId.has(question))
  const finished: Mock = { ...mock, questions, finishedAt: Math.min(Date.now(), mock.deadline), marks: {} }
  store.atomically(() => {
    for (const question of questions) {
      const response = mock.responses[question] ?? []
      const isAnswered = response.some((part) => part.trim() !== '')
      const mark = isAnswered && isCorrect(byId.get(question)!, response)
      finished.marks[question] = mark
      if (isAnswered && mark !== null) store.recordAttempt(question, mark)
    }
    store.put('mock', id, finished)
  })
  return finished
}

/** Records the learner's or the model's verdict, in a finished mock exam too. Only if it `overrules` does it change a mark. */
export function recordVerdict(
  store: BankStore,
  {
    question,
    correct,
    mock: id,
    overrules,
  }: { question: string; correct: boolean; mock?: string; overrules?: boolean },
): void {
  store.atomically(() => {
    const mock = id === undefined ? undefined : mockOf(store, id)
    if (mock && mock.marks[question] !== (overrules ? !correct : null)) return
    if (mock) store.put('mock', mock.id, { ...mock, marks: { ...mock.marks, [question]: correct } })
    store.recordAttempt(question, correct, overrules)
  })
}
