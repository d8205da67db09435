import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { Review } from '../../../main/core/edit/review.ts'
import { openDocument } from '../../../main/docx/document.ts'
import { parseQuestions } from '../../../main/features/exam/parser/parse.ts'
import { readSheet } from '../../../main/features/exam/parser/sheet.ts'
import { hasShared, NO_SHARED, shared } from '../../support/shared.ts'

describe.skipIf(!hasShared)(hasShared ? 'the public banks' : NO_SHARED, () => {
  // The counts are model-labelled.
  test.each([
    ['law-bank', { single_choice: 968, multiple_choice: 550, true_false: 644 }],
    ['ai-single-choice', { single_choice: 24 }],
    ['ai-multiple-choice', { multiple_choice: 21 }],
    ['ai-true-false', { true_false: 44 }],
    ['ai-fill-blank', { fill_blank: 5 }],
    ['llm-red-answers', { single_choice: 5, multiple_choice: 2, true_false: 3 }],
  ])('%s has its counts, and agrees with an independent extraction', async (name, counts) => {
    const path = shared('exams', `${name}.docx`)
    const { questions } = parseQuestions(readSheet(new Review(await openDocument(readFileSync(path), name), [])))
    const byType = [...Map.groupBy(questions, ({ type }) => type)].map(([type, { length }]) => [type, length])
    expect(Object.fromEntries(byType)).toEqual(counts)

    const independent = execFileSync('python3', [join(import.meta.dirname, 'independent.py'), path], {
      maxBuffer: 2 ** 26,
    })
    expect(questions.map(({ type, options, answer }) => [type, options, answer])).toEqual(
      JSON.parse(String(independent)),
    )
  })
})
