import type { Bilingual } from '../../../../core/wording.ts'

/** A fact that a tender or a contract states more than once, and that has one value. */
export interface FactLabel {
  name: Bilingual
  kind: 'name' | 'code' | 'person' | 'duration' | 'money' | 'date'
  /** The source of a pattern for the ways to write it, without capturing groups. */
  pattern: string
  /** What a name must look like, since its label also heads columns and opens definitions. */
  shape?: RegExp
}

const NUMBER = '(?:no\\b\\.?|number|reference|ref\\b\\.?|id\\b)'

const PROJECT =
  /^(?!指).*(?:[\u4e00-\u9fff]{2}(?:项目|工程|采购|服务|系统|平台|建设|改造)|[\u4e00-\u9fff]{8}|[A-Z]\w+ .*[A-Za-z])/
const ORGANISATION = /^(?!指).{2,}(?:[司局院校学所心会府厅部处行团厂社站馆室队]|[)）])$|^[A-Z]\S* .*[A-Z]/
const SHAPES: Record<string, RegExp> = {
  项目名称: PROJECT,
  采购人: ORGANISATION,
  投标人: ORGANISATION,
  项目经理: /^(?![一两由本负签专全我无])[\u4e00-\u9fff]{2,3}$/,
}

function fact(kind: FactLabel['kind'], zh: string, en: string, chinese: string, english?: string): FactLabel {
  return { kind, name: { en, zh }, shape: SHAPES[zh], pattern: english ? `${chinese}|\\b(?:${english})` : chinese }
}

/** Model-written. */
export const FACT_LABELS: readonly FactLabel[] = [
  fact(
    'name',
    '项目名称',
    'Project name',
    '(?:采购|招标)?项\\s*目\\s*名\\s*称|工程名称',
    'project (?:name|title)|name of (?:the )?project',
  ),
  fact('code', '项目编号', 'Project number', '(?:采购|招标)?项\\s*目\\s*编\\s*号', `project (?:${NUMBER}|code)`),
  fact(
    'code',
    '招标编号',
    'Tender number',
    '(?:招标|采购)(?:文件)?编号',
    `(?:tender|bid|RFP|RFQ|ITT|solicitation) ${NUMBER}`,
  ),
  fact('code', '合同编号', 'Contract number', '(?:合同|协议)编号', `(?:contract|agreement) ${NUMBER}`),
  fact(
    'duration',
    '投标有效期',
    'Bid validity',
    '(?:投标|报价|响应)(?:文件)?(?:的|自.{2,10}起)?有效期',
    '(?:bid|tender|proposal|offer) (?:validity|(?:is|(?:shall |will )?(?:remains?|be)) valid)|validity (?:period )?of (?:the|this|our) (?:bid|tender|proposal|offer)',
  ),
  fact('money', '投标保证金', 'Bid security', '投标保证金', 'bid (?:security|bond)'),
  fact('money', '履约保证金', 'Performance security', '履约保证金', 'performance (?:security|bond)'),
  fact('money', '投标总价', 'Bid price', '投标总报?价|投标报价|总报价', '(?:bid|tender) (?:price|sum|amount)'),
  fact(
    'money',
    '合同金额',
    'Contract price',
    '合同总?(?:金额|价[款格]?)|合同总额',
    'contract (?:price|sum|value|amount)',
  ),
  fact(
    'money',
    '总价',
    'Total price',
    '(?:项目|工程)总(?:价款?|金额|费用)(?=[为是:：])|(?<=^|。)总价款?(?=[为是])',
    'total (?:price|fees?|contract value)(?= (?:is|shall be|will be) )',
  ),
  fact('money', '总投资', 'Total investment', '(?:项目|工程)总投资额?(?=[为是约:：\\d])'),
  fact('money', '转让价款', 'Purchase price', '转让价[款格](?=[为是])', 'purchase price(?= (?:is|shall be|will be) )'),
  fact('money', '借款金额', 'Loan amount', '[借贷]款(?:金额|本金)(?=[为是])', 'loan amount(?= (?:is|shall be) )'),
  fact('money', '月租金', 'Monthly rent', '月租金(?=[为是])', 'monthly rent(?= (?:is|shall be|will be) )'),
  fact('money', '预算金额', 'Budget', '(?:项目|采购)总?预算|预算金额', 'project budget'),
  fact('money', '最高限价', 'Price ceiling', '最高(?:投标)?限价|招标控制价'),
  fact(
    'name',
    '采购人',
    'Buyer',
    '(?:采购|招标)(?:人|单位)(?:名称)?(?=\\s*(?:[:：]|$))',
    '(?:purchaser|buyer|client)(?: name)?(?=:)',
  ),
  fact(
    'name',
    '投标人',
    'Bidder',
    '投标(?:人|单位)(?:名称|全称)?(?=\\s*(?:[:：(（]|$))',
    '(?:bidder|tenderer)(?: name)?(?=:)',
  ),
  fact(
    'duration',
    '工期',
    'Time for completion',
    '(?<![人员加完竣开])工\\s*期|(?:建设|实施|施工)周期',
    '(?:construction|completion|implementation) (?:period|time)|project duration|time for completion',
  ),
  fact(
    'duration',
    '质保期',
    'Warranty period',
    '质\\s*保\\s*期|质量保[证修]期|保修期',
    'warranty(?: period| term)?|guarantee period',
  ),
  fact('person', '项目经理', 'Project manager', '项目经理(?:姓名)?'),
  fact('duration', '缺陷责任期', 'Defects liability period', '缺陷责任期', 'defects (?:liability|notification) period'),
  fact('duration', '交货期', 'Delivery period', '[交供]货(?:期|周期|时间)|交付期', 'delivery (?:period|time)'),
  fact('duration', '服务期', 'Service period', '(?<!售后|运维|维保)服务期', 'service (?:period|term)'),
  fact(
    'duration',
    '合同期限',
    'Contract term',
    '(?:合同|协议)(?:履行期|有效期|期限)',
    '(?:contract|initial) (?:term|period|duration)|term of this (?:agreement|contract)',
  ),
  fact('duration', '租赁期限', 'Lease term', '租赁期|租期', 'lease term'),
  fact('duration', '试用期', 'Probation period', '试用期', 'probation(?:ary)? period'),
  fact('date', '开标时间', 'Bid opening', '开标(?:时间|日期)', 'bid opening date'),
  fact('date', '投标截止时间', 'Submission deadline', '投标截止(?:时间|日期)', '(?:submission|bid|tender) deadline'),
  fact('date', '开工日期', 'Commencement date', '开工日期', 'commencement date'),
  fact('date', '竣工日期', 'Completion date', '[竣完]工日期', 'completion date'),
  fact('date', '生效日期', 'Effective date', '生效日期', 'effective date'),
]
