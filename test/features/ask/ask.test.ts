import { expect, test, vi } from 'vitest'
import { docx, field, footnote, p, type Content } from '../../support/docx.ts'
import { FAULTS, type Reply } from '../../support/model-server.ts'
import { startService, tempModelServer } from '../../support/service.ts'

/** Asks about the whole of the first paragraph, or about `span`. */
async function asking(content: Content, reply: Reply, span?: { start: number; end: number }) {
  const server = await tempModelServer(() => reply)
  const { service, open } = startService()
  const session = await open(docx(content))
  const { id } = await service.call('providers.save', { preset: 'custom', name: 'Local', baseUrl: server.url })
  const places = [{ block: 'body:0', start: 0, end: session.review.block('body:0')!.text.length, ...span }]
  const model = { provider: id, model: 'fake' }
  const ask = (task: any, question?: string) =>
    service.call('selection.ask', { session: session.id, places, task, question, language: 'en', model })
  const cards = () => session.review.suggestions().map((suggestion) => session.card(suggestion))
  return { server, service, session, ask, cards }
}

const saying = (text: string): Reply => ({ answer: { passages: [{ index: 0, text }], answer: 'Why' } })

test('proofreading gives a suggestion for each fault in the selection, and sends the rest only as context', async () => {
  const t = await asking(p('Keep thsi. We recieve teh goods today.'), saying('We receive the goods'), {
    start: 10,
    end: 31,
  })
  expect(await t.ask('proofread')).toMatchObject({ held: 0 })
  expect(t.cards().map(({ original, replacement, state }) => [original, replacement, state])).toEqual([
    ['recieve', 'receive', 'pending'],
    ['teh', 'the', 'pending'],
  ])
  expect(JSON.parse(t.server.requests[0]!.last).passages).toEqual([
    { index: 0, before: 'Keep thsi.', text: ' We recieve teh goods', after: ' today.' },
  ])
})

test('a shortening passes the gates, unless it changes a figure', async () => {
  const text = p('The buyer pays within a period of 30 days.')
  expect(await (await asking(text, saying('The buyer pays within 30 days.'))).ask('shorten')).toMatchObject({ held: 0 })
  const t = await asking(text, saying('The buyer pays within 60 days.'))
  expect(await t.ask('shorten')).toMatchObject({ held: 1 })
  expect(t.cards()).toMatchObject([{ state: 'held', heldBack: { gate: 'facts' } }])
})

test('a translation goes round notes and fields, and must keep its figures', async () => {
  const content = p('价款为120万元。', footnote('注'), '详见', field('REF a', '表1'), '。')
  const t = await asking(content, saying('The price is RMB 1.2 million.⟦note⟧ See ⟦field1⟧.'))
  t.session.decide((await t.ask('translate'))!.ids, 'accepted')
  expect(t.server.requests[0]!.system).toContain('into English')
  expect(t.session.review.block('body:0')!.text).toBe('The price is RMB 1.2 million. See 表1.')
  const wrong = await asking(content, saying('The price is RMB 1.5 million.⟦note⟧ See ⟦field1⟧.'))
  expect(await wrong.ask('translate')).toMatchObject({ held: 1 })
  await expect((await asking(content, saying('The price is RMB 1.2 million.'))).ask('translate')).rejects.toThrow(
    /note’s mark/,
  )
})

test('the answer to a question is a remark, and masked text stays at home', async () => {
  const t = await asking(p('Write to ann@example.com soon.'), { answer: { answer: 'It names ⟦email1⟧.' } })
  await t.service.call('review.writeSettings', { mask: true })
  await t.ask('question', 'Who is meant?')
  expect(JSON.stringify(t.server.requests[0]!.body)).not.toContain('ann@')
  expect(t.cards()).toMatchObject([{ kind: 'remark', reason: 'It names ann@example.com.' }])
})

test('a failure names its cause, and a stopped question adds nothing', async () => {
  await expect((await asking(p('Text.'), FAULTS.badKey)).ask('rewrite')).rejects.toMatchObject({ code: 'key-refused' })
  const t = await asking(p('Text.'), { fault: 'hang' })
  const answer = t.ask('rewrite')
  await vi.waitFor(() => expect(t.server.requests).toHaveLength(1), 20_000)
  await t.service.call('selection.stop', { session: t.session.id })
  expect([await answer, t.cards()]).toEqual([null, []])
})
