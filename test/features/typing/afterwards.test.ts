import { writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { PARAGRAPH_BREAK } from '../../../main/core/edit/changes.ts'
import { docx, p } from '../../support/docx.ts'
import { proposal } from '../../support/pages.ts'
import { typingIn } from './setup.ts'

test('typed text is checked by itself, and undoing it brings the earlier findings back', async () => {
  const t = await typingIn(p('We will recieve the goods on time.'), p('The other paragraph is fine.'))
  const { session } = t
  const open = async () =>
    (await t.service.call('suggestions.list', { session })).cards
      .filter(({ decision }) => decision === 'pending')
      .map(({ original, replacement, state }) => `${original} ${replacement} ${state}`)
  await t.service.call('checks.run', { session, level: 'editor' })
  await t.type(t.at(0, 8), 'send the adress for', { to: t.at(0, 15) })
  await vi.waitFor(async () => expect(await open()).toEqual(['adress address pending']), 60_000)

  await t.service.call('suggestions.undo', { session })
  await t.service.call('checks.run', { session, level: 'editor' })
  expect(await open()).toEqual(['recieve receive pending'])
})

test('the facts follow the text, and point into the original', async () => {
  const t = await typingIn(p('The fee is $1,200 in all.'))
  await t.type(t.at(0, 0), 'Note: ')
  await t.type(t.at(0, 18), '3,500', { to: t.at(0, 23) })
  const facts = await t.service.call('facts.list', { session: t.session })
  expect(facts.filter(({ kind }) => kind === 'amount')).toMatchObject([
    { text: '$3,500', places: [{ start: 11, end: 17 }] },
  ])
})

test('words typed in the assistant’s paragraph stay when that is undone', async () => {
  const t = await typingIn(p('one'), p('end'))
  const session = t.workspace.session(t.session)
  const op = t.review.insertAfter('body:0', [{ kind: 'paragraph', format: {}, inlines: [{ text: 'theirs' }] }])
  const [added] = session.propose([{ ...proposal(t.review.block('body:0')!, 0, 0, ''), op }], { accept: true })
  await t.type(t.at(`new:${added!.id}:0`, 3), 'mine')
  session.decide([added!.id], 'rejected')
  expect(t.texts()).toEqual(['one', 'mine', 'end'])
  await t.service.call('suggestions.undo', { session: t.session })
  expect(t.texts()).toEqual(['one', 'themineirs', 'end'])
})

test('a person’s edits carry over to the next draft, edits of edits too', async () => {
  const kept = ['We saw teh dog in the garden.', 'First half', 'second half', 'Drop this paragraph.', 'Last words.']
  const t = await typingIn(...kept.map((text) => p(text)), p('This will be rewritten.'))
  const { session, service } = t
  t.workspace.session(session).propose([proposal(t.review.block('body:0')!, 7, 10, 'the')], { accept: true })
  await t.type(t.at(0, 9), 'at big', { to: t.at(0, 10) })
  await service.call('typing.emphasize', { session, from: t.at(0, 12), to: t.at(0, 19), emphasis: 'bold' })
  await service.call('typing.join', { session, at: t.at(2, 0), step: -1 })
  await t.type(t.at(3, 0), '', { to: t.at(4, 0) })
  await t.type(t.at(4, 4), PARAGRAPH_BREAK)
  await t.type(t.at(5, 4), ' surely')
  await t.type(t.at(1, 0), 'undone')
  await service.call('suggestions.undo', { session })
  await service.call('document.close', { session })

  writeFileSync(t.path, docx(p('A new opening.'), ...kept.map((text) => p(text)), p('Nothing of it is left.')))
  const next = await t.workspace.open(t.path)
  expect(await service.call('document.carryOver', { session: next.id })).toEqual({ decisions: 6, leftBehind: 1 })
  const { review } = next
  expect(review.blocks().map(({ text }) => text)).toEqual([
    'A new opening.',
    'We saw that big dog in the garden.',
    'First half',
    'second half',
    `Last${PARAGRAPH_BREAK} words.`,
    'Nothing of it is left.',
  ])
  expect(review.textRuns('body:1').filter(({ format }) => format.bold)).toMatchObject([{ start: 12, end: 19 }])
  expect(review.changes({ person: 'Lin' }).joins).toEqual([{ block: 'body:2', next: 'body:3', author: 'Lin' }])
})
