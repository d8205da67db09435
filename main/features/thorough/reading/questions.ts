import type { Edit } from '../../../core/edit/narrow.ts'
import type { Problem } from '../../../core/errors.ts'
import type { Language } from '../../../core/wording.ts'
import type { Fix } from './reader.ts'

/** Raise it when the graph, the weights or the reader change, so that kept answers are asked for again. */
export const READER_VERSION = 2

/** With no edit: what is wrong in this sentence? With one: how much likelier does it make the sentence? */
export interface Question {
  language: Language
  text: string
  edit?: Edit
}

export type AnswerTo<Asked extends Question> = Asked extends { edit: Edit } ? number : Fix[]

export interface Request {
  id: number
  folder: string
  question: Question
}

export type Reply = { id: number } & ({ answer: number | Fix[] } | { problem: Problem })
