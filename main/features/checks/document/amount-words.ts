import type { DocumentSource } from '../../../core/document.ts'
import { formatNumber } from '../../../core/text/numerals.ts'
import { defineCheck, type Fault } from './check.ts'
import { figuresIn, scaleNamedIn, spelledIn, type Figure, type Spelled } from './parse/amounts.ts'
import { cellContext, rowText, type Cell, type CellContext } from './parse/grids.ts'
import { proseOf, type Paragraph } from './parse/paragraphs.ts'
import { after, before, clip } from './parse/text.ts'

const WORTH_READING = /[壹贰貳叁參叄肆伍陆陸柒捌玖拾(（]|即|dollars|pounds|euros?\b|in words/i
/** All that may stand between a number and its repetition. */
const FILLER =
  /[\s:：,，;；()（）[\]【】_/¥￥.-]|[大小]写|金额|数字|人民币|[美欧港]元|共计|合计|[即为计是整元]|\b(?:in (?:words|figures|numbers)|amount|say|being|that is|i\.e|only|US|USD|RMB|dollars|euros?|pounds|sterling)\b/gi
const REPEATS = /[(（[【]|[大小]写|即|in (?:words|figures|numbers)|\bsay\b|\bbeing\b|that is|i\.e\./i
const NAMES_FORM = /[大小]\s*写|in (?:words|figures|numbers)/i
const UNIT =
  /^\s?(?:个?(?:工作日|日历[天日]|自然日|月|小时)|[日天年周份套台名人次倍件]|(?:(?:business|working|calendar) )?(?:day|week|month|year|hour)s?\b)/i
/** In "Phase two (3)" and 第三（2）款 the two numbers mean different things. */
const ORDINAL_LEAD =
  /(?:[第表图初高]|附件|附录|\b(?:phase|stage|step|group|part|chapter|section|clause|article|table|figure|level|type|class|grade|question|item|option|day|week|year|round|wave|tier|lot|volume|no|which))\s?$/i

function agrees(words: Spelled, figure: Figure, scale = 1): boolean {
  const scales = figure.hasUnit ? [1] : [1, scale]
  return scales.some((factor) => {
    const step = figure.step * factor
    // 128.65万元 may be a rounding of the words; 128万元 is not.
    const slack = step > 1 && step <= 100 ? step / 2 : 0
    return Math.abs(words.value - figure.value * factor) <= slack + 0.004
  })
}

/** 大写 or an amount in English words: only brackets and words such as 小写 may lie between it and its figure. */
function repeatsAmount(lead: string, gap: string, figure: Figure, afterFigure: string): boolean {
  // 壹万元（500元/台） gives a total and a unit price.
  const isPerUnit = /^\s*[/每]/.test(afterFigure) && !/每|单价|月租/.test(lead)
  if (figure.kind === 'percent' || isPerUnit || gap.replace(FILLER, '') !== '') return false
  if (figure.kind === 'money') return REPEATS.test(gap) || /^[\s/]*$/.test(gap) || /^[¥￥]/.test(figure.text)
  const isItemNumber = figure.value <= 30 && /^[)）]/.test(afterFigure)
  return REPEATS.test(gap) && !UNIT.test(afterFigure) && !isItemNumber
}

/** "thirty (30) days" and the like: one form must fill a bracket right after the other. */
function repeatsCount(gap: string, tail: string, words: Spelled, figure: Figure): boolean {
  const [unit, innerUnit] = [UNIT.exec(gap)?.[0] ?? '', UNIT.exec(tail)?.[0] ?? '']
  const outside = /^\s?[)）\]](.*)/s.exec(tail.slice(innerUnit.length))?.[1]
  const opens = /^\s?[(（[]\s?(?:大写[:：]?)?$/.test(gap.slice(unit.length))
  if (!opens || outside === undefined || (innerUnit && innerUnit.trim() !== unit.trim())) return false
  if (words.kind === 'percent') return figure.kind !== 'money'
  if (figure.kind === 'percent') return /^\s?(?:%|per ?cent)/.test(outside)
  if (figure.kind === 'money') return words.kind === 'money' || words.value >= 100
  const isYear = /^(?:19|20)\d\d$/.test(figure.text) && words.value < 1000
  if (words.kind === 'money' || isYear || (figure.step !== 1 && Number.isInteger(words.value))) return false
  return Boolean(unit) || UNIT.test(outside) || (/^[a-z]/i.test(words.text) && /^[ -][A-Za-z]/.test(outside))
}

function isRepetition(text: string, words: Spelled, figure: Figure): boolean {
  const [first, second] = words.start < figure.start ? [words, figure] : [figure, words]
  if (second.start - first.end > 40) return false
  const gap = text.slice(first.end, second.start)
  if (words.formal) return repeatsAmount(before(text, first.start, 12), gap, figure, after(text, figure.end))
  return !ORDINAL_LEAD.test(before(text, first.start)) && repeatsCount(gap, after(text, second.end), words, figure)
}

function mismatch(words: Spelled, figure: Figure): Fault {
  const [spelled, value] = [clip(words.text), formatNumber(words.value) + (words.kind === 'percent' ? '%' : '')]
  return {
    at: figure,
    related: [words],
    reason: {
      en: `The words “${spelled}” mean ${value}, but the figure is ${figure.text}.`,
      zh: `“${spelled}”即 ${value}，与数字 ${figure.text} 不一致。`,
    },
  }
}

/** Figures that could be an amount: money, or a number that stands alone or after 小写. */
function looseAmounts(paragraph: Paragraph): Figure[] {
  const { text, label } = paragraph
  return figuresIn(paragraph).filter(
    (figure) =>
      figure.kind === 'money' ||
      (figure.kind === 'number' &&
        figure.text.length > 2 &&
        (figure.start >= (label?.end ?? 0) || figure.text === text.trim()) &&
        /^$|(?:[:：]|小写[)）]?)$/.test(text.slice(0, figure.start).trim()) &&
        /^[\s。.)）]*$/.test(after(text, figure.end))),
  )
}

function amountsInRow(row: readonly Cell[], { grid }: CellContext): Figure[] {
  return row
    .filter(
      (cell) =>
        !/序号|编号|数量|单价|\b(?:no|qty|quantity|unit)\b/i.test(
          cell.colSpan > 1 ? '' : (grid.headers[cell.column] ?? ''),
        ),
    )
    .flatMap((cell) => cell.paragraphs.flatMap(looseAmounts))
}

const hasWords = (paragraph: Paragraph): boolean => spelledIn(paragraph).some((words) => words.formal)

/** The figures that a line of words on its own may repeat: in its row, or on the line or row beside it. */
function distantFigures(
  document: DocumentSource,
  paragraphs: readonly Paragraph[],
  index: number,
  words: Spelled,
): Figure[] {
  const paragraph = paragraphs[index]!
  const context = cellContext(document, paragraph.block.id)
  const named = NAMES_FORM.test(context ? rowText(context.row) + context.header : paragraph.text)
  const standsAlone = paragraph.text.replace(words.text, '').replace(FILLER, '').length <= 8
  const own = looseAmounts(paragraph)
  if (own.length > 0) {
    const between = paragraph.text.slice(Math.min(own[0]!.end, words.end), Math.max(own[0]!.start, words.start))
    return own.length === 1 &&
      NAMES_FORM.test(between) &&
      !/其中|单价|另|。/.test(between) &&
      !NAMES_FORM.test(before(paragraph.text, Math.min(own[0]!.start, words.start)))
      ? own
      : []
  }
  if (!context) {
    const beside = [paragraphs[index - 1], paragraphs[index + 1]].filter((other) => other !== undefined)
    const lines = beside.filter((other) => !other.block.cell && !hasWords(other))
    const marked = lines.filter((other) => NAMES_FORM.test(other.text))
    const opensWithForm =
      NAMES_FORM.test(paragraph.text.slice(0, words.start)) &&
      paragraph.text.replace(words.text, '').replace(FILLER, '').replace('。', '') === ''
    return (marked.length > 0 ? marked : opensWithForm ? lines.filter((other) => other === beside[0]) : []).flatMap(
      looseAmounts,
    )
  }
  if (!named && !standsAlone) return []
  // Unless the table says 大写, a figure further along the row has a label of its own.
  const place = context.row.indexOf(context.cell)
  const inRow = amountsInRow(named ? context.row : context.row.slice(Math.max(0, place - 1), place + 2), context)
  if (inRow.length > 0 || !named) return inRow
  return [context.cell.row - 1, context.cell.row + 1]
    .map((row) => context.grid.rows[row] ?? [])
    .filter((row) => /小\s*写|[合总]\s*[计价]|total|in figures/i.test(rowText(row)))
    .filter((row) => !row.some((cell) => cell.paragraphs.some(hasWords)))
    .flatMap((row) => amountsInRow(row, context))
}

function scaleAround(document: DocumentSource, paragraph: Paragraph, figure: Figure): number | undefined {
  const context = cellContext(document, figure.block)
  const around = context
    ? `${context.header} ${rowText(context.row)} ${context.grid.lead}`
    : before(paragraph.text, figure.start)
  return scaleNamedIn(around.replace(/[壹贰叁肆伍陆柒捌玖拾佰仟\d]\s?[万亿]元/g, ''))
}

function* find(document: DocumentSource): Generator<Fault> {
  const paragraphs = proseOf(document)
  for (const [index, paragraph] of paragraphs.entries()) {
    if (!WORTH_READING.test(paragraph.text)) continue
    const spelled = spelledIn(paragraph)
    const figures = spelled.length > 0 ? figuresIn(paragraph) : []
    const settled = new Set<Figure>()
    let next = 0
    for (const words of spelled) {
      while (next < figures.length && figures[next]!.start < words.end) next++
      let candidates = [figures[next - 1], figures[next]].filter(
        (figure): figure is Figure =>
          figure !== undefined && !settled.has(figure) && isRepetition(paragraph.text, words, figure),
      )
      if (
        candidates.length === 0 &&
        words.formal &&
        paragraph.text.length < 400 &&
        spelled.filter(({ formal }) => formal).length === 1
      ) {
        candidates = distantFigures(document, paragraphs, index, words)
      }
      const equal = candidates.find((figure) => agrees(words, figure, scaleAround(document, paragraph, figure)))
      const partner = equal ?? candidates.at(-1)
      if (partner) settled.add(partner)
      if (partner && !equal) yield mismatch(words, partner)
    }
  }
}

export const amountWords = defineCheck({
  id: 'amount-words',
  title: { en: 'Words against figures', zh: '大小写金额' },
  category: 'consistency',
  important: true,
  find,
})
