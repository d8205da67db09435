import { writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { reviewSettings } from '../../../main/features/model-review/settings.ts'
import { setUp } from '../../llm/setup.ts'
import { docx, p } from '../../support/docx.ts'
import { startService, tempFile } from '../../support/service.ts'

const TESTS =
  'tests:\n  - {name: Plain, substitute: {utilize: use}}\n  - {name: Calm, excludes: very}\n  - {name: Good, review: It is good.}'

async function start(text = 'We utilize a very good tool.') {
  const { server } = await setUp(() => ({ answer: { violations: [] } }))
  const { service, events, open, workspace } = startService()
  const session = await open(docx(p(text)))
  const { id } = await service.call('providers.save', { preset: 'custom', name: 'Mock', baseUrl: server.url })
  const model = { provider: id, model: 'm' }
  await service.call('models.choose', model)
  const path = tempFile('tests.yaml', TESTS)
  await service.call('tests.setFile', { session: session.id, path })
  const view = () => events.findLast((event) => event.type === 'tests')!.view
  const shows = (...statuses: string[]) =>
    vi.waitFor(() => expect(view().results.map(({ status }) => status)).toEqual(statuses), { timeout: 60_000 })
  const acceptAll = () =>
    session.decide(
      session.review.suggestions().map((suggestion) => suggestion.id),
      'accepted',
    )
  return { server, service, workspace, session, input: { session: session.id }, model, path, view, shows, acceptAll }
}

test('accepting a change runs the tests again, sends nothing, and takes back a verdict on the old text', async () => {
  const { service, server, input, model, view, shows, acceptAll } = await start()
  await shows('fail', 'fail', 'skipped')
  await service.call('tests.run', { ...input, model })
  await shows('fail', 'fail', 'pass')
  acceptAll()
  await shows('pass', 'fail', 'skipped')
  expect(server.requests).toHaveLength(1)
  expect(view().history.map(({ fail }) => fail)).toEqual([2, 2, 1])
  // The pages count in the original, where "very" stands four characters later.
  expect(view().results[1]!.findings[0]).toMatchObject({ start: 9, place: { start: 13, end: 17 } })
})

test('if asked, changed text goes to the reviewer', async () => {
  const { service, server, input, shows, acceptAll } = await start()
  await service.call('tests.keepReviewing', { ...input, on: true })
  acceptAll()
  await shows('pass', 'fail', 'pass')
  expect(server.requests.at(-1)!.last).toContain('We use a')
})

test('an edit of the file shows its mistake, and withdraws the suggestions of a removed test', async () => {
  const { session, path, view, shows } = await start()
  expect(session.review.suggestions()).toHaveLength(1)
  writeFileSync(path, 'tests:\n  - {name: Calm, exlcudes: very}')
  await shows()
  expect(view().problem?.message.en).toContain('line 2')
  writeFileSync(path, 'tests:\n  - {name: Calm, excludes: very}')
  await shows('fail')
  expect(session.review.suggestions()).toEqual([])
})

test('a new version of the document keeps its tests and their history', async () => {
  const { service, workspace, session, path } = await start()
  writeFileSync(session.path, docx(p('We use a good tool.')))
  const view = await service.call('tests.view', { session: (await workspace.open(session.path)).id })
  expect([view.path, view.history.map(({ fail }) => fail)]).toEqual([path, [2, 0]])
})

test("an agent runs the document's tests, or its own", async () => {
  const { service, input } = await start()
  expect((await service.call('tests.check', input)).summary).toBe('3 of 3 tests ran: 2 failed, 1 passed.')
  const own = await service.call('tests.check', { ...input, yaml: 'tests: [{name: Short, words: {max: 2}}]' })
  expect(own.results[0]!.findings[0]!.reason).toBe('6 words; wanted: at most 2.')
})

test('with masking on, the reviewer sees no secret, and its finding lands on the right characters', async () => {
  const { service, workspace, server, session } = await start('Ask Ada Quill on 13812345678 about our miracle.')
  workspace.settings.write(reviewSettings, { mask: true, maskedNames: ['Ada Quill'] })
  server.script = () => ({
    answer: { violations: [{ paragraph: 0, quote: 'miracle', reason: '⟦name1⟧ overclaims.' }] },
  })
  const { results } = await service.call('tests.check', { session: session.id })
  expect(JSON.stringify(server.requests)).not.toMatch(/Quill|13812345678/)
  expect(results[2]!.findings).toMatchObject([{ start: 39, quote: 'miracle', reason: 'Ada Quill overclaims.' }])
})
