import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { proposalFrom } from '../../../main/core/edit/suggestion.ts'
import { openDocument } from '../../../main/docx/document.ts'
import { revisionsOf } from '../../../main/docx/revisions/index.ts'
import { threadsOf } from '../../../main/docx/revisions/threads.ts'
import { stet } from '../../support/cli.ts'
import * as build from '../../support/docx.ts'
import { checkRedline } from '../../support/redline.ts'
import { startService, tempFile, tempFolder } from '../../support/service.ts'
import { hasShared } from '../../support/shared.ts'
import { toolsOn } from '../agent/setup.ts'

const { docx, p, inserted, deleted, commented } = build
const contract = () => [
  p('Pay in ', deleted('Seller', '30'), inserted('Seller', '60'), ' days', inserted('Bank', ' nett'), '.'),
  p('Goods are sold ', commented('Bank', 'Too wide?', 'as is'), '.'),
]

async function opened(file: string | Buffer = docx(...contract()), home?: string) {
  const started = startService({ home })
  const { service, workspace } = started
  const path = typeof file === 'string' ? file : tempFile('contract.docx', file)
  const session = await workspace.open(path)
  const call = (name: string, input: object = {}): Promise<any> =>
    service.call(name as never, { session: session.id, ...input } as never)
  await service.call('settings.write', { ownName: 'Ann', reasonsAsComments: false })
  await call('revisions.load')
  const cards = async () => (await service.call('suggestions.list', { session: session.id })).cards
  return {
    ...started,
    session,
    path,
    call,
    cards,
    idOf: async (text: string) =>
      (await cards()).find(({ replacement, thread }) => (replacement ?? thread?.posts[0]?.text) === text)!.id,
    async save(options: object = {}) {
      const out = join(tempFolder(), 'out.docx')
      const result = await call('save.copy', { out, ...options })
      const copy = await openDocument(readFileSync(out), out)
      const threads = threadsOf(copy).map((thread) => ({
        said: [thread, ...thread.replies].map(({ author, text }) => `${author}: ${text}`),
        resolved: thread.resolved,
      }))
      return { ...result, out, copy, threads, texts: copy.blocks.map(({ text }) => text) }
    },
  }
}

test('verdicts, replies and resolved threads outlast a restart and are all that the copy changes', async () => {
  const first = await opened()
  const thread = await first.idOf('Too wide?')
  await first.call('suggestions.decide', { ids: [await first.idOf('60')], decision: 'rejected' })
  await first.call('comments.reply', { id: thread, text: 'Agreed <&>\nTwo lines' })
  await first.call('suggestions.decide', { ids: [thread], decision: 'accepted' })
  await first.service.close()

  const again = await opened(first.path, first.home)
  expect((await again.cards()).map(({ state }) => state)).toEqual(['rejected', 'pending', 'accepted'])
  const { texts, copy, threads, receipt } = await again.save({ include: 'undecided' })
  expect(texts[0]).toBe('Pay in 30 days nett.')
  expect(revisionsOf(copy).map(({ author }) => author)).toEqual(['Bank'])
  expect(threads).toEqual([{ said: ['Bank: Too wide?', 'Ann: Agreed <&>\nTwo lines'], resolved: true }])
  expect(receipt).toMatchObject({ verdicts: 1, threads: 1, comments: 1 })
  expect(await again.call('save.report')).toMatchObject({ suggestions: 0 })
})

test('a saved thread can be reopened and answered again, and undo takes each step back', async () => {
  const first = await opened()
  const id = await first.idOf('Too wide?')
  await first.call('comments.reply', { id, text: 'One' })
  await first.call('suggestions.decide', { ids: [id], decision: 'accepted' })
  const next = await opened((await first.save()).out)
  const card = (await next.cards()).find(({ thread }) => thread)!
  expect(card.state).toBe('accepted')
  await next.call('comments.reply', { id: card.id, text: 'Two' })
  expect((await next.save()).threads).toEqual([{ said: ['Bank: Too wide?', 'Ann: One', 'Ann: Two'], resolved: false }])
  await next.call('suggestions.undo')
  expect((await next.save()).receipt.changedParts).toEqual([])
})

test("one's own comment is saved whatever the setting for reasons, and can be edited, answered and deleted", async () => {
  const { call, save, path } = await opened(docx('First clause.', 'Second clause.', build.header('Head')))
  const places = [
    { block: 'body:0', start: 6, end: 13 },
    { block: 'body:1', start: 0, end: 6 },
  ]
  const id = await call('comments.add', { places, text: 'Draft' })
  await call('comments.edit', { id, post: 0, text: 'Merge these' })
  await call('comments.reply', { id, text: 'Or not' })
  const { threads, out, copy } = await save()
  expect(threads).toEqual([{ said: ['Ann: Merge these', 'Ann: Or not'], resolved: false }])
  expect(copy.files.readXml(copy.mainPart).toString()).toMatch(
    /First .*commentRangeStart.*clause\..*Second.*commentRangeEnd.* clause/,
  )
  if (hasShared) expect(await checkRedline(path, out, 'Ann')).toBe('ok')
  expect((await save({ marks: 'clean' })).threads).toEqual([])
  await call('comments.edit', { id, post: 0, text: null })
  expect((await save()).threads).toEqual([])
  await call('suggestions.undo')
  expect((await save()).threads).toHaveLength(1)

  await expect(call('comments.add', { places, text: ' \n' })).rejects.toThrow('empty')
  await expect(call('comments.add', { places: [{ block: 'header1:0', start: 0, end: 1 }], text: 'x' })).rejects.toThrow(
    'header',
  )
})

test('a comment outlives its text and its paragraph', async () => {
  const { call, save, session } = await opened(docx('Keep.', 'Drop this.'))
  await call('comments.add', { places: [{ block: 'body:1', start: 0, end: 4 }], text: 'Why it goes' })
  const seen = { text: '', start: 0, end: 0 }
  session.propose(
    [{ op: { kind: 'delete', blocks: ['body:1'] }, seen, category: 'style', reason: '', source: 'agent' }],
    { accept: true },
  )
  expect((await save()).threads).toEqual([{ said: ['Ann: Why it goes'], resolved: false }])
})

test('a finding in rejected text is outdated, and is back when the verdict is undone', async () => {
  const { call, session, idOf, events } = await opened()
  const finding = {
    block: 'body:0',
    start: 15,
    end: 19,
    replacement: 'net',
    category: 'spell',
    reason: '',
    source: 'model',
  } as const
  const [{ id }] = session.propose([proposalFrom(session.review.block('body:0')!, finding)]) as [{ id: number }]
  const announced = () =>
    events.flatMap((event) => (event.type === 'suggestions' ? event.cards : [])).findLast((card) => card.id === id)!
      .state
  await call('suggestions.decide', { ids: [await idOf(' nett')], decision: 'rejected' })
  expect(announced()).toBe('outdated')
  await call('suggestions.undo')
  expect(announced()).toBe('pending')
})

test('the pages show each verdict, and the original view none', async () => {
  const bolded = build.run('bold', `<w:b/><w:rPrChange ${build.revision()}><w:rPr/></w:rPrChange>`)
  const { call, cards } = await opened(docx(contract()[0]!, p(bolded)))
  const page = async (view: string) => {
    const { files, marks } = await call('preview.page', { page: 0, view, language: 'en' })
    const xml: string = files['document.xml']
    const text = [...xml.matchAll(/<t>(\d+)\|([^<]*)/g)].map(([, i, text]) =>
      marks[i!].revisions && text ? `[${text}]` : text,
    )
    return text.join('') + (/<b[ /]/.test(xml) ? '*' : '')
  }
  await call('suggestions.decide', { ids: (await cards()).map(({ id }) => id), decision: 'rejected' })
  expect([await page('markup'), await page('final')]).toEqual(['Pay in 30 days.bold', 'Pay in 30 days.bold'])
  expect(await page('original')).toBe('Pay in [30][60] days[ nett].[bold]*')
  await call('suggestions.decide', { ids: (await cards()).map(({ id }) => id), decision: 'accepted' })
  expect(await page('markup')).toBe('Pay in 60 days nett.bold*')
})

test('verdicts, replies and comments carry over to the next draft', async () => {
  const first = await opened()
  await first.call('suggestions.decide', { ids: [await first.idOf('60')], decision: 'rejected' })
  await first.call('comments.reply', { id: await first.idOf('Too wide?'), text: 'Yes' })
  await first.call('comments.add', { places: [{ block: 'body:1', start: 0, end: 5 }], text: 'Which?' })
  await first.service.close()
  writeFileSync(first.path, docx('A new title', ...contract()))
  const next = await opened(first.path, first.home)
  await next.call('document.carryOver', { results: true })
  const { texts, threads } = await next.save()
  expect(texts[1]).toBe('Pay in 30 days nett.')
  expect(threads.map(({ said }: any) => said)).toEqual([['Bank: Too wide?', 'Ann: Yes'], ['Ann: Which?']])
})

test('an MCP client reads revisions and threads and comments, and no tool settles', async () => {
  const { call, ids, out, features } = await toolsOn(...contract())
  expect((await call('list_revisions', { author: 'Seller' })).revisions).toMatchObject([
    { paraID: ids[0], kind: 'replacement', deleted: '30', inserted: '60', state: 'pending' },
  ])
  const [{ threadId, quote }] = (await call('list_comments')).threads
  expect(quote).toBe('as is')
  await call('add_comment', { threadId, text: 'It is usual.' })
  await call('add_comment', { paraID: ids[0], quote: 'days', text: 'Working days?' })
  expect(await call('add_comment', { paraID: ids[0], quote: 'weeks', text: 'x' })).toMatchObject({
    code: 'quote-missing',
  })
  expect(await call('add_comment', { threadId: 1, text: 'x' })).toMatchObject({ code: 'thread-missing' })
  await call('save_copy')
  const copy = await openDocument(readFileSync(out), out)
  expect(threadsOf(copy)).toMatchObject([
    { replies: [{ author: 'Agent', text: 'It is usual.' }] },
    { author: 'Agent', text: 'Working days?' },
  ])
  expect(revisionsOf(copy)).toHaveLength(2)
  expect(features.agent.toolbox.list('mcp').filter(({ name }) => /accept|reject|settle|resolve/.test(name))).toEqual([])
})

test('stet revisions lists, settles by author, and names what is wrong', async () => {
  const file = tempFile('contract.docx', docx(...contract()))
  const out = join(tempFolder(), 'out.docx')
  const [all, unknown] = await Promise.all([
    stet(['revisions', file]),
    stet(['revisions', file, '--accept', '--by', 'Buyer', '--out', out]),
  ])
  expect(
    all.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    {
      type: 'revision',
      kind: 'replacement',
      author: 'Seller',
      date: '2020-01-01T00:00:00Z',
      paragraph: 'body:0',
      start: 7,
      end: 9,
    },
    { type: 'revision', kind: 'insertion', inserted: ' nett' },
    { type: 'comment', author: 'Bank', text: 'Too wide?', paragraph: 'body:1', parent: null, resolved: false },
  ])
  expect([unknown.status, unknown.stderr, existsSync(out)]).toEqual([
    2,
    expect.stringContaining('“Seller”, “Bank”'),
    false,
  ])
  expect(await stet(['revisions', file, '--reject', '--by', 'seller', '--out', out])).toMatchObject({ status: 0 })
  const copy = await openDocument(readFileSync(out), out)
  expect([copy.blocks[0]!.text, revisionsOf(copy).length]).toEqual(['Pay in 30 days nett.', 1])
})
