import type { DocumentSource } from '../../../../core/document.ts'
import { ALL_NUMERALS, anyNumber, ENGLISH_NUMBER, SMALL_NUMERALS } from '../../../../core/text/numerals.ts'
import { figuresIn, scaleNamedIn, spelledIn } from './amounts.ts'
import { datesIn, isoDate } from './dates.ts'
import { FACT_LABELS, type FactLabel } from './fact-labels.ts'
import { cellAt, cellContext, rowText, type CellContext } from './grids.ts'
import { lotOf, mentionsPast, proseOf, type Paragraph } from './paragraphs.ts'
import { after, before, endOf, essence, matches, mention, perDocument, sentenceBefore, type Mention } from './text.ts'

interface Value extends Mention {
  /** Text to compare, or a number of days or of money with how far off it may be. */
  value: string | number
  slack: number
  /** Values of different measures are never compared: working and calendar days, two currencies. */
  measure: string
}

/** The value that one place gives to a key fact. */
export interface Statement extends Value {
  label: FactLabel
  /** Its lot and whatever narrows the label, as 硬件 does 质保期. */
  scope: string
  bound?: 'min' | 'max'
}

const LABEL = new RegExp(FACT_LABELS.map(({ pattern }) => `(${pattern})`).join('|'), 'gi')
const LINK =
  /^(?:[\s:：=”"_]|[(（](?:[大小]写|[万]?元|人民币|不?含税|全称|盖单?位?公?章|日历天|天|月|年)[)）]|[)）]|[为是达计共约应须均仍]|承诺|确定|要求|调整|合计|总计|期?限|时间|金额|人民币(?!\s?\d)|[大小]写|(?:自|从)[^，。；]{2,24}?(?:起算?|开始)(?:计算)?[，,]?|(?:合同|协议|项目|工程|设备|货物|竣工|最终|验收|签订|收到|接到)[^，。；\d]{0,12}?(?:之日起|后)|\b(?:is|are|was|of|be|shall|will|must|for|a|period|remains?|lasts?|runs?|set at|fixed at|totals?|amounts to|equal to|means|the sum)\b)*/i
const AT_LEAST =
  /^(?:不得?[少低短小]于|至少|最[少低短]|[≥≧>]|at least|not? (?:be )?less than|a minimum of|minimum(?: of)?)[\s为]*/i
const AT_MOST =
  /^(?:不得?(?:超过|[多高长大]于)|最[多长高]|[≤≦<]|at most|not? (?:be )?more than|not exceed(?:ing)?|up to|a maximum of|maximum(?: of)?)[\s为]*/i
const DURATION = new RegExp(
  `^(?:within )?(\\d+(?:\\.\\d+)?|[${ALL_NUMERALS}]+|半|${ENGLISH_NUMBER})(?:\\s?[(（]([^()（）]{1,20})[)）])?[\\s_-]*` +
    '(个?(?:工作日|日历[天日]|自然[日天]|月|星期)|周?年半?|[天日周]|(?:(?:calendar|working|business) )?(?:day|week|month|year)s?\\b)' +
    `(?![\\d零]|[${SMALL_NUMERALS}]+个?月)`,
  'i',
)
const LEADING_DURATION = new RegExp(
  `(?:\\d+|[${ALL_NUMERALS}]+|${ENGLISH_NUMBER})(?: \\(\\d+\\))?[ -]?(?:年|个月|日历天|天|(?:day|month|year)s?[’']? )的?(?:免费)?$`,
  'i',
)
/** Up to the last verb or link, a clause says nothing about which 工期 is meant. */
const SENTENCE_PART =
  /^.*(?:[确约规拟]定|安排|承诺|保证|确[认保]|同意|提供|[说声]明|重申|接受|执行|完成|测算|预计|[后则即故且但而]|因此|所以)/
/** Words before a label that still leave it a fact of the whole document. */
const GENERAL =
  /[本该此这整][个次]?(?:项目|工程|合同|协议|投标文件|投标|采购|招标)?|项目|工程|合同|投标文件|投标人?|我[方司们]|我?公司|我单位|[甲乙]方|双方|郑重|再次|承诺|保证|确[认保定]|同意|约定|提供|所[报投]|计划|整体|总体|全部|免费|其中|如前所述|综上|因此|同时|另外|愿意?|[的之总并且其将以按为在对于]|\b(?:the|this|our|its|a|an|we|that|and|with|has|have|is|for|offers?|offered|provides?|confirms?|agreed?|proposed|total|overall|full|note|please|as|stated|above|project|contract|supplier|contractor|bidder|shall|will)\b|[^\p{L}]/giu
const WHOLE_PROJECT = /本(?:项目|工程|合同|次投标)(?:的|总|整体|计划)*$/
const HYPOTHETICAL =
  /^\s*(?:如(?!前|下|上|我方中标)|若|假)|曾|原(?:定|计划|合同)|延长|缩短|顺延|更换|备件|\b(?:repair\w*|replace\w*|spare|if|unless|previous(?:ly)?|original(?:ly)?|extend\w*)\b/i

function durationAt(paragraph: Paragraph, offset: number): Value | null {
  const match = DURATION.exec(after(paragraph.text, offset, 80))
  const count = match && (match[1] === '半' ? 0.5 : anyNumber(match[1]!))
  if (!match || count === null || count > 1800) return null
  const unit = match[3]!.toLowerCase()
  const months = /年|year/.test(unit) ? count * 12 + (unit.endsWith('半') ? 6 : 0) : /月|month/.test(unit) ? count : 0
  return {
    ...mention(paragraph.block, offset, offset + match[0].length),
    value: months ? months * 30.5 : count * (/周|星期|week/.test(unit) ? 7 : 1),
    // A month is 30 or 31 days; the cap keeps 36 months apart from 37.
    slack: Math.min(months * 0.5 + (months ? 0.5 : 0), 14),
    measure: /工作|working|business/.test(unit) ? 'working' : '',
  }
}

/** 两年的免费质保期, "a 36-month warranty". */
function durationBefore(paragraph: Paragraph, labelStart: number): (Value & Pick<Statement, 'bound'>) | null {
  const lead = before(paragraph.text, labelStart, 30)
  const found = LEADING_DURATION.exec(lead)
  const value = found && durationAt(paragraph, labelStart - lead.length + found.index)
  if (!value || /(?:[第每前后余]|延长|增加|额外|further|extra|additional|extended) ?$/.test(lead.slice(0, found.index)))
    return null
  return {
    ...value,
    bound: /(?:于|至少|at least(?: an?)?|minimum) ?$/.test(lead.slice(0, found.index)) ? 'min' : undefined,
  }
}

function moneyAt(paragraph: Paragraph, offset: number, scale: number): Value | null {
  const figure = figuresIn(paragraph).find(({ start, end }) => start <= offset && offset < end)
  if (figure) {
    const tail = after(paragraph.text, figure.end)
    if (figure.kind === 'percent' || /^\s?(?:[/每的]|per\b|a (?:month|year))/.test(tail)) return null
    if (figure.kind === 'number' && (figure.value < 10 || !/^\s*(?:$|[。；，(（])/.test(tail))) return null
    const factor = figure.hasUnit ? 1 : scale
    const step = figure.step * factor
    return {
      ...figure,
      value: figure.value * factor,
      slack: step > 1 && step <= 100 ? step / 2 : 0,
      measure: figure.currency === 'CNY' ? '' : (figure.currency ?? ''),
    }
  }
  const words = spelledIn(paragraph).find(({ start, kind }) => start === offset && kind === 'money')
  if (!words) return null
  // Where a figure repeats the words, a difference between them is another check's finding.
  const repeated = figuresIn(paragraph).find(
    ({ start, kind }) => start >= words.end && start < words.end + 12 && kind === 'money',
  )
  return repeated ? moneyAt(paragraph, repeated.start, 1) : { ...words, slack: 0, measure: '' }
}

function textAt({ block, text }: Paragraph, offset: number, { kind, shape }: FactLabel): Value | null {
  const rest = after(text, offset, 120)
  const pattern =
    kind === 'code'
      ? /^[A-Za-z\d\u4e00-\u9fff]{0,8}?[A-Za-z\d[〔【](?:[A-Za-z\d[\]〔〕【】/_—–-]|\.(?=\w)|[(（]\d+[)）])*号?/
      : /^[“"《]?[^，,。；;：:\t\n”"》]+/
  const found = pattern
    .exec(rest)?.[0]
    .replace(
      /(?:\s{2,}.*|\s?[(（](?:以下|下称|盖|公章|签|the |herein|项目编号|招标编号).*|\s\S*[编名][号称]|\.\s.*|[.\s_]+)$/,
      '',
    )
  if (!found || essence(found).length < 2 || /^[(（[【]|XX|××|[详参]?见|同上|待定|TB[DC]/i.test(found)) return null
  if ((kind === 'code' && !/\d/.test(found)) || /^[:：]/.test(rest.slice(found.length))) return null
  if (shape && !shape.test(found)) return null
  const balanced = /[(（]/.test(found) ? found : found.replace(/[)）].*/, '')
  const start = offset + (/^[“"《]/.test(balanced) ? 1 : 0)
  return { ...mention(block, start, offset + balanced.length), value: essence(balanced), slack: 0, measure: '' }
}

function valueAt(
  paragraph: Paragraph,
  from: number,
  label: FactLabel,
  caption: string,
): Omit<Statement, 'label' | 'scope'> | null {
  const { text } = paragraph
  const isText = ['name', 'code', 'person'].includes(label.kind)
  const link = (isText ? /^(?:[\s:：_]|[(（][^()（）]{1,8}[)）]|[为是](?=.)|(?:is|shall be)\b)*/ : LINK).exec(
    after(text, from, 90),
  )![0]
  let offset = from + link.length
  if (isText) {
    const isIntroduced =
      from === 0 ||
      /[:：]/.test(link) ||
      (/[为是]|is/.test(link) && (label.kind !== 'name' || /名称|name|title/i.test(caption)))
    return isIntroduced || (label.kind === 'code' && /^[A-Z\d]/.test(after(text, offset)))
      ? textAt(paragraph, offset, label)
      : null
  }
  const [min, max] = [AT_LEAST, AT_MOST].map((pattern) => pattern.exec(after(text, offset)))
  offset += (min ?? max)?.[0].length ?? 0
  const named = caption + link
  let value: Value | null
  if (label.kind === 'date') {
    const date = datesIn(paragraph).find(
      ({ start, year, day, ambiguous }) => start === offset && year && day && !ambiguous,
    )
    value = date ? { ...date, value: isoDate(date), slack: 0, measure: '' } : null
  } else if (label.kind === 'money') value = moneyAt(paragraph, offset, scaleNamedIn(named) ?? 1)
  else {
    const unit = /[(（](日历天|天|个?月|年|days|months|years)[)）]/.exec(named)?.[1]
    const bare = unit && /^\d+\s*$/.test(text.slice(offset)) ? { ...paragraph, text: text.trimEnd() + unit } : paragraph
    value = durationAt(bare, offset)
    if (value) value.end = Math.min(value.end, text.length)
  }
  if (!value) return null
  const tail = after(text, value.end, 20)
  // 质保期为2年的设备 describes some things, and promises nothing.
  if (tail.startsWith('的')) return null
  const bound =
    min || /^(?:及?以上| or (?:more|longer))/.test(tail)
      ? 'min'
      : max || /^(?:以[内下]| or less)/.test(tail)
        ? 'max'
        : undefined
  return { ...value, bound, measure: value.measure + (/不含税|excl/i.test(named + tail) ? ' net' : '') }
}

/** The cell that holds the value of a label cell: the one on its right, or the only one below it. */
function valueCells({ grid, row, cell }: CellContext): Paragraph[][] {
  const answer = grid.headers.findLastIndex(
    (header) => /响应|承诺|应答|offer|response/i.test(header ?? '') && !/情况|偏离/.test(header),
  )
  const right = answer > cell.column && cell.row >= grid.headerRows ? cellAt(row, answer) : row[row.indexOf(cell) + 1]
  const isHeaderRow =
    cell.row === 0 &&
    row.length > 2 &&
    !row.some(({ text }) => /\d/.test(text)) &&
    !(row.length === 4 && grid.rows.length > 2)
  if (!isHeaderRow) return right && !new RegExp(`^(?:${LABEL.source})$`, 'i').test(right.text) ? [right.paragraphs] : []
  const below = grid.rows.length === 2 ? cellAt(grid.rows[1]!, cell.column) : undefined
  return below ? [below.paragraphs] : []
}

function qualifierOf(sentence: string): string {
  const clause = sentence.split(/[，,：:（(]/).at(-1)!
  if (WHOLE_PROJECT.test(clause)) return ''
  // In English only the word next to the label narrows it: "the hardware warranty period".
  const near = /[a-z]\W*$/i.test(clause) ? (/[\w’']+\W*$/.exec(clause)?.[0] ?? '') : clause.replace(SENTENCE_PART, '')
  return near.replace(GENERAL, '').toLowerCase()
}

function* statementsIn(document: DocumentSource, paragraph: Paragraph): Generator<Statement> {
  const { text, section, block, label: number } = paragraph
  for (const match of matches(text, LABEL)) {
    const label = FACT_LABELS[match.findIndex((group, i) => i > 0 && group !== undefined) - 1]!
    const context = cellContext(document, block.id)
    const sentence = sentenceBefore(text.slice(number?.end ?? 0), match.index - (number?.end ?? 0))
    const around = context ? `${rowText(context.row).slice(0, 200)} ${context.header}` : ''
    if (HYPOTHETICAL.test(sentence) || mentionsPast(`${sentence} ${context?.grid.lead.split('\n').at(-1) ?? ''}`))
      continue
    const lot = lotOf(sentence) ?? lotOf(around) ?? lotOf(context?.grid.lead ?? '') ?? section.lot ?? ''
    const qualifier = qualifierOf(sentence)
    const isLabelCell =
      context && /^\s*(?:[(（][^()（）]*[)）])?[\s:：]*$/.test(text.slice(endOf(match))) && text.length < 40
    if (!isLabelCell && /要求|需求|requirement/i.test(context?.header ?? '')) continue
    const leading = label.kind === 'duration' && !isLabelCell ? durationBefore(paragraph, match.index) : null
    if (leading) {
      const scope = `${lot}|${qualifierOf(sentenceBefore(text, leading.start).replace(/.*(?:提供|给予|享有)/, ''))}`
      yield { ...leading, label, scope }
      continue
    }
    const values = isLabelCell
      ? valueCells(context).map((cell) => cell.map((line) => valueAt(line, 0, label, text)).find(Boolean))
      : [valueAt(paragraph, endOf(match), label, match[0])]
    for (const value of values) if (value) yield { ...value, label, scope: `${lot}|${qualifier}` }
  }
}

export const statementsOf = perDocument((document): Statement[] =>
  proseOf(document)
    .filter(({ section, text }) => !section.past && text.length < 5000)
    .flatMap((paragraph) => [...statementsIn(document, paragraph)]),
)
