import { expect, test } from 'vitest'
import { readTests } from '../../../main/features/writing-tests/inputs.ts'
import { OFFLINE, runTests } from '../../../main/features/writing-tests/run.ts'
import { resourcePath } from '../../../main/platform/paths.ts'

async function statusOf(language: string, at: number, ...abstract: string[]) {
  const tests = await readTests(resourcePath('writing-tests', `abstract.${language}.yaml`))
  const paragraphs = [
    { text: language === 'en' ? 'Abstract' : '摘要', headingLevel: 1 },
    ...abstract.map((text) => ({ text })),
  ]
  return (await runTests([tests[at]!], paragraphs, { reviewer: OFFLINE })).results[0]!.status
}

test.each([
  ['en', 'Sleep helps [1], as others found [12, 14].', 'fail'],
  ['en', 'COVID-19 hurt H2O sales (Lee, 2021); see Table 2.', 'fail'],
  ['en', 'Recall rose by 12.5% [1].', 'pass'],
  ['en', 'We asked 2000 people.', 'pass'],
  ['zh', '已有研究［3］始于2019年，见图1。', 'fail'],
  ['zh', '准确率提高了12%。', 'pass'],
])('in %s, a result in numbers in “%s”: %s', async (language, text, status) =>
  expect(await statusOf(language, 1, text)).toBe(status),
)

test('the keywords do not count towards an abstract’s length', async () =>
  expect(await statusOf('en', 0, 'word '.repeat(148), 'Keywords: sleep, memory, recall')).toBe('fail'))
