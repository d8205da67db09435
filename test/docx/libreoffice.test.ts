import { expect, test } from 'vitest'
import { docx, footnote, p, table } from '../support/docx.ts'
import { hasLibreOffice, NO_LIBREOFFICE, readInLibreOffice } from '../support/libreoffice.ts'
import { tempFile } from '../support/service.ts'
import { newParagraph, newTable } from './random-changes.ts'
import { judgeSavedCopies, saved, splice } from './saved.ts'

test('LibreOffice lists the changes with their author and comments, and rejecting them gives the original', async ({
  skip,
}) => {
  skip(!hasLibreOffice, NO_LIBREOFFICE)
  const author = 'AI校对助手'
  const original = docx(p('请按排会议', footnote('注释')), 'second', table(['a'], ['b']), 'third', 'last')
  const splices = [
    splice(1, 2, '安', { comment: '错别字' }),
    splice(0, 1, '解', { block: 'footnotes:0', comment: '用词' }),
  ]
  const insertions = [
    { after: 'body:0', content: [newTable(['x', 'y']), newParagraph('', { inlines: [{ pageBreak: true }] })] },
    { after: 'body:5', content: [newParagraph('appended')] },
  ]
  const copies = [
    await saved(original, { splices }, { author }),
    await saved(original, { insertions, deletedBlocks: ['body:2', 'body:4'] }, { author }),
  ]
  const [edited, reshaped] = copies.map(({ bytes }) => tempFile('copy.docx', bytes)) as [string, string]
  const [marks, before, ...rejected] = await readInLibreOffice([
    [edited, 'list'],
    [tempFile('original.docx', original), 'keep'],
    [edited, 'reject'],
    [reshaped, 'reject'],
  ])

  expect(marks!.sort()).toEqual([
    `Comment by ${author}: “注”\n用词`,
    `Comment by ${author}: 错别字`,
    ...['Delete', 'Delete', 'Insert', 'Insert'].map((type) => `${type} by ${author}`),
  ])
  expect(rejected).toEqual([before, before])
})

judgeSavedCopies()
