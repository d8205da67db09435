import { z } from 'zod'
import { splitByBlank } from '../parser/blanks.ts'
import { lettersOf, truthsOf } from '../parser/choice.ts'
import { leadingOption, withoutMarker } from '../parser/options.ts'
import { readNumbering } from '../parser/syntax.ts'
import { countBlanks, difficultyNamedIn, readTruth, typeNamedIn } from '../parser/vocabulary.ts'
import {
  DIFFICULTIES,
  indexOfLetter,
  isChoice,
  QUESTION_TYPES,
  type QuestionText,
  type QuestionType,
  type Solution,
} from '../question.ts'

const texts = z.array(z.string())

/** A question as the model is asked to report it. `readReport` takes a good deal more. */
export const reportSchema = z.object({
  type: z.enum(QUESTION_TYPES),
  content: z.string(),
  options: texts.optional(),
  answer: z.union([z.string(), texts]).nullish(),
  answer_is_mine: z.boolean().optional(),
  difficulty: z.enum(DIFFICULTIES).nullish(),
  tags: texts.optional(),
  explanation: z.string().nullish(),
})

export interface Report extends QuestionText {
  isOwnAnswer: boolean
}

/** The texts in a string, a list, `{A: "…"}` or `[{label: "A", text: "…"}]`. */
function textsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item).at(-1) ?? [])
  if (typeof value === 'object' && value !== null) {
    const { text, content } = value as Record<string, unknown>
    return textsIn(text ?? content ?? Object.values(value))
  }
  const isText = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
  return isText ? [String(value).replace(/[⟪⟫]/g, '').trim()] : []
}

/** Puts an answer, however it is written, into the form of its question's type. */
export function solutionFor({ type, content, options }: QuestionText, answer: Solution | null): Solution | null {
  const parts = [answer ?? []].flat().filter(Boolean)
  if (parts.length === 0) return null
  if (type === 'short_answer') return parts.join('\n')
  if (type === 'fill_blank') return parts.length > 1 ? parts : splitByBlank(parts[0]!, countBlanks(content))
  if (type === 'true_false') return readTruth(parts[0]!)?.value ?? truthsOf(options)?.[indexOfLetter(parts[0]!)] ?? null
  const letters = lettersOf(parts.join(','), options)?.value
  return (type === 'single_choice' && letters?.length === 1 ? letters[0] : letters) ?? null
}

function typeOf(name: string, options: string[], content: string): QuestionType {
  if (truthsOf(options)) return 'true_false'
  const named = QUESTION_TYPES.find((type) => type === name) ?? typeNamedIn(name)
  if (named && named !== 'choice') return named
  return options.length > 0 ? 'single_choice' : countBlanks(content) > 0 ? 'fill_blank' : 'short_answer'
}

export function readReport(given: unknown): Report {
  const fields = Object(given) as Record<string, unknown>
  const [stem = ''] = textsIn(fields.content ?? fields.question ?? fields.stem)
  const numbering = readNumbering(stem)
  const content = numbering && numbering.style !== 'bare' && numbering.lead === 0 ? stem.slice(numbering.length) : stem
  const listed = textsIn(fields.options)
  const options = listed.every((option, at) => leadingOption(option) === at) ? listed.map(withoutMarker) : listed
  const question: QuestionText = {
    type: typeOf(textsIn(fields.type).join(), options, content),
    content,
    options,
    answer: null,
    difficulty: difficultyNamedIn(textsIn(fields.difficulty).join()),
    tags: [...new Set(textsIn(fields.tags))].filter(Boolean).slice(0, 8),
    explanation: textsIn(fields.explanation).join('\n') || null,
  }
  const answer = solutionFor(question, textsIn(fields.answer))
  const type = isChoice(question.type) && Array.isArray(answer) ? 'multiple_choice' : question.type
  return { ...question, type, answer, isOwnAnswer: fields.answer_is_mine === true }
}
