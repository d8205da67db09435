import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { Limiter } from '../../main/llm/limiter.ts'

async function freePlaces(limiter: Limiter) {
  const giveUp = new AbortController()
  const requests = Array.from({ length: 30 }, () => limiter.acquire(giveUp.signal))
  giveUp.abort()
  const admitted = (await Promise.all(requests)).filter(Boolean)
  for (const release of admitted) release!()
  await setImmediate()
  return admitted.length
}

test('a burst of 429s lowers the limit once, and answers bring it back', async () => {
  const limiter = new Limiter(10)
  const sentAt = performance.now() - 1
  for (let i = 0; i < 5; i++) limiter.throttled(sentAt)
  expect(await freePlaces(limiter)).toBe(6)
  for (let i = 0; i < 9; i++) limiter.throttled(Infinity)
  expect(await freePlaces(limiter)).toBe(1)
  for (let i = 0; i < 100; i++) limiter.answered()
  expect(await freePlaces(limiter)).toBe(10)
})
