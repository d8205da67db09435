import { expect } from 'vitest'
import { Review } from '../../../main/core/edit/review.ts'
import { parseQuestions } from '../../../main/features/exam/parser/parse.ts'
import { readSheet } from '../../../main/features/exam/parser/sheet.ts'
import type { QuestionText } from '../../../main/features/exam/question.ts'
import { documentOf, run, type Content } from '../../support/docx.ts'

export const red = (text: string) => run(text, '<w:color w:val="FF0000"/>')
export const blue = (text: string) => run(text, '<w:color w:val="0070C0"/>')
export const underlined = (text: string) => run(text, '<w:u w:val="single"/>')
export const highlighted = (text: string) => run(text, '<w:highlight w:val="yellow"/>')

/** One paragraph for each line. */
export const lines = (text: string) => text.split('\n').map((line) => line.replace(/^ +/, ''))

export async function parse(...content: (Content | Content[])[]) {
  return parseQuestions(readSheet(new Review(await documentOf(...content.flat()), []))).questions
}

/** "single: stem [a|b] = A", with ¶ for a line break. */
export function brief({ type, content, options, answer }: QuestionText) {
  const listed = options.length > 0 ? ` [${options.join('|')}]` : ''
  return `${type.split('_')[0]}: ${content}${listed} = ${[answer ?? '?'].flat().join(',')}`.replaceAll('\n', '¶')
}

export const briefs = async (...content: (Content | Content[])[]) => (await parse(...content)).map(brief)

/** A bank's lines, then `=>` and its questions. */
export async function expectBank(text: string) {
  const [bank, expected] = text.split(/\n *=>\n/)
  expect(await briefs(lines(bank!))).toEqual(lines(expected!))
}
