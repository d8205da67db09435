import { expect, test } from 'vitest'
import { noChanges } from '../../main/core/edit/changes.ts'
import { openDocument } from '../../main/docx/document.ts'
import { firstPageAhead } from '../../main/docx/preview/beginning.ts'
import { Preview } from '../../main/docx/preview/index.ts'
import { control, docx, docxFiles, footnote, header, p, table, zip } from '../support/docx.ts'

const paragraphs = (count: number) =>
  Array.from({ length: count }, (_, i) => p(`Clause ${i}. ${'The parties agree as follows. '.repeat(40)}`))
const LONG = paragraphs(5500)

test.each([
  ['paragraphs', () => docx(header(p('Confidential')), p('Terms', footnote(p('See below.'))), ...LONG)],
  ['one table', () => docx(table(...LONG.map((paragraph) => [paragraph])), p(''))],
  ['a content control', () => docx(control('', ...LONG))],
])('the page ahead of the scan is the first page of the whole: %s', { timeout: 60_000 }, async (_, make) => {
  const bytes = make()
  const whole = new Preview(await openDocument(bytes, 'long.docx')).slice(0, 'markup', noChanges)
  expect(firstPageAhead(bytes)).toEqual(whole)
})

test('a short file and a damaged one have no page ahead', () => {
  expect(firstPageAhead(docx(...paragraphs(200)))).toBeUndefined()
  const files = docxFiles(...LONG)
  files['word/document.xml'] = String(files['word/document.xml']).replace('</w:p>', '</w:q>')
  expect(firstPageAhead(zip(files))).toBeUndefined()
})
