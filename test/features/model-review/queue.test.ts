import { expect, test } from 'vitest'
import { Lane, Queue } from '../../../main/features/model-review/proofread/queue.ts'
import type { Failure } from '../../../main/llm/types.ts'

const [CUT, LATE, DOWN] = ['cut-off', 'timed-out', 'server-error'] as const

test.each([
  [[LATE, CUT, LATE], 'done'],
  [[CUT, LATE, CUT, CUT], 'done'],
  [[DOWN, CUT, CUT, CUT], 'given up'],
  [[LATE, DOWN, LATE, CUT, LATE], 'given up'],
  [Array(7).fill(DOWN), 'done'],
  [Array(8).fill(DOWN), 'given up'],
])('while others succeed, a job that fails with %j is %s', async (codes, expected) => {
  const [queue, lane, left] = [new Queue(1, () => true), new Lane({ untried: 9, proven: 9 }), [...codes]]
  let outcome = 'done'
  queue.add({
    lane,
    async attempt() {
      lane.note(undefined)
      const code: Failure['code'] | undefined = left.shift()
      return code && { code, remedy: 'retry', message: { en: code, zh: code } }
    },
    split: () => [],
    giveUp: () => (outcome = 'given up'),
  })
  await queue.drain()
  expect([outcome, left]).toEqual([expected, []])
})
