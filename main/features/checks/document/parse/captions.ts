import { anyNumber, SMALL_NUMERALS } from '../../../../core/text/numerals.ts'
import { bodyOf, proseOf, type Paragraph } from './paragraphs.ts'
import { after, before, endOf, matches, mention, perDocument, type Mention } from './text.ts'

/** "Figure 3.2b", as a caption or as a reference to one. */
export interface Numbered extends Mention {
  /** `图`, `表`, `附图`, `附表`, `figure` or `table`. */
  kind: string
  /** The chapter or appendix before the last number; empty where there is none. */
  chapter: string
  number: number
  /** The b of 3b. */
  letter: string
  paragraph: Paragraph
}

const NUMBER = '(?:([A-Z]|\\d{1,3}(?:[.-]\\d{1,2}(?=[.-]\\d))*)[.\\-–—－]|([A-Z]))?(\\d{1,4})(?!\\d)'
const LETTER = '(?:([a-h])\\b|\\s?[(（]([a-h])[)）])?'
const CAPTION = new RegExp(
  `^\\s*(附?[图表]|Figure|Fig\\.?|Table|FIGURE|TABLE)\\s*(?:${NUMBER}|([${SMALL_NUMERALS}]{1,3})(?=[\\s:：、]))${LETTER}`,
)
const SENTENCE =
  /^\s*(?:[(（][^()（）]{1,12}[)）]\s?)?(?:[a-z]{2,}|[,，、~～]|[的中为是和与及至]|所示|显示|表明|给出|列出|展示|说明了|描述|反映|可[以见知]|(?:汇总|总结|比较|对比|统计|呈现)了)/
const CONTINUED = /[(（]\s?续|续表|续[)）]|\bcont(?:inued|['’]?d|\.)/i
const REFERENCE = new RegExp(
  `附?[图表](?=\\s?[A-Z]?[.-]?\\d)|(?<=[见如])附?[图表](?=[${SMALL_NUMERALS}])|\\b(?:[Ff]igure|[Ff]ig|[Tt]able|FIGURE|TABLE)(s?)\\b\\.?`,
  'g',
)
const FIRST = new RegExp(`^\\s?(?:${NUMBER}|([${SMALL_NUMERALS}]{1,3}))${LETTER}`)
const FURTHER = new RegExp(
  `^(\\s?(?:[,，、和与及&]|,? and|,? or)\\s?|\\s?(?:[~～–—至到-]|to|through)\\s?(?:附?[图表]|Figure |Table )?)${NUMBER}${LETTER}`,
)
/** 代表3人 and 试图2次 hold no reference. */
const ORDINARY_WORD = /(?:[代发外仪手钟电水报列量]表|[试企意地视蓝绘制版]图)$/
const COUNTED = /^\s?(?:[%个张份幅人名次项套台只块年月万元条篇种]|legs?\b|times\b|percent\b)/

function kindOf(word: string): string {
  return /^f/i.test(word) ? 'figure' : /^t/i.test(word) ? 'table' : word
}

export function keyOf({ kind, chapter, number }: Pick<Numbered, 'kind' | 'chapter' | 'number'>): string {
  return `${kind} ${chapter} ${number}`
}

function captionIn(paragraph: Paragraph): (Numbered & { continued: boolean }) | null {
  const { block, text, fields } = paragraph
  const automatic = CAPTION.exec(block.label ?? '')
  const match = automatic ?? CAPTION.exec(text)
  if (!match) return null
  const rest = automatic ? text : text.slice(match[0].length)
  const isMarked =
    automatic || /caption|题注/i.test(block.styleName ?? '') || fields.some(({ code }) => /^\s*SEQ\b/i.test(code))
  // A Chinese title may open with a program's name, and a bare "Table2" in a text box is part of a drawing.
  const words = /^[附图表]/.test(match[1]!) ? rest.replace(/^\s*[a-z]/, 'A') : rest
  if (
    !isMarked &&
    (SENTENCE.test(words) ||
      (block.inTextBox && !rest.trim()) ||
      (!/^\s?[.:：]/.test(rest) && (rest.length > 150 || /，.*。\s*$/.test(rest))))
  )
    return null
  return {
    ...mention(block, 0, automatic ? text.length : match[0].length),
    text: match[0].trim(),
    kind: kindOf(match[1]!),
    chapter: (match[2] ?? match[3] ?? '').replaceAll('-', '.'),
    number: anyNumber(match[4] ?? match[5]!) ?? 0,
    letter: match[6] ?? match[7] ?? '',
    paragraph,
    continued: CONTINUED.test(rest),
  }
}

const everyCaption = perDocument((document) => bodyOf(document).flatMap((paragraph) => captionIn(paragraph) ?? []))

export const captionsOf = perDocument((document): Numbered[] =>
  everyCaption(document).filter(({ continued }) => !continued),
)

/** `implied` marks the inside of a range. */
export type CaptionReference = Numbered & { implied?: boolean }

function referencesAt(paragraph: Paragraph, match: RegExpExecArray, hasChapters: boolean): CaptionReference[] {
  const { block, text } = paragraph
  const kind = kindOf(match[0])
  const first = FIRST.exec(after(text, endOf(match)))
  let end = endOf(match) + (first?.[0].length ?? 0)
  if (
    !first ||
    ORDINARY_WORD.test(before(text, endOf(match), 2)) ||
    COUNTED.test(after(text, end)) ||
    /^,\d{3}/.test(after(text, end))
  )
    return []
  const make = (start: number, chapter: string, number: number): CaptionReference => ({
    ...mention(block, start, end),
    kind,
    chapter,
    number,
    letter: '',
    paragraph,
  })
  const range = (from: number, to: CaptionReference): CaptionReference[] =>
    Array.from({ length: Math.min(Math.max(to.number - from - 1, 0), 100) }, (_, i) => ({
      ...to,
      number: from + 1 + i,
      implied: true,
    }))
  const [chapter, number] = [(first[1] ?? first[2] ?? '').replaceAll('-', '.'), anyNumber(first[3] ?? first[4]!) ?? 0]
  // Where captions have no chapter numbers, "Figs 2-4" is a range.
  const isRange = !hasChapters && /^\d+$/.test(chapter) && Number(chapter) < number && !first[0].includes('.')
  const found = [make(match.index, isRange ? '' : chapter, number)]
  if (isRange) found.unshift(make(match.index, '', Number(chapter)), ...range(Number(chapter), found[0]!))
  for (let more = FURTHER.exec(after(text, end)); more; more = FURTHER.exec(after(text, end))) {
    const isList = /[,，、和与及&]|and|or/.test(more[1]!)
    const start = end + more[1]!.length
    end += more[0].length
    if (COUNTED.test(after(text, end)) || (isList && (/^[a-z]/i.test(kind) ? !match[1] : /[,，]/.test(more[1]!)))) break
    const [last, next] = [found.at(-1)!, make(start, (more[2] ?? more[3] ?? '').replaceAll('-', '.'), Number(more[4]))]
    next.chapter ||= last.chapter
    found.push(...(isList ? [] : range(last.number, next)), next)
  }
  return found
}

export const captionReferencesOf = perDocument((document): CaptionReference[] => {
  const captionEnds = new Map(everyCaption(document).map(({ block, text }) => [block, text.length]))
  const withChapters = new Set(
    captionsOf(document)
      .filter(({ chapter }) => /\d/.test(chapter))
      .map(({ kind }) => kind),
  )
  return proseOf(document).flatMap((paragraph) =>
    matches(paragraph.text, REFERENCE)
      .filter(({ index }) => index >= (captionEnds.get(paragraph.block.id) ?? 0))
      .flatMap((match) => referencesAt(paragraph, match, withChapters.has(kindOf(match[0])))),
  )
})
