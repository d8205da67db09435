import { expect, test } from 'vitest'
import { noChanges, type Changes } from '../../main/core/edit/changes.ts'
import { openDocument } from '../../main/docx/document.ts'
import { checkAccepting, checkParts, checkRejecting, readBack } from '../../main/docx/receipt/receipt.ts'
import { saveCopy } from '../../main/docx/save.ts'
import { bold, docx, docxFiles, header, p, table, zip } from '../support/docx.ts'
import { newParagraph, newTable } from './random-changes.ts'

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

const placed = <Item>(item: Item, id = 'new:1:0') => ({ ...item, id })
const after = (content: unknown) => ({ insertions: [{ after: 'body:0', content: [content] }] }) as Partial<Changes>
const formatted = (end: number, format: object) => ({ formats: [{ block: 'body:0', start: 0, end, format }] })
const typed = (format?: object) => ({
  splices: [{ block: 'body:0', start: 1, end: 1, insert: [{ text: 'X', format }] }],
})
const centred = placed({ ...newParagraph('new'), format: { alignment: 'center' } })
const grid = placed(newTable(['new']), 'new:1:table0')
const emptied = { splices: [{ block: 'body:1', start: 0, end: 3, insert: [] }] }

// Each copy has the right text, and is the sound copy of another change than the one asked for.
test.for<[string, Partial<Changes>, Partial<Changes>]>([
  ['bold', formatted(2, { bold: true }), {}],
  ['bold on every character', formatted(2, { bold: true }), formatted(1, { bold: true })],
  ['the size', formatted(2, { size: 14 }), formatted(2, { size: 15 })],
  ['the format of new text', typed({ color: '#ff0000' }), typed()],
  ['new margins', { margins: { top: 50 } }, {}],
  ['a new paragraph’s alignment', after(centred), after({ ...centred, format: {} })],
  ['a new table', after(grid), after(placed(newParagraph('new')))],
  ['the removal of a row', { deletedBlocks: ['body:1'] }, emptied],
])('a copy without %s fails', async ([, asked, written]) => {
  const document = await openDocument(docx('ab', table(['one'], ['two']), 'last'), 'original.docx')
  const save = (some: Partial<Changes>) =>
    saveCopy(document, { ...noChanges(), ...some }, { author: 'Stet', marks: 'tracked' })
  await expect(save(asked)).resolves.toBeDefined()
  const copy = readBack(Buffer.from((await save(written)).bytes))
  expect(() => checkAccepting(document, { ...noChanges(), ...asked }, copy)).toThrow(/accepting/)
})
