import { describe, expect, test } from 'vitest'
import { Review } from '../../main/core/edit/review.ts'
import { splitEdit } from '../../main/core/edit/split-edit.ts'
import { claimIn, misreadFormatting } from '../../main/core/gates/formatting.ts'
import { holdOf } from '../../main/core/gates/index.ts'
import { inLanguage } from '../../main/core/wording.ts'
import { lexicon } from '../../main/platform/lexicon.ts'
import { readWordList } from '../../main/platform/paths.ts'
import { documentOf } from '../support/docx.ts'

const voice = {
  avoid: readWordList('gates', 'avoid.txt'),
  protectedTerms: readWordList('gates', 'protected.txt'),
  keepParticles: true,
}

/** `[old|new]` marks the change. Returns the English reason of the first gate that objects. */
async function objection(marked: string) {
  const [text, fixed] = ['$1', '$2'].map((side) => marked.replace(/\[([^[\]]*)\|([^[\]]*)\]/g, side)) as [
    string,
    string,
  ]
  const review = new Review(await documentOf(text))
  const block = review.blocks()[0]!
  const gates = { review, lexicon: lexicon(), voice, allowRewrites: false }
  const reasons = splitEdit(text, { start: 0, end: text.length, replacement: fixed }).map(
    (edit) =>
      holdOf(block, { ...edit, block: block.id, category: 'grammar', reason: '', source: 'model' }, gates)?.reason,
  )
  expect(reasons).not.toEqual([])
  const reason = reasons.find(Boolean)
  return reason ? inLanguage(reason, 'en') : null
}

const HELD = {
  number: [
    'Pay within [30|60] days.',
    'Pay within 30 [days|months].',
    'Take 5 [mg|g] daily.',
    'Take 5[mg|g] daily.',
    'It costs [$|€]40.',
    'Use version [1.10|1.1] of it.',
    'It fell to [-|]5 overnight.',
    'Signed on 2024-03-[01|10].',
    'There are [three|four] parts.',
    '合同金额为100[万|亿]元。',
    '合同金额为100[万|]元。',
    '应于[三|五]日内付款。',
    '应于[十三|三十]日内付款。',
    'It has [6|seven] parts.',
    '应于[十|四]日内付款。',
    '期限为30[天|个工作日]。',
    '详见第[三|四]章。',
  ],
  negation: [
    'The fee is [not |]refundable.',
    'The fee is [not|now] refundable.',
    'The fee is [now|not] refundable.',
    'It [doesn’t|does] apply.',
    'That is [possible|impossible].',
    '乙方[不|]承担责任。',
    '该设备[未|已]通过验收。',
    '乙方[不得|可以]转让。',
  ],
  qualifier: [
    'The tenant [may|must] leave.',
    'Sales fell in [several |]regions.',
    '[Most t|T]enants agree.',
    'It helps [some|many] patients.',
    'The drug [apparently |]works.',
    'It takes [about |]30 days.',
    '[一些|]地区销量下降。',
    '[个别|]员工迟到。',
    '该药[似乎|]有效。',
    'It applies [only |]to members.',
    'Bring [at least|at most] two.',
    '这[可能|]导致故障。',
    '这[|可]能导致故障。',
    '乙方不[能|得]转让。',
    '[至少|至多]需要三人。',
    '乙方[应当|可以]赔偿。',
  ],
  name: [
    'Ask Mr. [Browne|Brown] about it.',
    'We met [Jon|John] there.',
    '[Smyth|Smith] wrote it.',
    'It ships from [Leeds|York] today.',
    '会议在[北|南]京举行。',
    '请联系[张|章]先生。',
    '项目由[王建国|王建军]负责。',
  ],
  fact: ['Costs will [increase|decrease].', '由[甲|乙]方支付。'],
  avoid: ['It works[,| —] mostly.', '[One|We] can see it.', 'Teams [use|leverage] it.', '平台[帮助|赋能]企业。'],
  protected: ['买方支付[定|订]金。', 'A case of force [majeure|major].'],
  '的 or 了': ['这是公司[|的]规定。', '他完成[了|]任务。'],
  quotation: ['He said “it [are|is] fine” and left.', '他说：“我们[按|安]排好了。”'],
  code: ['Call `[recieve|receive]` first.', 'See https://example.com/[teh|the]/page now.', 'Set max_[lenght|length].'],
  purpose: ['错误示例：他[按|安]排了会议。', 'It is often misspelled as [recieve|receive].'],
  Rewrites: [
    'They sell [abroad|worldwide, profitably].',
    '方案[是经过大家很长时间讨论才|]确定。',
    'The plan [was put together by the staff over a long while|emerged].',
  ],
}

describe.each(Object.entries(HELD))('a gate holds back a change of %s', (kind, cases) => {
  test.each(cases)('%s', async (marked) => expect(await objection(marked)).toContain(kind))
})

test.each([
  '他迫不[急|及]待地出发了。',
  '消息不[径|胫]而走。',
  '我们[不|部]署了系统。',
  '乙方必[需|须]付款。',
  '你[因|应]该知道。',
  '[致|至]少需要三人。',
  '会议尚[末|未]开始。',
  '一[但|旦]发生故障。',
  '大家一[至|致]同意。',
  '他一[愁|筹]莫展。',
  '这[可能|]可能导致故障。',
  '这是我的[的|]书。',
  '他高兴[的|地]说。',
  '我[门|们]明天出发。',
  '请在3天内[按|安]排会议。',
  '王经理[布|部]署了工作。',
  '他说“好”，然后[按|安]排会议。',
  '等一下[—|——]他来了。',
  '金额为[１００|100]元。',
  '他买了三[只|本]书。',
  'It is [nto|not] ready.',
  'It is not [not |]ready.',
  'We [dont|don’t] agree.',
  'He [don’t|doesn’t] agree.',
  'We [can not|cannot] agree.',
  'It applies [onyl|only] here.',
  'I [no|know] the way.',
  'It applies [accept|except] where noted.',
  'We [except|accept] the offer.',
  'He has [much|many] books.',
  'It is the [most |]biggest one.',
  'It is [most|the most] useful of the three.',
  'It is [|the ]most useful of the three.',
  '[The most|Most] tenants agree.',
  'She has [some thing|something] to say.',
  'It is [very|much] better than that.',
  'Wait 3 [day|days].',
  'Wait 3 [dyas|days].',
  'It costs [1000|1,000] dollars.',
  'We may [recieve|receive] 30 boxes.',
  '[Teh|The] plan works.',
  '[Their|There] is a plan.',
  '[Recieve|Receive] the goods.',
  'The [Goverment|Government] agreed.',
  'It is due in [Febuary|February].',
  'We flew to [london|London].',
  'It is [Marys|Mary’s] book.',
  'It is a [robsut|robust] design.',
  'The author’s plan [are|is] in the team’s hands.',
  'He has [less|fewer] books.',
  'It has [6|six] parts.',
  'We saw [Moon|the moon] rise.',
  '大约三米左[有|右]。',
  '这[须必|必须]完成。',
  'Go home," he [say|said]. "Now."',
  'The [amount|number] of books grew.',
  'She [have went|has gone] home.',
  'It is [alot|a lot] of work.',
  'I think [your|you’re] right.',
])('a plain fix passes: %s', async (marked) => expect(await objection(marked)).toBeNull())

test('a complaint about formatting is checked against the real formatting', () => {
  const runs = [
    { start: 0, end: 4, format: { bold: true, size: 12, font: 'Arial', eastAsianFont: '宋体' } },
    { start: 4, end: 9, format: { size: 12 } },
  ]
  const check = (claim: any, start = 0) => misreadFormatting(claim, { start, end: start + 4 }, runs, {})?.en
  expect(check({ property: 'size', value: '12 pt' })).toBeUndefined()
  expect(check({ property: 'font', value: '宋体' })).toBeUndefined()
  expect(check({ property: 'size', value: '14' })).toContain('“12”')
  expect(check(claimIn('This heading is not bold.'))).toContain('“true”')
  expect(check(claimIn('This heading is not bold.'), 4)).toBeUndefined()
  expect(check(claimIn('此处不应加粗'), 4)).toContain('“false”')
})
