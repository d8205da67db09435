import { commented, deleted, header, heading, link, p, picture, properties, run } from '../../../support/docx.ts'
import { cases } from './support.ts'

const thrice = (text: string) => [text, text, text]

cases('leftover-names', [
  [[...thrice('Ask the Contracting Officer.'), 'Write to the Contracting Office.']],
  [
    [...thrice('We bill Northwind Traders.'), 'We thank Northwynd Traders and each Northwind Trader.'],
    'Northwynd Traders',
  ],
  [[...thrice('投标人为青屿数联科技有限公司。'), '衷心感谢青宇数联科技有限公司的支持。'], '青宇数联科技有限公司'],
  [[...thrice('致澄湾市教育局：'), '我方将配合临川市教育局完成验收。'], '临川市教育局'],
  [[...thrice('本项目由澄湾市第一人民医院组织。'), '设备运抵澄港市第一人民医院后安装。'], '澄港市第一人民医院'],
  [
    [...thrice('Alder Brook Trading Ltd shall pay.'), 'Notices go to Alder Brooke Trading Ltd by post.'],
    'Alder Brooke Trading Ltd',
  ],
  [[...thrice('致澄湾市教育局：'), '资金由澄湾市财政局拨付。']],
  [[...thrice('由青屿数联科技有限公司负责。'), '青屿数联科技有限公司南方分公司提供支持，数联科技有限公司即我方。']],
  [[...thrice('本项目为澄湾市一期管网改造工程。'), '澄湾市二期管网改造工程另行招标。']],
  [[...thrice('致澄湾市教育局：'), heading(1, '项目业绩'), '用户为临川市教育局。']],
  [[...thrice('Alder Fund II Ltd shall pay.'), 'Alder Fund III Ltd shall not.']],
])

cases(
  'leftover-names',
  [
    [['我方将为临川水务提供服务。', header('Old  harbour Council')], '临川水务', 'Old  harbour Council'],
    [['正文', properties({ title: '临川水务投标文件' })], ''],
    [
      [heading(1, '成功案例'), '临川水务调度系统', heading(1, '方案'), 'The Old Harbour Councillor agrees.'],
      '临川水务',
    ],
    [
      ['我方曾先后调研临川水务，参考案例与历史数据见临川水务年报。', 'We previously met Old Harbour Council.'],
      '临川水务',
      '临川水务',
      'Old Harbour Council',
    ],
    [p('我方', run('临川水务', '<w:vanish/>'), '与临川\u200b水务'), '临川水务', '临川\u200b水务'],
    [p('架构图', picture('临川水务拓扑')), '架构图'],
  ],
  { oldNames: ['临川水务', 'Old Harbour Council'] },
)

const blind = { blindBid: true, blindNames: ['青屿数联', '澄湾', '138-0000-1111', 'qingyu.example'] }
cases(
  'blind-bid',
  [
    [['青屿数联承诺按期完工。', header('电话 13800001111')], '青屿数联', '13800001111'],
    [p('架构图', picture('青屿数联标志')), '架构图'],
    [p(link('https://qingyu.example/a', '官网')), '官网'],
    [p('我方', deleted('Other', '青屿数联'), '承诺'), '我方承诺'],
    [['正文', properties({ creator: '青屿数联' })], ''],
    [p(commented('Other', '请青屿数联确认', '方案')), '方案'],
    [['采购人：澄湾市教育局', '我方服从澄湾市教育局的安排。', p(picture())]],
  ],
  blind,
)
cases('blind-bid', [['青屿数联']], { ...blind, blindBid: false })
cases(
  'blind-bid',
  [[[heading(1, '商务标'), '青屿数联', heading(1, '技术标'), heading(2, '方案'), '位于澄湾。'], '澄湾']],
  { ...blind, blindSection: '技术标' },
)

const inFont = (text: string, font: string, halfPoints = 28) =>
  p(run(text, `<w:rFonts w:eastAsia="${font}"/><w:sz w:val="${halfPoints}"/>`))
cases(
  'blind-bid',
  [
    [
      [inFont('合规', 'SimSun'), inFont('黑体字', '黑体'), inFont('又一处', '黑体'), inFont('小字', '宋体', 21)],
      '黑体字',
      '小字',
    ],
  ],
  {
    blindBid: true,
    blindFonts: ['宋体'],
    blindSizes: [14],
  },
)

const PARTIES =
  'This is between Alder Ltd (the “Supplier”) and Birch Ltd (the “Customer”). The Supplier shall serve the Customer.'
cases('defined-terms', [
  [
    [
      PARTIES,
      'A “Spare Product” is any part kept in stock.',
      'Start Date: the day of signing.',
      'We ship the Spare Product by the Start Date.',
    ],
  ],
  [[PARTIES, '“Escrow Agent” means the bank.'], 'Escrow Agent'],
  [[PARTIES, '“Fees” means the charges.', 'Pay the Fees.', '“Fees” means the annual sum.'], 'Fees'],
  [[PARTIES, 'The goods must arrive by the Delivery Date.'], 'Delivery Date'],
  [
    ['“Business Day” means a weekday.', 'Pay in five Business Days.', 'Reply on the next business day.'],
    'business day → Business Day',
  ],
  [[PARTIES, 'The Supplier’s staff attend, and the supplier shall pay them.'], 'supplier'],
  [['青屿数联科技有限公司（以下简称“青屿”）中标。', '该公司负责实施。'], '青屿'],
  [['调度平台（以下简称“平台”）上线。', '平台稳定。', '结算平台（以下简称平台）随后上线。'], '平台'],
  [['甲方：某单位', '乙方：某公司', '丙方应按期付款。'], '丙方'],
  [
    [
      PARTIES,
      '“Services” means the work.',
      '“Party” means either.',
      'Services start when the Parties meet in New York; other services are extra.',
    ],
  ],
  [
    [
      '“Fees” means the charges.',
      'Pay each Fee.',
      heading(1, 'Schedule 1'),
      '“Fees” means the rates below.',
      'The Fees are fixed.',
    ],
  ],
  ['《民法典》所称“四梁”指的是四项制度。'],
])

cases('abbreviations', [
  [['A service level agreement (SLA) applies.', 'Ask the Board of Harbour Pilots, as the BHP decides.']],
  [['We train a CNN on the images.', 'A convolutional neural network (CNN) has layers.'], 'CNN'],
  [['A service level agreement (SLA) applies.', 'The service level agreement (SLA) is reviewed.'], 'SLA'],
  [['We use machine learning (ML) here.', 'We also use maximum likelihood (ML) there.'], 'ML'],
  [['A service level agreement (SLA) applies.', 'The RTO is four hours.'], 'RTO'],
  [['本文采用卷积神经网络（Convolutional Neural Network，CNN）。', '并与LSTM比较。'], 'LSTM'],
  [
    [
      heading(1, 'Abstract'),
      'A support vector machine (SVM) is used.',
      heading(1, 'Method'),
      'A support vector machine (SVM) is fitted.',
      heading(1, 'Results'),
      'The support vector machine (SVM) won.',
    ],
  ],
  [
    [
      'A service level agreement (SLA) applies in the USA to CO2 at 5 MW under Title VIII.',
      heading(1, 'RISK'),
      'THE GOODS ARE SOLD AS SEEN.',
    ],
  ],
])
