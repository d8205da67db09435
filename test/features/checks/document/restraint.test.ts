import { expect, test } from 'vitest'
import { collectFacts } from '../../../../main/features/checks/document/facts.ts'
import {
  documentOf,
  equation,
  field,
  heading,
  item,
  list,
  p,
  pWith,
  run,
  style,
  styled,
} from '../../../support/docx.ts'
import { cardsOf, cases, defaults, grid, runCheck } from './support.ts'

const numberedBy = (id: number, level: number, text: string) =>
  pWith(
    `<w:pStyle w:val="Heading${level + 1}"/><w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${id}"/></w:numPr>`,
    text,
  )
const outline = (id: number) => list(id, ['decimal', '%1'], ['decimal', '%1.%2'])
const SECTION_BREAK = pWith('<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr><w:sectPr/>')

cases('numbering', [
  [grid('No. | Part', '1 | Lid', '2a | Hinge', '2b | Pin', '3 | Base', '5 | Foot'), '5'],
  [['1. Lid', '2a. Hinge', '2b. Pin', '3. Base']],
  [['2.1 乙方备料。', '2. 2 乙方加工。', '2.3 甲方提货。', '2.3 双方结算。'], '2.3'],
  [['3.1 A written plan exists.', '3.2 The plan is followed.', 'XXX.LOW=1', 'XXX.HIGH=9']],
  [['ARTICLE I Name', 'ARTICLE II members', 'ARTICLE III Dues']],
  [[outline(1), outline(2), numberedBy(1, 0, 'Aims'), numberedBy(2, 0, 'Means'), numberedBy(2, 0, 'Ends')], 'Means'],
  [
    [
      outline(1),
      outline(2),
      heading(1, '第一章 绪论'),
      numberedBy(1, 1, '背景'),
      numberedBy(1, 1, '意义'),
      heading(1, '第二章 方法'),
      numberedBy(2, 1, '数据'),
      numberedBy(2, 1, '模型'),
    ],
    '数据',
  ],
  [
    [
      outline(1),
      outline(2),
      heading(1, '第一部分 商务'),
      numberedBy(1, 1, '报价'),
      numberedBy(1, 1, '资质'),
      heading(1, '第二部分 技术'),
      numberedBy(2, 1, '方案'),
    ],
  ],
  [[outline(1), numberedBy(1, 0, 'Name'), item(1, 0, 'Age?'), item(1, 0, 'Town?'), numberedBy(1, 0, 'Firm')]],
])

const TERMS = ['Section 4.01 Rent', 'Section 4.02 Repairs']
cases('cross-references', [
  [[...TERMS, 'Subject to Section 4.02 and Section 4.09, rent is due.'], 'Section 4.09'],
  [[...TERMS, 'It is governed by FAR section 9.104 and by Circular No. B-12, Section 7.3.']],
  [[outline(1), SECTION_BREAK, item(1, 0, 'Fees'), item(1, 0, 'Term'), 'Section 1 (Fees) survives.']],
  [['The rates are set out in Schedule 2.', 'The sites are listed in Schedule 3.'], 'Schedule 2'],
  ['验收流程如图2所示。', '图2'],
  [['供货清单详见附件1。', '附件：1.供货清单']],
  ['Use the form set out in Schedule 2 to the Regulations.'],
  [['结果如图1.2所示。', '图1.1 结构', '图1.2 redis的响应时间']],
])

cases('contents-list', [
  [['目录', '一、投标函', '二、报价表', '投标函', '我方愿意参加投标。', '二、报价表']],
  [['目录', '一、概述', '二、方案', '前言', '本文说明方案。', '一、概述', '二、方案']],
  [['Contents', 'Scope\t0', 'Fees\t0', 'Term\t10', ...['Scope', 'Fees', 'Term'].map((text) => heading(1, text))], '0'],
])

test('a typed entry is not paired with its number in another part', async () => {
  const entries = ['第一部分 商务\t1', '一、报价\t1', '第二部分 技术\t2', '一、方案\t2', '二、进度\t3']
  const body = ['第一部分 商务', '一、报价', '二、资质', '第二部分 技术', '一、方案', '二、工期']
  const [card] = await cardsOf('contents-list', ['目录', ...entries, ...body])
  expect(card!.reason).toMatchObject({ zh: '目录写的是“二、进度”，正文标题却是“二、工期”。' })
})

test('a generated list that is out of date is one card', async () => {
  const titles = ['Scope', 'Fees', 'Term', 'Law']
  const entries = titles.map((title, i) => styled('TOC1', field('HYPERLINK \\l "gone"', `${i + 1} ${title}\t5`)))
  const headings = titles.map((title, i) => heading(1, `${i + 2} ${title}`))
  const cards = await cardsOf('contents-list', [style('TOC1', 'toc 1'), ...entries, ...headings])
  expect(cards.map(({ related }) => related?.length)).toEqual([3])
})

cases('citations', [
  [[heading(1, '相关文档'), '[4] 《验收大纲》', heading(1, '参考文献'), '[1] 甲. 论文. 2020.']],
  [
    [
      'Both agree (Alder, 2020; Birch, 2018).',
      heading(1, 'References'),
      'Alder, A. (2020). On roots and',
      'their uses. Oxford, reprinted 2021.',
      'Birch, B. (2018). On bark.',
      'In Proceedings of Trees 2018.',
    ],
  ],
])

cases('captions', [[['见表1和表2。', '表1 人员', '表2 设备', heading(1, '修订记录'), '表3 修订记录']]])

test('what is never cited is one card', async () => {
  const numbers = [1, 2, 3, 4, 5]
  const content = [
    '见图1、图2和图3，已有研究[1-3]。',
    ...numbers.map((n) => `图${n} 结构`),
    heading(1, '参考文献'),
    ...numbers.map((n) => `[${n}] 甲. 论文. 2020.`),
  ]
  expect(await cardsOf('captions', content)).toMatchObject([{ reason: { zh: '正文中没有引用“图4”“图5”。' } }])
  expect(await cardsOf('citations', content)).toMatchObject([{ reason: { zh: '有 2 条参考文献未在正文中引用。' } }])
})

cases('pairs', [
  [['The rule holds (for two reasons.', 'Both are old).']],
  [['The bound holds (provided that', p(equation('x>0)')), 'Next we turn to costs.']],
  [['清单另附（见附表', '1）']],
  [grid('代码 | 含义', '7 | 缺少)')],
  [['1. Fit the lid (gently.', '2. Close it.'], '('],
])

cases('chinese-punctuation', [
  [['已办理登记（含变更）.', '依据是《管理细则》.', '简称“两票”.'], '. → 。', '. → 。', '. → 。'],
  ['俗称"一站式",效果很好。', ', → ，', '" → “', '" → ”'],
  ['平台采用Java,数据库另行采购，完成率达到95%.', ', → ，', '. → 。'],
  [
    [
      '调用print("你好")即可。',
      '屏幕为27"显示器。',
      '缺少;',
      'int n; //行数,从零起',
      '（一）.总体要求',
      '[1] 甲. 推荐方法研究[J]. 计算机学报,2020.',
    ],
  ],
])

cases('placeholders', [
  ['启动参数为 -XX:Size=2G，查询写作 select * from xxx，然后执行。'],
  ['本项目由xx公司承建。', 'xx'],
  [['Dear {{name}},', 'Your order {{number}} has left.'], '{{name}}'],
])

const SENTENCE = 'Visitors sign the register at the gate and wear their badge for as long as they stay.'
const PARTIES = 'Alder Ltd (the “Supplier”) serves Birch Ltd (the “Customer”). The Supplier bills the Customer.'
test.each([
  ['placeholders', [heading(1, '附件二 授权书格式'), '兹授权XXX为代理人。'], 0],
  ['placeholders', [heading(1, '附件二 授权书格式'), '地址【待补充】', heading(1, '服务方案'), '驻场地点为XXX。'], 2],
  ['placeholders', [p(run('Read this first.', '<w:highlight w:val="yellow"/>'))], 0],
  ['repeated-text', ['Site A', SENTENCE, 'Site B', SENTENCE], 0],
  ['repeated-text', ['(1) Site A is open.', SENTENCE, '(2) Site B is shut.', SENTENCE], 0],
  ['repeated-text', ['Site A', SENTENCE, 'Dogs stay outside.', SENTENCE], 1],
  ['abbreviations', ['A service level agreement (SLA) applies.', 'The RTO is four hours.'], 0],
  ['abbreviations', ['We use machine learning (ML).', 'We use maximum likelihood (ML).'], 1],
  ['defined-terms', [PARTIES, 'Staff must follow the Travel Policy at all times.'], 0],
])('at the default level, %s on %j gives %i', async (id, content, count) => {
  expect(await cardsOf(id, content)).toHaveLength(count)
})

cases('abbreviations', [
  [
    [
      'A service level agreement (SLA) applies.',
      'We drew it using QGS, with parts made by NKT.',
      '设备由ZTK公司提供。',
    ],
  ],
])
cases('capitals-lists', [
  [
    [
      heading(1, 'Risk Register'),
      'We keep a list in the risk register now.',
      'You can see the risk register there.',
      'For more, turn to Risk Register in this plan.',
    ],
  ],
])

const duties = (party: string) =>
  ['deliver', 'install', 'test', 'repair'].map((verb) => `The ${party} shall ${verb} it.`)
const ZH_DUTIES = [
  '甲方：某学校',
  '乙方：某公司',
  '乙方应按期交货，甲方应及时验收。',
  '乙方提供方案，甲方确定购买方式。',
]
cases('defined-terms', [
  [[PARTIES, ...duties('Supplier'), 'The Vendor shall insure it.'], 'Vendor'],
  [[PARTIES, ...duties('Supplier'), 'Elm Ltd (the “Contractor”) builds it, and the Contractor insures it.']],
  [[...duties('Supplier'), 'The Supplier and the Contractor shall meet.']],
  [[...ZH_DUTIES, '卖方应承担运费。'], '卖方'],
  [[...ZH_DUTIES, '乙方（卖方）盖章', '供方应承担运费。'], '供方'],
  [['采购人招标，采购人验收，采购人付款，采购人存档。', '按《招标投标法》，招标人不得歧视投标人。']],
  [[...duties('Agreement'), 'It replaces the Contract dated 1 May 2020.']],
  [[...ZH_DUTIES, '乙方（卖方）盖章', '卖方应承担运费。']],
  [['本合同一式两份。', '本合同自签字起生效，本合同附件与本合同效力相同。', '本协议未尽事宜另行商定。'], '本协议'],
  [
    [
      '本合同一式两份。',
      '本合同自签字起生效，本合同附件与本合同效力相同。',
      heading(1, '保密协议'),
      '本协议长期有效。',
    ],
  ],
  [
    [
      'This order (the “Order”) binds us.',
      '“Order” means a signed form.',
      'Each Order is final.',
      '调用 showPanel("Main_01")。',
    ],
  ],
])

test('a listed name among past projects is shown, but not ranked first', async () => {
  const content = [heading(1, '类似项目业绩'), '临川水务调度系统。', heading(1, '方案'), '我方曾走访临川水务。']
  const cards = await cardsOf('leftover-names', content, { oldNames: ['临川水务'] })
  expect(cards.map(({ important }) => important)).toEqual([undefined, true])
})

test('facts list bodies and not phrases, and a listed name once for each place', async () => {
  const document = await documentOf(
    '利息应按照全国银行间同业拆借中心公布的利率计算，款项汇入招商银行。感谢在大学的四年，开户银行另行通知。',
    '由临川水务集团有限公司验收。',
    'Edit Account Group',
  )
  const facts = collectFacts(document, { ...defaults, oldNames: ['临川水务'] })
  expect(facts.map(({ text }) => text)).toEqual(['临川水务集团有限公司', '全国银行间同业拆借中心', '招商银行'])
  expect(facts[0]!.conflicts.flatMap(({ places }) => places)).toEqual(facts[0]!.places)
})

test('hidden text is not read, and a fix after it lands on its own characters', async () => {
  const document = await documentOf(p(run('【待补充】', '<w:vanish/>'), '设备到货,随后安装。'))
  expect(runCheck('placeholders', document)).toEqual([])
  expect(runCheck('chinese-punctuation', document)).toMatchObject([{ start: 9, end: 10, replacement: '，' }])
})
