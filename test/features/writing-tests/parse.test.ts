import { readdirSync, readFileSync } from 'node:fs'
import iconv from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { readTests } from '../../../main/features/writing-tests/inputs.ts'
import { parseTests } from '../../../main/features/writing-tests/parse.ts'
import { fileSchema } from '../../../main/features/writing-tests/schema.ts'
import { resourcePath } from '../../../main/platform/paths.ts'
import { tempFile } from '../../support/service.ts'

const CLEAN = 'tests:\n  - name: 摘要\n    words: {max: 30}\n    contains: [no, 1.10]\n'
const EXPECTED = [{ name: '摘要', line: 2, words: { max: 30 }, contains: ['no', '1.10'] }]

test.each<[string, string | Buffer]>([
  ['nothing', CLEAN],
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
  ['GBK', iconv.encode(`${CLEAN}# 字数限制\n`, 'gbk')],
  ['tabs', CLEAN.replaceAll('  ', '\t')],
  ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
  ['curly quotes around a name', CLEAN.replace('摘要', '“摘要”')],
  ['a closing code fence', `${CLEAN}\`\`\`\n`],
  ['full-width digits', CLEAN.replace('30', '３０')],
])('a file saved with %s reads the same', async (_, bytes) => {
  expect(await readTests(tempFile('t.yaml', bytes))).toEqual(EXPECTED)
})

describe('a mistake is reported with its line', () => {
  test.each([
    ['charcters: {max: 3}', 'Did you mean “characters”'],
    ['words: {maximum: 3}', 'Unknown key “maximum”'],
    ['words: 300', 'must be a range'],
    ['words: {}', 'needs min, max'],
    ['words: {min: 5, max: 2}', 'min is above max'],
    ['words: {max: many}', 'whole number'],
    ['pattern: very', 'how often'],
    ['pattern: "\\bvery"', 'single quotes'],
    ['pattern: "\\d+"', 'single quotes'],
    ['pattern: "(a"', 'not a regular expression'],
    ['pattern: [0-9]', 'single quotes'],
    ['pattern: *a', 'single quotes'],
    ['pattern: “very|really”', 'curly quotes'],
    ['excludes: [‘very’]', 'curly quotes'],
    ['excludes: [非常，十分]', 'full-width'],
    ['excludes：非常', 'full-width'],
    ['excludes:', 'must be a text'],
    ['count: {max: 2}', 'goes with “pattern”'],
    ['observed: 12 people', 'goes with “review”'],
    ['name: again', 'twice'],
  ])('%s', (line, message) => {
    const parse = () => parseTests(`tests:\n  - name: One\n    ${line}\n`, 't.yaml')
    expect(parse).toThrow('t.yaml, line 3: ')
    expect(parse).toThrow(message)
  })

  test.each([
    ['', 'list of tests'],
    ['tests: []', 'list of tests'],
    ['test:\n  - {name: A, contains: a}', 'Did you mean “tests”'],
    ['tests:\n  - {name: A}', 'checks nothing'],
    ['tests:\n  - {contains: a}', 'needs a name'],
    ['tests:\n  - {name: A, contains: a}\n  - {name: A, contains: b}', 'line 3: Another test'],
    ['tests:\n  - {name: A, review: Good., contains: a}', 'cannot stand in one test'],
    ['tests:\n\t- name: A\n\t\t\t\tcontains: a', 'tabs'],
  ])('%j', (yaml, message) => expect(() => parseTests(yaml, 't.yaml')).toThrow(message))
})

test('a file that is too large, too deep or that expands without end is refused', () => {
  const bomb = Array.from({ length: 12 }, (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]`).join('\n')
  expect(() => parseTests(`a0: &a0 [x]\n${bomb}`, 't')).toThrow('aliases')
  expect(() => parseTests('#'.repeat(2 ** 20 + 1), 't')).toThrow('1 MiB')
  expect(() => parseTests(`tests: ${'['.repeat(5000)}`, 't')).toThrow('line 1')
})

test('the starter packs are valid', () => {
  const packs = readdirSync(resourcePath('writing-tests')).filter((name) => name.endsWith('.yaml'))
  expect(packs).toHaveLength(6)
  for (const pack of packs)
    expect(parseTests(readFileSync(resourcePath('writing-tests', pack), 'utf8'), pack).length).toBeGreaterThan(5)
})

// After a change of the schema, `vitest -u` writes the file again.
test('the JSON Schema for editors is the one that Stet checks', async () => {
  const schema = { title: 'Stet writing tests', ...z.toJSONSchema(fileSchema, { target: 'draft-7' }) }
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(resourcePath('writing-tests', 'schema.json'))
})
