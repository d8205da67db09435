import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Review } from '../../../main/core/edit/review.ts'
import { blankDocument } from '../../../main/docx/blank.ts'
import { openDocument } from '../../../main/docx/document.ts'
import { saveCopy } from '../../../main/docx/save.ts'
import { taskFolderOf } from '../../../main/features/agent/document-tools.ts'
import { readDocxJson } from '../../../main/features/agent/docx-json/read.ts'
import { docxJsonSchema, WRAP_TYPES } from '../../../main/features/agent/docx-json/schema.ts'
import { contentOf } from '../../../main/features/agent/docx-json/write.ts'
import { flowOf } from '../../../main/features/agent/flow.ts'
import { TaskFolder } from '../../../main/features/agent/task-folder.ts'
import { grid, json, paragraph, STYLES } from '../../support/docx-json.ts'
import { PNG_BASE64 } from '../../support/docx.ts'
import { tempFolder } from '../../support/service.ts'
import { toolsOn } from './setup.ts'

// Documents are generated with each style's array in place of its id, and compared in that form.

const PNG = `data:image/png;base64,${PNG_BASE64}`
const points = (min: number, max: number) => fc.integer({ min: min * 4, max: max * 4 }).map((quarters) => quarters / 4)
const colour = fc.constantFrom('#000000', '#FF0000', '#1A2B3C')
const alignment = fc.constantFrom('left', 'center', 'right', 'justify')

const rStyle = fc
  .tuple(
    fc.constantFrom('Arial', '宋体', 'A&B "Sans"'),
    fc.integer({ min: 12, max: 80 }).map((halves) => halves / 2),
    fc.boolean(),
    fc.boolean(),
    fc.constantFrom(0, 1, 3, 4, 6, 11),
    colour,
    colour,
    fc.integer({ min: 0, max: 16 }),
    fc.boolean(),
    fc.constantFrom([false, false], [true, false], [false, true]),
  )
  .map((style) => style.flat().with(5, style[4] ? style[5] : '#000000'))

const spacing = fc.oneof(
  fc.constantFrom([12, 0], [18, 1], [24, 2], [15, 5], [36, 5]),
  fc.tuple(points(6, 40), fc.constantFrom(3, 4)),
)
const pStyle = fc
  .tuple(
    alignment,
    spacing,
    points(0, 60),
    points(0, 60),
    points(-20, 40),
    points(0, 24),
    points(0, 24),
    fc.constantFrom('Normal', 'heading 1', 'heading 2', 'Title'),
  )
  .map(([align, [lines, rule], ...rest]) => [align, lines, ...rest, rule])

const words = fc.string({
  unit: fc.constantFrom('a', ' ', '汉', '<', '&', '"', '\t', '😀', '1.10'),
  minLength: 1,
  maxLength: 6,
})
const textRun = fc.record({ text: fc.oneof({ weight: 9, arbitrary: words }, fc.constant('\n')), rStyle })
const pictureRun = fc
  .tuple(
    points(1, 300),
    points(1, 300),
    fc.constantFrom(...WRAP_TYPES.filter((wrap) => wrap !== 'none')),
    points(0, 99),
    points(0, 99),
    fc.constantFrom('A <chart>', '图'),
  )
  .map(([width, height, wrapType, left, top, altText]) => ({
    url: PNG,
    width,
    height,
    wrapType,
    altText,
    ...(wrapType !== 'inline' && { left, top }),
  }))
const differs = (run: any, i: number, runs: any[]) => !run.text || String(run.rStyle) !== String(runs[i - 1]?.rStyle)
const paragraphs = fc.record({
  pStyle,
  runs: fc
    .array(fc.oneof({ weight: 5, arbitrary: textRun }, pictureRun), { maxLength: 4 })
    .filter((runs) => runs.every(differs)),
})

const tables = fc.tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 3 })).chain(([rows, columns]) => {
  const many = <Item>(item: fc.Arbitrary<Item>, count: number) => fc.array(item, { minLength: count, maxLength: count })
  const cell = fc.tuple(
    fc.integer({ min: 1, max: 2 }),
    fc.integer({ min: 1, max: 2 }),
    fc.constantFrom('top', 'center', 'bottom'),
    fc.array(paragraphs, { minLength: 1, maxLength: 2 }),
  )
  return fc
    .tuple(
      many(many(cell, columns), rows),
      many(points(20, 150), columns),
      many(points(10, 40), rows),
      many(fc.constantFrom(1, 2), rows),
      fc.nat(2),
    )
    .map(([wishes, columnWidths, rowHeights, rowHeightRules, align]) => {
      const taken = new Set<string>()
      const cells = wishes.map((line, row) =>
        line.map(([down, across, vertical, content], column) => {
          if (taken.has(`${row} ${column}`)) return { rowSpan: 0, colSpan: 0 }
          const rowSpan = Math.min(down, rows - row)
          const colSpan = taken.has(`${row} ${column + 1}`) ? 1 : Math.min(across, columns - column)
          for (let i = 0; i < rowSpan * colSpan; i++)
            taken.add(`${row + (i % rowSpan)} ${column + Math.floor(i / rowSpan)}`)
          return { cStyle: [rowSpan, colSpan, content[0]!.pStyle[0], vertical], paragraphs: content }
        }),
      )
      return { tables: [{ rows, columns, cells, columnWidths, rowHeights, rowHeightRules, tStyle: [align] }] }
    })
})

/** Word joins two tables that touch, so in the normal form a paragraph follows each. */
const documents = fc
  .array(
    fc.oneof(
      paragraphs.map((block) => [block]),
      fc.tuple(tables, paragraphs),
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((groups) => groups.flat())

const isStyle = (key: string) => /^[prct]Style$/.test(key)
const ADDED_BY_A_READ = ['paraID', 'endParaID', 'paraIndex', 'headingLevel']

function withIds(blocks: object[]) {
  const styles: Record<string, unknown> = {}
  const name = (key: string, value: unknown) => {
    const id = `${key[0]}S_${Object.keys(styles).length + 1}`
    styles[id] = value
    return id
  }
  return {
    paragraphs: JSON.parse(JSON.stringify(blocks, (key, value) => (isStyle(key) ? name(key, value) : value))),
    styles,
  }
}

function readAll(review: Review) {
  const flow = flowOf(review, 'body')
  // The blank document's own paragraph comes last, and is left out.
  const { json } = readDocxJson(review, flow, {
    first: 0,
    last: flow.blocks.length - 2,
    withStyles: true,
    maxTokens: Infinity,
  })
  const definitions = Object.entries(json.styles).map(([id, items]) => id[0] + JSON.stringify(items))
  expect(new Set(definitions).size).toBe(definitions.length)
  const resolve = (key: string, value: any) =>
    isStyle(key) ? json.styles[value] : ADDED_BY_A_READ.includes(key) ? undefined : value
  return JSON.parse(JSON.stringify(json.paragraphs, resolve))
}

test('DocxJson → docx → DocxJson is the identity on the normal form', async () => {
  const blank = await openDocument(await blankDocument(), 'blank.docx')
  const folder = new TaskFolder(tempFolder())
  const property = fc.asyncProperty(
    documents,
    fc.constantFrom('tracked' as const, 'clean' as const),
    async (blocks, marks) => {
      const review = new Review(blank)
      const op = review.insertAfter(
        null,
        contentOf(docxJsonSchema.parse(withIds(blocks)), { view: review, folder, textWidth: 450 }),
      )
      review.accept({
        id: 1,
        op,
        decision: 'pending',
        category: 'style',
        reason: '',
        source: 'agent',
        seen: { text: '', start: 0, end: 0 },
      })
      const expected = JSON.parse(JSON.stringify(blocks))
      expect(readAll(review)).toEqual(expected)
      const { bytes } = await saveCopy(blank, review.changes(), { author: 'Agent', marks })
      expect(readAll(new Review(await openDocument(bytes, 'saved.docx')))).toEqual(expected)
    },
  )
  await fc.assert(property, { seed: 6, numRuns: 200 })
})

test('the short forms of a write come back in the normal form', async () => {
  const { call } = await toolsOn('End')
  const cells = [
    [{ text: 'a', cStyle: 'cS_2' }, {}],
    [{ cStyle: 'cS_1', paragraphs: [{ pStyle: 'pS_2', text: 'b', rStyle: 'rS_1' }], text: 'x' }, { text: '' }],
  ]
  const document = {
    paragraphs: [
      { pStyle: 'pS_1', runs: [{ text: 'One ', rStyle: 'rS_1' }, { text: '' }, { text: 'run', rStyle: 'rS_1' }] },
      {
        tables: [
          {
            rows: 2,
            columns: 2,
            cells,
            rowHeights: [
              [20, 2],
              [0, 0],
            ],
          },
        ],
      },
    ],
    styles: { ...STYLES, cS_2: [1, 2, 'center', 1], pS_2: ['right', 1.25, 0, 0, 0, 0, 0, '', 5] },
  }
  await call('generate_document', { insertParaID: 0, document })
  const {
    paragraphs: [
      first,
      {
        tables: [table],
      },
    ],
    styles,
  } = (await call('read_document')).documentJson
  expect(first.runs).toEqual([{ text: 'One run', rStyle: 'rS_1' }])
  expect(table).toMatchObject({ rowHeights: [20, 0], rowHeightRules: [2, 0], columnWidths: [225.5, 225.5] })
  expect([styles[table.cells[0][0].cStyle], table.cells[0][1]]).toEqual([
    [1, 2, 'center', 'center'],
    { rowSpan: 0, colSpan: 0 },
  ])
  expect(table.cells[1][0].paragraphs).toMatchObject([{ runs: [{ text: 'b' }] }])
  expect(styles[table.cells[1][0].paragraphs[0].pStyle]).toEqual(['right', 15, 0, 0, 0, 0, 0, 'Normal', 5])
})

const restyled = (styles: object) => ({ ...json(paragraph('a')), styles: { ...STYLES, ...styles } })
const withRun = (run: object) => json({ pStyle: 'pS_1', runs: [run] })

test.each([
  ['a null', restyled({ rS_1: STYLES.rS_1.with(6, null as never) }), /rS_1 has null at index 6 \(color\)/],
  ['a nested value', restyled({ pS_1: STYLES.pS_1.with(1, [12] as never) }), /nested value at index 1/],
  [
    'a short array',
    restyled({ pS_1: ['left', 12] }),
    /pS_1 has 2 items and needs 9\. The positions are \[alignment, lineSpacing/,
  ],
  ['a wrong value', restyled({ rS_1: STYLES.rS_1.with(6, 'red') }), /wrong color: expected #RRGGBB/],
  ['a missing style', json({ pStyle: 'pS_7', runs: [] }), /"pS_7" is used but not defined/],
  ['no paragraph style', json({ runs: [] }), /paragraphs\[0\] has no pStyle/],
  ['top-level tables', { ...json(paragraph('a')), tables: [] }, /top-level "tables"/],
  ['a ragged table', json(grid(['a', 'b'], ['c'])), /must be 2 rows of 2 cells/],
  [
    'text under a merge',
    { ...json(grid(['a', 'b'])), styles: { ...STYLES, cS_1: [1, 2, 'left', 0] } },
    /text would be lost/,
  ],
  ['a merge past the edge', { ...json(grid(['a'])), styles: { ...STYLES, cS_1: [2, 1, 'left', 0] } }, /past the edge/],
  ['a formula that is not LaTeX', withRun({ formula: 'x^{2' }), /not LaTeX/],
  ['a picture on the web', withRun({ url: 'https://example.com/a.png' }), /never downloaded/],
  ['a picture outside the folder', withRun({ url: '../original.docx' }), /outside the task folder/],
  ['a picture that is none', withRun({ url: 'data:image/png;base64,AAAA' }), /not a readable PNG/],
  ['nothing', json(), /holds 0 paragraphs/],
])('%s gets an error that says what to send', async (_name, document, advice) => {
  const { call, texts } = await toolsOn('One')
  expect((await call('generate_document', { insertParaID: 0, document })).error).toMatch(advice)
  expect(texts()).toEqual(['One'])
})

test('a picture comes from the task folder, keeps its ratio, and can be copied by the name that a read gives it', async () => {
  const { call, session, read, out } = await toolsOn('One')
  writeFileSync(
    join(taskFolderOf(session).ensure(), 'large.png'),
    Buffer.concat([Buffer.from(PNG_BASE64, 'base64'), Buffer.alloc(9000)]),
  )
  await call('generate_document', { insertParaID: 0, document: withRun({ url: 'large.png', width: 40 }) })
  const [run] = (await read())[0].runs
  expect(run).toMatchObject({ url: expect.stringMatching(/^picture:/), width: 40, height: 40 })
  await call('generate_document', { insertParaID: 0, document: withRun(run) })
  await call('save_copy')
  expect((await openDocument(readFileSync(out), 'out.docx')).unread.pictures).toBe(2)
})
