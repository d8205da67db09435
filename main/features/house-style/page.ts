import type { Proposal } from '../../core/edit/suggestion.ts'
import type { Review } from '../../core/edit/review.ts'
import type { Margins, PaperSize } from '../../core/format.ts'
import type { Bilingual } from '../../core/wording.ts'
import type { WordDocument } from '../../docx/document.ts'
import { readMargins, readPaper } from '../../docx/read/properties.ts'
import { sourceOf, type Context } from './context.ts'
import { isSamePaper, paperName, SIDES } from './style.ts'
import { inCentimetres } from './units.ts'

export interface Page {
  paper?: PaperSize
  isLandscape: boolean
  margins: Margins
  /** How much of the file the section holds, in bytes. */
  length: number
}

const CHINESE_SIDES = { top: '上', bottom: '下', left: '左', right: '右' }
/** A millimetre. */
const TOLERANCE = 2.9
const NOTHING_SEEN = { text: '', start: 0, end: 0 }

/** Each section's page as it is now, the main one first: the longest that stands upright. */
export function pagesOf(document: WordDocument, review: Review): Page[] {
  const accepted = review.changes({ blocks: [] })
  const { sections } = document.stories[0]
  const pages = sections.map((section, i): Page => {
    const { isLandscape = false, ...paper } = readPaper(section) ?? {}
    return {
      paper: accepted.paper ?? ('width' in paper ? (paper as PaperSize) : undefined),
      isLandscape,
      margins: { ...readMargins(section), ...accepted.margins },
      length: section.start - (sections[i - 1]?.start ?? 0),
    }
  })
  return pages.sort((a, b) => Number(a.isLandscape) - Number(b.isLandscape) || b.length - a.length)
}

export function* pageFaults(context: Context, pages: readonly Page[]): Generator<Proposal> {
  const [main] = pages
  const { style } = context
  const source = sourceOf(context)
  const worded = (headline: Bilingual): Omit<Proposal, 'op' | 'source'> => ({
    category: 'format',
    headline,
    reason: { en: `${headline.en} ${source.en}.`, zh: `${headline.zh}（${style ? source.zh : '与其他各节不一致'}）。` },
    seen: NOTHING_SEEN,
  })
  const paper = style ? style.paper : main?.paper
  // A sheet on its side may be larger on purpose, for a drawing or a wide table.
  const odd =
    paper && pages.find((page) => page.paper && !isSamePaper(page.paper, paper) && (page === main || !page.isLandscape))
  if (odd) {
    const [from, to] = [paperName(odd.paper!), paperName(paper)]
    const headline = { en: `The paper is ${from}, not ${to}`, zh: `纸张为 ${from}，应为 ${to}` }
    yield { ...worded(headline), source: 'format-paper', op: { kind: 'paper', paper } }
  }

  const wrong = SIDES.flatMap((side) => {
    const [found, allowed] = [main?.margins[side], style?.margins?.[side]]
    const isRight = found === undefined || !allowed || allowed.some((value) => Math.abs(value - found) <= TOLERANCE)
    return isRight ? [] : [{ side, from: inCentimetres(found), to: allowed[0]! }]
  })
  if (wrong.length === 0) return
  const headline = {
    en: `Margins: ${wrong.map(({ side, from, to }) => `${side} is ${from}, not ${inCentimetres(to)}`).join('; ')}`,
    zh: wrong.map(({ side, from, to }) => `${CHINESE_SIDES[side]}边距为 ${from}，应为 ${inCentimetres(to)}`).join('；'),
  }
  const margins = Object.fromEntries(wrong.map(({ side, to }) => [side, to]))
  yield { ...worded(headline), source: 'format-margins', op: { kind: 'margins', margins } }
}
