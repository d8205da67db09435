import { expect, test } from 'vitest'
import { changesFromEditList } from '../../main/core/edit/edit-list.ts'
import { documentOf, field, p } from '../support/docx.ts'

const source = await documentOf(p('ab𠀀', field('PAGE', '12'), 'cd'))
const edit = (start: number, end: number, replacement: string | null = 'x') => ({
  paragraph: 'body:0',
  start,
  end,
  replacement,
})

test.each([
  ['an unknown paragraph', [{ ...edit(0, 1), paragraph: 'body:9' }], /Edit 1 names body:9/],
  ['a range past the end', [edit(0, 1), edit(7, 9)], /Edit 2 has the range/],
  ['a reversed range', [edit(2, 1)], /has the range/],
  ['half a character', [edit(3, 4)], /surrogate/],
  ['locked text', [edit(5, 5)], /locked/],
  ['an overlap', [edit(1, 2), edit(0, 2)], /Edit 1 overlaps edit 2/],
  ['a missing key', [{ paragraph: 'body:0' }], /start/],
])('%s refuses the whole list', (_name, edits, cause) => {
  expect(() => changesFromEditList(source, JSON.stringify(edits))).toThrow(cause)
})

test('edits may touch each other and the edge of a field, in any order', () => {
  const edits = [edit(6, 6), edit(1, 2, ''), edit(0, 1), { ...edit(4, 6, null), comment: 'Stale?' }]
  const { splices, comments } = changesFromEditList(source, JSON.stringify(edits))
  expect(splices.map(({ start, end }) => [start, end])).toEqual([
    [0, 1],
    [1, 2],
    [6, 6],
  ])
  expect(comments).toEqual([{ block: 'body:0', start: 4, end: 6, text: 'Stale?' }])
})
