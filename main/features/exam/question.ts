import type { BlockId } from '../../core/block.ts'
import type { Bilingual } from '../../core/wording.ts'

export const QUESTION_TYPES = ['single_choice', 'multiple_choice', 'true_false', 'fill_blank', 'short_answer'] as const
export type QuestionType = (typeof QUESTION_TYPES)[number]

export const DIFFICULTIES = ['easy', 'medium', 'hard'] as const
export type Difficulty = (typeof DIFFICULTIES)[number]

export const TRUE = '对'
export const FALSE = '错'

/** A letter, several letters, `TRUE` or `FALSE`, a text, or one text for each of several blanks. */
export type Solution = string | string[]

/** The part of a question that a person can edit. `⟦3⟧` in any text stands for the document's third figure. */
export interface QuestionText {
  type: QuestionType
  content: string
  /** Without their letters: the first is A. Empty unless the type is a choice. */
  options: string[]
  answer: Solution | null
  difficulty: Difficulty | null
  tags: string[]
  explanation: string | null
}

/** How a question goes beyond its type. */
export const FORMS = ['parts', 'matching', 'ordering', 'cloze'] as const
export type Form = (typeof FORMS)[number]

/** What is answered on its own within a question: a sub-question, an item to match, a place in an order, a gap. */
export interface Part extends Pick<QuestionText, 'type' | 'content' | 'options' | 'answer'> {
  label: string
}

export interface Question extends QuestionText {
  form?: Form
  /** Text that it shares with its neighbours. `content` starts with it too. */
  passage?: string
  /** Where it has parts: what stands before them. `content` and `answer` still hold everything, as text. */
  lead?: string
  parts?: Part[]
  /** Names the place where it starts, so that progress outlives another extraction. */
  id: string
  /** As the document numbers it. */
  number: number | null
  source: BlockId[]
  /** Its first and last line in the `Sheet` that it was read from. */
  lines: [first: number, last: number]
  foundBy: 'parser' | 'model'
  answerSource: 'document' | 'model' | 'person' | null
  doubts: Doubt[]
}

export const DOUBTS = {
  'no-answer': { en: 'The document gives no answer', zh: '文档中没有答案' },
  'model-answer': { en: 'The answer is the model’s, not the document’s', zh: '答案由模型给出，并非出自文档' },
  'answers-disagree': { en: 'Two different answers were found', zh: '找到了两个不同的答案' },
  'answer-not-an-option': { en: 'The answer is not among the options', zh: '答案不在选项之中' },
  'irregular-options': { en: 'An option is missing, empty or repeated', zh: '选项有缺失、为空或重复' },
  'type-mismatch': { en: 'It does not fit the type that the document names', zh: '与文档标明的题型不符' },
  'differs-from-source': { en: 'The model’s wording differs from the document', zh: '模型的表述与原文有出入' },
  'may-be-cut': { en: 'It is longer than the model read, and may be cut', zh: '题目超出了模型读到的范围，可能不完整' },
  undrawable: { en: 'A picture or equation cannot be shown', zh: '有图片或公式无法显示' },
} satisfies Record<string, Bilingual>
export type Doubt = keyof typeof DOUBTS

const FIGURE = /⟦(\d+)⟧/g

export function isChoice(type: QuestionType): boolean {
  return type === 'single_choice' || type === 'multiple_choice'
}

/** Whether the answer is words, as against letters or a verdict. */
export function isWorded(type: QuestionType): boolean {
  return type === 'fill_blank' || type === 'short_answer'
}

export function answersOf({ answer }: Pick<QuestionText, 'answer'>): string[] {
  return [answer ?? []].flat()
}

export function letterOf(index: number): string {
  return String.fromCharCode(65 + index)
}

export function indexOfLetter(letter: string): number {
  return letter.normalize('NFKC').toUpperCase().charCodeAt(0) - 65
}

/** The numbers of the figures that a question shows. */
export function figuresIn({ content, options, answer, explanation }: QuestionText): number[] {
  const text = [content, options, answer ?? '', explanation ?? ''].flat().join('')
  return [...new Set([...text.matchAll(FIGURE)].map((match) => Number(match[1])))]
}

/** The doubts that follow from a question's own text, whoever wrote it. */
export function evidentDoubts(question: QuestionText, canDraw: (figure: number) => boolean): Doubt[] {
  const { type, options, answer } = question
  const doubts: Doubt[] = []
  if (answer === null) doubts.push('no-answer')
  if (isChoice(type)) {
    if (options.length < 2 || options.includes('') || new Set(options).size < options.length)
      doubts.push('irregular-options')
    const letters = options.map((_, index) => letterOf(index))
    if ([answer ?? []].flat().some((letter) => !letters.includes(letter))) doubts.push('answer-not-an-option')
  }
  if (!figuresIn(question).every(canDraw)) doubts.push('undrawable')
  return doubts
}

/** Numbers that the document's sequence passes over, with the question that follows them. */
export interface NumberingGap {
  from: number
  to: number
  before: string
}

export function numberingGaps(questions: readonly Pick<Question, 'id' | 'number'>[]): NumberingGap[] {
  const gaps: NumberingGap[] = []
  let expected: number | undefined
  for (const { id, number } of questions) {
    if (number !== null && expected !== undefined && number > expected)
      gaps.push({ from: expected, to: number - 1, before: id })
    // A question without a number fills one place.
    expected = number === null ? expected && expected + 1 : number + 1
  }
  return gaps
}
