import type { ComponentType } from 'react'
import type { Mock } from '../../../../main/features/exam/bank.ts'
import type { ShownFigure } from '../../../../main/features/exam/figure.ts'
import type { Progress } from '../../../../main/features/exam/progress.ts'

export interface Kept {
  progress: Record<string, Progress>
  mocks: Mock[]
  /** The last question that was answered in order. */
  position?: string
}

export interface Verdict {
  question: string
  correct: boolean
  mock?: string
  overrules?: boolean
}

/** What practice needs of the place where it runs: Stet's window, or the exported page. */
export interface Desk {
  /** Null if the document has changed in the meantime. */
  load(): Promise<Kept | null>
  /** Marks a response, and records it unless only the learner can judge. */
  answer(question: string, response: string[]): Promise<boolean | null>
  mark(verdict: Verdict): Promise<void>
  reach(question: string): Promise<void>
  reset(): Promise<void>
  figure(number: number): Promise<ShownFigure>
  /** Starts work from a click, and shows its failure. */
  attempt(work: Promise<unknown>): void
  showSource?(question: string): void
  /** Says where `askModel` sends the answer. */
  SendsTo?: ComponentType
  /** Null if no model is chosen. */
  askModel?(question: string, response: string[]): Promise<{ correct: boolean; feedback: string } | null>
}

export let desk: Desk

export function practiseAt(place: Desk): void {
  desk = place
}
