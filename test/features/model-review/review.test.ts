import { describe, expect, test } from 'vitest'
import { docx, field, footnote, heading, p } from '../../support/docx.ts'
import { reviewing } from '../../support/model-review.ts'
import { inOrder } from '../../support/model-server.ts'
import { isVerifying, itemsOf, longText, paragraphsSent, proofreader } from '../../support/proofreader.ts'

const error = (original: string, suggestion: string, para_index = 0) => ({
  para_index,
  original,
  suggestion,
  reason: 'r',
  type: 'spell',
})

describe('the request', () => {
  test('is a forced call on a JSON array of about 2,000 characters, with the level in the prompt', async () => {
    const { run, server, unchecked } = await reviewing(longText(12), proofreader({}))
    await run({ level: 'intern' })
    expect(server.requests.map((request) => itemsOf(request).length).sort((a, b) => a - b)).toEqual([2, 5, 5])
    const [request] = server.requests
    expect(Object.keys(itemsOf(request!)[0]!)).toEqual(['index', 'text'])
    expect(request!.body).toMatchObject({
      temperature: 0.1,
      tool_choice: { function: { name: 'report_proofreading_errors' } },
    })
    expect(request!.body.tools[0].function.parameters.properties.errors.items.required).toEqual(
      Object.keys(error('', '')),
    )
    expect(request!.system).toContain('Leave grammar, punctuation and style alone')
    expect(unchecked()).toEqual([])
  })

  test('cuts a long paragraph between sentences, and its fixes land where they belong', async () => {
    const long = longText(14).join(' ')
    const fixes = Object.fromEntries(
      longText(14).map((text) => [text.slice(0, 36), text.slice(0, 36).replace('ie', 'ei')]),
    )
    const { run, server, corrected } = await reviewing([long], proofreader(fixes))
    await run()
    const sent = paragraphsSent(server.requests)
    expect(sent.length).toBe(3)
    expect(sent.every((text) => text.length <= 2000 && /\. ?$/.test(text))).toBe(true)
    expect(corrected()).toEqual([long.replaceAll('recieve', 'receive')])
  })

  test('holds identical paragraphs once and figures never', async () => {
    const { run, server, corrected, session } = await reviewing(
      ['请按排会议。', '12.5', '请按排会议。'],
      proofreader({ 按排: '安排' }),
    )
    await run()
    expect(paragraphsSent(server.requests)).toEqual(['请按排会议。'])
    expect(server.requests.filter(isVerifying).flatMap(itemsOf)).toHaveLength(1)
    expect(corrected()).toEqual(['请安排会议。', '12.5', '请安排会议。'])
    expect(session.outcomes('model').get('body:1')?.state).toBe('skipped')
  })

  test('holds only the chapter or the selection', async () => {
    const content = [
      heading(1, 'One'),
      'First text.',
      heading(2, 'Inner'),
      'More text.',
      heading(1, 'Two'),
      'Last text.',
    ]
    const { run, server } = await reviewing(content, proofreader({}))
    await run({ scope: { chapter: 'One' } })
    await run({ scope: { from: 'body:5', to: 'body:5' } })
    expect(paragraphsSent(server.requests)).toEqual(['One', 'First text.', 'Inner', 'More text.', 'Last text.'])
    await expect(run({ scope: { chapter: 'Three' } })).rejects.toThrow('No heading fits “Three”')
  })

  test('fits the context of a local model', async () => {
    const { run, server, model } = await reviewing(longText(8), proofreader({}))
    server.pages['/props'] = { default_generation_settings: { n_ctx: 1500 } }
    await run({ model: { ...model, provider: 'llamacpp' } })
    expect(paragraphsSent(server.requests)).toHaveLength(8)
    expect(Math.max(...server.requests.map((request) => itemsOf(request).length))).toBe(2)
  })
})

describe('findings', () => {
  test('that change nothing, quote nothing or are malformed are dropped and counted', async () => {
    const errors = [
      error('teh', 'the'),
      error('end', 'end'),
      error('gone', 'here'),
      error('teh', 'the', 9),
      { x: 1 },
      error('end', 'e\0'),
    ]
    const { run, listed } = await reviewing(['It is teh end.'], inOrder({ answer: { errors } }))
    expect((await run({ verify: false })).dropped).toEqual({ noOp: 1, invented: 1, invalid: 2 })
    expect(listed()).toEqual(['teh→the'])
  })

  test('side by side all survive', async () => {
    const fixes = {
      部暑: '部署',
      按排: '安排',
      因该: '应该',
      teh: 'the',
      'recieved and': 'recieved, and',
      'letter recieved': 'letter received',
    }
    const { run, corrected } = await reviewing(
      ['因该部暑按排工作。', 'With teh letter recieved and filed.'],
      proofreader(fixes),
    )
    await run()
    expect(corrected()).toEqual(['应该部署安排工作。', 'With the letter received, and filed.'])
  })

  test('with a quote that fits two places are held back, unless the verifier tells the places apart', async () => {
    const script = proofreader({ their: 'there' }, (revised) => revised.includes('over there'))
    const { run, listed, corrected } = await reviewing(['Put their bags over their.'], script)
    await run({ verify: false })
    expect(listed()).toEqual(['their→there (source)', 'their→there (source)'])
    await run()
    expect(corrected()).toEqual(['Put their bags over there.'])
  })

  test('cannot remove a note mark, and turn into comments inside a field', async () => {
    const content = [p('See teh rule', footnote('Note.'), ' in ', field('REF a', 'Sektion A'), '.')]
    const { run, listed, server } = await reviewing(
      content,
      proofreader({ 'teh rule⟦note⟧': 'the rule', Sektion: 'Section' }),
    )
    expect((await run()).dropped.invalid).toBe(1)
    expect(paragraphsSent(server.requests)[0]).toBe('See teh rule⟦note⟧ in Sektion A.')
    expect(listed()).toEqual(['teh→the', 'Sektion→remark'])
  })

  test('pass the gates first, and only then the verifier, which does not see the reason', async () => {
    const script = proofreader(
      { '30 days': '60 days', teh: 'the', quick: 'fast' },
      (revised) => !revised.includes('fast'),
    )
    const { run, listed, server } = await reviewing(['Pay teh quick bill in 30 days.'], script)
    await run()
    expect(listed().sort()).toEqual(['30→60 (facts)', 'quick→fast (verifier)', 'teh→the'])
    expect(server.requests[1]!.body.messages).toHaveLength(2)
    expect(server.requests[1]!.last).not.toMatch(/60|A slip/)
  })

  test('that were rejected do not come back, and none undoes an accepted one', async () => {
    const { run, listed, session, server } = await reviewing(
      ['It will effect the colour.'],
      proofreader({ effect: 'affect', colour: 'color' }),
    )
    await run()
    session.decide([1], 'accepted')
    session.decide([2], 'rejected', 'not-an-error')
    server.script = proofreader({ affect: 'effect', colour: 'color', 'the colour': 'the collar' })
    await run({ level: 'expert' })
    expect(listed().slice(2).sort()).toEqual(['affect→effect (repeats)', 'colour→collar (repeats)'])
  })

  test('need most of the votes', async () => {
    const answers = [[error('teh', 'the'), error('big', 'large')], [error('is teh', 'is the')], []]
    const votes = inOrder(...answers.map((errors) => ({ answer: { errors } })))
    const script = (request: any) => (isVerifying(request) ? proofreader({})(request) : votes(request))
    const { run, listed } = await reviewing(['It is teh big one.'], script)
    await run({ votes: 3 })
    expect(listed().sort()).toEqual(['big→large (vote)', 'teh→the'])
  })
})

describe('the verifier', () => {
  test.each([
    ['a proofreader’s answer', { calls: [{ name: 'report_proofreading_errors', input: { errors: [] } }] }],
    ['no verdicts', { answer: { verdicts: [] } }],
    ['a refused key', { status: 401, body: {} }],
    ['a bad request', { status: 400, body: {} }],
  ])('that gives %s leaves findings shown and unverified, until a retry', async (_name, reply) => {
    const good = proofreader({ teh: 'the', quick: 'fast' }, (revised) => !revised.includes('fast'))
    const { run, listed, server, unchecked } = await reviewing(['It is teh quick one.'], (request) =>
      isVerifying(request) ? reply : good(request),
    )
    expect(await run()).toMatchObject({ problem: undefined, unverified: 2, verifierProblem: {} })
    expect(listed()).toEqual(['teh→the?', 'quick→fast?'])
    expect(unchecked()).toEqual([])
    server.script = good
    await run()
    expect(listed()).toEqual(['teh→the', 'quick→fast (verifier)'])
    expect(paragraphsSent(server.requests)).toHaveLength(1)
  })

  test('can be another model', async () => {
    const { run, server, model } = await reviewing(['It is teh one.'], proofreader({ teh: 'the' }))
    await run({ verifier: { ...model, model: 'judge' } })
    expect(server.requests.map(({ body }) => body.model)).toEqual(['mock', 'judge'])
  })
})

describe('cost and privacy', () => {
  test('a new version of the file costs only what changed, and forgetting the file empties the cache', async () => {
    const text = longText(100)
    const { run, server, open, listed, service, input, workspace, session } = await reviewing(
      text,
      proofreader({ recieve: 'receive' }),
    )
    await run()
    server.requests.length = 0
    const edited = await open(docx('A new opening.', ...text.with(40, `${text[40]} More.`)), 'v2.docx')
    expect(await service.call('review.estimate', input({ session: edited.id }))).toMatchObject({
      batches: 1,
      cachedParagraphs: 99,
    })
    expect(server.requests).toEqual([])
    await run({ session: edited.id })
    expect(server.requests.flatMap(itemsOf).map(({ text }) => text.slice(0, 9))).toEqual(['A new ope', 'Clause 40'])
    expect(listed(edited)).toHaveLength(100)
    await service.call('document.forget', { session: session.id })
    await service.call('document.forget', { session: edited.id })
    expect(workspace.database.prepare('SELECT count(*) FROM model_answers').pluck().get()).toBe(0)
  })

  test('with masking no secret leaves, in any request, and fixes land on the right characters', async () => {
    const secrets = [
      '13812345678',
      '138 1234 5679',
      '010-62345678',
      '(415) 555-0132',
      '+44 20 7946 0958',
      '１３９１２３４５６７８',
      '11010519491231002X',
      '078-05-1120',
      'li.wei@example.com',
      '欧阳明远',
      'Ada Quill',
    ]
    const content = secrets.flatMap((secret) => [
      `联系${secret}按排会议，或找${secret}。`,
      `Ask ${secret} to recieve it.`,
    ])
    const script = proofreader({ '1⟧按排会议': '1⟧安排会议', '⟧ to recieve': '⟧ to receive', '或找⟦name2⟧': '或找' })
    const { run, server, corrected, session } = await reviewing(content, script)
    const options = { mask: true, maskedNames: ['欧阳明远', 'ada quill'] }
    await run(options)
    expect(corrected()).toEqual(content.map((text) => text.replace('按排', '安排').replace('recieve', 'receive')))
    session.decide(
      session.review.suggestions().map(({ id }) => id),
      'rejected',
    )
    await run({ ...options, deep: true })
    const log = JSON.stringify(server.requests.map(({ body }) => body))
    expect(log).toContain('The author rejected')
    for (const secret of secrets)
      expect([secret, log.includes(secret.slice(-4)), log.includes(secret.slice(0, 4))]).toEqual([secret, false, false])
  })
})
