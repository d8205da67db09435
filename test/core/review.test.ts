import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { anchorAt } from '../../main/core/edit/anchor.ts'
import type { NewParagraph } from '../../main/core/edit/changes.ts'
import { narrow } from '../../main/core/edit/narrow.ts'
import type { Op } from '../../main/core/edit/op.ts'
import { Review } from '../../main/core/edit/review.ts'
import { proposalFrom, type Suggestion } from '../../main/core/edit/suggestion.ts'
import { bold, documentOf, p, table } from '../support/docx.ts'

function add(review: Review, op: Op, seen = { text: '', start: 0, end: 0 }): Suggestion {
  const suggestion: Suggestion = {
    id: review.suggestions().length + 1,
    decision: 'pending',
    op,
    seen,
    category: 'spell',
    reason: 'why',
    source: 'model',
  }
  review.put([suggestion])
  return suggestion
}

function fix(review: Review, start: number, end: number, replacement: string | null, id = 'body:0') {
  const { op, seen } = proposalFrom(review.block(id)!, {
    block: id,
    start,
    end,
    replacement,
    category: 'spell',
    reason: '',
    source: '',
  })
  return add(review, op, seen)
}

const reviewOf = async (...content: Parameters<typeof documentOf>) => new Review(await documentOf(...content))
const texts = (review: Review) => review.blocks().map(({ text }) => text)
const stateOf = (review: Review, { id }: Suggestion) => review.stateOf(review.suggestion(id)!)
const paragraph = (text: string): NewParagraph => ({ kind: 'paragraph', format: {}, inlines: [{ text }] })

describe('the guard', () => {
  test('two fixes of one doubled character cannot both apply', async () => {
    const review = await reviewOf(p('我的的书'))
    const [first, second] = [fix(review, 1, 2, ''), fix(review, 2, 3, '')]
    review.accept(first)
    expect(review.accept(second)).toBeNull()
    expect([texts(review), stateOf(review, second)]).toEqual([['我的书'], 'outdated'])
  })

  test('the second typo of a sentence survives the first fix, and an undo revives a rival', async () => {
    const review = await reviewOf(p('teh cat adn dog'))
    const [the, and, rival] = [fix(review, 0, 3, 'the little'), fix(review, 8, 11, 'and'), fix(review, 0, 3, 'ten')]
    review.accept(the)
    review.accept(and)
    expect([texts(review), stateOf(review, rival)]).toEqual([['the little cat and dog'], 'outdated'])
    review.put([the])
    expect([texts(review), stateOf(review, rival)]).toEqual([['teh cat and dog'], 'pending'])
  })

  test('an edit of an edit is saved as one change, and is outdated once the first is undone', async () => {
    const review = await reviewOf(p('a big dog'))
    const first = fix(review, 2, 5, 'very large')
    review.accept(first)
    const second = fix(review, 2, 6, 'rather')
    review.accept(second)
    expect(review.changes().splices).toMatchObject([
      { start: 2, end: 5, insert: [{ text: 'rather' }, { text: ' large' }] },
    ])
    review.put([first])
    expect([texts(review), stateOf(review, second)]).toEqual([['a big dog'], 'outdated'])
  })

  test('a change and its reverse leave nothing to save', async () => {
    const review = await reviewOf(p('a big dog'))
    review.accept(fix(review, 2, 5, 'huge'))
    review.accept(fix(review, 2, 6, 'big'))
    expect(review.changes().splices).toEqual([])
  })

  test('a remark outlives a fix inside it, but not the loss of all its text', async () => {
    const review = await reviewOf(p('pay XXX by teh end'))
    const [wide, narrowRemark] = [fix(review, 0, 18, null), fix(review, 4, 7, null)]
    review.accept(fix(review, 4, 7, '$5'))
    expect([stateOf(review, wide), stateOf(review, narrowRemark)]).toEqual(['pending', 'outdated'])
  })

  test('the net changes always turn the original into what is shown', async () => {
    const source = await documentOf(p('abc', bold('de'), 'fghij'))
    const step = fc.record({
      at: fc.nat(12),
      length: fc.nat(3),
      text: fc.stringMatching(/^[xy]{0,3}$/),
      undo: fc.option(fc.nat(8)),
    })
    fc.assert(
      fc.property(fc.array(step, { maxLength: 10 }), (steps) => {
        const review = new Review(source)
        for (const { at, length, text, undo } of steps) {
          const size = texts(review)[0]!.length
          review.accept(fix(review, Math.min(at, size), Math.min(at + length, size), text))
          const earlier = review.suggestion(undo ?? 0)
          if (earlier) review.put([{ ...earlier, decision: 'rejected' }])
        }
        const spliced = review
          .changes()
          .splices.reduceRight(
            (text, { start, end, insert }) =>
              text.slice(0, start) + insert.map((piece) => piece.text).join('') + text.slice(end),
            source.blocks[0]!.text,
          )
        expect(spliced).toBe(texts(review)[0])
        expect(texts(new Review(source, review.suggestions()))).toEqual(texts(review))
      }),
      { seed: 7, numRuns: 400 },
    )
  })
})

describe('new and deleted blocks', () => {
  test('undoing an insertion does not orphan the one after it', async () => {
    const review = await reviewOf(p('one'), p('four'))
    const two = add(review, review.insertAfter('body:0', [paragraph('two')]))
    review.accept(two)
    review.accept(add(review, review.insertAfter('new:1:0', [paragraph('three')])))
    review.accept(add(review, review.insertAfter('body:0', [paragraph('one and a half')])))
    expect(texts(review)).toEqual(['one', 'one and a half', 'two', 'three', 'four'])
    review.put([two])
    expect(texts(review)).toEqual(['one', 'one and a half', 'three', 'four'])
  })

  test('what follows a table comes after what follows its last paragraph', async () => {
    const review = await reviewOf(table(['a', 'b']), p('end'))
    review.accept(add(review, review.insertAfter(review.tables()[0]!.id, [paragraph('after')])))
    review.accept(add(review, review.insertAfter('body:1', [paragraph('inside')])))
    expect(texts(review)).toEqual(['a', 'b', 'inside', 'after', 'end'])
    expect(review.blocks().map(({ cell }) => !!cell)).toEqual([true, true, true, false, false])
  })

  test('an edit of a new paragraph is saved inside the insertion', async () => {
    const review = await reviewOf(p('one'))
    review.accept(add(review, review.insertAfter(null, [paragraph('zreo')])))
    review.accept(fix(review, 0, 4, 'zero', 'new:1:0'))
    expect(review.changes()).toMatchObject({
      splices: [],
      insertions: [{ after: null, content: [{ inlines: [{ text: 'zero' }] }] }],
    })
  })

  test('a deleted paragraph outdates its suggestions and saves none of its edits', async () => {
    const review = await reviewOf(p('one two'), p('three'))
    review.accept(fix(review, 0, 3, 'ONE'))
    const open = fix(review, 4, 7, 'TWO')
    review.accept(add(review, { kind: 'delete', blocks: ['body:0'] }))
    expect(stateOf(review, open)).toBe('outdated')
    expect(review.changes()).toMatchObject({ splices: [], deletedBlocks: ['body:0'] })
  })

  test('formatting follows its characters through later edits', async () => {
    const review = await reviewOf(p('one two'))
    const span = { start: 4, end: 7 }
    const op: Op = { kind: 'format', anchor: anchorAt(review.block('body:0')!, span), format: { bold: true } }
    review.accept(add(review, op, { text: 'one two', ...span }))
    review.accept(fix(review, 0, 3, 'eleven'))
    expect(review.textRuns('body:0').filter(({ format }) => format.bold)).toMatchObject([{ start: 7, end: 10 }])
    expect(review.changes().formats).toEqual([{ block: 'body:0', ...span, format: { bold: true } }])
  })
})

test.each([
  ['请按排会议', '请安排会议', '按', '安'],
  ['we recieve it', 'we receive it', 'recieve', 'receive'],
  ['it dont work', 'it doesn’t work', 'dont', 'doesn’t'],
  ['go to the the shop', 'go to the shop', 'the ', ''],
  ['buy car', 'buy a car', '', 'a '],
  ['yes , no', 'yes, no', ' ', ''],
  ['𠀀字', '𠀁字', '𠀀', '𠀁'],
])('narrowing %s to %s changes only what differs', (text, fixed, original, replacement) => {
  const edit = narrow(text, { start: 0, end: text.length, replacement: fixed })!
  expect([text.slice(edit.start, edit.end), edit.replacement]).toEqual([original, replacement])
})

test('narrowing never changes what an edit does', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', "'", '字', '𠀀'), maxLength: 8 })
  fc.assert(
    fc.property(text, text, text, text, (before, original, after, replacement) => {
      const whole = before + original + after
      const edit = narrow(whole, { start: before.length, end: before.length + original.length, replacement })
      expect(edit ? whole.slice(0, edit.start) + edit.replacement + whole.slice(edit.end) : whole).toBe(
        before + replacement + after,
      )
    }),
    { seed: 7, numRuns: 1000 },
  )
})
