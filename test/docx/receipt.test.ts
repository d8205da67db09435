import { expect, test } from 'vitest'
import { noChanges } from '../../main/core/edit/changes.ts'
import { openDocument } from '../../main/docx/document.ts'
import { checkAccepting, checkParts, checkRejecting, readBack } from '../../main/docx/receipt/receipt.ts'
import { bold, docxFiles, header, p, zip } from '../support/docx.ts'

const files = docxFiles(p('a', bold('b')), 'c', header('h'))
const original = await openDocument(zip(files), 'original.docx')
const changes = { ...noChanges(), splices: [{ block: 'body:1', start: 1, end: 1, insert: [{ text: 'X' }] }] }
const good = String(files['word/document.xml']).replace(
  'c</w:t></w:r>',
  '$&<w:ins w:id="9" w:author="Stet"><w:r><w:t>X</w:t></w:r></w:ins>',
)

function check(part = 'word/document.xml', from = '', to = '') {
  const copy: Record<string, string | Buffer> = { ...files, 'word/document.xml': good }
  copy[part] = String(copy[part]).replace(from, to)
  const read = readBack(zip(copy))
  checkRejecting(original, read, new Set([9]))
  checkAccepting(original, changes, read)
  return checkParts(original, read)
}

test('a sound copy passes', () => {
  expect(check()).toEqual({ untouchedParts: 5, changedParts: ['word/document.xml'] })
})

test.for([
  ['lost formatting', 'word/document.xml', '<w:b/>', '', /rejecting.*body:0/],
  ['an untracked edit', 'word/document.xml', '>c<', '>d<', /rejecting.*body:1/],
  ['a revision that is not ours', 'word/document.xml', 'w:id="9"', 'w:id="8"', /rejecting/],
  ['an extra paragraph', 'word/document.xml', '<w:sectPr>', '<w:p/><w:sectPr>', /rejecting/],
  ['changed margins', 'word/document.xml', 'w:top="1440"', 'w:top="1"', /rejecting/],
  ['a changed header', 'word/header1.xml', '>h<', '>i<', /rejecting.*header1:0/],
  ['the wrong new text', 'word/document.xml', '>X<', '>Y<', /accepting.*body:1/],
  ['changed styles', 'word/styles.xml', 'Quote', 'Other', /part of the file.*styles/],
  ['a changed content type', '[Content_Types].xml', 'image/png', 'image/gif', /part of the file/],
  ['broken XML', 'word/document.xml', '</w:ins>', '', /cannot be read back/],
] as const)('a copy with %s fails', ([, part, from, to, message]) => {
  expect(() => check(part, from, to)).toThrow(message)
})
