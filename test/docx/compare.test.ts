import { describe, expect, test } from 'vitest'
import { compareFiles } from '../../main/docx/compare/index.ts'
import { Draft } from '../../main/docx/compare/draft.ts'
import { Proof } from '../../main/docx/compare/proof.ts'
import { openDocument, type WordDocument } from '../../main/docx/document.ts'
import { revisionsOf, settledCopy } from '../../main/docx/revisions/index.ts'
import {
  bold,
  control,
  deleted,
  docx,
  docxFiles,
  documentOf,
  equation,
  field,
  footnote,
  header,
  inserted,
  item,
  link,
  list,
  p,
  picture,
  pWith,
  style,
  styled,
  table,
  textBox,
  zip,
  run,
  wrap,
  commented,
  type Content,
} from '../support/docx.ts'
import { times } from '../support/times.ts'

const LONG = 'The Supplier delivers the goods to the warehouse named in the order.'
const OTHER = 'Either party may end this agreement by written notice to the other.'
const THIRD = 'All notices are given in English and sent by registered post.'

/** All that the reader finds in a file, with styles and lists resolved. */
const reading = (document: WordDocument) =>
  document.blocks
    .filter(({ story, text }) => story === 'body' || text !== '')
    .map(({ id, text, label, styleName, atoms, cell }) => ({
      text,
      label,
      styleName,
      cell: cell && [cell.row, cell.column],
      atoms: atoms.map((_, i) => document.atomContent(id, i)),
      runs: document.textRuns(id),
      format: document.paragraphFormat(id),
      fields: document.fields(id),
    }))

/** Compares, holds the redline to both drafts, and gives its revisions in short. */
async function compared(old: Content[] | Uint8Array, now: Content[] | Uint8Array) {
  const [a, b] = [old, now].map((draft) => (Array.isArray(draft) ? docx(...draft) : draft)) as [Uint8Array, Uint8Array]
  const { redline, omissions } = await compareFiles({ name: 'old', bytes: a }, { name: 'new', bytes: b }, 'Them')
  for (const [verdict, draft] of [
    ['reject', a],
    ['accept', b],
  ] as const)
    expect(reading(await openDocument(await settledCopy(redline, verdict), ''))).toEqual(
      reading(await openDocument(draft, '')),
    )
  const changes = revisionsOf(redline).map(({ kind, deleted: from, inserted: to }) => `${kind} [${from}|${to}]`)
  return { changes, omissions, redline }
}

describe('comparing two drafts', () => {
  test.each<[string, Content[], Content[], string[]]>([
    ['nothing, however runs are cut', [p('Pay ', 'now.')], [p('Pay now.')], []],
    ['a word', ['Pay within 30 days.'], ['Pay within 45 days.'], ['replacement [30|45]']],
    [
      'a whole number',
      ['The fee is 1,500,000 in all.'],
      ['The fee is 1,800,000 in all.'],
      ['replacement [1,500,000|1,800,000]'],
    ],
    [
      'a whole Chinese word',
      ['双方应当遵守本合同的约定。'],
      ['双方应当遵守本合同的规定。'],
      ['replacement [约定|规定]'],
    ],
    ['a paragraph added', [LONG, OTHER], [LONG, THIRD, OTHER], [`insertion [|${THIRD}\n]`]],
    ['a last paragraph added', [LONG], [LONG, THIRD], [`insertion [|\n${THIRD}]`]],
    ['a last paragraph removed', [LONG, THIRD], [LONG], [`deletion [\n${THIRD}|]`]],
    ['a split', [LONG + OTHER, THIRD], [LONG, OTHER, THIRD], ['insertion [|\n]']],
    ['a join', [LONG, OTHER, THIRD], [LONG + OTHER, THIRD], ['deletion [\n|]']],
    ['a move', [LONG, OTHER, THIRD, 'End'], [OTHER, THIRD, LONG, 'End'], [`move [${LONG}\n|${LONG}\n]`]],
    ['bold', [p('Pay now.')], [p('Pay ', bold('now'), '.')], ['format [|]']],
    ['alignment', [p(LONG)], [pWith('<w:jc w:val="center"/>', LONG)], ['paragraph-format [|]']],
    ['a cell', [table(['Fee', '30']), 'x'], [table(['Fee', '45']), 'x'], ['replacement [30|45]']],
    ['a row', [table(['a', 'b']), 'x'], [table(['a', 'b'], ['c', 'd']), 'x'], ['row-insertion [|c\td\n]']],
    ['a note', [p('See', footnote('page one'))], [p('See', footnote('page two'))], ['replacement [one|two]']],
    ['a header', [LONG, header('Draft one')], [LONG, header('Draft two')], ['replacement [one|two]']],
    ['a text box', [p(textBox('Call us today'))], [p(textBox('Call us now'))], ['replacement [today|now]']],
    [
      'a content control',
      [p('Name: ', control('', 'Ann Lee'))],
      [p('Name: ', control('', 'Ann Ray'))],
      ['replacement [Lee|Ray]'],
    ],
    [
      "a link's address",
      [p('See ', link('https://a.example/', 'this'), ' page')],
      [p('See ', link('https://b.example/', 'this'), ' page')],
      ['replacement [this|this]'],
    ],
    [
      "a field's code",
      [p('See ', field('REF a', '1.2'))],
      [p('See ', field('REF b', '1.2'))],
      ['replacement [1.2|1.2]'],
    ],
    [
      'a figure with its words',
      ['Pay in thirty (30) days.'],
      ['Pay in sixty (60) days.'],
      ['replacement [thirty (30|sixty (60]'],
    ],
    ['an equation', [p('So ', equation('x+1'))], [p('So ', equation('x+2'))], ['replacement [x+1|x+2]']],
  ])('marks %s', async (_name, old, now, expected) => {
    expect((await compared(old, now)).changes).toEqual(expected)
  })

  test('an edit inside a moved paragraph is marked where it now stands', async () => {
    const { changes } = await compared(
      [LONG, OTHER, THIRD, 'End'],
      [OTHER, THIRD, LONG.replace('goods', 'samples'), 'End'],
    )
    expect(changes.map((change) => change.replace(/^move.*/s, 'move'))).toEqual(['move', 'replacement [goods|samples]'])
  })

  test('a contents entry reads the same as a field or an element, whatever its bookmark is called', async () => {
    const entries = [
      field('HYPERLINK \\l "_Toc1"', 'Scope of work'),
      wrap('<w:hyperlink w:anchor="_Toc2">', [run('Scope of supply')], '</w:hyperlink>'),
    ]
    const [old, now] = entries.map((entry) => ({ name: '', bytes: docx(p(entry)) }))
    const { redline } = await compareFiles(old!, now!, 'Them')
    expect(revisionsOf(redline)).toMatchObject([{ deleted: 'work', inserted: 'supply' }])
  })

  test('an added column is one change', async () => {
    const { changes } = await compared(
      [table(['one', 'two'], ['red', 'blue']), 'x'],
      [table(['one', 'new', 'two'], ['red', 'more', 'blue']), 'x'],
    )
    expect(changes).toEqual(['cells [|new\tmore\t]'])
  })

  test('new content brings its style, list, picture, note and header, though their ids mean something else here', async () => {
    const old = [
      style('S', 'Small', '<w:rPr><w:sz w:val="16"/></w:rPr>'),
      list(1, ['decimal', '%1.']),
      item(1, 0, LONG),
      'End',
    ]
    const now = [
      style('S', 'Loud', '<w:rPr><w:b/></w:rPr>'),
      list(1, ['upperRoman', '%1)']),
      list(2, ['decimal', '%1.']),
      item(2, 0, LONG),
      styled('S', OTHER, footnote('A new note')),
      item(1, 0, THIRD, picture('logo')),
      item(2, 0, 'Second'),
      'End',
      header('A new header'),
    ]
    const { redline } = await compared(old, now)
    expect(revisionsOf(redline).map(({ kind }) => kind)).toEqual(['insertion', 'insertion'])
  })

  test('another picture under the same name is a change', async () => {
    const files = docxFiles(p(picture()))
    const name = Object.keys(files).find((file) => file.endsWith('.png'))!
    const other = { ...files, [name]: Buffer.concat([files[name] as Buffer, Buffer.from('other')]) }
    expect((await compared(zip(files), zip(other))).changes).toEqual(['replacement [|]'])
  })

  test('pending revisions count as accepted, and what has no mark is listed', async () => {
    const old = docx(
      style('S', 'Small', '<w:rPr><w:b/></w:rPr>'),
      p('Pay ', deleted('A', 'soon'), inserted('A', 'now')),
    )
    const now = docx(style('S', 'Small', '<w:rPr><w:i/></w:rPr>'), p('Pay ', commented('B', 'Why?', 'now')))
    const { redline, omissions } = await compareFiles({ name: 'old', bytes: old }, { name: 'new', bytes: now }, 'Them')
    expect(revisionsOf(redline)).toEqual([])
    expect(omissions).toEqual([
      { kind: 'accepted', details: ['old'] },
      { kind: 'styles', details: ['Small'] },
      { kind: 'comments', details: ['Why?'] },
    ])
  })

  test('a change that Word may refill from old data is listed', async () => {
    const titled = (title: string) => [
      p('Title: ', control('<w:alias w:val="Title"/><w:dataBinding w:xpath="/t"/>', title)),
    ]
    expect((await compared(titled('Plan one'), titled('Plan two'))).omissions).toEqual([
      { kind: 'bound', details: ['Title'] },
    ])
  })

  test('unrelated files get a warning', async () => {
    const { omissions } = await compared(
      times(300, (i) => `alpha${i} beta${i} gamma${i}`),
      times(400, (i) => `甲${i}号文件的第${i}段内容`),
    )
    expect(omissions.map(({ kind }) => kind)).toEqual(['unrelated'])
  })

  test('a file that is no Word document is named', async () => {
    const comparing = compareFiles(
      { name: 'old.docx', bytes: docx('a') },
      { name: 'new.docx', bytes: Buffer.from('x') },
      'Them',
    )
    await expect(comparing).rejects.toThrow(/^new\.docx: /)
  })

  test.each<[string, Content[], Content[]]>([
    ['text', ['one'], ['two']],
    ['formatting', [p('one')], [p(bold('one'))]],
    ['a note', [p('a', footnote('one'))], [p('a', footnote('two'))]],
    ['a list', [list(1, ['decimal', '%1.']), item(1, 0, 'a')], [list(1, ['upperRoman', '%1.']), item(1, 0, 'a')]],
    ['a missing row', [table(['a'], ['b']), 'x'], [table(['a']), 'x']],
  ])('the proof finds wrong %s', async (_name, wanted, got) => {
    const [a, b] = [new Draft(await documentOf(...wanted)), new Draft(await documentOf(...got))]
    expect(new Proof(a, b).firstFault(a.body, b.body)).toBeDefined()
  })
})
