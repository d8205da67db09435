import { expect, test } from 'vitest'
import { Preview } from '../../../main/docx/preview/index.ts'
import { cell, pWith, run, table } from '../../support/docx.ts'
import { toolsOn } from './setup.ts'

const price = (text: string) =>
  cell('<w:shd w:val="clear" w:fill="EEEEEE"/>', pWith('<w:jc w:val="right"/>', run(text, '<w:i/>')))
const PRICES = table(['Item', 'Price'], ['Pipe', price('5')], ['Valve', price('7')])

test('rows are inserted where they are asked for, and look like the rows of the body', async () => {
  const { call, save, session, texts } = await toolsOn('Before', PRICES, 'After')
  const id = (index: number) => 100_001 + index
  const { cellParaIDs } = await call('insert_table_rows', {
    paraID: id(1),
    rows: [
      ['Meter', 9],
      ['Tap', 'a\nb'],
    ],
  })
  await call('insert_table_rows', { paraID: cellParaIDs[0][1], rows: [['Seal', '']] })
  await call('insert_table_rows', { paraID: id(1), position: 'above', rows: [['Top', '']] })
  await call('insert_table_rows', { paraID: id(6), rows: [['Sum', 21]] })
  await call('delete_table_rows', { startParaID: id(3) })
  await call('edit_document', { paraID: cellParaIDs[0][0], runs: [{ text: 'Meters' }] })
  expect(texts().join()).toBe('Before,Top,,Item,Price,Meters,9,Seal,,Tap,a,b,Valve,7,Sum,21,After')

  const copy = await save()
  expect(session.review.blocks().map((block) => block.cell?.row)).toEqual(copy.blocks.map((block) => block.cell?.row))
  expect((await call('read_document')).documentJson.paragraphs[1].tables[0].rows).toBe(7)
  const nine = copy.blocks.find(({ text }) => text === '9')!.id
  expect([copy.paragraphFormat(nine).alignment, copy.textRuns(nine)[0]!.format.italic]).toEqual(['right', true])
  const page = new Preview(session.document).slice(0, 'final', () => session.review.changes()).files['document.xml']!
  expect(page.match(/(?<=\|)[A-Z]\w+/g)!.join()).toBe('Before,Top,Item,Price,Meters,Seal,Tap,Valve,Sum,After')

  session.decide(
    session.review.suggestions().map((suggestion) => suggestion.id),
    'rejected',
  )
  expect(session.review.tables()).toEqual(session.document.tables())
})

test('rows that do not fit, or would cut a merged cell, are refused', async () => {
  const merged = table([cell('<w:vMerge w:val="restart"/>', 'A'), 'b'], [cell('<w:vMerge/>', ''), 'c'])
  const { call, save, texts } = await toolsOn(merged, 'After')
  const error = async (name: string, input: object) => (await call(name, input)).error
  expect(await error('insert_table_rows', { paraID: 100_001, rows: [['x', 'y']] })).toContain('merged cell')
  expect(await error('delete_table_rows', { startParaID: 100_004 })).toContain('merged cell')
  expect(await error('insert_table_rows', { paraID: 100_004, rows: [['x']] })).toContain('has 2')
  expect(await error('insert_table_rows', { paraID: 100_005, rows: [['x']] })).toContain('not in a table')
  await call('insert_table_rows', { paraID: 100_004, rows: [['x', 'y']] })
  expect((await save()).tables()[0]!.rows.map(({ cells }) => cells.length)).toEqual([2, 1, 2])
  expect(texts().join()).toBe('A,b,,c,x,y,After')
})

test.for([
  ['x=\\frac{-b\\pm\\sqrt{b^2-4ac}}{2a}', ['mfrac', 'msqrt', 'msup']],
  ['$\\sum_{i=1}^{n} x_i < \\left(\\hat{y}\\right)$', ['munderover', 'msub', '&#60;|&lt;', 'mover']],
  ['\\begin{pmatrix}1&0\\\\0&1\\end{pmatrix}', ['mtable', '\\(']],
] as const)('%s is saved as an equation of Word’s own', async ([formula, parts]) => {
  const { call, save } = await toolsOn('Before', 'After')
  const document = {
    paragraphs: [{ pStyle: 'pS_1', runs: [{ text: 'So ' }, { formula }, { text: '.' }] }],
    styles: { pS_1: ['left', 12, 0, 0, 0, 0, 0, 'Normal', 0] },
  }
  const { lastParagraph } = await call('generate_document', { insertParaID: 100_001, document })
  await call('edit_document', { paraID: lastParagraph.paraID, runs: [{ text: 'Then .' }] })
  const copy = await save()
  expect(copy.block('body:1')!.atoms).toMatchObject([{ kind: 'equation' }])
  for (const part of parts) expect(copy.atomContent('body:1', 0)).toMatchObject({ mathml: expect.stringMatching(part) })
})
