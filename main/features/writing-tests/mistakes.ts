import type { z } from 'zod'
import type { Bilingual } from '../../core/wording.ts'
import { unknownKey, type Mistake } from '../../platform/yaml.ts'
import { compilePattern, DETERMINISTIC_KEYS, testSchema, type TestKeys } from './schema.ts'

const RANGE = { en: 'a range, such as {min: 1, max: 5} or {max: 0}', zh: '一个范围，如 {min: 1, max: 5} 或 {max: 0}' }
const WHOLE_NUMBER = { en: 'a whole number, such as 300', zh: '整数，如 300' }
const TEXTS = { en: 'a text or a list of texts, such as [one, two]', zh: '文字或文字列表，如 [甲, 乙]' }
const TEXT = { en: 'a text, in single quotes if it starts with [ or {', zh: '文字（以 [ 或 { 开头时请加单引号）' }
const EXPECTED: Record<string, Bilingual> = {
  tests: { en: 'a list of tests, each with a name', zh: '测试列表，每项测试都要有 name' },
  section: TEXTS,
  every_section: { en: 'true, or a heading level from 1 to 9', zh: ' true 或 1 到 9 的标题级别' },
  characters: RANGE,
  words: RANGE,
  count: RANGE,
  min: WHOLE_NUMBER,
  max: WHOLE_NUMBER,
  contains: TEXTS,
  excludes: TEXTS,
  substitute: { en: 'pairs, such as {utilize: use}', zh: '成对的替换，如 {帐号: 账号}' },
  ignore_case: { en: 'true or false', zh: ' true 或 false' },
}

/** A misspelt key comes first: it is usually why another seems to be missing. */
export function mistakeInShape({ issues }: z.ZodError): Mistake {
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys')
  if (unknown) {
    const known = [['tests'], [], Object.keys(testSchema.shape)][unknown.path.length] ?? ['min', 'max']
    return unknownKey(unknown.path, unknown.keys[0]!, known)
  }
  const { path } = issues[0]!
  const names = path.filter((part) => typeof part === 'string')
  const key = (names.includes('substitute') ? 'substitute' : names.at(-1)) ?? 'tests'
  if (key === 'name') return { path, en: 'Each test needs a name.', zh: '每项测试都要有 name（名称）。' }
  const expected = EXPECTED[key] ?? TEXT
  return { path, en: `“${key}” must be ${expected.en}.`, zh: `“${key}”应为${expected.zh}。` }
}

function patternMistake(pattern: string): Bilingual | undefined {
  if (/[\0-\x08\x0b\x0c\x0e-\x1f]/.test(pattern)) {
    return {
      en: 'In double quotes, YAML reads \\b and the like as control characters. Put the pattern in single quotes.',
      zh: 'YAML 会把双引号中的 \\b 等当作控制字符，请改用单引号。',
    }
  }
  try {
    compilePattern(pattern)
    return undefined
  } catch (error) {
    const reason = (error as Error).message.split(': ').at(-1)
    return {
      en: `The pattern is not a regular expression: ${reason}.`,
      zh: `pattern 不是有效的正则表达式：${reason}。`,
    }
  }
}

/** Keys that are each well formed, but make no sense together. `path` is within the test. */
export function mistakeInTest(test: TestKeys): Mistake | undefined {
  const has = (key: keyof TestKeys): boolean => test[key] !== undefined && test[key] !== false
  const at = (key: string, en: string, zh: string): Mistake => ({ path: [key], en, zh })

  for (const key of ['characters', 'words', 'count'] as const) {
    const { min, max } = test[key] ?? { min: 0 }
    if (min === undefined && max === undefined)
      return at(key, `“${key}” needs min, max or both.`, `“${key}”至少要有 min 或 max。`)
    if ((min ?? 0) > (max ?? Infinity)) return at(key, `In “${key}”, min is above max.`, `“${key}”的 min 大于 max。`)
  }
  const needs = { count: 'pattern', replace: 'pattern', observed: 'review', thread: 'review' } as const
  for (const [key, needed] of Object.entries(needs))
    if (has(key as keyof TestKeys) && !has(needed))
      return at(key, `“${key}” goes with “${needed}”.`, `“${key}”须与“${needed}”一起使用。`)
  const rivals: (keyof TestKeys)[][] = [
    ['section', 'every_section'],
    ['thread', 'section'],
    ...(['section', 'every_section', 'review', ...DETERMINISTIC_KEYS] as const).map((key) => [
      'house_style' as const,
      key,
    ]),
    ['thread', 'every_section'],
    ...[...DETERMINISTIC_KEYS, 'ignore_case' as const].map((key) => ['review' as const, key]),
  ]
  const [one, other] = rivals.find((pair) => pair.every(has)) ?? []
  if (other)
    return at(
      other,
      `“${one}” and “${other}” cannot stand in one test.`,
      `同一项测试不能同时使用“${one}”和“${other}”。`,
    )
  if (test.substitute && Object.keys(test.substitute).length === 0)
    return at('substitute', '“substitute” is empty.', '“substitute”为空。')
  if (test.pattern !== undefined) {
    const mistake = patternMistake(test.pattern)
    if (mistake) return { path: ['pattern'], ...mistake }
    if (!has('count') && !has('replace'))
      return at(
        'pattern',
        'Say how often the pattern may match, as in count: {max: 0}.',
        '请写明 pattern 允许出现的次数，如 count: {max: 0}。',
      )
  }
  if (has('review') || has('house_style') || DETERMINISTIC_KEYS.some(has)) return undefined
  const kinds = [...DETERMINISTIC_KEYS, 'review', 'house_style']
  return at(
    'name',
    `This test checks nothing. Add one of: ${kinds.join(', ')}.`,
    `这项测试没有检查任何内容，请添加：${kinds.join('、')} 之一。`,
  )
}
