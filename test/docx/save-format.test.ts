import { expect, test } from 'vitest'
import { anchorAt } from '../../main/core/edit/anchor.ts'
import { noChanges, type Changes } from '../../main/core/edit/changes.ts'
import type { Op } from '../../main/core/edit/op.ts'
import { Review } from '../../main/core/edit/review.ts'
import { openDocument } from '../../main/docx/document.ts'
import { Preview } from '../../main/docx/preview/index.ts'
import { checkAccepting, readBack } from '../../main/docx/receipt/receipt.ts'
import { docx, item, list, p, pWith, revision, run, style, styled, table } from '../support/docx.ts'
import { judgeSavedCopies, saved } from './saved.ts'

const block = 'body:0'
const BODY = style(
  'Text',
  'Body Text',
  '<w:pPr><w:ind w:firstLineChars="200" w:firstLine="480"/></w:pPr><w:rPr><w:rFonts w:eastAsia="宋体"/><w:sz w:val="24"/></w:rPr>',
)
const STRAY = '<w:rFonts w:hint="eastAsia" w:eastAsia="楷体"/><w:sz w:val="21"/><w:szCs w:val="21"/>'

async function cleanXml(original: Buffer, changes: Partial<Changes>) {
  await saved(original, changes)
  const { xml } = await saved(original, changes, { marks: 'clean' })
  return /<w:body>(.*)<\/w:body>/s.exec(xml())![1]!
}

test('a stray property is taken off where the style gives the right one, and stated where it does not', async () => {
  const original = docx(BODY, styled('Text', run('正文', STRAY)))
  const formatted = (format: object) => cleanXml(original, { formats: [{ block, start: 0, end: 2, format }] })
  expect(await formatted({ size: 12, eastAsianFont: '宋体' })).toContain('<w:rPr><w:rFonts w:hint="eastAsia"/></w:rPr>')
  expect(await formatted({ size: 14 })).toContain('<w:sz w:val="28"/><w:szCs w:val="28"/>')
})

test('an indent in points cancels an inherited one in characters, and the style’s own is restored by removal', async () => {
  const flush = await cleanXml(docx(BODY, styled('Text', '正文')), {
    paragraphs: [{ block, format: { indentFirstLine: 0 } }],
  })
  expect(flush).toContain('<w:ind w:firstLine="0" w:firstLineChars="0"/>')
  const stray = docx(
    BODY,
    pWith('<w:pStyle w:val="Text"/><w:ind w:left="100" w:hangingChars="100" w:hanging="240"/>', '正文'),
  )
  const format = { indentFirstLine: 24, charactersFirstLine: 2 }
  expect(await cleanXml(stray, { paragraphs: [{ block, format }] })).toContain('<w:ind w:left="100"/>')
})

test('restyling keeps numbering, borders and tabs', async () => {
  const kept =
    '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr><w:pBdr><w:top w:val="single"/></w:pBdr><w:tabs><w:tab w:val="left" w:pos="900"/></w:tabs>'
  const original = docx(list(1, ['decimal', '%1.']), pWith(`${kept}<w:jc w:val="center"/>`, 'Scope'))
  const format = { styleName: 'heading 2', headingLevel: 2, alignment: 'left', spaceAfter: 7 } as const
  expect(await cleanXml(original, { paragraphs: [{ block, format }] })).toContain(
    `<w:pPr><w:pStyle w:val="Heading2"/>${kept}<w:spacing w:after="140"/></w:pPr>`,
  )
})

test('a table’s style may set spacing, so in a cell it is always stated', async () => {
  const original = docx(table([pWith('<w:spacing w:after="200"/>', 'cell')]), 'after')
  expect(await cleanXml(original, { paragraphs: [{ block, format: { spaceAfter: 0 } }] })).toContain('w:after="0"')
})

test('another author’s change of format stays, with a note', async () => {
  const original = docx(pWith(`<w:jc w:val="right"/><w:pPrChange ${revision()}><w:pPr/></w:pPrChange>`, 'Theirs'))
  const { copy, notes } = await saved(original, { paragraphs: [{ block, format: { alignment: 'center' } }] })
  expect(copy.paragraphFormat(block).alignment).toBe('right')
  expect(notes.map(({ message }) => message.en)).toEqual([expect.stringContaining('another author')])
})

test('new paper is turned for a section that lies on its side', async () => {
  const landscape = '<w:sectPr><w:pgSz w:w="15840" w:h="12240" w:orient="landscape" w:code="1"/></w:sectPr>'
  const xml = await cleanXml(docx(pWith(landscape, 'Wide'), 'Upright'), { paper: { width: 595.3, height: 841.9 } })
  expect(xml).toContain('<w:pgSz w:orient="landscape" w:w="16838" w:h="11906"/>')
  expect(xml).toMatch(/<w:pgSz[^>]* w:w="11906" w:h="16838"\/>/)
})

async function reviewed(original: Buffer, ...ops: ((anchor: (start: number, end: number) => object) => object)[]) {
  const document = await openDocument(original, 'a.docx')
  const [review, base] = [new Review(document), document.block(block)!]
  ops.forEach((make, i) => {
    let seen = { text: base.text, start: 0, end: 0 }
    const op = make((start, end) => anchorAt(base, (seen = { ...seen, start, end }))) as Op
    const suggestion = {
      id: i + 1,
      op,
      seen,
      category: 'format',
      reason: '',
      source: 'model',
      decision: 'pending',
    } as const
    expect(review.accept(suggestion)).not.toBeNull()
  })
  return { document, review }
}

test.for([
  ['inside', 2, 3],
  ['at the start of', 0, 1],
  ['over all of', 0, 5],
] as const)(
  'a size fix reaches a word that is corrected %s its text, whichever comes first',
  async ([, start, end]) => {
    const original = docx(BODY, styled('Text', run('请您按排好', STRAY)))
    const typo = (anchor: (start: number, end: number) => object) => ({
      kind: 'text',
      anchor: anchor(start, end),
      replacement: '安',
    })
    const size = (anchor: (start: number, end: number) => object) => ({
      kind: 'format',
      anchor: anchor(0, 5),
      format: { size: 12 },
    })
    for (const ops of [
      [typo, size],
      [size, typo],
    ]) {
      const { review } = await reviewed(original, ...ops)
      expect(new Set(review.textRuns(block).map(({ format }) => format.size))).toEqual(new Set([12]))
      expect(await cleanXml(original, review.changes())).not.toContain('<w:sz ')
    }
  },
)

test('a list’s number follows a size that is laid over its whole item', async () => {
  const numbering = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
  const original = docx(
    list(1, ['decimal', '%1.']),
    pWith(`${numbering}<w:rPr>${STRAY}</w:rPr>`, run('条目', STRAY)),
    item(1, 0, 'next'),
  )
  const { review } = await reviewed(original, (anchor) => ({
    kind: 'format',
    anchor: anchor(0, 2),
    format: { size: 14 },
  }))
  expect((await cleanXml(original, review.changes())).match(/<w:sz w:val="28"/g)).toHaveLength(2)
})

test('the page shows a change of paragraph format, and the receipt refuses a copy without it', async () => {
  const original = docx(p('Title'))
  const { document, review } = await reviewed(original, (anchor) => ({
    kind: 'paragraph',
    anchor: anchor(0, 5),
    format: { alignment: 'center' },
  }))
  const { files } = new Preview(document).slice(0, 'final', () => review.changes())
  expect(files['document.xml']).toContain('<jc val="center"/>')
  expect(() => checkAccepting(document, review.changes(), readBack(original))).toThrow(/own check/)
  const paper = { ...noChanges(), paper: { width: 400, height: 600 } }
  expect(() => checkAccepting(document, paper, readBack(original))).toThrow(/own check/)
})

judgeSavedCopies()
