import { expect, test } from 'vitest'
import { Review } from '../../main/core/edit/review.ts'
import { proposalFrom } from '../../main/core/edit/suggestion.ts'
import { Outgoing } from '../../main/core/outgoing.ts'
import { visibleDocument } from '../../main/core/text/visible-document.ts'
import { visibleText } from '../../main/core/text/visible.ts'
import { documentOf, p, pWith, run, style, styled } from '../support/docx.ts'

const raised = (text) => run(text, '<w:vertAlign w:val="superscript"/>')
const hidden = (text) => run(text, '<w:vanish/>')
const seen = async (...content) => visibleDocument(await documentOf(...content))
const first = async (...inlines) => (await seen(p(...inlines))).visible('body:0')

test.each([
  [['Pay ', hidden('all '), run('no ', '<w:strike/>'), 'rent.'], 'Pay rent.'],
  [['ship\u00adment and de\u200blivery'], 'shipment and delivery'],
  [['Weight 40', raised('2'), ' and height', raised('a,b'), '.'], 'Weight 40 and height.'],
  [['An area of 40 m', raised('2'), ' holds 3×10', raised('-4')], 'An area of 40 m² holds 3×10⁻⁴'],
  [['On the 4', raised('th'), ', as shown', raised('[3]')], 'On the 4th, as shown[3]'],
])('the reader sees %j as %j', async (inlines, text) => {
  expect((await first(...inlines)).text).toBe(text)
})

test('a fix goes round what is unseen, or is refused', async () => {
  const visible = await first('the ', hidden('big '), 'the contorl', raised('b'), ' wi\u00addht')
  expect(visible.text).toBe('the the contorl widht')
  expect(visible.marks).toEqual([{ at: 15, text: 'b' }])
  expect(visible.editBack({ start: 8, end: 15, replacement: 'control' })).toMatchObject({ start: 12, end: 19 })
  expect(visible.editBack({ start: 16, end: 21, replacement: 'width' })).toMatchObject({ start: 21, end: 27 })
  expect(visible.editBack({ start: 0, end: 7, replacement: 'the' })).toBeNull()
  expect(visible.editBack({ start: 15, end: 15, replacement: ',' })).toMatchObject({ start: 19, end: 19 })
})

test('a drop cap opens the next paragraph, and a fix of its word leaves it alone', async () => {
  const document = await seen(pWith('<w:framePr w:dropCap="drop"/>', 'W'), p('inetr came.'))
  expect(document.blocks.map(({ text }) => text)).toEqual(['', 'Winetr came.'])
  const finding = { block: 'body:1', start: 0, end: 6, replacement: 'Winter' }
  expect(document.findingBack(finding)).toMatchObject({ start: 2, end: 4, replacement: 'te' })
  expect(document.findingBack({ ...finding, replacement: 'Summer' })).toMatchObject({ end: 5, replacement: null })
})

test('the edited view is read the same way', async () => {
  const source = await documentOf(p('A ', hidden('secret '), 'note ', run('très', '<w:lang w:val="fr-FR"/>')))
  const review = new Review(source)
  review.accept({ ...proposalFrom(source.blocks[0], { start: 0, end: 1, replacement: 'One' }), id: 1 })
  const { text, foreign } = visibleText(review, review.block('body:0'))
  expect([text, foreign]).toEqual(['One note très', [{ start: 9, end: 13 }]])
})

test('a sentence in a text font is not code, whatever its style is called', async () => {
  const sentence = 'Each member is sent a copy of the minutes.'
  const document = await seen(
    style('Src', 'Source Code', '<w:rPr><w:rFonts w:ascii="Consolas"/></w:rPr>'),
    styled('Src', run(sentence, '<w:rFonts w:ascii="Georgia"/>')),
    styled('Src', sentence),
    styled('Src', run('let total = sum(rows)', '<w:rFonts w:ascii="Georgia"/>')),
  )
  expect(document.blocks.map(({ id }) => document.visible(id).isCode)).toEqual([false, true, true])
})

test('a model is sent the visible text, and its fix keeps the note mark', async () => {
  const outgoing = new Outgoing(await first('A ', hidden('secret '), 'resutl', raised('c'), ' came.'))
  expect(outgoing.text).toBe('A resutl⟦note⟧ came.')
  expect(outgoing.slice({ start: 0, end: 12 })).toBe('A res')
  expect(outgoing.editsBack({ start: 2, end: 8, replacement: 'result' })).toEqual([
    { start: 9, end: 15, replacement: 'result' },
  ])
  expect(outgoing.editsBack({ start: 2, end: 14, replacement: 'result' })).toEqual([])
})
