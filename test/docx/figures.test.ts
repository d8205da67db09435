import { expect, test } from 'vitest'
import { noChanges } from '../../main/core/edit/changes.ts'
import { openDocument } from '../../main/docx/document.ts'
import { Preview } from '../../main/docx/preview/index.ts'
import * as w from '../support/docx.ts'
import { chartFrom, chartPart, diagram, DIAGRAM_PARTS, plot, series } from '../support/figures.ts'

async function firstPage(content: w.Content[], parts = {}) {
  const document = await openDocument(w.zip({ ...w.docxFiles(...content), ...parts }), 'figures.docx')
  const slice = new Preview(document).slice(0, 'markup', noChanges)
  return { ...slice, shapes: slice.marks.flatMap((mark) => (mark.kind === 'figure' ? mark.figure.shapes : [])) }
}

const shapeOf = async (part: string, mode?: string) =>
  (await firstPage([w.p(chartFrom('c', mode))], { 'word/c.xml': part })).shapes[0]!

test('a chart is read from its cached values, with its gaps, labels and second axis', async () => {
  const bars = plot('bar', series('Spring', [1.1, null, 3], '<dLbls><showVal val="1"/></dLbls>'))
  expect((await shapeOf(chartPart(bars, plot('line', series('Mean', [9, 8, 7]), 3)))).chart).toMatchObject({
    title: 'Rain <mm>',
    legend: 'bottom',
    categories: ['North', 'South', 'West'],
    valueAxes: [{ grid: true }, { max: 50 }],
    series: [
      { kind: 'bar', name: 'Spring', values: [1.1, null, 3], labels: ['1.1', '', '3'], axis: 0 },
      { kind: 'line', values: [9, 8, 7], labels: ['', '', ''], axis: 1 },
    ],
  })
})

test('a 100% chart shows shares', async () => {
  const inside = `<grouping val="percentStacked"/>${series('A', [1, 0])}${series('B', [3, 0])}`
  const { chart } = await shapeOf(chartPart(plot('bar', inside)))
  expect(chart!.series.map(({ values }) => values.join())).toEqual(['0.25,0', '0.75,0'])
})

test('a chart that cannot be drawn whole is a labelled box', async () => {
  const bars = plot('bar', series('A', [1]))
  const shapes = [
    await shapeOf(chartPart(bars, plot('stock', series('B', [1])))),
    await shapeOf(chartPart(bars).replaceAll('idx="0"', 'idx="4000000000"')),
    await shapeOf(chartPart(bars).slice(0, 300)),
    await shapeOf(chartPart(bars), 'External'),
  ]
  for (const shape of shapes) expect([shape.chart, shape.missing]).toEqual([undefined, { what: 'chart' }])
})

test('a diagram is the shapes that Word last laid out, or else a labelled box', async () => {
  expect((await firstPage([w.p(diagram)], DIAGRAM_PARTS)).shapes).toMatchObject([
    { x: 10, width: 100, round: true, fill: expect.stringContaining('99CCFF') },
    { x: 10, caption: { text: 'Plan', size: 14 } },
  ])
  expect((await firstPage([w.p(diagram)])).shapes).toMatchObject([{ missing: { what: 'diagram' } }])
})

test('the link style shows outside a table of contents, and not in it', async () => {
  const linked = (text: string) => w.run(text, '<w:rStyle w:val="a3"/>')
  const { files } = await firstPage([
    w.style('a3', 'Hyperlink', '<w:rPr><w:color w:val="0000FF"/></w:rPr>', 'character'),
    w.p(w.fieldStart('TOC \\h'), linked('First')),
    w.p(linked('Second'), w.fieldMark('end')),
    w.p(linked('Outside')),
  ])
  expect([...files['document.xml']!.matchAll(/0000FF.*?\|(\w+)/g)].map(([, text]) => text)).toEqual(['Outside'])
})

test('a connector keeps its direction and its arrow, in DrawingML and in VML', async () => {
  const drawn = w
    .picture()
    .xml.replace('<a:xfrm>', '<a:xfrm flipH="1">')
    .replace('prst="rect"/>', 'prst="straightConnector1"/><a:ln><a:tailEnd type="triangle"/></a:ln>')
  const older = '<w:r><w:pict><v:line from="90pt,0" to="0,40pt"><v:stroke endarrow="block"/></v:line></w:pict></w:r>'
  const { shapes } = await firstPage([w.p(w.raw(drawn), w.raw(older))])
  const expected = {
    corners: [
      [1, 0],
      [0, 1],
    ],
    closed: false,
    arrows: [false, true],
  }
  expect(shapes.map(({ outline }) => outline)).toEqual([expected, expected])
})
