import { isPair, isScalar, type Scalar } from 'yaml'
import type { Bilingual } from '../../core/wording.ts'
import { CURLY_QUOTES, FULL_WIDTH, readYaml } from '../../platform/yaml.ts'
import { mistakeInShape, mistakeInTest } from './mistakes.ts'
import { fileSchema, type WritingTest } from './schema.ts'

const PROSE_KEYS = ['name', 'review', 'observed', 'thread', 'message']

/** Every scalar is read as text, so that `no` and `1.10` stay words. This types the few that are not, and finds slips. */
function readScalar(scalar: Scalar, ancestors: readonly unknown[], isKey: boolean): Bilingual | undefined {
  const keys = ancestors.filter(isPair).map((pair) => (isScalar(pair.key) ? String(pair.key.value) : ''))
  const key = keys.includes('substitute') ? 'substitute' : (keys.at(-1) ?? '')
  const text = String(scalar.value)
  if (!isKey && ['min', 'max', 'every_section', 'ignore_case'].includes(key)) {
    const word = text.normalize('NFKC').toLowerCase()
    if (/^\d+$/.test(word)) scalar.value = Number(word)
    else if (/^(true|yes|on|false|no|off)$/.test(word)) scalar.value = /^(true|yes|on)$/.test(word)
  }
  if (scalar.type !== 'PLAIN') return undefined
  if (!isKey && PROSE_KEYS.includes(key)) {
    scalar.value = text.replace(/^“([^“”]*)”$|^‘([^‘]*)’$/, '$1$2')
    return undefined
  }
  if (/^[“‘”„]/.test(text)) return CURLY_QUOTES
  const isWordList = !isKey && ['contains', 'excludes'].includes(key)
  return /^[a-z_]+：|^[【［｛]/.test(text) || (isWordList && /[，、]/.test(text)) ? FULL_WIDTH : undefined
}

/** Reads a tests file, or throws with the line of its first mistake. `name` is the file's, for messages. */
export function parseTests(source: string, name: string): WritingTest[] {
  const file = readYaml(source, name, 'bad-tests-file', readScalar)
  const parsed = fileSchema.safeParse(file.data)
  if (!parsed.success) throw file.refusal(mistakeInShape(parsed.error))
  const names = new Set<string>()
  return parsed.data.tests.map((test, index) => {
    const mistake = names.has(test.name)
      ? { path: ['name'], en: `Another test is already named “${test.name}”.`, zh: `已有名为“${test.name}”的测试。` }
      : mistakeInTest(test)
    if (mistake) throw file.refusal({ ...mistake, path: ['tests', index, ...mistake.path] })
    names.add(test.name)
    return { ...test, line: file.lineOf(['tests', index]) }
  })
}
