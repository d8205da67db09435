import type { DocumentSource } from '../../../core/document.ts'
import { anyNumber, formatNumber, SMALL_NUMERALS } from '../../../core/text/numerals.ts'
import type { Fault } from './check.ts'
import { figuresIn, type Figure } from './parse/amounts.ts'
import { bodyOf, type Paragraph } from './parse/paragraphs.ts'
import { folded } from './parse/rivals.ts'
import { after, before } from './parse/text.ts'

interface Share extends Figure {
  /** The words of its clause on each side. */
  lead: string
  tail: string
}

const PAYMENT =
  /支付|[预拨]付|付[款清]|结[算清]|[进到验]?[度货收尾余]款|质[保量](?:保证)?金|\b(?:pa(?:y|id|yable|yment)|due|invoiced?|deposit|retention|(?:up)?on (?:sign|deliver|complet|accept|execut)\w+)\b/i
const NO_INSTALMENT =
  /税|违约|滞纳|利[率息]|罚|赔|履约|保函|折扣|优惠|[上下]浮|\b(?:tax|VAT|GST|interest|late|penalty|damages|discount|bond|guarantee|per (?:annum|month|day|week))\b/i
/** Running totals, progress, conditions and alternatives: the percentages are no parts of one whole. */
const NO_PARTITION =
  /付[至到]|累计|达到|完成[^，。；]{0,8}\d+%|其中|每[月季期]|[已当]完|不[超低少高]|以[上下内]|[如若]|否则|占\d|\d{4}年(?!\d)|退|取消|或者?按|\b(?:up to|cumulative|of which|at least|more than|less than|if|unless|cancel\w*|refund\w*|each|% complet\w+)\b/i
const REMAINDER = /余|尾款|其他|\b(?:balance|remain\w+|rest|others?)\b/i
const COUNT = new RegExp(
  `分为?([${SMALL_NUMERALS}]|\\d)个?(?:期|次|笔|阶段)|\\b(two|three|four|five|six|\\d) (?:\\(\\d\\) )?(?:instal?lments|payments|stages)`,
  'i',
)
const HOLDING = /(?:持股|持有|出资|股权)[^\d]{0,8}$|\b(?:holds?|owns?) $/
const WEIGHT =
  /(?:权重|(?:[术务格价]分|部分|成绩|考试)(?:占比?|比[例重]))[为是:：\s]*$|\bweight(?:ed|ing)?(?: of| at| is|:)? $/i
const CLAUSE_END = /[，。；;]|[,.] /

function sharesIn(paragraph: Paragraph): Share[] {
  const { text } = paragraph
  if (!text.includes('%') || text.length > 2000) return []
  return figuresIn(paragraph)
    .filter(({ kind }) => kind === 'percent')
    .map((figure) => ({
      ...figure,
      lead: before(text, figure.start, 80).split(CLAUSE_END).at(-1)!,
      tail: after(text, figure.end, 80).split(CLAUSE_END)[0]!,
    }))
}

const sumOf = (shares: readonly Share[]): number => shares.reduce((sum, { value }) => sum + value, 0)

/** Allows for thirds that were rounded. */
function isWhole(shares: readonly Share[]): boolean {
  return Math.abs(sumOf(shares) - 100) <= shares.reduce((slack, { step }) => slack + step / 2, 0)
}

function fault(shares: readonly Share[]): Fault[] {
  const working = `${shares.map(({ text }) => text).join(' + ')} = ${formatNumber(sumOf(shares))}%`
  return folded(shares, { en: `The shares do not make 100%: ${working}.`, zh: `各项比例之和不是 100%：${working}。` })
}

/** A remainder without a percentage of its own makes up any shortfall. */
function leavesRemainder(text: string): boolean {
  return text.split(CLAUSE_END).some((clause) => REMAINDER.test(clause) && !clause.includes('%'))
}

function instalments(shares: readonly Share[], text: string, intro: string): Fault[] {
  const paid = shares.filter(({ lead, tail }) => !NO_INSTALMENT.test(lead + tail.split(/[(（]/)[0]))
  const count = COUNT.exec(intro + text)
    ?.slice(1)
    .find(Boolean)
  const [sum, isCounted] = [sumOf(paid), count !== undefined && anyNumber(count) === paid.length]
  const isSchedule =
    isCounted ||
    (!count && paid.length >= 3 && paid.filter(({ lead, tail }) => PAYMENT.test(lead + tail)).length >= paid.length - 1)
  if (!isSchedule || !PAYMENT.test(intro + text) || NO_PARTITION.test(text.replace(/如下|以下/g, ''))) return []
  if (isWhole(paid) || isWhole(shares) || Math.abs(sum - 100) > 30 || (sum < 100 && leavesRemainder(text))) return []
  // A retention may be held out of the last payment.
  const isPartOfAnother = (share: Share): boolean =>
    /保证?金|retention/i.test(share.lead + share.tail) && isWhole(paid.filter((other) => other !== share))
  return !isCounted && paid.some(isPartOfAnother) ? [] : fault(paid)
}

/** Holdings may leave out small holders, so only too much is wrong. Weights must make the whole. */
function proportions(shares: readonly Share[], text: string): Fault[] {
  const sum = sumOf(shares)
  if (shares.length < 2 || isWhole(shares) || Math.abs(sum - 100) > 20) return []
  if (/其中|合计|间接|子公司|[前后]|分别|\b(?:of which|which|indirect\w*|subsidiar\w+|before|after)\b/i.test(text))
    return []
  const isHeld =
    sum > 100 &&
    shares.every(({ lead }) => HOLDING.test(lead) && !/持有.*(?:公司|集团)/.test(lead)) &&
    !/% of (?!the (?:shares|[Cc]ompany))/.test(text)
  const isWeighed =
    shares.every(({ lead }) => WEIGHT.test(lead)) && (sum > 100 || (shares.length > 2 && !leavesRemainder(text)))
  return isHeld || isWeighed ? fault(shares) : []
}

/** Instalments, holdings and weights that do not make 100%, in one paragraph or in a line for each. */
export function* shareFaults(document: DocumentSource): Generator<Fault> {
  const paragraphs = bodyOf(document)
  for (let i = 0; i < paragraphs.length;) {
    const [first, intro] = [paragraphs[i]!, paragraphs[i - 1]?.text ?? '']
    const shares = sharesIn(first)
    const isLine = ({ block, label, text }: Paragraph): boolean =>
      !block.cell && label?.style === first.label?.style && text.split('%').length <= 3
    let [end, text] = [i + 1, first.text]
    if (shares.length > 0 && isLine(first) && (shares.length === 1 || first.label)) {
      for (; paragraphs[end]?.text.includes('%') && isLine(paragraphs[end]!) && end < i + 12; end++) {
        shares.push(...sharesIn(paragraphs[end]!))
        text += `；${paragraphs[end]!.text}`
      }
    }
    i = end
    if (shares.length < 2) continue
    const following = paragraphs[end]?.text ?? ''
    // What is short may be settled in the next line.
    const goesOn = sumOf(shares) < 100 && (REMAINDER.test(following) || /质保金|保证金|retention|%/i.test(following))
    const faults = [...instalments(shares, text, intro.includes('%') ? '' : intro), ...proportions(shares, text)]
    if (!(goesOn || (sumOf(shares) < 100 && intro.includes('%')))) yield* faults.slice(0, 1)
  }
}
