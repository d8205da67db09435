import { cellContext } from './grids.ts'
import { bodyOf, titleOf, type Paragraph } from './paragraphs.ts'
import { after, before, matches, mention, perDocument, type Mention } from './text.ts'

/** The place that defines a term; `text` is the term. */
export interface Definition extends Mention {
  paragraph: Paragraph
  /** The words that a short name stands for, where it is given in brackets after them. */
  meaning: string
  /** It only points to the real definition, or holds for one clause. */
  secondary: boolean
}

const TERM = "([A-Z][\\w’'&/-]*(?: [\\w’'&/-]+){0,6})"
const MEANS = '(?:means?|shall mean|(?:has|have|shall have) the meanings?|refers to|is defined as)\\b'
const PATTERNS = [
  new RegExp(`[“"‘]${TERM}[”"’](?: (?:or|and) [“"][^”"]{1,40}[”"])?[,:]? ${MEANS}`, 'dg'),
  new RegExp(
    `(?:\\((?<!\\w\\(|[a-z][A-Z][a-z]{1,20} \\((?="))|[,;] |and )(?:(?:each|together|collectively|jointly|individually|hereinafter|hereafter|referred to as|called|the|this|an?|each of them),? ){0,5}[“"‘]${TERM}[”"’](?=\\)|,? (?:and|or) [^()]{0,60}\\)|, which)`,
    'dg',
  ),
  new RegExp(
    `(?:hereinafter|referred to (?:herein |below )?as)(?: referred to as| called)? (?:the |an? )?[“"]${TERM}[”"]`,
    'dg',
  ),
  /(?:以下|下文?)(?:[简统合]称|称)为?[:：]?\s?(?:[“"「]([^”"」]{1,20})[”"」]|(《[^》]{1,20}》|[^“"「()（），。；、或]{1,12})(?=[)）]))/dg,
  /[(（](?:[简统合]称)为?[:：]?\s?[“"「]?([^“”"「」()（），。；]{1,14})[”"」]?[)）]/dg,
  /[“"「]([^”"」]{1,20})[”"」][:：，]?\s?(?:是指|系指|指(?![出导示定标南挥的（(]))/dg,
]
const UNQUOTED = new RegExp(
  `^(?:((?:[A-Z][\\w’'-]* ){0,4}[A-Z][\\w’'-]*):?\\s${MEANS}|([\\u4e00-\\u9fff]{2,12})[:：]\\s?(?:是指|系指|指(?![出导示定标南挥])))`,
)
const DEFINING_SECTION = /definitions?|interpretation|定义|释义/i

function definition(paragraph: Paragraph, start: number, end: number): Definition {
  const { block, text } = paragraph
  const lead = before(text, start, 120)
  const meaning = /([^，。；：:,;、()（）]*)[(（][^()（）]*$/.exec(lead)?.[1]?.trim() ?? ''
  const isLocal = /(?:in|purposes? of) this (?:section|clause|paragraph|article)|本[条款节]/i.test(lead)
  return {
    ...mention(block, start, end),
    paragraph,
    meaning,
    secondary: isLocal || /^\W*(?:has|have|shall have) the meaning/.test(after(text, end)),
  }
}

export const definitionsOf = perDocument((document): Definition[] =>
  bodyOf(document).flatMap((paragraph) => {
    const { text, block, section } = paragraph
    const spans = new Map<number, number>()
    if (/[“"‘「称]/.test(text)) {
      for (const match of PATTERNS.flatMap((pattern) => matches(text, pattern))) {
        const span = (match.indices![1] ?? match.indices![2])!
        const isAside =
          /^(?:[,;] |and )/.test(match[0]) &&
          !/\([^()]*\b(?:each|together|collectively|the|an?)\b[^()]*$/.test(before(text, span[0], 120))
        const isCompared =
          /\bterms [“"][^.]*$/.test(before(text, span[0], 120)) &&
          /^\W+mean (?:\w+ )?the same/.test(after(text, span[1]))
        if (!isAside && !isCompared) spans.set(...span)
      }
    }
    if (spans.size === 0 && DEFINING_SECTION.test(section.title + (section.parent?.title ?? ''))) {
      const title = titleOf(paragraph)
      const context = block.cell?.column === 0 ? cellContext(document, block.id) : null
      const inTable =
        context && /^(?:means|has the meaning|是?指)/.test(context.row[1]?.text ?? '')
          ? title.replace(/[“”"]/g, '')
          : undefined
      const term = inTable ?? UNQUOTED.exec(title)?.slice(1).find(Boolean)
      if (term && text.includes(term)) spans.set(text.indexOf(term), text.indexOf(term) + term.length)
    }
    return [...spans].toSorted(([a], [b]) => a - b).map(([start, end]) => definition(paragraph, start, end))
  }),
)
