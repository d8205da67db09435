import { z } from 'zod'
import { StetError } from '../../core/errors.ts'
import { DIFFICULTIES, evidentDoubts, isChoice, QUESTION_TYPES, type Question, type QuestionText } from './question.ts'
import { solutionFor } from './scan/reported.ts'

const text = z.string().trim().max(100_000)

export const questionTextSchema = z.object({
  type: z.enum(QUESTION_TYPES),
  content: text,
  options: z.array(text).max(10),
  answer: z.union([text, z.array(text)]).nullable(),
  difficulty: z.enum(DIFFICULTIES).nullable(),
  tags: z.array(text.min(1)).max(50),
  explanation: text.nullable(),
})

function refuse(en: string, zh: string): never {
  throw new StetError('bad-question', { en, zh })
}

/** What a person typed, in the form of its type. */
export function checkedCorrection(typed: QuestionText): QuestionText {
  const options = isChoice(typed.type) ? typed.options : []
  const answer = solutionFor({ ...typed, options }, typed.answer)
  if (typed.content === '') refuse('The question has no text.', '题干不能为空。')
  if (isChoice(typed.type) && (options.length < 2 || options.includes('')))
    refuse('A choice needs two or more options, and none may be empty.', '选择题至少要有两个选项，且选项不能为空。')
  if (typed.type === 'single_choice' && Array.isArray(answer))
    refuse('A single choice has one answer.', '单选题只能有一个答案。')
  const question = { ...typed, options, answer, explanation: typed.explanation || null }
  const isUnreadable = answer === null && [typed.answer ?? []].flat().some(Boolean)
  if (isUnreadable || evidentDoubts(question, () => true).includes('answer-not-an-option'))
    refuse('The answer is not among the options.', '答案不在选项之中。')
  return question
}

/** The fields that a person changed. The others follow the document. */
export type Correction = Partial<QuestionText>

const FIELDS = Object.keys(questionTextSchema.shape) as (keyof QuestionText)[]

/** What `typed` has that none of `versions` does. */
export function changedFields(typed: Correction, ...versions: (QuestionText | undefined)[]): Correction {
  const isOwn = (field: keyof QuestionText): boolean =>
    field in typed && !versions.some((version) => JSON.stringify(version?.[field]) === JSON.stringify(typed[field]))
  return Object.fromEntries(FIELDS.filter(isOwn).map((field) => [field, typed[field]]))
}

/** Release 1.0 stored a copy of every field. */
export function isCopy(correction: Correction | null): correction is QuestionText {
  return correction !== null && FIELDS.every((field) => field in correction)
}

/** A person has looked at it, so only what still stops it from being practised remains in doubt. */
export function corrected(question: Question, correction: Correction, canDraw: (figure: number) => boolean): Question {
  const edited = { ...question, ...correction }
  const isSame = JSON.stringify(edited.answer) === JSON.stringify(question.answer)
  return {
    ...edited,
    answerSource: edited.answer === null ? null : isSame ? question.answerSource : 'person',
    doubts: evidentDoubts(edited, canDraw).filter((doubt) => doubt !== 'irregular-options'),
  }
}
