import { expect, test, vi } from 'vitest'
import { docx, footnote, inserted, p } from '../support/docx.ts'
import { hasLibreOffice, NO_LIBREOFFICE, readInLibreOffice } from '../support/libreoffice.ts'
import { differencesAfterRejecting } from '../support/reviewed-copies.ts'
import { tempFile } from '../support/service.ts'
import { hasShared, NO_SHARED } from '../support/shared.ts'
import { times } from '../support/times.ts'
import { newParagraph } from './random-changes.ts'
import { saved, splice } from './saved.ts'

test('changes are dated in local time', async () => {
  vi.spyOn(Date.prototype, 'getTimezoneOffset').mockReturnValueOnce(-480)
  const { xml } = await saved(docx('ab'), { splices: [splice(0, 1, 'x')] }, { date: new Date('2030-01-01T20:00:00Z') })
  expect(xml()).toContain('w:date="2030-01-02T04:00:00Z"')
})

test.each([
  ['他说"好的"就走了', '“', true],
  ['He said "fine" and left', '“', false],
  ['他说"好的"就走了', '：', false],
])('in %s, a new %s asks for the Chinese font: %s', async (text, mark, isHinted) => {
  const at = text.indexOf('"')
  const { xml } = await saved(docx(text), { splices: [splice(at, at + 1, mark)] })
  expect(xml().includes('<w:rFonts w:hint="eastAsia"/>')).toBe(isHinted)
})

test("comments stop at Word's limit, with one note", async () => {
  const comments = times(32_770, (i) => ({ block: `body:${i % 400}`, start: 0, end: 1, text: 'x' }))
  const { receipt, notes } = await saved(docx(...times(400, () => 'ab')), { comments })
  expect(receipt.comments).toBe(32_767)
  expect(notes.map(({ message }) => message.en)).toEqual([expect.stringContaining('32,767 comments')])
})

test.each([
  [2, 3, 'aother(+bXd+)e¶'],
  [3, 4, 'aother(+bcX+)e¶'],
  [2, 2, 'aother(+bXcd+)e¶'],
  [0, 2, 'Xother(+cd+)e¶'],
])("in a clean copy, a fix of %i to %i shares the fate of another author's insertion", async (start, end, expected) => {
  const original = docx(p('a', inserted('Other', 'bcd'), 'e'))
  const { markup } = await saved(original, { splices: [splice(start, end, 'X')] }, { marks: 'clean' })
  expect(markup).toBe(expected)
})

test('LibreOffice keeps the notes, and rejects touching insertions and a replaced last paragraph', async ({ skip }) => {
  skip(!hasLibreOffice, NO_LIBREOFFICE)
  const original = docx(...times(5, (i) => p(`text ${i}`, footnote(`note ${i}`), '.')), 'last')
  const inEach = (start: number, more = {}) =>
    times(5, (i) => splice(start, start, '+', { block: `body:${i}`, ...more }))
  const copies = await Promise.all(
    [
      { comments: times(5, (i) => ({ block: `body:${i}`, start: 0, end: 7, text: 'why' })) },
      { splices: [...inEach(0), ...inEach(7)], insertions: [{ after: 'body:4', content: [newParagraph('new')] }] },
      { deletedBlocks: ['body:5'], insertions: [{ after: 'body:5', content: [newParagraph('x'), newParagraph('y')] }] },
      { deletedBlocks: ['body:5'], insertions: [{ after: 'body:4', content: [newParagraph('x')] }] },
    ].map(async (changes) => (await saved(original, changes)).bytes),
  )
  const [before, ...after] = await readInLibreOffice(
    [original, ...copies].map((bytes) => [tempFile('file.docx', bytes), 'notes-then-reject']),
  )
  expect(before).toContain('a note')
  expect(after).toEqual(copies.map(() => before))
})

// The corpus suite does this for all of them.
test("LibreOffice finds a real document's notes and text in its reviewed copy", async ({ skip }) => {
  skip(!hasShared, NO_SHARED)
  skip(!hasLibreOffice, NO_LIBREOFFICE)
  expect(await differencesAfterRejecting(['en-policy-1.docx', 'zh-policy-1.docx'])).toEqual({})
})
