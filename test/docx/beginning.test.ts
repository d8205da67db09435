import { expect, test } from 'vitest'
import { noChanges } from '../../main/core/edit/changes.ts'
import { openDocument } from '../../main/docx/document.ts'
import { Package } from '../../main/docx/package/package.ts'
import { firstPageAhead } from '../../main/docx/preview/beginning.ts'
import { Preview } from '../../main/docx/preview/index.ts'
import { control, docx, docxFiles, footnote, header, p, table, zip } from '../support/docx.ts'

const paragraphs = (count: number) =>
  Array.from({ length: count }, (_, i) => p(`Clause ${i}. ${'The parties agree as follows. '.repeat(40)}`))
const pageAhead = (bytes: Buffer) => firstPageAhead(bytes, new Package(bytes, ''))
const LONG = paragraphs(5500)

test.each([
  ['paragraphs', () => docx(header(p('Confidential')), p('Terms', footnote(p('See below.'))), ...LONG)],
  ['one table', () => docx(table(...LONG.map((paragraph) => [paragraph])), p(''))],
  ['a content control', () => docx(control('', ...LONG))],
])('the page ahead of the scan is the first page of the whole: %s', { timeout: 60_000 }, async (_, make) => {
  const bytes = make()
  let ahead
  const whole = await openDocument(bytes, 'long.docx', async (files) => void (ahead = firstPageAhead(bytes, files)))
  expect(whole.blocks.length).toBeGreaterThanOrEqual(LONG.length)
  expect(ahead).toEqual(new Preview(whole).slice(0, 'markup', noChanges))
})

test('a short file and a damaged one have no page ahead', { timeout: 60_000 }, () => {
  expect(pageAhead(docx(...paragraphs(200)))).toBeUndefined()
  const files = docxFiles(...LONG)
  files['word/document.xml'] = String(files['word/document.xml']).replace('</w:p>', '</w:q>')
  expect(pageAhead(zip(files))).toBeUndefined()
})
