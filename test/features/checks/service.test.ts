import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import type { Level } from '../../../main/core/edit/suggestion.ts'
import type { Session } from '../../../main/service/session.ts'
import { docx, p, run } from '../../support/docx.ts'
import { startService } from '../../support/service.ts'

const FILE = docx(p('请尽快按排人员。'), p('会议的的时间另行通知。'), p(run('请再接再励。', '<w:noProof/>')), p(''))
const SLOW = { timeout: 180_000 }

const sources = (session: Session) => session.review.suggestions().map(({ source }) => source)
const outcomes = (session: Session) =>
  session.document.blocks.map(({ id }) => session.outcomes('built-in').get(id)?.state)

async function opened() {
  const started = startService()
  const session = await started.open(FILE)
  const check = (level: Level = 'editor') => started.service.call('checks.run', { session: session.id, level })
  return { ...started, session, check }
}

test('a higher level adds findings, and a narrower plan withdraws them without reading again', SLOW, async () => {
  const { service, session, check } = await opened()
  expect(await check('intern')).toEqual({ state: 'done' })
  expect(sources(session)).toEqual(['zh-known-slip'])
  expect(outcomes(session)).toEqual(['checked', 'checked', 'skipped', undefined])
  await check('editor')
  expect(sources(session)).toEqual(['zh-known-slip', 'zh-doubled'])

  // No worker could start now.
  rmSync(session.copyPath)
  await service.call('checks.addWords', { words: ['按排'] })
  expect(await check()).toEqual({ state: 'done' })
  expect(sources(session)).toEqual(['zh-doubled'])

  session.decide([session.review.suggestions()[0]!.id], 'accepted')
  await service.call('checks.configure', { switchedOff: ['zh-doubled'] })
  expect(await check()).toEqual({ state: 'done' })
  expect(sources(session)).toEqual(['zh-doubled'])
})

test('a failure marks every paragraph, a retry mends it, and a restart repeats nothing', SLOW, async () => {
  const { workspace, session, check, home } = await opened()
  rmSync(session.copyPath)
  const { problem } = await check()
  expect(problem?.message.en).toMatch(/could not finish\. Cannot read/)
  expect(outcomes(session)).toEqual(['failed', 'failed', 'failed', undefined])

  await workspace.open(session.path)
  expect(await check()).toEqual({ state: 'done' })
  expect(outcomes(session)).toEqual(['checked', 'checked', 'skipped', undefined])

  const restarted = startService({ home })
  const again = await restarted.workspace.open(session.path)
  rmSync(again.copyPath)
  expect(await restarted.service.call('checks.run', { session: again.id, level: 'editor' })).toEqual({ state: 'done' })
  expect(sources(again)).toEqual(['zh-known-slip', 'zh-doubled'])
})

test('closing the document stops the checks and leaves it unread', SLOW, async () => {
  const { workspace, session, check } = await opened()
  const running = check()
  await workspace.closeSession(session.id)
  expect(await running).toEqual({ state: 'idle' })
  expect(session.outcomes('built-in').size).toBe(0)
})

test('a setting that makes no sense is refused and not stored', async () => {
  const { service } = startService()
  await expect(service.call('checks.configure', { dialect: 'klingon' as any })).rejects.toThrow(/dialect/)
  expect((await service.call('checks.settings', {})).dialect).toBe('either')
})

test('a whole-document remark on style waits for the expert level', SLOW, async () => {
  const { service, open } = startService()
  const session = await open(docx(p(run('请尽快安排人员。', '<w:highlight w:val="yellow"/>'))))
  await service.call('checks.run', { session: session.id, level: 'editor' })
  expect(sources(session)).toEqual([])
  await service.call('checks.run', { session: session.id, level: 'expert' })
  expect(sources(session)).toEqual(['placeholders'])
})

test('what other rules have checked is read again', SLOW, async () => {
  const { workspace, session, check } = await opened()
  await check()
  // No worker could start now, so only a run with nothing to read can succeed.
  rmSync(session.copyPath)
  expect(await check()).toEqual({ state: 'done' })
  workspace.database.prepare("UPDATE check_progress SET rules_hash = 'older'").run()
  expect(await check()).toMatchObject({ state: 'failed' })
})

test('a long document is read from the page in view, and then whole', SLOW, async () => {
  const { open, service } = startService()
  const slips = new Set([0, 900, 1100])
  const session = await open(
    docx(...Array.from({ length: 1200 }, (_, i) => p(slips.has(i) ? '请尽快按排人员。' : '同意。'))),
  )
  await service.call('checks.run', { session: session.id, level: 'intern', inView: 890 })
  const found = session.review.suggestions().filter(({ source }) => source === 'zh-known-slip')
  expect(found.map((slip) => session.review.placeOf(slip).block)).toEqual(['body:900', 'body:1100', 'body:0'])
  expect(new Set(outcomes(session))).toEqual(new Set(['checked']))
})
