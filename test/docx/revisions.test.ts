import { execFileSync } from 'node:child_process'
import { globSync, readFileSync } from 'node:fs'
import { basename } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { noChanges } from '../../main/core/edit/changes.ts'
import type { Revision, Verdict } from '../../main/core/revision.ts'
import { openDocument, type WordDocument } from '../../main/docx/document.ts'
import { checkVerdicts } from '../../main/docx/receipt/verdicts.ts'
import { judgeOf, revisionsOf } from '../../main/docx/revisions/index.ts'
import { isRevisionMark, markedParts } from '../../main/docx/revisions/marks.ts'
import { threadsOf } from '../../main/docx/revisions/threads.ts'
import { saveCopy } from '../../main/docx/save.ts'
import type { XmlElement } from '../../main/docx/xml/element.ts'
import { expand } from '../../main/docx/xml/reader.ts'
import * as build from '../support/docx.ts'
import { tempFile, tempFolder } from '../support/service.ts'
import { hasShared, NO_SHARED, shared } from '../support/shared.ts'
import { corpusFiles } from './corpus-files.ts'
import { randomEdits, randomFrom } from './random-changes.ts'

const { p, pWith, raw, run, wrap, inserted, deleted, revision, documentOf } = build
type Judge = Verdict | ((revision: Revision) => Verdict | undefined)

async function settled(document: WordDocument, judge: Judge, changes = noChanges()) {
  const verdicts = revisionsOf(document).flatMap((each) => {
    const verdict = typeof judge === 'string' ? judge : judge(each)
    return verdict ? { part: each.part, mark: each.mark, verdict } : []
  })
  const { bytes, notes } = await saveCopy(document, { ...changes, verdicts }, { author: 'Stet', marks: 'tracked' })
  const copy = await openDocument(bytes, 'copy.docx')
  return { bytes, notes, copy, texts: textsOf(copy), xml: copy.files.readXml(copy.mainPart).toString() }
}

const textsOf = ({ blocks }: WordDocument) => blocks.map(({ text }) => text)
const marksIn = (document: WordDocument) =>
  markedParts(document).flatMap(({ annotations }) => annotations.filter(({ name }) => isRevisionMark(name)))
const listed = (document: WordDocument) =>
  revisionsOf(document).map(({ kind, author, deleted, inserted }) => [kind, author, deleted, inserted].join('|'))
const marked = (name: string, author: string, ...content: build.Content[]) =>
  pWith(`<w:rPr><w:${name} ${revision(author)}/></w:rPr>`, ...content)
const tracked = (name: string, author: string, ...content: build.Xml[]) =>
  wrap(`<w:${name} ${revision(author)}>`, content, `</w:${name}>`)
const row = (properties: string, ...cells: build.Xml[]) =>
  wrap(`<w:tr><w:trPr>${properties}</w:trPr>`, cells, '</w:tr>')
const tableOf = (columns: number, ...rows: build.Xml[]) =>
  wrap(`<w:tbl><w:tblPr/><w:tblGrid>${'<w:gridCol w:w="900"/>'.repeat(columns)}</w:tblGrid>`, rows, '</w:tbl>')
let ranges = 90_000
const moved = (side: 'From' | 'To', author: string, name: string, text: string) =>
  wrap(
    `<w:move${side}RangeStart w:id="${++ranges}" w:author="${author}" w:name="${name}"/>`,
    [tracked(`move${side}`, author, run(text))],
    `<w:move${side}RangeEnd w:id="${ranges}"/>`,
  )

describe('what counts as one revision', () => {
  test("an author's neighbouring marks are one, across paragraphs too, and unrevised text parts them", async () => {
    const document = await documentOf(
      p(
        'Pay in ',
        deleted('Li', '30'),
        inserted('Li', '4'),
        inserted('Li', build.bold('5')),
        inserted('Wu', ' working'),
        ' days',
      ),
      marked('ins', 'Li', 'Old.', inserted('Li', ' New')),
      p(inserted('Li', 'clause'), ' and ', inserted('Li', 'more')),
    )
    expect(listed(document)).toEqual([
      'replacement|Li|30|45',
      'insertion|Wu|| working',
      'insertion|Li|| New\nclause',
      'insertion|Li||more',
    ])
    expect(revisionsOf(document)[0]).toMatchObject({
      date: '2020-01-01T00:00:00Z',
      places: [{ block: 'body:0', start: 7, end: 9 }],
    })
  })

  test('both ends of a move are one', async () => {
    const document = await documentOf(
      p(moved('From', 'Li', 'm1', 'First. '), 'Second.'),
      p('Third.', moved('To', 'Li', 'm1', 'First. ')),
    )
    expect(listed(document)).toEqual(['move|Li|First. |First. '])
    const { texts, copy } = await settled(document, 'reject')
    expect([texts, marksIn(copy)]).toEqual([['First. Second.', 'Third.'], []])
  })

  test('the marks of a field that was put around old text are one', async () => {
    const document = await documentOf(
      p(inserted('Li', build.fieldStart('HYPERLINK "a"')), 'site', inserted('Li', build.fieldMark('end'))),
    )
    expect(revisionsOf(document)).toHaveLength(1)
    expect((await settled(document, 'reject')).xml).not.toContain('fldChar')
  })

  test('a text box and its fallback copy are settled together', async () => {
    const document = await documentOf(p(build.textBox(p('a', inserted('Li', 'b'), 'c', inserted('Li', 'd')))))
    expect(listed(document)).toEqual(['insertion|Li||b', 'insertion|Li||d'])
    const { copy, xml } = await settled(document, ({ inserted }) => (inserted === 'b' ? 'reject' : undefined))
    expect([listed(copy), xml.includes('>b<')]).toEqual([['insertion|Li||d'], false])
  })
})

describe('settling', () => {
  test('a rejected deletion is live text and code again', async () => {
    const code = tracked(
      'del',
      'Li',
      build.fieldMark('begin'),
      run('PAGE', '', 'w:delInstrText'),
      build.fieldMark('end'),
    )
    const { texts, xml } = await settled(await documentOf(p('a', deleted('Li', ' b\tc '), code)), 'reject')
    expect(texts).toEqual(['a b\tc '])
    expect(xml).not.toMatch(/delText|delInstrText/)
  })

  test("a deletion inside another's insertion keeps waiting when the insertion is accepted", async () => {
    const document = await documentOf(p(inserted('Li', 'a', deleted('Wu', 'b'), 'c')))
    const { copy } = await settled(document, ({ author }) => (author === 'Li' ? 'accept' : undefined))
    expect(listed(copy)).toEqual(['deletion|Wu|b|'])
  })

  test('a note and a comment go with their reference, and a bookmark keeps both ends', async () => {
    const document = await documentOf(
      p(
        inserted(
          'Li',
          'new',
          build.footnote('Note'),
          build.commented('Wu', 'Why?', 'x'),
          raw('<w:bookmarkStart w:id="7000" w:name="b"/>'),
        ),
        build.commented('Wu', 'Stays', 'old'),
        raw('<w:bookmarkEnd w:id="7000"/>'),
      ),
    )
    const { texts, copy } = await settled(document, 'reject')
    expect([texts, threadsOf(copy).map(({ text }) => text)]).toEqual([['old'], ['Stays']])
    expect(copy.bookmarks().get('b')).toMatchObject({ start: 0, end: 3 })
  })

  test('a rejected change of section, numbering or style gives the old properties, and keeps what it never covered', async () => {
    const section = `<w:sectPr><w:headerReference w:type="first" r:id="header1"/><w:pgSz w:w="2"/><w:sectPrChange ${revision()}><w:sectPr><w:pgSz w:w="1"/></w:sectPr></w:sectPrChange></w:sectPr>`
    const document = await documentOf(
      pWith(`<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/><w:ins ${revision()}/></w:numPr>`, 'listed'),
      pWith(
        `<w:jc w:val="right"/><w:rPr><w:b/></w:rPr>${section}<w:pPrChange ${revision()}><w:pPr><w:jc w:val="center"/></w:pPr></w:pPrChange>`,
        'end',
      ),
      build.header('head'),
      build.style(
        'Mine',
        'Mine',
        `<w:rPr><w:i/><w:rPrChange ${revision()}><w:rPr><w:u w:val="single"/></w:rPr></w:rPrChange></w:rPr>`,
      ),
    )
    expect(revisionsOf(document).map(({ kind }) => kind)).toEqual(['numbering', 'section', 'paragraph-format', 'style'])
    const { xml, copy } = await settled(document, 'reject')
    expect(xml).not.toContain('numPr')
    expect(xml).toContain(
      '<w:pPr><w:jc w:val="center"/><w:rPr><w:b/></w:rPr><w:sectPr><w:headerReference w:type="first" r:id="header1"/><w:pgSz w:w="1"/></w:sectPr></w:pPr>',
    )
    expect(copy.files.readXml('word/styles.xml').toString()).toContain(
      '<w:name w:val="Mine"/><w:rPr><w:u w:val="single"/></w:rPr>',
    )
    const accepted = await settled(document, 'accept')
    expect(accepted.xml).toContain('<w:numId w:val="1"/></w:numPr>')
    expect(accepted.xml).toContain('<w:pgSz w:w="2"/></w:sectPr></w:pPr>')
  })

  test('a deleted column leaves the grid, and a lone deleted cell gives its room to its neighbour', async () => {
    const gone = () => build.cell(`<w:cellDel ${revision()}/>`, p(deleted('Other', 'x')))
    const kept = (text: string) => build.cell('', text)
    const column = await settled(
      await documentOf(tableOf(2, row('', gone(), kept('a')), row('', gone(), kept('b'))), ''),
      'accept',
    )
    expect([column.xml.match(/<w:gridCol/g)!.length, column.xml.includes('gridSpan')]).toEqual([1, false])
    const lone = await settled(
      await documentOf(tableOf(2, row('', kept('a'), gone()), row('', kept('b'), kept('c'))), ''),
      'accept',
    )
    expect(lone.copy.tables()[0]!.rows.map(({ cells }) => cells.map(({ colSpan }) => colSpan))).toEqual([[2], [1, 1]])
  })

  test('a cell or a body that loses all it holds keeps a paragraph', async () => {
    const gone = () => tableOf(1, row(`<w:ins ${revision()}/>`, build.cell('', 'x')))
    expect((await settled(await documentOf(gone()), 'reject')).texts).toEqual([''])
    const inner = build.control('', marked('ins', 'Li', inserted('Li', 'x')))
    expect((await settled(await documentOf(build.table([build.cell('', inner)]), 'end'), 'reject')).texts).toEqual([
      '',
      'end',
    ])
  })

  test('no paragraph runs on past a content control that is emptied', async () => {
    const emptied = build.control('', marked('del', 'Wu', deleted('Wu', 'x')))
    const document = await documentOf(marked('del', 'Li', 'one'), emptied, 'two')
    expect((await settled(document, 'accept')).texts).toEqual(['one', 'two'])
    expect((await settled(document, ({ author }) => (author === 'Wu' ? 'accept' : undefined))).texts).toEqual([
      'one',
      'two',
    ])
  })

  test('a prefix that was declared on a mark outlives it', async () => {
    const declared = raw(`<w:ins xmlns:x="urn:x" ${revision()}><w:r x:y="1"><w:t>a</w:t><x:z/></w:r></w:ins>`)
    expect((await settled(await documentOf(p(declared)), 'accept')).texts).toEqual(['a'])
  })

  test('marks that share one id are told apart, though our edit splits one of them', async () => {
    const same = (text: string) => wrap('<w:ins w:id="0" w:author="Li">', [run(text)], '</w:ins>')
    const document = await documentOf(p(same('abcd'), '-', same('efgh')))
    const changes = { ...noChanges(), splices: [{ block: 'body:0', start: 2, end: 2, insert: [{ text: 'X' }] }] }
    const { texts, copy } = await settled(document, ({ id }) => (id === 1 ? 'reject' : undefined), changes)
    expect([texts, listed(copy)]).toEqual([['X-efgh'], ['insertion|Stet||X', 'insertion|Li||efgh']])
  })

  test('our edits in a rejected row go with it, and the save says so', async () => {
    const document = await documentOf(
      tableOf(1, row(`<w:ins ${revision()}/>`, build.cell('', 'new')), row('', build.cell('', 'old'))),
      'end',
    )
    const changes = { ...noChanges(), splices: [{ block: 'body:0', start: 0, end: 0, insert: [{ text: 'X' }] }] }
    const { texts, notes } = await settled(document, 'reject', changes)
    expect([texts, notes[0]!.message.en]).toEqual([['old', 'end'], expect.stringContaining('went with it')])
  })

  test('the receipt refuses a copy with another verdict, or with none', async () => {
    const document = await documentOf(p('a', inserted('Li', 'b')))
    const wanted = judgeOf(document, () => 'reject')
    for (const { copy } of [await settled(document, 'accept'), { copy: document }])
      expect(() => checkVerdicts(document, copy, new Set(), wanted)).toThrow(/with your verdicts/)
  })
})

const AUTHORS = ['Li', 'Wu', 'Ng'] as const
const author = fc.constantFrom(...AUTHORS)
const status = fc.record({ addedBy: fc.option(author, { freq: 2 }), removedBy: fc.option(author, { freq: 2 }) })
type Status = typeof status extends fc.Arbitrary<infer Value> ? Value : never
const paragraph = fc.record({ words: fc.array(status, { maxLength: 4 }), mark: status })

test('any verdicts by author leave the text that plain reasoning predicts, in one save or in several', async () => {
  const blocks = fc.array(fc.oneof(paragraph, fc.record({ rows: fc.array(status, { minLength: 1, maxLength: 3 }) })), {
    maxLength: 6,
  })
  const verdicts = fc.tuple(...AUTHORS.map(() => fc.constantFrom<Verdict | undefined>('accept', 'reject', undefined)))
  const property = fc.asyncProperty(blocks, verdicts, async (blocks, verdicts) => {
    const verdictOn = (name: string | null) => verdicts[AUTHORS.indexOf(name as never)]
    // What stays pending reads as accepted.
    const stays = ({ addedBy, removedBy }: Status) =>
      verdictOn(addedBy) !== 'reject' && (!removedBy || verdictOn(removedBy) === 'reject')
    const marks = ({ addedBy, removedBy }: Status) =>
      (addedBy ? `<w:ins ${revision(addedBy)}/>` : '') + (removedBy ? `<w:del ${revision(removedBy)}/>` : '')
    let [wanted, count] = ['', 0]
    const word = (own: Status) => {
      const text = `w${count++};`
      if (stays(own)) wanted += text
      const inner = own.removedBy ? deleted(own.removedBy, text) : run(text)
      return own.addedBy ? inserted(own.addedBy, inner) : inner
    }
    const content = blocks.flatMap((block) => {
      if ('words' in block) {
        const made = pWith(`<w:rPr>${marks(block.mark)}</w:rPr>`, ...block.words.map(word))
        if (stays(block.mark)) wanted += '\n'
        return made
      }
      wanted += 'before\n'
      const rows = block.rows.map((own) => {
        const made = row(marks(own), build.cell('', p(word(own))))
        if (stays(own)) wanted += '\n'
        return made
      })
      return [p('before'), tableOf(1, ...rows)]
    })
    const document = await documentOf(...content, 'last')
    const atOnce = await settled(document, ({ author }) => verdictOn(author))
    expect(atOnce.texts.join('\n')).toBe(`${wanted}last`)
    expect(revisionsOf(atOnce.copy).filter(({ author }) => verdictOn(author))).toEqual([])
    let copy = document
    for (const name of AUTHORS)
      ({ copy } = await settled(copy, ({ author }) => (author === name ? verdictOn(name) : undefined)))
    expect([textsOf(copy), listed(copy)]).toEqual([atOnce.texts, listed(atOnce.copy)])
  })
  await fc.assert(property, {
    seed: Number(process.env.STET_SEED ?? 1),
    numRuns: Number(process.env.STET_FUZZ_ROUNDS ?? 80),
  })
})

/** What the independent checker does not judge: the properties of tables, rows, cells, numbering and sections. */
function structureOf({ stories }: WordDocument) {
  const spelt = (element: XmlElement): string => {
    const values = element.attributes().filter(([name]) => !/^(xmlns|w:rsid|r:id)/.test(name))
    return `${element.name}(${values
      .map(([name, value]) => `${name}=${value}`)
      .sort()
      .join()})[${element.children.map(spelt).sort().join()}]`
  }
  return expand(stories[0].root)
    .descendants()
    .filter(
      ({ name, children }) => /^w:(tblPr|tblPrEx|tblGrid|trPr|tcPr|numPr|sectPr)$/.test(name) && children.length > 0,
    )
    .map(spelt)
}

test('the public files settle into their known forms, tables, numbering and sections included', async ({ skip }) => {
  skip(!hasShared, NO_SHARED)
  const files = globSync(shared('revisions/*.docx')).filter((path) => !/-(Accepted|Rejected)\.docx$/.test(path))
  expect(files).toHaveLength(26)
  const folder = tempFolder()
  const pairs: string[] = []
  for (const path of files) {
    const document = await openDocument(readFileSync(path), path)
    for (const [verdict, suffix] of [
      ['accept', 'Accepted'],
      ['reject', 'Rejected'],
    ] as const) {
      const wanted = path.replace('.docx', `-${suffix}.docx`)
      const { bytes, copy } = await settled(document, verdict)
      const known = await openDocument(readFileSync(wanted), wanted)
      // The program that made some of the known forms lost their last section, which no revision touches.
      const lost = known.stories[0].sections.length === 0 && document.stories[0].sections.length > 0
      expect
        .soft(structureOf(copy), wanted)
        .toEqual([...structureOf(known), ...(lost ? structureOf(document).slice(-1) : [])])
      pairs.push(tempFile(basename(wanted), bytes, folder), wanted)
    }
  }
  const script = `import runpy, sys
tool, *pairs = sys.argv[1:]
main = runpy.run_path(tool)['main']
for got, wanted in zip(pairs[::2], pairs[1::2]):
    sys.argv = [tool, '--settled', got, wanted]
    main()`
  const lines = execFileSync('python3', ['-B', '-c', script, shared('tools/check-compare'), ...pairs], {
    encoding: 'utf8',
  })
  expect(lines).toBe('ok\n'.repeat(52))
})

test('in every public file with revisions, all can be settled, and any mix of verdicts goes with our own edits', async ({
  skip,
}) => {
  skip(!hasShared, NO_SHARED)
  let revised = 0
  for (const path of [...corpusFiles(), ...globSync(shared('real/*.docx'))]) {
    const document = await openDocument(readFileSync(path), path)
    if (marksIn(document).length === 0) continue
    revised++
    for (const verdict of ['accept', 'reject'] as const)
      expect.soft(marksIn((await settled(document, verdict)).copy).length, path).toBe(0)
    const seed = Number(process.env.STET_SEED ?? 1)
    const random = randomFrom(seed)
    await expect
      .soft(
        settled(document, () => (['accept', 'reject'] as const)[random(3)], randomEdits(document, seed).changes),
        path,
      )
      .resolves.toBeDefined()
  }
  expect(revised).toBeGreaterThan(20)
})
