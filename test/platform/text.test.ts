import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { decodeText } from '../../main/platform/text.ts'

test.each(['plain', 'Größe, été', 'Привет «мир»', '±σ and αβ', '中文 😀'])('UTF-8 is read as it is: %s', (text) =>
  expect(decodeText(Buffer.from(text))).toBe(text),
)

test.each([
  ['临川水务\r\n', 'gbk'],
  ['Northwind Traders\r\n北方公司', 'gbk'],
  ['\ufeff临川水务', 'utf16le'],
  ['\ufeff临川水务', 'utf16be'],
  ['\ufeffplain', 'utf8'],
  ['tests: [{name: Short}]', 'utf16le'],
  ['Café Müller GmbH', 'windows-1252'],
  ['', 'utf8'],
])('%j saved as %s reads the same', (text, encoding) =>
  expect(decodeText(iconv.encode(text, encoding))).toBe(text.replace('\ufeff', '')),
)
