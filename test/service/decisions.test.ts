import { readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { alignSpan } from '../../main/core/edit/align.ts'
import { errataRows } from '../../main/service/errata.ts'
import type { Session } from '../../main/service/session.ts'
import { docx, p } from '../support/docx.ts'
import { fixes } from '../support/findings.ts'
import { startService, tempFile } from '../support/service.ts'

const texts = ({ review }: Session) => review.blocks().map(({ text }) => text)
const cards = (session: Session) => session.review.suggestions().map((suggestion) => session.card(suggestion))
const find = (session: Session, original: string) => cards(session).find((card) => card.original.includes(original))!
const file = (paragraphs: string[]) => docx(...paragraphs.map((text) => p(text)))

async function nextDraft({ workspace }: ReturnType<typeof startService>, { path }: Session, paragraphs: string[]) {
  writeFileSync(path, file(paragraphs))
  return workspace.open(path)
}

describe('carrying over', () => {
  test('waits for the checks, keeps a reworded fix once, and lists a fix whose finding has gone', async () => {
    const app = startService()
    const first = ['本项目质保期为三年。', '我方提供两年的免费质保期。', '既使在下雨时也要施工。', '联系人：XXX']
    const old = await app.open(file(first))
    await app.service.call('checks.run', { session: old.id, level: 'editor' })
    old.decisions.amend(find(old, '两年').id, '三年')
    old.decisions.amend(find(old, '既').id, '纵')
    old.decide([find(old, 'XXX').id], 'accepted')

    const next = await nextDraft(app, old, ['本项目质保期为两年。', ...first.slice(1)])
    const session = next.id
    expect(await app.service.call('document.carryOver', { session })).toEqual({ decisions: 2, leftBehind: 1 })
    expect(texts(next).slice(0, 3)).toEqual(['本项目质保期为两年。', first[1], '纵使在下雨时也要施工。'])
    expect(find(next, 'XXX')).toMatchObject({ kind: 'remark', state: 'accepted' })
    expect(errataRows(next, 'zh').filter((row) => row[2] === '既使')).toHaveLength(1)
    expect(await app.service.call('document.leftBehind', { session })).toMatchObject([
      { cause: 'finding-gone', card: { original: '两年', replacement: '三年' }, place: { block: 'body:1' } },
    ])
  })

  test("a model's fix of a conflict stays behind when the other place has changed", async () => {
    const app = startService()
    const old = await app.open(file(['The term is three years in all.', 'It ends after two years of use.']))
    const related = [{ block: 'body:0', start: 12, end: 17 }]
    old.propose(fixes(old, 'two', 'three', { related }), { accept: true })
    const next = await nextDraft(app, old, ['The term is two years in all.', 'It ends after two years of use.'])
    await app.service.call('document.carryOver', { session: next.id })
    expect(await app.service.call('document.leftBehind', { session: next.id })).toMatchObject([
      { cause: 'finding-changed' },
    ])
  })

  test('a decision follows its text past a new neighbour and a change nearby, and features are told', async () => {
    const app = startService()
    const old = await app.open(file(['Opening words.', 'We will recieve the goods on Monday.', 'The colour is red.']))
    old.propose(fixes(old, 'recieve', 'receive'), { accept: true })
    const [colour] = old.propose(fixes(old, 'colour', 'color'))
    await app.service.call('suggestions.ignore', { session: old.id, id: colour!.id, scope: 'always' })
    const told: unknown[] = []
    app.workspace.carriers.push({ carry: ({ from, drafts }) => void told.push(from, drafts.pairs.get('body:2')?.id) })

    const later = [
      'Opening words.',
      'New.',
      'They will recieve the parts on Friday.',
      'Also new.',
      'The colour is red.',
    ]
    const next = await nextDraft(app, old, later)
    expect(await app.service.call('document.carryOver', { session: next.id })).toEqual({ decisions: 2, leftBehind: 0 })
    expect(texts(next)[2]).toBe('They will receive the parts on Friday.')
    expect(told).toEqual([old.id, 'body:4'])
  })

  test.each([
    ['请由甲方[按]排会议时间', '改由甲方按排会议地点', 4],
    ['It ends here[]', 'It ends here.', null],
    ['teh cat sat, and [teh] cat ran', 'teh cat sat', null],
  ])('the span of %s in %s', (marked, after, start) => {
    const span = { start: marked.indexOf('['), end: marked.indexOf(']') - 1 }
    expect(alignSpan(marked.replace(/[[\]]/g, ''), after, span)?.start ?? null).toBe(start)
  })
})

test("a reworded fix drops a reason that names the rule's, and reopening brings both back", async () => {
  const { open, home } = startService()
  const session = await open(file(['既使下雨']))
  const proposals = fixes(session, '既使', '即使', { source: 'zh-known-slip', reason: '应为“即使”。' })
  session.decisions.amend(session.propose(proposals)[0]!.id, '纵')
  expect(JSON.stringify(cards(session)[0]!.reason)).not.toContain('即')
  const restarted = await startService({ home }).workspace.open(session.path)
  expect(restarted.propose(proposals)).toEqual([])
  restarted.decide([1], 'pending')
  expect(cards(restarted)).toMatchObject([{ state: 'pending', replacement: '即', reason: '应为“即使”。' }])
})

test('undoing "never suggest this" takes the rule back too', async () => {
  const { service, open } = startService()
  const session = await open(file(['one colour']))
  session.propose(fixes(session, 'colour', 'color'))
  const rules = async () => (await service.call('ignored.list', { session: null })).length
  await service.call('suggestions.ignore', { session: session.id, id: 1, scope: 'always' })
  session.decisions.undo()
  expect(await rules()).toBe(0)
  session.decisions.redo()
  expect(await rules()).toBe(1)
})

test('the rest of a turn can be undone while what was kept, or built on, stays', async () => {
  const { service, open } = startService()
  const session = await open(file(['one', 'two', 'six']))
  const edit = (from: string, to: string, run: string) =>
    session.propose(fixes(session, from, to, { source: 'agent', unreviewed: true, run }), { accept: true })[0]!.id
  session.decide([edit('one', 'first', 'turn:a')], 'accepted')
  edit('two', 'second', 'turn:a')
  edit('six', 'sixth', 'turn:a')
  edit('second', 'next', 'turn:b')
  const ofTurn = { session: session.id, turn: 'turn:a' }
  expect(await service.call('chat.undoCost', ofTurn)).toEqual({ kept: 1, dependants: 1, rest: 1 })
  await service.call('chat.undo', { ...ofTurn, onlyTheRest: true })
  expect(texts(session)).toEqual(['first', 'next', 'six'])
})

test('forgetting an identical copy keeps the work, and the plan lists what would go', async () => {
  const { service, workspace, open } = startService()
  const paragraphs = ['We recieve the goods.', 'A second long paragraph.', 'A third long paragraph.']
  const first = await open(file(paragraphs), 'first.docx')
  const { id: session, path } = first
  first.propose(fixes(first, 'recieve', 'receive'), { accept: true })
  const copy = tempFile('copy.docx', readFileSync(path))
  await workspace.open(copy)
  const draft = await open(file([...paragraphs, 'A further long paragraph.']), 'draft.docx')
  expect(await service.call('document.planForgetting', { session, path: copy })).toMatchObject({
    versions: [],
    relatives: [
      { name: 'first.docx', relation: 'identical' },
      { name: 'draft.docx', relation: 'draft' },
    ],
  })
  await service.call('document.forget', { session })
  const recent = async () => (await service.call('document.recent', {})).map(({ name }) => name)
  expect(await recent()).toEqual(['draft.docx', 'first.docx'])
  expect(texts(await workspace.open(path))[0]).toBe('We receive the goods.')
  await service.call('document.forget', { session, also: [draft.path] })
  expect(await recent()).toEqual([])
})

test('a long paragraph is stored once, however many suggestions it has', async () => {
  const { open, home, workspace } = startService()
  const words = Array.from({ length: 200 }, (_, i) => `word${i}x`)
  const session = await open(file([words.join(' and some more text ')]))
  const proposed = session.propose(words.flatMap((word) => fixes(session, word, 'fixed')))
  const stored = workspace.database.prepare('SELECT sum(length(body)) FROM suggestions').pluck().get() as number
  expect(stored).toBeLessThan(200 * 600)
  expect((await startService({ home }).workspace.open(session.path)).review.suggestions()).toEqual(proposed)
})
