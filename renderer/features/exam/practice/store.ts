import { create } from 'zustand'
import type { Mock } from '../../../../main/features/exam/bank.ts'
import type { Progress } from '../../../../main/features/exam/store.ts'
import { call } from '../../../api/index.ts'
import { onSessionChange, sessionId } from '../../../app/session.ts'
import { ensureModel } from '../../providers/index.ts'

/** One try at one question. `correct` is absent until it is checked, and null while it waits for a verdict. */
export interface Attempt {
  response: string[]
  correct?: boolean | null
}

export type Screen =
  | { name: 'home' }
  /** A position past the end is the summary. */
  | { name: 'drill'; queue: string[]; position: number }
  | { name: 'mock'; id: string; position: number }

export interface Filter {
  type: string
  tag: string
  difficulty: string
  onlyNew: boolean
}

interface PracticeState {
  screen: Screen
  filter: Filter
  progress: Record<string, Progress>
  mocks: Mock[]
  /** Of the drill on the screen. */
  attempts: Record<string, Attempt>
  /** What the model said of an answer on the screen. */
  comments: Record<string, string>
}

const FRESH: PracticeState = {
  screen: { name: 'home' },
  filter: { type: '', tag: '', difficulty: '', onlyNew: false },
  progress: {},
  mocks: [],
  attempts: {},
  comments: {},
}

export const usePractice = create<PracticeState>(() => FRESH)

onSessionChange(() => usePractice.setState(FRESH))

export async function loadProgress(): Promise<void> {
  const session = sessionId()
  const stored = await call('exam.progress', { session })
  if (session === sessionId()) usePractice.setState(stored)
}

export function show(screen: Screen): void {
  usePractice.setState({ screen, attempts: {}, comments: {} })
}

export function startDrill(queue: string[]): void {
  show({ name: 'drill', queue, position: 0 })
}

export function moveTo(position: number): void {
  usePractice.setState(({ screen }) => ({ screen: screen.name === 'home' ? screen : { ...screen, position } }))
}

export function shuffled<Item>(items: Item[]): Item[] {
  return items
    .map((item) => ({ item, key: Math.random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item)
}

export function isAnswered(response: string[] | undefined): boolean {
  return response?.some((part) => part.trim() !== '') ?? false
}

export function changeAttempt(question: string, patch: Partial<Attempt>): void {
  usePractice.setState(({ attempts }) => ({
    attempts: { ...attempts, [question]: { response: [], ...attempts[question], ...patch } },
  }))
}

const beingMarked = new Set<string>()

/** A second press while the first is on its way must not count as a second try. */
async function markOnce(question: string, mark: () => Promise<boolean | null>): Promise<void> {
  if (beingMarked.has(question)) return
  beingMarked.add(question)
  try {
    changeAttempt(question, { correct: await mark() })
  } finally {
    beingMarked.delete(question)
  }
  await loadProgress()
}

export function check(question: string, response: string[]): Promise<void> {
  return markOnce(question, () => {
    changeAttempt(question, { response })
    return call('exam.answer', { session: sessionId(), question, response })
  })
}

export function giveVerdict(question: string, correct: boolean, mock?: string): Promise<void> {
  return markOnce(question, () =>
    call('exam.mark', { session: sessionId(), question, correct, mock }).then(() => correct),
  )
}

export async function askModel(question: string, response: string[], mock?: string): Promise<void> {
  const model = await ensureModel()
  if (!model) return
  const { correct, feedback } = await call('exam.askModelToMark', { session: sessionId(), question, response, model })
  usePractice.setState(({ comments }) => ({ comments: { ...comments, [question]: feedback } }))
  await giveVerdict(question, correct, mock)
}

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

export async function resetProgress(): Promise<void> {
  await call('exam.resetProgress', { session: sessionId() })
  await loadProgress()
}
