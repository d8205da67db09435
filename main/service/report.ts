import type { BlockId } from '../core/block.ts'
import type { DocumentSource, Unread } from '../core/document.ts'
import type { Review } from '../core/edit/review.ts'
import type { Category, State, Suggestion } from '../core/edit/suggestion.ts'
import { inLanguage, languageOf, type Language, type Wording } from '../core/wording.ts'
import { addUsage, noUsage } from '../llm/tokens.ts'
import type { Usage } from '../llm/types.ts'
import { coveragesOf, uncheckedIn, type Checker, type Coverage } from './coverage.ts'
import type { Session } from './session.ts'

interface ReportedPlace {
  paragraph: BlockId
  paragraphText: string
  start: number
  end: number
}

export interface ReportedSuggestion extends ReportedPlace {
  original: string
  replacement: string | null
  reason: string
  category: Category
  source: string
  state: State
  heading?: string
  clause?: string
  related?: ReportedPlace[]
  unverified?: boolean
  unreviewed?: boolean
  confirmedBy?: string
  round?: number
  dimension?: string
  gate?: string
  gateReason?: string
}

export interface ReportedCoverage extends Record<'checked' | 'failed' | 'skipped' | 'unread' | 'empty', number> {
  causes: { state: string; code: string; reason: string; paragraphs: BlockId[] }[]
}

/** Format version 1. Later versions of Stet may add fields, and never change these. */
export interface Report {
  version: 1
  file: string
  complete: boolean
  unchecked: BlockId[]
  suggestions: ReportedSuggestion[]
  heldBack: ReportedSuggestion[]
  usage: Usage
  /** By the key of each checker, such as `builtIn` and `model`; null for one that was not asked. */
  coverage: { [checker: string]: ReportedCoverage | Unread | null; notRead: Unread }
}

/** A paragraph such as "¥1,000", "5 kW" or "USD 300" is in no language of its own. */
const HAS_WORDS = /\p{Script=Han}|[A-Za-z]{2}[,;:]? [a-z]{2}|[A-Za-z]{3}(?:\W{1,3}[A-Za-z]{2,}){2}/u
const SAMPLED_BLOCKS = 200
const languages = new WeakMap<DocumentSource, Language | null>()

function languageOfDocument(document: DocumentSource): Language | null {
  if (!languages.has(document)) {
    const worded = document.blocks.filter(({ text }) => HAS_WORDS.test(text))
    const sample = worded.filter((_, i) => i % Math.ceil(worded.length / SAMPLED_BLOCKS) === 0)
    languages.set(document, languageOf(sample.map(({ text }) => text.slice(0, 200)).join('\n')))
  }
  return languages.get(document)!
}

/** A reason is read beside its paragraph, perhaps by someone else, so it takes its language, or else the document's. */
export function wordedFor({ document }: Session, { seen }: Suggestion, wording: Wording, fallback: Language): string {
  const own = languageOf(seen.text)
  return inLanguage(wording, (HAS_WORDS.test(seen.text) ? own : (languageOfDocument(document) ?? own)) ?? fallback)
}

/** In document order. `written` is the review that the copy was made from: a rival that lost there is outdated. */
export function reportedSuggestions(session: Session, written: Review, language: Language): ReportedSuggestion[] {
  const { review } = session
  const entries = review.suggestions().map((suggestion) => {
    const { seen, category, source, heldBack, unverified, unreviewed, confirmedBy, round, dimension } = suggestion
    const place = review.placeOf(suggestion)
    const index = review.baseBlock(place.block)?.index ?? 0
    const { heading, clause } = session.locations[index] ?? {}
    const { original, replacement } = review.show(suggestion)
    const reported: ReportedSuggestion = {
      paragraph: place.block,
      paragraphText: seen.text,
      start: seen.start,
      end: seen.end,
      original,
      replacement,
      reason: wordedFor(session, suggestion, suggestion.reason, language),
      category,
      source,
      state:
        written.stateOf(written.suggestion(suggestion.id)!) === 'outdated' ? 'outdated' : review.stateOf(suggestion),
      heading,
      clause,
      related: suggestion.related?.map(({ block, start, end }) => {
        return { paragraph: block, paragraphText: review.baseBlock(block)?.text ?? '', start, end }
      }),
      unverified,
      unreviewed,
      confirmedBy,
      round,
      dimension,
      gate: heldBack?.gate,
      gateReason: heldBack && wordedFor(session, suggestion, heldBack.reason, language),
    }
    return { index, reported, tie: `${reported.replacement} ${source}` }
  })
  return entries
    .sort((a, b) => a.index - b.index || a.reported.start - b.reported.start || (a.tie < b.tie ? -1 : 1))
    .map(({ reported }) => reported)
}

export function buildReport(
  session: Session,
  written: Review,
  checkers: readonly Checker[],
  language: Language,
): Report {
  const { blocks, unread } = session.document
  const coverages = coveragesOf(session, checkers)
  const unchecked = uncheckedIn(blocks, coverages)
  const summarise = ({ counts, causes }: Coverage): ReportedCoverage => ({
    ...counts,
    causes: causes.map(({ state, code, message, blocks: paragraphs }) => {
      return { state, code, reason: message[language], paragraphs }
    }),
  })
  const all = reportedSuggestions(session, written, language)
  return {
    version: 1,
    file: session.name,
    complete: unchecked.length === 0,
    unchecked,
    suggestions: all.filter(({ gate }) => gate === undefined),
    heldBack: all.filter(({ gate }) => gate !== undefined),
    usage: checkers.flatMap((checker) => checker.usage?.(session) ?? []).reduce(addUsage, noUsage()),
    coverage: {
      ...Object.fromEntries(Object.entries(coverages).map(([key, coverage]) => [key, coverage && summarise(coverage)])),
      notRead: unread,
    },
  }
}

/** Why paragraphs failed or were skipped, under every checker. */
export function causesIn({ coverage }: Pick<Report, 'coverage'>): ReportedCoverage['causes'] {
  return Object.values(coverage).flatMap((entry) => (entry && 'causes' in entry ? entry.causes : []))
}

const PIECE_LENGTH = 2 ** 20

/** The report as indented JSON, in pieces: every suggestion repeats its paragraph, so the whole may fit no string. */
export function* reportText(report: Report): Generator<string> {
  const json = (value: unknown, indent: string): string =>
    JSON.stringify(value, null, 2).replaceAll('\n', `\n${indent}`)
  let text = '{'
  for (const [i, [key, value]] of Object.entries(report)
    .filter(([, each]) => each !== undefined)
    .entries()) {
    text += `${i > 0 ? ',' : ''}\n  "${key}": `
    if (!Array.isArray(value) || value.length === 0) {
      text += json(value, '  ')
      continue
    }
    for (const [j, item] of value.entries()) {
      text += `${j > 0 ? ',' : '['}\n    ${json(item, '    ')}`
      if (text.length < PIECE_LENGTH) continue
      yield text
      text = ''
    }
    text += '\n  ]'
  }
  yield `${text}\n}\n`
}
