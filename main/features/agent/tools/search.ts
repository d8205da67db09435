import { z } from 'zod'
import type { Block } from '../../../core/block.ts'
import type { DocumentView } from '../../../core/document.ts'
import { withTimeLimit } from '../../../platform/bounded.ts'
import { paraIdOf } from '../../../service/tools/para-id.ts'
import { refusal } from '../../../service/tools/refusal.ts'
import { integer, takeWithin } from '../../../service/tools/tool.ts'
import { styledTexts } from '../docx-json/read.ts'
import { ALIGNMENTS, paragraphStyleOf, StyleNames, type Style } from '../docx-json/styles.ts'
import { flowOf } from '../flow.ts'
import { documentTool, story } from './tool.ts'

const PARAGRAPH_EXCERPT = 200
const MOST_RANGES = 20
const PATTERN_MILLISECONDS = 5000
/** A pattern with one of these can match a run and yet not the paragraph that holds it. */
const LOOKS_AT_EDGES = /[\^$]|\\[bB]|\(\?<?!/

const bound = z.number().optional()
const numberFilter = z.union([z.number(), z.strictObject({ gt: bound, gte: bound, lt: bound, lte: bound })]).nullish()
const flagOrIndex = z.union([z.boolean(), z.int()]).nullish()

const filtersSchema = z.strictObject({
  regex: z.string().nullish().describe('A JavaScript regular expression'),
  regexFlags: z.string().nullish().describe('Default "i"'),
  fontName: z.string().nullish(),
  fontSize: numberFilter,
  bold: z.boolean().nullish(),
  italic: z.boolean().nullish(),
  underline: flagOrIndex,
  color: z.string().nullish(),
  highlight: flagOrIndex,
  strikethrough: z.boolean().nullish(),
  superscript: z.boolean().nullish(),
  subscript: z.boolean().nullish(),
  alignment: z.enum(ALIGNMENTS).nullish(),
  styleName: z.string().nullish().describe('Part of the name'),
  lineSpacing: numberFilter,
})
type Filters = z.infer<typeof filtersSchema>
type Wanted = NonNullable<Filters[keyof Filters]>

interface Unit {
  block: Block
  text: string
  rStyle?: Style<'rS'>
}

function holds(key: string, wanted: Wanted, actual: unknown): boolean {
  if (typeof wanted === 'boolean') return wanted === Boolean(actual)
  if (typeof wanted === 'number') return wanted === actual
  if (typeof wanted === 'string') {
    const [a, b] = [String(actual).toLowerCase(), wanted.toLowerCase()]
    return key === 'styleName' ? a.includes(b) : a === b
  }
  const { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity } = wanted
  const value = Number(actual)
  return value > gt && value >= gte && value < lt && value <= lte
}

function compile(regex: string, flags: string): RegExp {
  try {
    return new RegExp(regex, flags.replace(/[gy]/g, '') + (/\\p\{/i.test(regex) && !/[uv]/.test(flags) ? 'u' : ''))
  } catch (error) {
    throw refusal(
      'pattern-invalid',
      `${(error as Error).message}. Put a backslash before ( ) [ ] . * + ? meant as text.`,
    )
  }
}

function findUnits(view: DocumentView, blocks: readonly Block[], byRun: boolean, filters: Filters): Unit[] {
  const { regex, regexFlags, alignment, styleName, lineSpacing, ...ofRun } = filters
  const given = (some: Filters): [string, Wanted][] =>
    Object.entries(some).flatMap(([key, wanted]) => (wanted === undefined || wanted === null ? [] : [[key, wanted]]))
  const [runFilters, paragraphFilters] = [given(ofRun), given({ alignment, styleName, lineSpacing })]
  const passes = (some: [string, Wanted][], style: Record<string, unknown>): boolean =>
    some.every(([key, wanted]) => holds(key, wanted, style[key]))
  const pattern = regex ? compile(regex, regexFlags ?? 'i') : undefined
  const matching = <Item extends { text: string }>(items: readonly Item[]): Item[] =>
    withTimeLimit(PATTERN_MILLISECONDS, () => items.filter(({ text }) => pattern?.test(text) ?? true))

  const matchedWhole = new Set(matching(blocks))
  const candidates = (byRun && LOOKS_AT_EDGES.test(regex ?? '') ? blocks : [...matchedWhole]).filter(
    ({ id }) => paragraphFilters.length === 0 || passes(paragraphFilters, paragraphStyleOf(view.paragraphFormat(id))),
  )
  const runsOf = (block: Block): Unit[] =>
    styledTexts(view, block).flatMap(({ text, style }) =>
      passes(runFilters, style) ? { block, text, rStyle: style } : [],
    )
  if (!byRun) {
    return candidates
      .filter((block) => runFilters.length === 0 || runsOf(block).length > 0)
      .map((block) => ({ block, text: block.text.slice(0, PARAGRAPH_EXCERPT).toWellFormed() }))
  }
  const runs = Map.groupBy(matching(candidates.flatMap(runsOf)), ({ block }) => block)
  // Words that straddle a change of formatting are in no one run, and must still be found.
  const straddling = (block: Block): Unit[] =>
    runFilters.length === 0 && matchedWhole.has(block) && block.text ? [{ ...runsOf(block)[0]!, text: block.text }] : []
  return candidates.flatMap((block) => runs.get(block) ?? straddling(block))
}

function rangesAround(indexes: readonly number[], last: number): { startParaIndex: number; endParaIndex: number }[] {
  const ranges: ReturnType<typeof rangesAround> = []
  for (const index of indexes) {
    const [previous, endParaIndex] = [ranges.at(-1), Math.min(last, index + 1)]
    if (previous && previous.endParaIndex >= index - 2) previous.endParaIndex = endParaIndex
    else ranges.push({ startParaIndex: Math.max(0, index - 1), endParaIndex })
  }
  return ranges.slice(0, MOST_RANGES)
}

export const searchDocument = documentTool({
  access: 'read',
  description:
    'Finds runs or paragraphs by a regular expression and by formatting; all filters must hold. ' +
    'matchCount counts them all. Where they do not all fit, pass nextOffset as offset for more.',
  input: z.object({
    query: z.object({ type: z.enum(['run', 'paragraph']).default('run'), filters: filtersSchema }),
    offset: integer.nullish(),
    story,
  }),
  run(input, { review, maxTokens }) {
    const flow = flowOf(review, input.story)
    const units = findUnits(review, flow.blocks, input.query.type === 'run', input.query.filters)
    const offset = Math.max(0, input.offset ?? 0)
    const names = new StyleNames()
    const described = Iterator.from(units.slice(offset)).map(({ block, text, rStyle }) => ({
      text,
      paragraphIndex: flow.indexOf(block),
      paragraphId: paraIdOf(block),
      ...(rStyle
        ? { rStyle: names.name('rS', rStyle) }
        : { pStyle: names.name('pS', paragraphStyleOf(review.paragraphFormat(block.id))) }),
    }))
    const matches = takeWithin(described, maxTokens * 0.8)
    const matchedParaIndices = [...new Set(matches.map((match) => match.paragraphIndex))]
    return {
      matchCount: units.length,
      ...(offset + matches.length < units.length && { truncated: true, nextOffset: offset + matches.length }),
      matches,
      matchedParaIDs: [...new Set(matches.map((match) => match.paragraphId))],
      matchedParaIndices,
      suggestedReadRanges: rangesAround(matchedParaIndices, flow.blocks.length - 1),
      styles: names.styles,
    }
  },
})
