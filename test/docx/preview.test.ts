import { expect, test } from 'vitest'
import { noChanges, type Changes } from '../../main/core/edit/changes.ts'
import { findText } from '../../main/core/text/find-text.ts'
import { openDocument } from '../../main/docx/document.ts'
import { Preview } from '../../main/docx/preview/index.ts'
import type { View } from '../../main/docx/preview/types.ts'
import { decodeXml } from '../../main/docx/xml/text.ts'
import { coverageBands } from '../../renderer/features/pages/coverage-bands.ts'
import * as w from '../support/docx.ts'
import { times } from '../support/times.ts'

const pageBreak = w.raw('<w:r><w:br w:type="page"/></w:r>')

/** Each page as its paragraphs, with [-deleted-] and {+inserted+} text, and its XML. */
async function pagesOf(content: w.Content[], view: View = 'markup', changes: Partial<Changes> = {}) {
  const preview = new Preview(await w.documentOf(...content))
  return preview.layout().papers.map((_, index) => {
    const { files, marks } = preview.slice(index, view, () => ({ ...noChanges(), ...changes }))
    const xml = files['document.xml']!
    const pieces = [...xml.matchAll(/<t>(\d+)\|([^<]*)/g)].map(([, mark, text]) => {
      const { kind, revisions = [] } = { revisions: undefined, ...marks[Number(mark)]! }
      const [open, close] = { deletion: ['[-', '-]'], insertion: ['{+', '+}'], format: ['', ''] }[
        revisions.at(-1)?.kind ?? 'format'
      ]
      return kind === 'paragraph' ? '¶' : open + decodeXml(text!) + close
    })
    return { text: pieces.join('').split('¶').slice(0, -1), xml }
  })
}

const textOf = async (...args: Parameters<typeof pagesOf>) => (await pagesOf(...args)).map(({ text }) => text)

test('text shows inside every wrapper in which docx-preview drops it', async () => {
  const within = (name: string, text: string, attributes = '') =>
    w.wrap(`<w:${name} ${attributes}>`, [w.run(text)], `</w:${name}>`)
  const ruby = w.wrap('<w:r><w:ruby>', [within('rt', 'guide'), within('rubyBase', 'd')], '</w:ruby></w:r>')
  const row = w.wrap('<w:tr>', [w.cell('', w.control('', w.p('in a row')))], '</w:tr>')
  const content = [
    w.p(
      within('moveTo', 'a', w.revision()),
      within('fldSimple', 'b', 'w:instr="DATE"'),
      within('customXml', 'c'),
      ruby,
    ),
    w.p(
      w.link('https://example.com', w.inserted('Ann', 'e')),
      w.raw('<w:r><w:noBreakHyphen/></w:r>'),
      w.run('f', '<w:vanish/>'),
    ),
    w.wrap('<w:tbl>', [w.control('', row)], '</w:tbl>'),
    w.p(w.textBox('boxed')),
  ]
  expect(await textOf(content, 'final')).toEqual([['abcd', 'e\u2011f', 'in a row', '', 'boxed']])
})

test('a page break counts at the nearer end of its paragraph', async () => {
  const content = [w.p('one', pageBreak), 'two', w.p(pageBreak, 'three'), w.pWith('<w:pageBreakBefore/>', 'four')]
  expect(await textOf(content)).toEqual([['one\n'], ['two'], ['\nthree'], ['four']])
})

test('a footer shows the number of its page', async () => {
  const footer = w.footer(w.p(w.field('PAGE', '9'), ' of ', w.field('NUMPAGES')))
  expect(await textOf([footer, w.p('a', pageBreak), 'b'])).toEqual([
    ['a\n', '1 of 2'],
    ['b', '2 of 2'],
  ])
})

test('a long table is cut by rows, repeats its heading, and restarts a merge that was cut', async () => {
  const row = (properties: string, ...cells: w.Xml[]) =>
    w.wrap(`<w:tr><w:trPr>${properties}</w:trPr>`, cells, '</w:tr>')
  const merged = (i: number) => w.cell(`<w:vMerge${i === 0 ? ' w:val="restart"' : ''}/>`, '')
  const rows = [
    row('<w:tblHeader/>', w.cell('', 'Heading')),
    ...times(200, (i) => row('', merged(i), w.cell('', `row ${i}`))),
  ]
  const pages = await pagesOf([w.wrap('<w:tbl>', rows, '</w:tbl>')])
  expect(pages.length).toBeGreaterThan(2)
  for (const { text, xml } of pages)
    expect([text[0], /<vMerge val="(\w+)"/.exec(xml)?.[1]]).toEqual(['Heading', 'restart'])
  expect(pages.flatMap(({ text }) => text.filter((cell) => cell.startsWith('row')))).toEqual(
    times(200, (i) => `row ${i}`),
  )
})

test('a note that nothing refers to is shown after the last page', async () => {
  const orphan = w.raw('', ...w.footnote('lost').extras)
  expect(await textOf([w.p('text', w.endnote('end'), orphan)])).toEqual([['texti', 'iend'], ['lost']])
})

test('a footer that no page has is shown once, even where the last page would have it', async () => {
  const files = w.docxFiles(w.footer('even'), w.raw('', ['settings', '<w:evenAndOddHeaders/>']), 'text')
  files['word/document.xml'] = String(files['word/document.xml']).replace('w:type="default"', 'w:type="even"')
  const { marks } = new Preview(await openDocument(w.zip(files), 'even.docx')).slice(1, 'markup', noChanges)
  expect(marks.filter((mark) => 'block' in mark)).toMatchObject([{ block: 'footer1:0' }])
})

test('paragraphs that a deleted mark joins are apart in the markup and one in the final text', async () => {
  const content = [w.pWith(`<w:rPr><w:del ${w.revision()}/></w:rPr>`, 'ab'), 'cd']
  const splices = [{ block: 'body:0', start: 1, end: 3, insert: [{ text: 'X' }] }]
  expect(await textOf(content, 'markup', { splices })).toEqual([['a[-b-]', '[-c-]{+X+}d']])
  expect(await textOf(content, 'final', { splices })).toEqual([['aXd']])
  expect(await textOf(content, 'original', { splices })).toEqual([['ab', 'cd']])
})

test('insertions show at both ends of a paragraph and in an empty one, and a deleted row goes', async () => {
  const insert = (block: string, at: number) => ({ block, start: at, end: at, insert: [{ text: '+' }] })
  const changes = {
    splices: [insert('body:0', 0), insert('body:0', 2), insert('body:1', 0)],
    deletedBlocks: ['body:2'],
  }
  const [page] = await pagesOf(['ab', '', w.table(['gone'], ['kept'])], 'final', changes)
  expect(page!.text).toEqual(['+ab+', '+', 'kept'])
  expect(page!.xml.match(/<tr>/g)).toHaveLength(1)
})

test('a character style beats the paragraph’s, and a table style reaches its first row', async () => {
  const first = '<w:tblStylePr w:type="firstRow"><w:tcPr><w:shd w:fill="ABCDEF"/></w:tcPr></w:tblStylePr>'
  const [page] = await pagesOf([
    w.style('Red', 'Red', '<w:rPr><w:color w:val="FF0000"/></w:rPr>'),
    w.style('Blue', 'Blue', '<w:rPr><w:color w:val="0000FF"/></w:rPr>', 'character'),
    w.style('Grid', 'Grid', first, 'table'),
    w.styled('Red', w.run('text', '<w:rStyle w:val="Blue"/>')),
    w.raw(w.table(['a'], ['b']).xml.replace('<w:tblPr/>', '<w:tblPr><w:tblStyle w:val="Grid"/></w:tblPr>')),
  ])
  expect(page!.xml).toMatch(/<color val="0000FF"\/><\/rPr><t>\d+\|text/)
  expect(page!.xml.match(/ABCDEF/g)).toHaveLength(1)
})

test('the first pages are the same whether or not the rest has been cut', async () => {
  const document = await w.documentOf(...times(500, (i) => `Paragraph ${i}`))
  const [early, late] = [new Preview(document), new Preview(document)]
  expect(early.layout(2)).toMatchObject({ papers: [{}, {}], pageOfBlock: null })
  expect(late.layout().pageOfBlock!.at(-1)).toBeGreaterThan(4)
  expect(early.slice(1, 'markup', noChanges)).toEqual(late.slice(1, 'markup', noChanges))
  expect(() => late.slice(99, 'markup', noChanges)).toThrow('There is no page 100.')
})

test('search takes its query as plain text, in any case and with any quotes', async () => {
  const { blocks } = await w.documentOf('Don’t pay\u00a0(a+b).', "don't")
  expect([...findText(blocks, "DON'T")].map(({ block }) => block)).toEqual(['body:0', 'body:1'])
  expect([...findText(blocks, 'pay (a+b)')]).toMatchObject([{ start: 6, end: 15 }])
})

test('one failed paragraph among 30,000 shows on the coverage strip', () => {
  const states = times(30_000, (i) => (i === 15_010 ? 'failed' : 'checked'))
  const layout = {
    papers: times(3000, () => ({ width: 1, height: 1 })),
    pageOfBlock: Int32Array.from(states, (_, i) => i / 10),
  }
  expect(coverageBands(states, layout)).toMatchObject([
    { state: 'checked', from: 0 },
    { state: 'failed', page: 1501 },
    { state: 'checked', to: 1 },
  ])
})

test('a display equation is set apart, and one in a sentence is not', async () => {
  const display = (properties: string) => w.p(w.wrap(`<m:oMathPara>${properties}`, [w.equation('y')], '</m:oMathPara>'))
  const left = '<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'
  const preview = new Preview(await w.documentOf(w.p('Let ', w.equation('x')), display(''), display(left)))
  const equations = preview.slice(0, 'markup', noChanges).marks.filter((mark) => mark.kind === 'equation')
  expect(equations.map(({ mathml }) => /display\w*="\w+"/.exec(mathml)?.[0])).toEqual([
    undefined,
    'display="block"',
    'displaystyle="true"',
  ])
})

test.each([
  ['end a footer take no room', [], true],
  ['stand before a page number keep their room', [w.field('PAGE')], false],
])('spaces that %s', async (_name, after, collapsed) => {
  const preview = new Preview(await w.documentOf('body', w.footer(w.p('Draft  ', ...after))))
  const { marks } = preview.slice(0, 'final', noChanges)
  expect(marks.some((mark) => mark.kind === 'text' && mark.trailing)).toBe(collapsed)
})
