import type { Block } from '../../../core/block.ts'
import type { Edit } from '../../../core/edit/narrow.ts'
import { editsForQuote, findQuote } from '../../../core/edit/quote.ts'
import { joinEdits } from '../../../core/edit/split-edit.ts'
import type { Finding } from '../../../core/edit/suggestion.ts'
import type { FormatClaim } from '../../../core/gates/formatting.ts'
import type { Hold } from '../../../core/gates/index.ts'
import type { Outgoing } from '../../../core/outgoing.ts'
import type { Pass } from '../../../core/pass.ts'
import { applyEdit } from '../../../core/text/sentences.ts'
import type { Occurrence, Passage } from './plan.ts'
import type { Reported } from './request.ts'

/** Findings that were thrown away, by cause. */
export interface Dropped {
  /** The suggestion was the same as the text. */
  noOp: number
  /** The quote is not in the paragraph. */
  invented: number
  /** Malformed, or a change to a picture, a note mark or something masked. */
  invalid: number
}

/** A finding on its way through the gates and the verifier. */
export interface Candidate {
  block: Block
  outgoing: Outgoing
  finding: Finding
  claim?: FormatClaim
  /** The quote fits several places, and this is one of them. */
  ambiguous?: Hold
  heldBack?: Hold
  unverified?: boolean
}

const LONGEST_REASON = 600
const NO_REASON = { en: 'The model gave no reason.', zh: '模型未说明理由。' }
const NOT_TEXT = /[\0-\x08\x0b-\x1f\ufffd-\uffff]/

function ambiguity(quote: string, places: number): Hold {
  const reason = {
    en: `“${quote}” occurs ${places} times in this paragraph, and the model did not say which it meant.`,
    zh: `“${quote}”在本段出现了 ${places} 次，模型没有指明是哪一处。`,
  }
  return { gate: 'source', reason }
}

/** Equal for two findings that do the same, such as removing either of two doubled words. */
function effectOf({ block, finding }: Candidate): string {
  const { start, end, replacement } = finding
  return replacement === null ? `remark ${start} ${end}` : applyEdit(block.text, { start, end, replacement })
}

type Change = Pick<Finding, 'start' | 'end' | 'replacement'>

/** Each place that a reported error can mean, as changes of the passage. */
function readingsOf(text: string, original: string, suggestion: string | null): Change[][] {
  if (suggestion !== null) return editsForQuote(text, original, suggestion)
  return findQuote(text, original).map((span) => [{ ...span, replacement: null }])
}

/** A change of the passage as changes of its paragraph; none if it would harm something hidden. */
function inBlock({ start, end, replacement }: Change, { outgoing, offset }: Occurrence): Change[] {
  const span = { start: start + offset, end: end + offset }
  if (replacement === null) {
    const remarked = outgoing.spanBack(span)
    return remarked ? [{ ...remarked, replacement }] : []
  }
  return outgoing.editsBack({ ...span, replacement })
}

function candidatesOf(pass: Pass, text: string, at: Occurrence, sample: Reported[], dropped: Dropped): Candidate[] {
  const { block, outgoing } = at
  const candidates: Candidate[] = []
  for (const reported of sample) {
    const { original, suggestion } = pass.readsFormatting ? { ...reported, suggestion: null } : reported
    const isWritable = suggestion === null || (suggestion.isWellFormed() && !NOT_TEXT.test(suggestion))
    // The reader of formatting has no business with the wording.
    const isOffTopic = pass.readsFormatting && reported.suggestion !== null && !reported.formatting
    if (!isWritable || isOffTopic || original === '' || (suggestion === null && !reported.reason.trim())) {
      dropped.invalid++
      continue
    }
    const readings = readingsOf(text, original, suggestion)
    if (readings.length === 0) dropped[original === suggestion || findQuote(text, original)[0] ? 'noOp' : 'invented']++
    // Reported as often as it occurs, it means every place.
    const times = sample.filter(
      (other) => other.original === original && other.suggestion === reported.suggestion,
    ).length
    const ambiguous = readings.length > times ? ambiguity(outgoing.restore(original), readings.length) : undefined
    const reason = outgoing.restore(reported.reason).trim().slice(0, LONGEST_REASON).toWellFormed() || NO_REASON
    const described = { block: block.id, source: 'model', category: pass.category ?? reported.type, reason }

    for (const change of readings.flat()) {
      const parts = inBlock(change, at)
      if (parts.length === 0) dropped.invalid++
      for (const part of parts)
        candidates.push({ block, outgoing, finding: { ...described, ...part }, claim: reported.formatting, ambiguous })
    }
  }
  return candidates
}

/** Models miscount. A quote that is not where its index says, and is in just one other passage, means that one. */
export function withIndexMended(reported: Reported, passages: readonly Passage[]): Reported {
  const holds = (passage?: Passage): boolean => !!passage && findQuote(passage.text, reported.original).length > 0
  const named = passages[reported.para_index]
  if (holds(named)) return reported
  const holders = passages.flatMap((passage, i) => (holds(passage) ? [i] : []))
  if (holders.length === 1) return { ...reported, para_index: holders[0]! }
  // A quote that is nowhere is kept with some passage, so that it is counted again when the answer is reused.
  return named || holders.length > 0 ? reported : { ...reported, para_index: 0 }
}

/** Anchors what the samples of one passage report, at every place where the passage occurs, and counts the votes. */
export function anchorFindings(pass: Pass, passage: Passage, samples: Reported[][], dropped: Dropped): Candidate[] {
  return passage.occurrences.flatMap((occurrence, i) => {
    const tally = i === 0 ? dropped : { ...dropped }
    const ballots = new Map<string, { candidate: Candidate; voters: Set<number> }>()
    samples.forEach((sample, voter) => {
      for (const candidate of candidatesOf(pass, passage.text, occurrence, sample, tally)) {
        const effect = effectOf(candidate)
        const ballot = ballots.get(effect) ?? { candidate, voters: new Set<number>() }
        ballots.set(effect, ballot)
        if (ballot.candidate.ambiguous) ballot.candidate = candidate
        ballot.voters.add(voter)
      }
    })
    return [...ballots.values()].map(({ candidate, voters: { size } }) => {
      if (size * 2 > samples.length) return candidate
      const reason = {
        en: `Only ${size} of ${samples.length} readings made this change.`,
        zh: `${samples.length} 次独立审读中只有 ${size} 次提出了这处修改。`,
      }
      return { ...candidate, heldBack: { gate: 'vote', reason } }
    })
  })
}

/** Accepting one of two fixes that touch would outdate the other, so they become one suggestion. */
export function joinTouching(candidates: readonly Candidate[]): Candidate[] {
  const isShownFix = ({ heldBack, finding }: Candidate): boolean => !heldBack && finding.replacement !== null
  const joined = candidates.filter((candidate) => !isShownFix(candidate))
  for (const [block, fixes] of Map.groupBy(candidates.filter(isShownFix), (candidate) => candidate.block)) {
    let last: Candidate | undefined
    for (const next of fixes.sort((a, b) => a.finding.start - b.finding.start || a.finding.end - b.finding.end)) {
      const pair = last ? ([last.finding, next.finding] as (Finding & Edit)[]) : []
      // Two insertions or two deletions side by side are likelier rival cures for one fault.
      const substitutes = pair.some(({ start, end, replacement }) => end > start && replacement !== '')
      if (last && substitutes && last.finding.end === next.finding.start) {
        const reasons = new Set(pair.map(({ reason }) => reason).filter((reason) => typeof reason === 'string'))
        last.finding = { ...last.finding, ...joinEdits(block.text, pair), reason: [...reasons].join('; ') || NO_REASON }
        last.unverified ||= next.unverified
      } else joined.push((last = { ...next }))
    }
  }
  return joined
}
