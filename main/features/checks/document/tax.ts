import type { DocumentSource } from '../../../core/document.ts'
import { formatNumber } from '../../../core/text/numerals.ts'
import type { Fault } from './check.ts'
import { figuresIn, type Figure } from './parse/amounts.ts'
import { bodyOf, type Paragraph } from './parse/paragraphs.ts'
import { after } from './parse/text.ts'

type Role = 'gross' | 'net' | 'tax' | 'rate'

const TAX = '(?:VAT|GST|(?:sales )?tax)'
const MENTIONS_TAX = new RegExp(`税|\\b${TAX}\\b`, 'i')
/** What may stand between a label and its figure, the amount in words among it. */
const LINK =
  '(?:[\\s:：,，()（）]|[为是计共即]|人民币|金额|[大小]写|合计|[零壹贰叁肆伍陆柒捌玖拾佰仟万亿元圆角分整]|\\b(?:is|of|at|be|shall|amounts? to|comes to|payable)\\b)*$'
const WITHOUT = `(?:excluding|excl\\.?|exclusive of|before|net of) ${TAX}`
const WITH = `(?:including|incl\\.?|inclusive of) ${TAX}`
const LABELS = Object.entries({
  net: `(?:不含(?:增值)?税|未税|税前)的?(?:合同)?总?(?:价[款格]?|金额|额)?|\\bnet (?:price|amount|fee|total)|\\bsubtotal|${WITHOUT}`,
  tax: `(?<![含免])(?:增值)?税[额金款]|(?<![含免])增值税|(?<!(?:including|incl\\.?|inclusive of) )\\b${TAX}(?: amount)?(?: \\(?(?:at )?[\\d.]+%)?`,
  gross: `含(?:增值)?税的?(?:合同)?总?(?:价[款格]?|金额|额)?|价税合计|总(?:价[款格]?|金额|额)|合同(?:金额|价[款格]?)|\\b(?:total|gross)(?: price| amount| fee)?|${WITH}`,
}).map(([role, label]) => [role as Role, new RegExp(`(?:${label})${LINK}`, 'i')] as const)
const NET_AFTER = new RegExp(`^[\\s,]*(?:[(（]不含(?:增值)?税[)）]|\\(?${WITHOUT}|plus (?:[\\d.]+% )?${TAX})`, 'i')
const GROSS_AFTER = new RegExp(`^[\\s,]*(?:[(（]含(?:增值)?税[)）]|\\(?${WITH}(?! (?:of|at) ))`, 'i')
const RATE_BEFORE = new RegExp(`(?:税率|增值税|\\b${TAX}(?: rate)?)${LINK}`, 'i')
const RATE_AFTER = new RegExp(`^的?(?:增值税|税率| ${TAX})`, 'i')
/** Something else goes into the total, or another tax comes off it. */
const MORE_PARTS =
  /所得税|个税|工资|关税|消费税|运费|暂[列估]|优惠|折扣|单价|\b(?:income|withh\w+|shipping|freight|discount|deposit|each|per)\b/i
/** A price is often set out in a line for each part. */
const MOST_LINES = 4

function roleOf({ text }: Paragraph, figure: Figure): Role | undefined {
  const [lead, tail] = [text.slice(Math.max(0, figure.start - 70), figure.start), after(text, figure.end)]
  if (figure.kind === 'percent') return RATE_BEFORE.test(lead) || RATE_AFTER.test(tail) ? 'rate' : undefined
  if (figure.kind !== 'money') return undefined
  if (NET_AFTER.test(tail)) return 'net'
  return GROSS_AFTER.test(tail) ? 'gross' : LABELS.find(([, label]) => label.test(lead))?.[0]
}

/** The figures by their part in a price; null where one part has two values, so that there are several prices. */
function partsOf(lines: readonly Paragraph[]): Partial<Record<Role, Figure>> | null {
  const parts: Partial<Record<Role, Figure>> = {}
  for (const line of lines) {
    if (MORE_PARTS.test(line.text) || line.text.length > 1000) return null
    for (const figure of figuresIn(line)) {
      const role = roleOf(line, figure)
      if (role && (parts[role] ??= figure).value !== figure.value) return null
    }
  }
  return parts
}

function check({ gross, net, tax, rate }: Partial<Record<Role, Figure>>): Fault | null {
  const amounts = [gross, net, tax].filter((figure) => figure !== undefined)
  if (new Set(amounts.map(({ currency }) => currency)).size > 1) return null
  // 20万元 is exact; 18.87万元 was rounded.
  const slack = amounts.reduce((sum, { step, text }) => sum + (text.includes('.') ? step : Math.min(step, 1) / 2), 0)
  const compare = (at: Figure, value: number, working: string): Fault | null => {
    if (Math.abs(at.value - value) <= slack) return null
    const sum = `${working} = ${formatNumber(Math.round(value * 100) / 100)}`
    return {
      at,
      related: [...amounts, ...(rate ? [rate] : [])].filter((figure) => figure !== at),
      reason: {
        en: `The tax does not follow: ${sum}, but the text says ${at.text}.`,
        zh: `价税不符：${sum}，但文中写的是 ${at.text}。`,
      },
    }
  }
  const share = (rate?.value ?? 0) / 100
  const sum = gross && net && tax ? compare(gross, net.value + tax.value, `${net.text} + ${tax.text}`) : null
  if (!rate) return sum
  if (net && tax) {
    const product = compare(tax, net.value * share, `${net.text} × ${rate.text}`)
    const fromGross = gross && compare(net, gross.value / (1 + share), `${gross.text} ÷ (1 + ${rate.text})`)
    // Where the total and the tax agree with each other, the price before tax is the odd one.
    const isNetWrong = sum && product && Math.abs((gross!.value * share) / (1 + share) - tax.value) <= slack
    return isNetWrong ? fromGross! : (product ?? sum)
  }
  // A "total" that equals the price before tax is that price.
  if (net && gross)
    return gross.value === net.value
      ? null
      : compare(gross, net.value * (1 + share), `${net.text} × (1 + ${rate.text})`)
  if (!gross || !tax || Math.abs(gross.value * share - tax.value) <= slack) return null
  return compare(tax, (gross.value * share) / (1 + share), `${gross.text} ÷ (1 + ${rate.text}) × ${rate.text}`)
}

/** A price before tax, its rate, its tax and its total that do not follow from one another. */
export function* taxFaults(document: DocumentSource): Generator<Fault> {
  const paragraphs = bodyOf(document)
  const isPart = (line?: Paragraph): boolean =>
    line !== undefined && !line.block.cell && line.text.length < 80 && Object.keys(partsOf([line]) ?? {}).length === 1
  for (let i = 0; i < paragraphs.length; i++) {
    if (!MENTIONS_TAX.test(paragraphs[i]!.text)) continue
    let [from, to] = [i, i + 1]
    if (isPart(paragraphs[i])) {
      if (isPart(paragraphs[i - 1])) from--
      while (isPart(paragraphs[to])) to++
      i = to - 1
    }
    const parts = to - from <= MOST_LINES ? partsOf(paragraphs.slice(from, to)) : null
    const fault = parts && check(parts)
    if (fault) yield fault
  }
}
