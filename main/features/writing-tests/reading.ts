import { z } from 'zod'
import type { Span } from '../../core/block.ts'
import { findQuote } from '../../core/edit/quote.ts'
import type { Masker } from '../../core/masking.ts'
import { Outgoing } from '../../core/outgoing.ts'
import { estimateTokens } from '../../llm/tokens.ts'
import type { Failure, Model } from '../../llm/types.ts'
import { readPrompt } from '../../platform/prompts.ts'
import type { TestFinding } from './results.ts'
import type { WritingTest } from './schema.ts'
import type { Paragraph } from './text/paragraph.ts'

const LARGEST_PROMPT_BYTES = 100_000
/** Leaves room for the instructions, the criterion and a thread's notes. */
const PART_BYTES = 80_000
const SHARE_OF_CONTEXT = 0.5
const WRAPPING = '{"index":1000,"text":""},'

const violationSchema = z.object({
  paragraph: z.coerce.number().nullish().catch(null),
  quote: z.string().nullish(),
  reason: z.string(),
  remedy: z.enum(['reword', 'collect-data']).nullish().catch(null),
})
const TOOL = {
  name: 'report_violations',
  description: 'Lists every violation of the criterion',
  input: z.object({ violations: z.array(violationSchema), notes: z.string().nullish() }),
}

const TOO_LONG: Failure = {
  code: 'limit-prompt-size',
  remedy: 'split',
  message: {
    en: 'One paragraph with its criterion is over the limit of 100 KB a prompt.',
    zh: '单个段落连同评审标准已超过提示词 100 KB 的上限。',
  },
}

export interface Reviewer {
  ask: Model['ask']
  masker?: Masker
  signal?: AbortSignal
}

/** Paragraphs that one reading covers, as parts that each fit a prompt. */
export interface Assignment {
  test: WritingTest
  section?: string
  parts: Paragraph[][]
  /** The passage has more text than these parts. */
  isExcerpt: boolean
}

/** `index` counts the paragraphs of the assignment, so that it holds wherever in the file they move. */
export interface Violation extends Pick<TestFinding, 'reason' | 'remedy'> {
  index?: number
  span?: Span
}

export type Reading = { violations: Violation[]; parts: number; failure?: undefined } | { failure: Failure }

export const shownText = ({ visible, shown, text }: Paragraph): string => visible?.text ?? shown ?? text

export function cutIntoParts(paragraphs: Paragraph[], contextTokens = Infinity): Paragraph[][] {
  const parts: Paragraph[][] = [[]]
  let filled = 0
  for (const paragraph of paragraphs.filter(({ text }) => text !== '')) {
    const json = WRAPPING + JSON.stringify(shownText(paragraph))
    const share = Math.max(
      Buffer.byteLength(json) / PART_BYTES,
      estimateTokens(json) / (contextTokens * SHARE_OF_CONTEXT),
    )
    if (filled > 0 && filled + share > 1) {
      parts.push([])
      filled = 0
    }
    parts.at(-1)!.push(paragraph)
    filled += share
  }
  return parts
}

/** A violation counts even where its place cannot be found: dropping it would turn a failure into a pass. */
function locate(sent: Outgoing[], named: number, quote: string): Pick<Violation, 'index' | 'span'> {
  const places = sent.flatMap((paragraph, index) =>
    findQuote(paragraph.text, quote).map((span) => ({ index, span: paragraph.spanBack(span) ?? undefined })),
  )
  const here = places.filter(({ index }) => index === named)
  const [only, rival] = here.length > 0 ? here : places
  return only && !rival ? only : { index: named in sent ? named : undefined }
}

/** Reads the parts in order, halving one whose answer was cut off or whose prompt did not fit. */
export async function read(
  { test, section, parts, isExcerpt }: Assignment,
  { ask, masker, signal }: Reviewer,
): Promise<Reading> {
  const system = readPrompt('writing-tests/reviewer')
  const outgoing = (text: string): Outgoing => new Outgoing({ text, atoms: [] }, masker)
  const masked = (text?: string): string | undefined => text && outgoing(text).text
  const waiting = [...parts]
  const violations: Violation[] = []
  let done = 0
  let paragraphsRead = 0
  let notes: string | undefined
  for (let part = waiting.shift(); part; part = waiting.shift()) {
    const total = done + 1 + waiting.length
    const sent = part.map((paragraph) =>
      paragraph.visible ? new Outgoing(paragraph.visible, masker) : outgoing(shownText(paragraph)),
    )
    const user = JSON.stringify({
      criterion: masked(test.review),
      observed: masked(test.observed),
      thread: masked(test.thread),
      section: masked(section),
      part: isExcerpt ? 'an excerpt' : total > 1 ? `${done + 1} of ${total}` : undefined,
      notes,
      paragraphs: part.map((paragraph, index) => ({
        index,
        text: sent[index]!.text,
        heading: paragraph.headingLevel,
      })),
    })
    const fits = Buffer.byteLength(system + user) <= LARGEST_PROMPT_BYTES
    const answer = fits ? await ask({ system, user, tool: TOOL, signal }) : { ok: false as const, failure: TOO_LONG }
    if (!answer.ok) {
      if (answer.failure.remedy !== 'split' || part.length < 2) return { failure: answer.failure }
      waiting.unshift(part.slice(0, part.length >> 1), part.slice(part.length >> 1))
      continue
    }
    done++
    if (test.thread) notes = answer.value.notes ?? notes
    for (const { paragraph, quote, reason, remedy } of answer.value.violations) {
      const { index, span } = locate(sent, paragraph ?? -1, quote?.trim() ?? '')
      violations.push({
        index: index === undefined ? index : paragraphsRead + index,
        span,
        reason: sent[index ?? -1]?.restore(reason) ?? reason,
        remedy: (test.observed && remedy) || undefined,
      })
    }
    paragraphsRead += part.length
  }
  return { violations, parts: done }
}
