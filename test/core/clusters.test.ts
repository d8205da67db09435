import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { piecesOf } from '../../main/core/edit/anchor.ts'
import { rowOf, type Draft } from '../../main/core/edit/op-table.ts'
import type { AnchoredOp } from '../../main/core/edit/op.ts'
import { spanIn } from '../../main/core/edit/replay.ts'
import { Review } from '../../main/core/edit/review.ts'
import { proposalFrom, type Suggestion } from '../../main/core/edit/suggestion.ts'
import type { Block } from '../../main/core/block.ts'
import { documentOf } from '../support/docx.ts'
import { times } from '../support/times.ts'

function fix(block: Block, id: number, start: number, end: number, replacement: string | null): Suggestion {
  const finding = { block: block.id, start, end, replacement, category: 'spell', reason: '', source: 'rule' } as const
  return { ...proposalFrom(block, finding), id, decision: 'pending' }
}

test('edits replayed in clusters give what replaying them one by one over the whole text does', async () => {
  const source = await documentOf('abcdefghijklmnopqrstuvwxyz')
  const base = source.blocks[0]!
  const edit = fc.tuple(fc.nat(26), fc.nat(3), fc.constantFrom('', 'X', 'YZ', null), fc.nat(9))
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
      const review = new Review(source)
      const whole: Draft = { text: base.text, pieces: piecesOf(base), overlays: [] }
      edits.forEach(([at, length, replacement, chance], i) => {
        const read = chance === 0 ? review.block(base.id)! : base
        const within = (offset: number) => Math.min(offset, read.text.length)
        const suggestion = fix(read, i + 1, within(at), within(at + length), replacement)
        const span = spanIn(whole.text, whole.pieces, suggestion)
        const op = suggestion.op as AnchoredOp
        if (span) rowOf(op).replay(op, whole, span, suggestion.id)
        review.put([suggestion])
        expect(!!review.accept(suggestion)).toBe(!!span)
      })
      expect(review.block(base.id)!.text).toBe(whole.text)
    }),
    { seed: 14, numRuns: 1000 },
  )
})

test('accepting every fix of a long paragraph replays each one once', async () => {
  const source = await documentOf('a typo, '.repeat(300))
  const fixes = times(300, (i) => fix(source.blocks[0]!, i + 1, 8 * i + 2, 8 * i + 6, 'word'))
  const replay = vi.spyOn(rowOf(fixes[0]!.op as AnchoredOp), 'replay')
  expect(new Review(source, fixes).withPendingAccepted().blocks()[0]!.text).toBe('a word, '.repeat(300))
  expect(replay).toHaveBeenCalledTimes(300)
})
