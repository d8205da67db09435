import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { stet } from '../../support/cli.ts'
import { deleted, docx, inserted, p, run, table, type Content } from '../../support/docx.ts'
import { startService, tempFile, tempFolder } from '../../support/service.ts'

const fileOf = (name: string, content: Content) => tempFile(name, docx(content, 'End'))

test.each<[Content, Content, string, string]>([
  [
    'Payment. Invoices are due within 30 days.',
    'Payment. Invoices are due within 45 days.',
    'key',
    'Payment: 30 days → 45 days',
  ],
  ['The fee is $1,500 in all.', 'The fee is $1.500 in all.', 'key', 'Amount: $1,500 → $1.500'],
  ['Work starts on 5 March 2026.', 'Work starts on 5 April 2026.', 'key', 'Date: 5 March 2026 → 5 April 2026'],
  [
    'It is paid to Acme Tools Ltd today.',
    'It is paid to Borden Tools Ltd today.',
    'key',
    'Party or name: Acme Tools Ltd → Borden Tools Ltd',
  ],
  ['The Buyer bears the cost.', 'The Seller bears the cost.', 'key', 'Party or name: Buyer → Seller'],
  ['We are not liable for it.', 'We are liable for it.', 'key', 'Negation: drops “not”'],
  ['The clause is valid here.', 'The clause is invalid here.', 'key', 'Negation: valid → invalid'],
  ['We shall repair the goods.', 'We may repair the goods.', 'key', 'Obligation or limit: shall → may'],
  ['本项目质保期为两年。', '本项目质保期为三年。', 'key', 'Warranty period: 两年 → 三年'],
  ['运费由甲方承担。', '运费由乙方承担。', 'key', 'Party or name: 甲方 → 乙方'],
  ['1.5 万元由买方支付。', '2.5 万元由买方支付。', 'key', 'Amount: 1.5 万元 → 2.5 万元'],
  ['Send it by post today.', 'Send it by courier today.', 'wording', 'Replaced'],
  [p('Secret terms'), p(run('Secret terms', '<w:vanish/>')), 'wording', ''],
  ['Send it  by post.', 'Send it by post.', 'minor', 'Spacing'],
  ['交货后,付款。', '交货后，付款。', 'minor', 'Punctuation'],
  ['4.2 Notices are written.', '4.3 Notices are written.', 'minor', 'Numbering'],
  ['第四条 通知应采用书面形式。', '第五条 通知应采用书面形式。', 'minor', 'Numbering'],
  [table(['No.', 'Part'], ['3', 'Bolt']), table(['No.', 'Part'], ['4', 'Bolt']), 'minor', 'Numbering'],
  [table(['Days', 'Part'], ['3', 'Bolt']), table(['Days', 'Part'], ['4', 'Bolt']), 'key', '3 → 4'],
])('weighs %j against %j', async (old, now, importance, summary) => {
  const { service } = startService()
  const { differences } = await service.call('compare.files', {
    old: fileOf('old.docx', old),
    new: fileOf('new.docx', now),
    out: join(tempFolder(), 'out.docx'),
    author: 'Them',
  })
  expect(differences).toMatchObject([{ importance, summary: { en: expect.stringContaining(summary) } }])
})

test('stet compare writes the redline, the report and the table, and never over a draft', async () => {
  const [old, now] = [
    fileOf('old.docx', 'Send it by post, within 30 days.'),
    fileOf('new.docx', 'Send it by courier, within 45 days.'),
  ]
  const [out, report, csv] = ['out.docx', 'out.json', 'out.csv'].map((name) => join(tempFolder(), name))
  const done = await stet(['compare', old, now, '--out', out!, '--report', report!, '--table', csv!])
  expect(done.stdout).toContain('Number: 30 days → 45 days')
  expect(existsSync(out!)).toBe(true)
  expect(JSON.parse(readFileSync(report!, 'utf8'))).toMatchObject({
    receipt: { rejectingGivesOld: true, acceptingGivesNew: true },
    differences: [{ deleted: '30', paragraph: 'body:0' }, { deleted: 'post' }],
  })
  expect(readFileSync(csv!, 'utf8')).toContain('1,Key,,Number: 30 days → 45 days')
  expect(await stet(['compare', old, now, '--out', now])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('overwritten'),
  })
})

test('an MCP client is given the key difference first', async () => {
  const { service, open } = startService()
  await open(
    docx(
      p('Send it by ', deleted('Li', 'post'), inserted('Li', 'courier'), '.'),
      p('Pay within ', deleted('Li', '30'), inserted('Li', '45'), ' days.'),
    ),
  )
  const { text } = await service.call('mcp.call', { name: 'list_differences', input: {}, options: { author: 'Agent' } })
  expect(JSON.parse(text)).toMatchObject({
    total: 2,
    differences: [
      { importance: 'key', old: 'Pay within 30 days.', new: 'Pay within 45 days.' },
      { importance: 'wording', new: 'Send it by courier.' },
    ],
  })
})
