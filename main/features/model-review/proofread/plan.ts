import { hash } from 'node:crypto'
import type { Block } from '../../../core/block.ts'
import { originOf } from '../../../core/edit/origins.ts'
import type { Review } from '../../../core/edit/review.ts'
import { formatFacts } from '../../../core/gates/formatting.ts'
import type { Masker } from '../../../core/masking.ts'
import { Outgoing } from '../../../core/outgoing.ts'
import type { Pass } from '../../../core/pass.ts'
import { cutText, pack } from '../../../core/text/chunks.ts'
import { visibleText, type Formatted } from '../../../core/text/visible.ts'
import { estimateTokens } from '../../../llm/tokens.ts'
import type { Model, Usage } from '../../../llm/types.ts'
import { proofreadingQuestion } from './request.ts'

/** The model's answers by a hash of all that they depend on. */
export interface Cache {
  read<Value>(key: string): Value | undefined
  write(entries: readonly (readonly [key: string, value: unknown])[]): void
}

/** Where a passage stands: at `offset` in the outgoing text of a block. */
export interface Occurrence {
  block: Block
  outgoing: Outgoing
  offset: number
}

/** A paragraph, or part of a long one, that is sent once however often it occurs. */
export interface Passage {
  key: string
  text: string
  details?: object
  occurrences: Occurrence[]
}

export interface Batch {
  pass: Pass
  passages: Passage[]
}

export interface Plan {
  toSend: Batch[]
  /** Answered before: these only go through the gates again. */
  cached: Batch[]
  /** Figures, signs and hidden text, with nothing to proofread. */
  wordless: Block[]
}

export interface PlanInput {
  review: Review
  blocks: readonly Block[]
  passes: readonly Pass[]
  model: Model
  cache: Cache
  votes: number
  batchCharacters: number
  masker?: Masker
}

/** The index and the JSON around each paragraph, which matter in a table of one-word cells. */
const WRAPPING_CHARACTERS = 8
/** The tool's schema and the chat template. */
const FIXED_TOKENS = 250
/** A small model may quote and rewrite every sentence, so its answer needs twice the room of the text. */
const CONTEXT_SHARE_OF_TEXT = 1 / 3
const SMALLEST_BATCH = 50
/** A guess: about one finding in five paragraphs. */
const ANSWER_SHARE = 0.2

export function cacheKey(...parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url')
}

export function weightOf({ text }: { text: string }): number {
  return text.length + WRAPPING_CHARACTERS
}

function formattingOf(review: Review, block: Block, outgoing: Outgoing): object {
  const paragraph = review.paragraphFormat(block.id)
  const runs = review.textRuns(block.id).map((run) => ({ ...run, facts: formatFacts(run.format, paragraph) }))
  const format = runs.toSorted((a, b) => b.end - b.start - (a.end - a.start))[0]?.facts ?? formatFacts({}, paragraph)
  const spans = runs.flatMap((run) => {
    const differences = Object.entries(run.facts).filter(
      ([name, value]) => format[name as keyof typeof format] !== value,
    )
    const text = differences.length > 0 ? outgoing.slice(run) : ''
    return text ? [{ text, ...Object.fromEntries(differences) }] : []
  })
  return spans.length > 0 ? { format, spans } : { format }
}

function sizeFor(pass: Pass, { blocks, batchCharacters }: PlanInput, contextTokens: number | undefined): number {
  if (contextTokens === undefined) return batchCharacters
  const isDense = blocks.some(({ text }) => /\p{Script=Han}/u.test(text))
  const tokensPerCharacter = estimateTokens((isDense ? '字' : 'a').repeat(100)) / 100
  const room = (contextTokens - estimateTokens(pass.system) - FIXED_TOKENS) * CONTEXT_SHARE_OF_TEXT
  return Math.max(SMALLEST_BATCH, Math.min(batchCharacters, Math.floor(room / tokensPerCharacter)))
}

function passagesOf(pass: Pass, input: PlanInput, longest: number): Passage[] {
  const { review, model, votes, cache, masker } = input
  const prompt = cacheKey(model.fingerprint, pass.system, votes)
  const cut = (block: Block, document: Formatted = review): Passage[] => {
    const outgoing = new Outgoing(visibleText(document, block), masker)
    const details = pass.readsFormatting ? formattingOf(review, block, outgoing) : undefined
    return cutText(outgoing.text, longest).map(({ start, end }) => {
      const text = outgoing.text.slice(start, end)
      return { key: cacheKey(prompt, text, details), text, details, occurrences: [{ block, outgoing, offset: start }] }
    })
  }
  /** Accepting a proofreader's fix is no reason to pay for the paragraph again. A deep review reads it afresh. */
  const answeredOriginal = (block: Block): Passage[] | undefined => {
    const original = block.pieces && pass.tag.round === undefined ? review.baseBlock(block.id) : undefined
    if (!original) return undefined
    const isRewritten = review.suggestionsIn(block.id).some((suggestion) => originOf(suggestion).editsAtOnce)
    const passages = cut(original, review.source)
    return !isRewritten && passages.every(({ key }) => cache.read(key)) ? passages : undefined
  }

  const byKey = new Map<string, Passage>()
  for (const passage of input.blocks.flatMap((block) => answeredOriginal(block) ?? cut(block))) {
    const known = byKey.get(passage.key)
    if (known) known.occurrences.push(...passage.occurrences)
    else byKey.set(passage.key, passage)
  }
  return [...byKey.values()]
}

export async function planReview(input: PlanInput): Promise<Plan> {
  const contextTokens = await input.model.contextTokens()
  const hasWords = (block: Block): boolean => /\p{L}/u.test(visibleText(input.review, block).text)
  const readable = { ...input, blocks: input.blocks.filter(hasWords) }
  const toRead = new Set(readable.blocks)
  const plan: Plan = {
    toSend: [],
    cached: [],
    wordless: input.blocks.filter((block) => block.text.trim() !== '' && !toRead.has(block)),
  }
  for (const pass of input.passes) {
    const size = sizeFor(pass, readable, contextTokens)
    // A small batch size means few paragraphs to a request, not paragraphs in shreds.
    const longest = sizeFor(pass, { ...readable, batchCharacters: Math.max(size, 2000) }, contextTokens)
    const groups = Map.groupBy(passagesOf(pass, readable, longest), ({ key }) =>
      input.cache.read(key) ? plan.cached : plan.toSend,
    )
    for (const [batches, passages] of groups)
      for (const group of pack(passages, size, weightOf)) batches.push({ pass, passages: group })
  }
  return plan
}

/** The two halves of a batch whose answer was cut off or withheld; nothing if it is a single sentence or so. */
export function halve({ pass, passages }: Batch): Batch[] {
  const [only] = passages
  if (!only) return []
  if (passages.length > 1) {
    const middle = Math.ceil(passages.length / 2)
    return [passages.slice(0, middle), passages.slice(middle)].map((half) => ({ pass, passages: half }))
  }
  if (only.text.length < 8 * SMALLEST_BATCH) return []
  return cutText(only.text, Math.ceil(only.text.length * 0.6)).map(({ start, end }) => ({
    pass,
    passages: [
      {
        ...only,
        key: cacheKey(only.key, start, end),
        text: only.text.slice(start, end),
        occurrences: only.occurrences.map((occurrence) => ({ ...occurrence, offset: occurrence.offset + start })),
      },
    ],
  }))
}

/** What the batches are likely to cost. The verifier's share is a guess, since it depends on what is found. */
export function estimateUsage(batches: readonly Batch[], votes: number, verify: boolean): Usage {
  const usage = { requests: 0, inputTokens: 0, outputTokens: 0 }
  for (const { pass, passages } of batches) {
    const { system, user } = proofreadingQuestion(pass, passages)
    const [prompt, text] = [estimateTokens(system) + FIXED_TOKENS, estimateTokens(user)]
    const answer = Math.ceil(text * ANSWER_SHARE)
    usage.requests += votes + Number(verify)
    usage.inputTokens += votes * (prompt + text) + (verify ? prompt + answer : 0)
    usage.outputTokens += votes * answer + (verify ? Math.ceil(answer / 2) : 0)
  }
  return usage
}
