import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import type { Session } from '../../main/service/session.ts'
import { docx, field, p } from '../support/docx.ts'
import { fixes } from '../support/findings.ts'
import { startService, tempFile } from '../support/service.ts'

const states = ({ review }: Session) => review.suggestions().map((suggestion) => review.stateOf(suggestion))
const texts = ({ review }: Session) => review.blocks().map(({ text }) => text)

describe('suggestions', () => {
  test('a bulk decision is one undo step, and survives a restart', async () => {
    const { open, home } = startService()
    const session = await open(docx(p('登录帐号一'), p('注销帐号二')))
    session.decide(
      session.propose(fixes(session, '帐号', '账号')).map(({ id }) => id),
      'accepted',
    )
    session.decisions.undo()
    expect(states(session)).toEqual(['pending', 'pending'])
    session.decisions.redo()
    expect(texts(await startService({ home }).workspace.open(session.path))).toEqual(['登录账号一', '注销账号二'])
  })

  test('what was rejected does not come back, even after the paragraph has changed', async () => {
    const session = await startService().open(docx(p('teh colour is red')))
    const [the, color] = session.propose([...fixes(session, 'teh', 'the very'), ...fixes(session, 'colour', 'color')])
    session.decide([color!.id], 'rejected')
    session.decide([the!.id], 'accepted')
    expect(session.propose(fixes(session, 'colour', 'color'))).toEqual([])
  })

  test.each([
    [0, 1],
    [1, 0],
  ])('a rule and the model that agree make one suggestion, whoever is first (%i)', async (a, b) => {
    const session = await startService().open(docx(p('我的的书')))
    const [byModel] = fixes(session, '的的', '的')
    const [byRule] = fixes(session, '我的', '我', { source: 'doubled' })
    for (const i of [a, b]) session.propose([[byModel!, byRule!][i]!])
    expect(session.review.suggestions()).toMatchObject([{ source: 'model', confirmedBy: 'doubled' }])
  })

  test('a gate cannot hide what a rule finds too', async () => {
    const session = await startService().open(docx(p('teh end')))
    session.propose(fixes(session, 'teh', 'the', { heldBack: { gate: 'verifier', reason: 'no' } }))
    session.propose(fixes(session, 'teh', 'the', { source: 'spelling' }))
    expect(states(session)).toEqual(['pending'])
  })

  test('a fix inside a field becomes a comment and says so', async () => {
    const session = await startService().open(docx(p('See ', field('REF a', 'Clasue 3'))))
    const [suggestion] = session.propose(fixes(session, 'Clasue', 'Clause'))
    expect(suggestion).toMatchObject({
      op: { kind: 'remark' },
      reason: { en: expect.stringContaining('“Clasue” → “Clause”') },
    })
    expect(() => session.decisions.amend(suggestion!.id, 'Clause')).toThrow(/only take a comment/)
  })

  test.each([
    ['file', 1],
    ['always', 0],
  ] as const)('ignoring (%s) has the scope that it says', async (scope, elsewhere) => {
    const { service, open } = startService()
    const session = await open(docx(p('one colour'), p('two colour')))
    session.propose(fixes(session, 'colour', 'color'))
    await service.call('suggestions.ignore', { session: session.id, id: 1, scope })
    expect(states(session)).toEqual(['rejected', 'rejected'])
    const other = await open(docx(p('another colour')))
    expect(other.propose(fixes(other, 'colour', 'color'))).toHaveLength(elsewhere)
  })
})

describe('a changed file', () => {
  const filler = ['The first long paragraph.', 'The second long paragraph.', 'The third long paragraph.'].map((text) =>
    p(text),
  )
  const [kept, edited, rewritten] = ['We recieve goods.', 'The colour of the walls is agreed. Old ending.', 'Teh gone.']

  test.each(['same name', 'new name'])('inherits decisions wherever their text is still there (%s)', async (name) => {
    const { service, workspace, open } = startService()
    const old = await open(docx(...filler, p(kept), p(edited), p(rewritten), p('An opne question.')))
    old.propose(
      [
        ['recieve', 'receive'],
        ['colour', 'color'],
        ['Teh', 'The'],
        ['opne', 'open'],
      ].flatMap(([a, b]) => fixes(old, a!, b!)),
    )
    old.decide([1, 3], 'accepted')
    old.decide([2], 'rejected')
    old.record(
      'model',
      old.document.blocks.map(({ id }) => id),
      { state: 'checked' },
    )

    const next = docx(
      p('New.'),
      ...filler,
      p(kept),
      p(edited.replace('Old', 'New')),
      p('Other.'),
      p('An opne question.'),
    )
    const path = name === 'same name' ? old.path : tempFile('v2.docx', '')
    writeFileSync(path, next)
    const { id, earlier } = await service.call('document.open', { path })
    expect(earlier).toEqual({ name: 'test.docx', decisions: 3 })
    expect(await service.call('document.carryOver', { session: id })).toEqual({ decisions: 2, leftBehind: 1 })
    expect(states(workspace.session(id))).toEqual(['accepted', 'rejected', 'pending'])
    expect(texts(workspace.session(id))[4]).toBe('We receive goods.')
    expect((await service.call('document.coverage', { session: id })).model?.counts).toMatchObject({
      checked: 5,
      unread: 3,
    })
  })

  test('an unrelated file is offered nothing', async () => {
    const { service, open } = startService()
    const old = await open(docx(...filler, p(kept)))
    old.decide(
      old.propose(fixes(old, 'recieve', 'receive')).map(({ id }) => id),
      'accepted',
    )
    const path = tempFile('other.docx', docx(p('Something else entirely.'), filler[0]!))
    expect((await service.call('document.open', { path })).earlier).toBeNull()
  })
})

test('forgetting a document leaves none of its text in the data folder', async () => {
  const { service, open, home } = startService()
  const session = await open(docx(p('Project Nightjar is confidental.')), 'Nightjar.docx')
  session.propose(fixes(session, 'confidental', 'confidential'))
  const holders = () =>
    readdirSync(home, { recursive: true, encoding: 'utf8' }).filter(
      (file) =>
        statSync(join(home, file)).isFile() &&
        (file.endsWith('.docx') || readFileSync(join(home, file)).includes('Nightjar')),
    )
  expect(holders()).not.toEqual([])
  await service.call('document.forget', { session: session.id })
  expect(holders()).toEqual([])
})

test('a command refuses bad input', async () => {
  const call = startService().service.call as (name: string, input: object) => Promise<unknown>
  await expect(call('document.open', { path: 3 })).rejects.toMatchObject({ code: 'bad-input' })
  await expect(call('settings.write', { level: 'harsh' })).rejects.toMatchObject({ code: 'bad-input' })
  await expect(call('constructor', {})).rejects.toMatchObject({ code: 'unknown-command' })
})
