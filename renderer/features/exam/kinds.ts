import type { Difficulty, QuestionType } from '../../../main/features/exam/question.ts'

export const TYPES: QuestionType[] = ['single_choice', 'multiple_choice', 'true_false', 'fill_blank', 'short_answer']
export const LEVELS: Difficulty[] = ['easy', 'medium', 'hard']
export const VERDICTS = ['对', '错'] as const
export const LETTERS = [...'ABCDEFGHIJ']
