import { create } from 'zustand'
import { desk, type Kept, type Verdict } from './desk.ts'

/** One try at one question. `correct` is absent until it is checked, and null while it waits for a verdict. */
export interface Attempt {
  response: string[]
  correct?: boolean | null
}

export type Screen =
  | { name: 'home' }
  /** A position past the end is the summary. */
  | { name: 'drill'; queue: string[]; position: number; isInOrder?: boolean }
  | { name: 'mock'; id: string; position: number }

export interface Filter {
  type: string
  tag: string
  difficulty: string
  onlyNew: boolean
}

interface PracticeState extends Kept {
  screen: Screen
  filter: Filter
  /** When `progress` was read: what is due is judged at that time. */
  loadedAt: number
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
  position: undefined,
  loadedAt: 0,
  attempts: {},
  comments: {},
}

export const usePractice = create<PracticeState>(() => FRESH)

export function forgetPractice(): void {
  usePractice.setState(FRESH)
}

export async function loadProgress(): Promise<void> {
  const kept = await desk.load()
  if (kept) usePractice.setState({ position: undefined, ...kept, loadedAt: Date.now() })
}

export function show(screen: Screen): void {
  usePractice.setState({ screen, attempts: {}, comments: {} })
}

export function startDrill(queue: string[]): void {
  show({ name: 'drill', queue, position: 0 })
}

/** Goes on after the last question that was answered in order, and starts again once that was the last. */
export function resumeAt(queue: readonly string[], position: string | undefined): number {
  return (queue.indexOf(position ?? '') + 1) % Math.max(1, queue.length)
}

export function practiseInOrder(queue: string[], position: number): void {
  show({ name: 'drill', queue, position, isInOrder: true })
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
  return markOnce(question, async () => {
    const { screen } = usePractice.getState()
    changeAttempt(question, { response })
    if (screen.name === 'drill' && screen.isInOrder) await desk.reach(question)
    return desk.answer(question, response)
  })
}

export function giveVerdict(verdict: Verdict): Promise<void> {
  return markOnce(verdict.question, () => desk.mark(verdict).then(() => verdict.correct))
}

export async function askModel(question: string, response: string[], mock?: string): Promise<void> {
  const marked = await desk.askModel?.(question, response)
  if (!marked) return
  usePractice.setState(({ comments }) => ({ comments: { ...comments, [question]: marked.feedback } }))
  await giveVerdict({ question, correct: marked.correct, mock })
}

export async function resetProgress(): Promise<void> {
  await desk.reset()
  await loadProgress()
}
