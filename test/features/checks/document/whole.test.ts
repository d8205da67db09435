import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openDocument } from '../../../../main/docx/document.ts'
import { collectFacts } from '../../../../main/features/checks/document/facts.ts'
import { DOCUMENT_CHECKS } from '../../../../main/features/checks/document/index.ts'
import { parseList } from '../../../../main/features/checks/document/lists.ts'
import { documentOf, heading, raw, p, type Content } from '../../../support/docx.ts'
import { defaults, grid, runCheck, shown } from './support.ts'

const sample = (language: string) =>
  openDocument(
    readFileSync(new URL(`../../../../resources/samples/sample-${language}.docx`, import.meta.url)),
    'sample.docx',
  )
const LONG = 'The supplier keeps a full record of every visit, and hands it to the customer on request.'

/** By check: what stands on the first page, what stands on the last, and what must be flagged. */
const PLANTED: Record<string, [first: Content[], last: Content[], ...flagged: string[]]> = {
  'contents-list': [
    ['目录', '第一章 总则\t1', '第三章 价款\t2000', '参考文献\t2001', heading(1, '第一章 总则')],
    [],
    '第三章 价款',
  ],
  numbering: [[], [heading(1, '第三章 付款')], '第三章'],
  'amount-words': [['定金壹万元（¥1,000）。'], ['尾款贰万元（¥2,000）。'], '¥1,000', '¥2,000'],
  'table-sums': [
    [grid('项目 | 金额', '甲 | 10', '乙 | 20', '合计 | 40')],
    [grid('Item | Cost', 'A | 10', 'B | 20', 'Total | 50')],
    '40',
    '50',
  ],
  'shares-tax': [
    ['分两期支付：签约付30%，验收付80%。'],
    ['The net price is $100, and the tax at 10% is $12.'],
    '30%',
    '$12',
  ],
  'key-facts': [['质保期为三年。'], ['质保期为24个月。'], '24个月'],
  'leftover-names': [
    ['由青屿数联科技有限公司供货，由青屿数联科技有限公司安装。'],
    ['由青宇数联科技有限公司维修。'],
    '青宇数联科技有限公司',
  ],
  'dates-identifiers': [['2026年2月30日开工。'], ['2026年4月31日完工。'], '2026年2月30日', '2026年4月31日'],
  'blind-bid': [['电话0100000。'], ['传真0100000。'], '0100000', '0100000'],
  'cross-references': [['详见第三章和第九章。'], [], '第九章'],
  placeholders: [['地点【待定】。'], ['The place is TBD.'], '【待定】', 'TBD'],
  captions: [['图1 甲'], ['图1 乙'], '图1'],
  'defined-terms': [['调度平台（以下简称“平台”）上线，平台稳定。'], ['结算平台（以下简称“平台”）上线。'], '平台'],
  abbreviations: [['We use machine learning (ML).'], ['We use maximum likelihood (ML).'], 'ML'],
  variants: [['账号与账号。'], ['帐号。'], '帐 → 账'],
  'capitals-lists': [
    ['We keep it on GitHub, as it is on GitHub now.'],
    ['You can find it on Github too.'],
    'Github → GitHub',
  ],
  pairs: [['见（附注。'], ['见附注》。'], '（', '》'],
  'chinese-punctuation': [['到货,安装。'], ['验收;付款。'], ', → ，', '; → ；'],
  'ranges-units': [['功率5KW。'], ['重3KG。'], '5KW → 5kW', '3KG → 3kg'],
  'repeated-text': [[LONG], [LONG], LONG],
  citations: [['已有研究[1]和[4]。'], [heading(1, '参考文献'), '[1] 甲. 论文. 2020.'], '[4]'],
}

test('each check finds its faults across 2,000 pages, and nothing in between', { timeout: 120_000 }, async () => {
  const page = (n: number) => p(`巡检记录共${n}页，情况正常。`, raw('<w:r><w:br w:type="page"/></w:r>'))
  const planted = Object.values(PLANTED)
  const document = await documentOf(
    ...planted.flatMap(([first]) => first),
    ...Array.from({ length: 2000 }, (_, n) => page(n)),
    ...planted.flatMap(([, last]) => last),
  )
  const options = { blindBid: true, blindNames: ['0100000'] }
  const found = DOCUMENT_CHECKS.map(({ id }) => [
    id,
    runCheck(id, document, options).map((finding) => shown(document, finding)),
  ])
  expect(Object.fromEntries(found)).toEqual(
    Object.fromEntries(Object.entries(PLANTED).map(([id, [, , ...flagged]]) => [id, flagged])),
  )
})

test('a conflict is one finding, at the exception, and links to every other place', async () => {
  const document = await documentOf('工期：90天', '工期：60天', '工期：3个月', '工期：60天', '工期：90天')
  expect(runCheck('key-facts', document)).toMatchObject([
    {
      block: 'body:1',
      source: 'key-facts',
      category: 'consistency',
      important: true,
      replacement: null,
      related: ['body:0', 'body:2', 'body:4', 'body:3'].map((block) => ({ block })),
    },
  ])
})

test.each([
  ['zh', 'amount-words table-sums key-facts cross-references placeholders variants pairs chinese-punctuation'],
  ['en', 'amount-words amount-words table-sums leftover-names dates-identifiers cross-references placeholders pairs'],
])('the %s sample shows its planted faults and no others', async (language, sources) => {
  const document = await sample(language)
  expect(
    DOCUMENT_CHECKS.flatMap((check) => check.run(document, defaults))
      .map(({ source }) => source)
      .join(' '),
  ).toBe(sources)
})

test('any text gives findings that lie inside their paragraphs', async () => {
  const pieces =
    '第 一 条 章 1 2.1 . ( ) （ ） “ ” " 壹万元 ¥5 工期 ： 天 图 表 Section Table [1] XXX 合计 目录 参考文献 ABC means 𠮷 2026年 3月 5日 constructor 以下简称 ~ % \t'.split(
      ' ',
    )
  const line = fc.array(fc.constantFrom(...pieces, ' '), { maxLength: 8 }).map((parts) => parts.join(''))
  const content = fc.oneof(
    line,
    line.map((text) => heading(1, text)),
    fc
      .array(fc.array(line, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 })
      .map((rows) => grid(...rows.map((row) => row.join('|')))),
  )
  const options = { ...defaults, oldNames: ['(a+', '𠮷'], blindBid: true, blindNames: ['\\', '['], blindSection: '章' }
  await fc.assert(
    fc.asyncProperty(fc.array(content, { maxLength: 10 }), async (parts) => {
      const document = await documentOf(...parts)
      const findings = DOCUMENT_CHECKS.flatMap((check) => check.run(document, options))
      const places = [
        ...findings,
        ...findings.flatMap(({ related = [] }) => related),
        ...collectFacts(document, options).flatMap((fact) => fact.places),
      ]
      for (const { block, start, end } of places)
        expect(0 <= start && start <= end && end <= document.block(block)!.text.length).toBe(true)
    }),
    { seed: 5, numRuns: 300 },
  )
})

test('facts join the ways of writing one value, and put conflicts first', async () => {
  const document = await documentOf(
    '预付5万元，即伍万元整，于2026年3月5日支付。',
    '¥50,000应在2026-03-05到账。',
    '工期：90天',
    '工期：60天',
  )
  expect(
    collectFacts(document, defaults).map(({ kind, text, places, conflicts }) => [
      kind,
      text,
      places.length,
      conflicts.length,
    ]),
  ).toEqual([
    ['key', '60天', 1, 1],
    ['key', '90天', 1, 0],
    ['amount', '5万元', 3, 0],
    ['date', '2026年3月5日', 2, 0],
  ])
})

test('a list is read by line, or by cell from CSV, and anything else is refused by name', () => {
  expect(parseList('Alder, Birch Ltd\r\n\r\n 临川水务 \n临川水务', 'a.txt')).toEqual(['Alder, Birch Ltd', '临川水务'])
  expect(parseList('"Alder, ""B"" Ltd",临川水务\r\n,Elm', 'a.CSV')).toEqual(['Alder, "B" Ltd', '临川水务', 'Elm'])
  expect(() => parseList('PK\x03\x04', 'names.xlsx')).toThrow('names.xlsx is not a list')
})
