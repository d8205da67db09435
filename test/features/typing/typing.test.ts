import { expect, test, vi } from 'vitest'
import { PARAGRAPH_BREAK } from '../../../main/core/edit/changes.ts'
import { reachOf } from '../../../main/core/text/erase.ts'
import { judgeSavedCopies, saved } from '../../docx/saved.ts'
import { bold, bookmark, field, footnote, header, heading, link, p, table } from '../../support/docx.ts'
import { proposal } from '../../support/pages.ts'
import { typingIn } from './setup.ts'

type Typing = Awaited<ReturnType<typeof typingIn>>
const markup = async ({ original, review }: Typing) => (await saved(original, review.changes())).markup

test('a burst of keys is one edit and one undo step, stored at once and announced at the pause', async () => {
  const t = await typingIn(p('one twp three'))
  const burst = { burst: 0, drawn: true }
  t.events.length = 0
  await t.type(t.at(0, 6), '', { to: t.at(0, 7), ...burst })
  for (const [i, key] of [...'o x'].entries()) await t.type(t.at(0, 6 + i), key, burst)
  await t.type(t.at(0, 7), '', { to: t.at(0, 9), ...burst })
  expect(t.texts()).toEqual(['one two three'])
  const stored = t.workspace.database.prepare('SELECT body FROM suggestions').pluck().all() as string[]
  expect(stored.map((body) => JSON.parse(body).op.replacement)).toEqual(['o'])
  await vi.waitFor(
    () => expect(t.events).toMatchObject([{ type: 'suggestions', drawn: true, blocks: ['body:0'] }]),
    5000,
  )

  await t.service.call('suggestions.undo', { session: t.session })
  expect([t.texts(), t.review.withPendingAccepted().changes().splices]).toEqual([['one twp three'], []])
  await t.service.call('suggestions.redo', { session: t.session })
  expect(t.texts()).toEqual(['one two three'])
})

test('what is typed and erased again leaves nothing', async () => {
  const t = await typingIn(p('ab'))
  await t.type(t.at(0, 1), 'x', { burst: 0 })
  await t.type(t.at(0, 1), '', { to: t.at(0, 2), burst: 0 })
  expect(await t.service.call('suggestions.list', { session: t.session })).toMatchObject({ cards: [], canUndo: false })
})

test.each([
  ['after it', 7, 7, ' big', 'see teh big dog'],
  ['before it', 4, 4, 'all ', 'see all teh dog'],
  ['inside it', 5, 5, 'X', 'see tehX dog'],
  ['over it', 4, 7, 'my', 'see my dog'],
])('words typed %s outlive the rejection of a fix', async (_where, start, end, text, expected) => {
  const t = await typingIn(p('see teh dog'))
  const session = t.workspace.session(t.session)
  const [fix] = session.propose([proposal(t.review.block('body:0')!, 4, 7, 'the')], { accept: true })
  await t.type(t.at(0, start), text, { to: t.at(0, end) })
  session.decide([fix!.id], 'rejected')
  expect(t.texts()).toEqual([expected])
})

test('the person signs what they changed, and Stet the rest', async () => {
  const t = await typingIn(p('see teh big dog'), p('runs'), p('gone'), p('end'))
  t.workspace.session(t.session).propose([proposal(t.review.block('body:0')!, 4, 7, 'the')], { accept: true })
  await t.type(t.at(0, 7), `,${PARAGRAPH_BREAK}`, { to: t.at(0, 11) })
  await t.service.call('typing.emphasize', { session: t.session, from: t.at(1, 0), to: t.at(1, 4), emphasis: 'bold' })
  await t.service.call('typing.join', { session: t.session, at: t.at(1, 0), step: -1 })
  await t.type(t.at(2, 0), '', { to: t.at(3, 0) })
  await t.service.call('settings.write', { ownName: 'Lin <法务>' })
  const out = `${t.path}.copy.docx`
  await t.service.call('save.copy', { session: t.session, out, comments: false })
  const { document } = await t.workspace.open(out)
  expect(document.blocks.map(({ text }) => text)).toEqual(['see the,', ' dogruns', 'end'])
  const marks = document.files
    .readXml(document.mainPart)
    .toString()
    .matchAll(/<w:(\w+) w:id="\d+" w:author="([^"]*)"/g)
  expect([...marks].map(([, name, author]) => `${name} ${author!.slice(0, 3)}`).join()).toBe(
    'ins Lin,del Ste,del Lin,ins Ste,ins Lin,del Lin,rPrChange Lin,del Lin,del Lin',
  )
})

test('Enter splits a paragraph, and leaves a note’s mark and a bookmark with their text', async () => {
  const t = await typingIn(
    p('one ', bold('two'), bookmark('b', '.'), footnote('note')),
    table(['cell']),
    header('head'),
  )
  await t.type(t.at(0, -1), `${PARAGRAPH_BREAK}three`)
  await t.type(t.at(0, 5), PARAGRAPH_BREAK)
  for (const { id } of t.review.blocks().slice(1)) await t.type(t.at(id, 2), PARAGRAPH_BREAK)
  expect(await markup(t)).toMatch(/^one \*t\*\+¶\*wo\*\.¹\+¶\{\+three\+\}¶<tr>ce\+¶ll¶.*no\+¶te¶.*he\+¶ad¶$/)
})

test('text can follow a note’s mark', async () => {
  const t = await typingIn(p('one.', footnote('note'), ' two'))
  await t.type(t.at(0, 4), ' And', { pastAtoms: true })
  expect(await markup(t)).toContain('one.¹{+ And+} two')
})

test('Enter at the end of a heading starts body text', async () => {
  const t = await typingIn(heading(1, 'Title'), p('body'))
  expect(await t.type(t.at(0, 5), PARAGRAPH_BREAK)).toEqual({ block: 'body:1', offset: 0 })
  expect(t.texts()).toEqual(['Title', '¶body'])
})

test('Backspace joins, then goes on erasing, and stops at a table', async () => {
  const t = await typingIn(p('one'), p('two'), p(), table(['cell']), p('end'))
  const back = (block: number) => t.service.call('typing.join', { session: t.session, at: t.at(block, 0), step: -1 })
  expect(await back(1)).toEqual({ block: 'body:0', offset: 3 })
  expect(await back(1)).toEqual({ block: 'body:0', offset: 2 })
  expect(await back(2)).toEqual({ block: 'body:1', offset: 3 })
  for (const block of [3, 4]) await expect(back(block)).rejects.toThrow(/edge of a table/)
  expect((await saved(t.original, t.review.changes(), { marks: 'clean' })).texts.filter(Boolean)).toEqual([
    'ontwo',
    'cell',
    'end',
  ])
})

test('typing over several paragraphs joins the ends, and is one undo step', async () => {
  const t = await typingIn(p('one two'), p(field('REF a', 'middle')), p('three four'), header('head'))
  await t.type(t.at(0, 4), 'and ', { to: t.at(2, 6) })
  expect((await saved(t.original, t.review.changes())).texts).toEqual(['one and four', 'head'])
  await t.service.call('suggestions.undo', { session: t.session })
  expect(t.texts()).toEqual(['one two', 'middle', 'three four', 'head'])
  await expect(t.type(t.at(0, 0), '', { to: t.at(t.review.blocks()[3]!.id, 1) })).rejects.toThrow(/header/)
})

test('a selection that ends inside a row empties cells and keeps the row', async () => {
  const t = await typingIn(table(['aa', 'bb', 'cc']), p('end'))
  await t.type(t.at(0, 1), '', { to: t.at(2, 1) })
  expect(t.texts()).toEqual(['a', '', 'c', 'end'])
})

test('bold goes on and off, and typing continues it', async () => {
  const t = await typingIn(p('one two'))
  const toggle = () =>
    t.service.call('typing.emphasize', { session: t.session, from: t.at(0, 0), to: t.at(0, 3), emphasis: 'bold' })
  const inBold = () =>
    t.review
      .textRuns('body:0')
      .flatMap(({ start, end, format }) => (format.bold ? t.texts()[0]!.slice(start, end) : []))
  await toggle()
  await t.type(t.at(0, 3), 's')
  await t.type(t.at(0, 4), '!', { toggled: ['bold'] })
  await t.type(t.at(0, -1), '?', { toggled: ['bold'] })
  expect(inBold().join('')).toBe('ones?')
  await toggle()
  expect(inBold().join('')).toBe('s?')
})

test('a refusal says why, and changes nothing', async () => {
  const t = await typingIn(p('see ', field('REF a', 'Table 1'), ' and ', link('https://example.com', 'this link')))
  await expect(t.type(t.at(0, 6), 'x')).rejects.toThrow(/locked: it is a cross-reference/)
  await expect(t.type(t.at(0, 20), PARAGRAPH_BREAK)).rejects.toThrow(/inside a link/)
  await expect(t.type({ ...t.at(0, 1), length: 3 }, 'x')).rejects.toThrow(/changed while you typed/)
  expect(t.review.suggestions()).toEqual([])
})

test('replacing takes the ticked matches in one undo step, and leaves locked text', async () => {
  const t = await typingIn(p('Seller, seller, reseller, ', field('REF a', 'seller')), p('甲方甲方'), header('seller'))
  const find = async (query: string, more = {}) =>
    (await t.service.call('typing.matches', { session: t.session, query, matchCase: false, wholeWords: true, ...more }))
      .matches
  expect(await find('Seller', { matchCase: true })).toHaveLength(1)
  const matches = await find('seller')
  expect(matches.map(({ locked }) => locked)).toEqual([false, false, true, false])
  const places = [...matches.slice(1), ...(await find('甲方'))].map((match) => ({ ...match, replacement: '$&乙' }))
  expect(await t.service.call('typing.replace', { session: t.session, places })).toBe(4)
  expect(t.texts()).toEqual(['Seller, $&乙, reseller, seller', '$&乙$&乙', '$&乙'])
  await t.service.call('suggestions.undo', { session: t.session })
  expect(t.review.changes().splices).toEqual([])
})

test.each([
  ['a👨‍👩‍👧', 9, -1, 'character', 1],
  ['one two ', 8, -1, 'word', 4],
  ['one two', 3, 1, 'word', 7],
  ['a\u2029 b', 3, -1, 'word', 2],
  ['a\u2029bc', 4, -1, 'paragraph', 2],
  ['a', 0, -1, 'character', 0],
] as const)('erasing in %j from %i by %i %s reaches %i', (text, offset, step, unit, expected) => {
  expect(reachOf(text, offset, step, unit)).toBe(expected)
})

judgeSavedCopies()
