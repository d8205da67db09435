import { expect, test } from 'vitest'
import { PARAGRAPH_BREAK, type Changes, type PlacedContent } from '../../main/core/edit/changes.ts'
import { blankDocument } from '../../main/docx/blank.ts'
import * as build from '../support/docx.ts'
import { newParagraph, newTable } from './random-changes.ts'
import { judgeSavedCopies, saved, splice } from './saved.ts'

const { cell, docx, field, footnote, p, pWith, table } = build

const remove = (...ordinals: number[]) => ({ deletedBlocks: ordinals.map((ordinal) => `body:${ordinal}`) })
const add = (after: string | null, ...content: PlacedContent[]) => ({ insertions: [{ after, content }] })
const [X, Y] = [newParagraph('X'), newParagraph('Y')]
const T = '<tr>{++}{+t+}+¶|</tr>'
const contents = [p('a', build.fieldStart('TOC'), 'b'), p('c', build.fieldMark('end')), 'd']

test.for<[string, build.Content[], Partial<Changes>, tracked: string, clean: string]>([
  ['inserts at the start', ['a'], add(null, X), '{+X+}+¶a¶', 'X¶a¶'],
  [
    'inserts before custom XML at the start',
    [build.wrap('<w:customXml>', [p('a')], '</w:customXml>'), 'b'],
    add(null, X),
    '{+X+}+¶a¶b¶',
    'X¶a¶b¶',
  ],
  ['inserts between paragraphs', ['a', 'b'], add('body:0', X, Y), 'a¶{+X+}+¶{+Y+}+¶b¶', 'a¶X¶Y¶b¶'],
  ['appends by marking the paragraph before', ['a'], add('body:0', X, Y), 'a+¶{+X+}+¶{+Y+}¶', 'a¶X¶Y¶'],
  [
    'ends the body with a paragraph after a table',
    ['a'],
    add('body:0', newTable(['t'])),
    `a+¶${T}¶`,
    'a¶<tr>t¶|</tr>¶',
  ],
  [
    'hands the mark before a table on',
    ['a', table(['b']), 'c'],
    add('body:0', X),
    'a+¶{+X+}¶<tr>b¶|</tr>c¶',
    'a¶X¶<tr>b¶|</tr>c¶',
  ],
  [
    'keeps two tables apart',
    [table(['a']), 'b'],
    add('table:0', newTable(['t'])),
    `<tr>a¶|</tr>+¶${T}b¶`,
    '<tr>a¶|</tr>¶<tr>t¶|</tr>b¶',
  ],
  [
    'inserts after a control, not in it',
    [build.control('', p('a')), 'b'],
    add('body:0', X),
    '<sdt>a¶</sdt>{+X+}+¶b¶',
    '<sdt>a¶</sdt>X¶b¶',
  ],
  [
    'inserts in both copies of a text box',
    [p(build.textBox('a'))],
    add('body:1', X),
    `${'<box>a+¶{+X+}¶</box>'.repeat(2)}¶`,
    `${'<box>a¶X¶</box>'.repeat(2)}¶`,
  ],
  ['deletes a paragraph with its mark', ['a', 'b'], remove(0), '[-a-]-¶b¶', 'b¶'],
  ['deletes the last paragraphs by the mark before', ['a', 'b', 'c'], remove(1, 2), 'a-¶[-b-]-¶[-c-]¶', 'a¶'],
  ['replaces the last paragraph', ['a'], { ...remove(0), ...add('body:0', X) }, '[-a-]{+X+}¶', 'X¶'],
  ['replaces the only paragraph from the start', ['a'], { ...remove(0), ...add(null, X) }, '[-a-]{+X+}¶', 'X¶'],
  ["empties a cell's only paragraph", [table(['a', 'b']), 'c'], remove(0), '<tr>[-a-]¶|b¶|</tr>c¶', '<tr>¶|b¶|</tr>c¶'],
  [
    'deletes a row whose paragraphs all go',
    [table(['a'], ['b']), 'c'],
    remove(0),
    '<tr>[--][-a-]-¶|</tr><tr>b¶|</tr>c¶',
    '<tr>b¶|</tr>c¶',
  ],
  [
    'deletes a table with a merged cell',
    [table([cell('<w:vMerge w:val="restart"/>', 'a'), 'b'], [cell('<w:vMerge/>', p()), 'c']), 'd'],
    remove(0, 1, 3),
    '<tr>[--][-a-]-¶|[-b-]-¶|</tr><tr>[--]-¶|[-c-]-¶|</tr>d¶',
    'd¶',
  ],
  [
    'deletes a field, a link and a note whole',
    [p(field('PAGE', '1'), build.link('https://example.com', 'a'), footnote('n')), 'b'],
    remove(0),
    '[-«·1»-]<a>[-a-]</a>[-¹-]-¶b¶ / n¶',
    'b¶ / ',
  ],
  ['keeps a field that goes on', contents, remove(0), '[-a-]«·[-b-]-¶c»¶d¶', '«·c»¶d¶'],
  ['deletes a field over several paragraphs', contents, remove(0, 1), '[-a«·b-]-¶[-c»-]-¶d¶', 'd¶'],
  [
    "leaves other authors' marks pending",
    [p(build.inserted('Li', 'a'), build.deleted('Li', 'b')), 'c'],
    remove(0),
    'other(+[-a-]+)other(-b-)-¶c¶',
    'other(-b-)c¶',
  ],
  ['keeps properties that are out of order', [pWith('<w:sectPr/><w:rPr><w:b/></w:rPr>'), 'b'], remove(0), '-¶b¶', 'b¶'],
  ['keeps the section break of deleted text', [pWith('<w:sectPr/>', 'a'), 'b'], remove(0), '[-a-]¶b¶', '¶b¶'],
])('a save %s', async ([, content, changes, tracked, clean]) => {
  expect((await saved(docx(...content), changes)).markup).toBe(tracked)
  expect((await saved(docx(...content), changes, { marks: 'clean' })).markup).toBe(clean)
})

test('each paragraph keeps its own look where a last mark moves', async () => {
  const original = docx(build.heading(1, 'a'), pWith('<w:jc w:val="right"/>', 'b'))
  const looks = async (changes: Partial<Changes>) => {
    const { copy } = await saved(original, changes)
    return copy.blocks.map(({ id }) => Object.values(copy.paragraphFormat(id)).join(' '))
  }
  expect(await looks(remove(1))).toEqual(['heading 1'])
  expect(await looks(add('body:1', newParagraph('X', { format: { styleName: '标题 2' } })))).toEqual([
    'heading 1',
    'right Normal',
    'heading 2',
  ])
})

test('margins change in every section, and a section break starts a page', async () => {
  const original = docx('a', pWith('<w:sectPr><w:type w:val="continuous"/></w:sectPr>', 'b'), 'c')
  const { copy } = await saved(original, {
    margins: { left: 36 },
    ...add('body:0', newParagraph('', { sectionBreak: true })),
  })
  expect(
    copy.stories[0].sections.map((section) => [section.value('w:type'), section.child('w:pgMar')!.attribute('w:left')]),
  ).toEqual([
    ['continuous', '720'],
    ['nextPage', '720'],
    [undefined, '720'],
  ])
  expect(copy.margins()).toEqual({ top: 72, bottom: 72, left: 36, right: 72 })
})

test('new content in a blank document reads back as it was given', async () => {
  const picture = {
    mediaType: 'image/png',
    base64: build.PNG_BASE64,
    width: 30,
    height: 20,
    altText: '"A" & B',
    floating: { wrap: 'tight', left: 5, top: 6 },
  } as const
  const format = {
    styleName: 'heading 1',
    alignment: 'justify',
    lineSpacing: 1.5,
    lineRule: 'auto',
    indentLeft: 10,
    indentRight: 5,
    indentFirstLine: -8,
    spaceBefore: 3,
    spaceAfter: 4,
  } as const
  const text = {
    font: 'Arial',
    eastAsianFont: '黑体',
    size: 10.5,
    bold: false,
    italic: true,
    underline: 'wave',
    underlineColor: '#FF0000',
    color: '#112233',
    highlight: 'cyan',
    strike: true,
    verticalAlign: 'subscript',
  } as const
  const merged: PlacedContent = {
    id: 'new:t',
    kind: 'table',
    alignment: 'center',
    columnWidths: [50, 60, 70],
    rows: [
      {
        height: 20,
        heightRule: 'exact',
        cells: [
          { column: 0, rowSpan: 2, colSpan: 2, verticalAlign: 'center', content: [X] },
          { column: 2, rowSpan: 1, colSpan: 1, content: [Y] },
        ],
      },
      { cells: [{ column: 2, rowSpan: 1, colSpan: 1, content: [Y] }] },
    ],
  }
  const { copy } = await saved(
    await blankDocument(),
    add(null, newParagraph('', { format, inlines: [{ text: 'a', format: text }, { picture }] }), merged),
  )
  const shape = ({ alignment, columnWidths, rows }: any) =>
    JSON.parse(
      JSON.stringify({ alignment, columnWidths, rows }, (key, value) => (key === 'content' ? undefined : value)),
    )
  expect(copy.paragraphFormat('body:0')).toEqual(format)
  expect(copy.textRuns('body:0')[0]!.format).toEqual(text)
  expect(copy.atomContent('body:0', 0)).toEqual({ kind: 'picture', picture })
  expect(shape(copy.tables()[0])).toEqual(shape(merged))
})

const lostMark = pWith(`<w:jc w:val="right"/><w:rPr><w:del ${build.revision()}/></w:rPr>`, 'a')
test.each([
  ['a new paragraph before a table', [table(['b'])], add('body:0', X), ['a', 'X', 'b', 'z']],
  ['a new paragraph before a control', [build.control('', p('b'))], add('body:0', X), ['a', 'X', 'b', 'z']],
  ['deleting the table after it', [table(['b'])], remove(1), ['a', 'z']],
  ['deleting both tables after it', [table(['b']), table(['c'])], remove(1, 2), ['a', 'z']],
])('a paragraph whose mark another author deleted stays apart after %s', async (_name, after, changes, expected) => {
  for (const marks of ['tracked', 'clean'] as const) {
    const { texts, copy } = await saved(docx(lostMark, ...after, 'z'), changes, { marks })
    expect(texts).toEqual(expected)
    expect(copy.blocks.filter(({ id }) => copy.paragraphFormat(id).alignment === 'right')).toMatchObject([
      { text: 'a' },
    ])
  }
})

test('a part that is split off a joined paragraph looks as the whole did', async () => {
  const { copy } = await saved(docx(lostMark, pWith('<w:jc w:val="center"/>', 'b')), {
    splices: [splice(0, 0, `X${PARAGRAPH_BREAK}`)],
    paragraphs: [{ block: 'body:0', format: { indentLeft: 20 } }],
  })
  const look = { alignment: 'center', indentLeft: 20 }
  expect(copy.blocks.map(({ id, text }) => [text, copy.paragraphFormat(id)])).toMatchObject([
    ['X', look],
    ['ab', look],
  ])
})

judgeSavedCopies()
