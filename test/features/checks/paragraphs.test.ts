import { describe, expect, test } from 'vitest'
import { ParagraphChecker } from '../../../main/features/checks/paragraphs.ts'
import { isProseRule, PROSE_RULES, type ProseOptions } from '../../../main/features/checks/rules.ts'
import { documentOf, equation, field, heading, item, list, p, pWith, run, type Content } from '../../support/docx.ts'

const ALL_RULES = Object.keys(PROSE_RULES).filter(isProseRule)
const EDITOR_RULES = ALL_RULES.filter((rule) => PROSE_RULES[rule].category !== 'style')

/** Each paragraph with its findings accepted, or why it was skipped. */
async function corrected(content: Content[], options: Partial<ProseOptions> = {}) {
  const document = await documentOf(...content.map((each) => (typeof each === 'string' ? p(each) : each)))
  const checker = new ParagraphChecker(document, { rules: EDITOR_RULES, dialect: 'either', ...options })
  const results: string[] = []
  for (const block of document.blocks) {
    const found = await checker.check(block)
    results.push(
      typeof found === 'string'
        ? `skipped: ${found}`
        : found.reduceRight(
            (text, { start, end, replacement }) => text.slice(0, start) + replacement + text.slice(end),
            block.text,
          ),
    )
  }
  return results
}

/** `[wrong>right]` marks a fault. */
async function expectMended(marked: string, options?: Partial<ProseOptions>) {
  const version = (group: string) => marked.replace(/\[([^>\]]*)>([^\]]*)\]/g, group)
  expect(await corrected([version('$1')], options)).toEqual([version('$2')])
}

describe('Chinese', { timeout: 120_000 }, () => {
  test.each([
    ['a listed slip', '请尽快[按>安]排人员到场。'],
    ['a spoilt idiom', '大家都[迫不急>迫不及]待地想看结果。'],
    ['a character of the same sound', '项目已经通过竣工验[手>收]。'],
    ['a character of like shape', '我们将继续加强基础[没>设]施建设。'],
    ['a word that is wrong in its context', '[截止>截至]2024年底，项目已全部完工。'],
    ['得 before a complement', '天气变[的>得]越来越冷。'],
    ['a doubled particle', '这是我们的[的>]第一个方案。'],
    ['a doubled word', '双方应当[应当>]按时付款。'],
    ['half a word doubled', '请在周五前提交报告[告>]。'],
    ['two constructions mixed', '全程大约需要三小时[左右>]。'],
    ['two characters swapped', '请各单位认真[彻贯>贯彻]会议精神。'],
    ['a fault after a character outside the basic plane', '𠮷田先生负责[布>部]署系统。'],
    ['地 after an auxiliary', '系统能够准确[的>地]识别车牌。'],
    ['an auxiliary typed again', '乙方必须立即[必须>]停止施工。'],
    ['a false start', '请各部门按时参[参>]加例会。'],
    ['登陆 for logging in', '用户[登陆>登录]后可以修改密码。'],
    ['a slip that could be two words, where it is not', '款项[以>已]经到账。'],
    ['a space inside a word', '乙方应当妥善保[ >]管设备，不得转借。'],
    ['a space before a mark', '验收合格后付款[ >]，逾期另议。'],
    ['an English typo inside Chinese', '本节介绍访问控制（Access [Contorl>Control]）与[enviroment>environment]变量。'],
  ])('mends %s', (_, marked) => expectMended(marked))

  test.each([
    '结算以经监理确认的工程量为依据。',
    '新办法既使流程简化，又使成本下降。',
    '他跟本部门的同事去了现场。',
    '护士按排班表轮流值夜。',
    '项目位于兰图村以北。',
    '系统通知通知人补交材料。',
    '我们将视情收取费用，字号从左至右递增。',
    '这是一家能效很高的制造企业。',
    '台风登陆信息将随时更新。',
    '采购人采购采购清单所列的货物。',
    '借款人可以稳定的收入还款。',
    '日 期：2024年  月  日，地 点：会议室。',
    '第三条 合同价款，按月支付。',
    '服务部署在Kubernetes上，用Grafana和Zabbix监控，字段名为usrname。',
    '他连声说：“应当应当，我马上办。”',
    '奖金按排名发放。',
    '学生可以在在线平台上选课。',
    '他是北京大学大学生艺术团的成员。',
    '这件事我们再研究研究，慢慢来。',
    '本办法的目的的确很明确。',
    '款项可以以现金支付。',
    '商贸司司长和市政府秘书长出席了会议。',
    '报名截止3月5日。',
    '党的纪律检查机关履行监督职责。',
  ])('leaves alone %s', (text) => expectMended(text))

  test('a form that the document keeps using is a term, not a slip', async () => {
    await expectMended('甲方已交付全部材[辽>料]。')
    const texts = '甲乙丙丁戊己庚辛'.split('').map((party) => `${party}方已交付全部材辽。`)
    expect(await corrected(texts)).toEqual(texts)
  })

  test('phrasing is reported only when its rule is on', async () => {
    await expectMended('这些数据来自于年度报告。')
    await expectMended('这些数据来自[于>]年度报告。', { rules: ALL_RULES })
  })
})

describe('English', { timeout: 120_000 }, () => {
  test.each([
    ['a misspelling', 'The supplier shall send the [invoise>invoice] by post.'],
    ['a listed misspelling with a capital', 'See the [Seperate>Separate] Terms.'],
    ['a confused word', 'The fee is much higher [then>than] we expected.'],
    ['a doubled word', 'Sign at the [the >]bottom of the page.'],
    ['an article', 'It takes [a>an] hour to reach [an>a] university.'],
    ['agreement', 'We asked, but he [have>has] no answer.'],
    ['a verb after a modal', 'The delay will [causes>cause] a loss.'],
    ['a passive', 'The report is [generate>generated] by the system.'],
    ['a missing comma', 'However[>,] the price stays fixed.'],
    ['a compound modifier', 'We offer a cloud[ >-]based service.'],
    ['a missing capital', 'The work is done. [the>The] invoice follows next week.'],
    ['a set phrase', 'This clause is a [mute>moot] point for both parties.'],
    ['a typo with a capital', 'See the Delivery [Requriements>Requirements] and the [Documnet>Document] List.'],
    ['a typo in a heading', 'Limitation of [Liabilty>Liability]'],
    ['a typo in a quotation', 'The notice said “all goods are [recieved>received] at the gate”.'],
    ['a typo among terms of art', 'He had tinea corporis and a [seperate>separate] keratosis pilaris on the neck.'],
    ['a word with a soft hyphen in it', 'The [agree\u00admnet>agreement] ends in May.'],
    ['a lost space', 'This is the [purposeof>purpose of] the clause.'],
    ['a doubled space', 'The fee is due on [ >]delivery of the goods.'],
    ['a doubled preposition', 'Send the report to[ to>] the board.'],
    ['a passive with no ending', 'The notice will be [send>sent] to the tenant.'],
    ['a verb after a modal and an adverb', 'The pump will automatically [stops>stop] at night.'],
    ['a noun used as a verb', 'You need to [setup>set up] an account first.'],
    ['“of” for “have”', 'They might [of>have] missed the train.'],
    ['a pronoun in two words', '[Every one>Everyone] agrees with the plan.'],
  ])('mends %s', (_, marked) => expectMended(marked))

  test.each([
    'The colour and the color are both fine.',
    'Mr Jonsen met Ms Kowalsky in Tromso.',
    'Run umount on /mnt/bakup and edit recieve_data.py afterwards.',
    'She said that that clause had had no effect.',
    'Option a is an honest and a useful choice.',
    'However the work is split, it must finish by May.',
    'The will states that the house goes to her.',
    'It is a decision based on the evidence.',
    'Does he have the right to terminate the lease?',
    'When would she need the keys?',
    'The notice is short, but it need not be signed.',
    'We checked every one of the valves. Every one is sound.',
    'If the rent is higher then a deposit is due. If it is more then a month late, we may end the lease.',
    'The board may of its own volition hold a vote.',
    'The order was made ex parte, and the defence of volenti non fit injuria failed for want of mens rea.',
    'These are the goods we paid for for the fair, and the sum agreed to to settle it.',
    'The claim for damages rests on their being late.',
    'All you do is send to the printer what you wrote.',
    'The witness said: “He have no money, and we was goin’ home.”',
    'The letter reads “we recieve [sic] your goods”.',
    'Dr Sheilds of Bulter Ltd drove from Wich to Chappel by way of Turkey.',
    'The cube has an nth root.',
    'It is essential that, if asked, he make no comment.',
    'The testator’s will states that class a assets pass to her.',
    'The samples received form the control group, and there is many a slip.',
    'The rows are sharded, and the shardings are listed by systemd.',
  ])('leaves alone %s', (text) => expectMended(text))

  test('a chosen variety respells the other, but not inside a name', async () => {
    const text = (word: string) => `We ${word} it for the World Health Organization.`
    await expectMended(text('[analyze>analyse] and [color>colour]'), { dialect: 'british' })
    await expectMended(text('[organise>organize] and [centre>center]'), { dialect: 'american' })
  })

  test('an item of a list may start in lower case', async () => {
    const text = 'the goods are delivered on time.'
    const results = await corrected([
      list(1, ['decimal', '%1.']),
      'It is agreed.',
      item(1, 0, text),
      'Provided that:',
      text,
    ])
    expect(results.filter((result) => result === text)).toHaveLength(2)
  })
})

describe('what is not prose', { timeout: 120_000 }, () => {
  const SLIP = '请尽快按排人员。'

  test('whole paragraphs are skipped with their reason', async () => {
    expect(
      await corrected([
        p(run(SLIP, '<w:noProof/>')),
        p(run('const teh = recieve', '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>')),
        p(field('TOC \\o', SLIP)),
        'Der Lieferant muss die Rechnung innerhalb von dreißig Tagen schicken.',
        '這個問題我們還沒有發現。',
        'これは日本語の文章です。',
        heading(1, '参考文献'),
        `[1] 王某. ${SLIP}`,
        heading(1, '附录'),
        SLIP,
      ]),
    ).toEqual([
      ...['no-proofing', 'code', 'generated', ...Array(3).fill('other-language')].map((code) => `skipped: ${code}`),
      '参考文献',
      'skipped: bibliography',
      '附录',
      '请尽快安排人员。',
    ])
  })

  test('inside a paragraph, only the marked text and citations are left out', async () => {
    const paragraph = p(SLIP, run(SLIP, '<w:noProof/>'), field('ADDIN ZOTERO_ITEM {}', SLIP))
    expect(await corrected([paragraph])).toEqual([`请尽快安排人员。${SLIP}${SLIP}`])
  })

  test('only what the reader sees is checked', async () => {
    const [hidden, raised] = ['<w:vanish/>', '<w:vertAlign w:val="superscript"/>']
    expect(
      await corrected([
        p('Keep a ', run('old ', hidden), 'record of the ', run('the', '<w:strike/>'), ' rent.'),
        p('Both the placebo', run('a', raised), ' and the treatmnet', run('b', raised), ' were given.'),
        pWith('<w:framePr w:dropCap="drop"/>', 'T'),
        p('enants must sign.'),
        p('Fill in the box marked ', run('exemple', '<w:lang w:val="fr-FR"/>'), ' and sign it.'),
        p(run('We will recieve the goods and the bill.', '<w:lang w:val="de-DE"/>')),
        p(run('Teh draft note.', hidden)),
      ]),
    ).toEqual([
      'Keep a old record of the the rent.',
      'Both the placeboa and the treatmentb were given.',
      'T',
      'enants must sign.',
      'Fill in the box marked exemple and sign it.',
      'We will receive the goods and the bill.',
      'skipped: hidden',
    ])
  })

  test('words on either side of an equation are not neighbours', async () => {
    expect(await corrected([p('求函数的', equation('x'), '的平方。')])).toEqual(['求函数的的平方。'])
  })
})
