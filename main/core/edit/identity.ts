import { inLanguage } from '../wording.ts'
import { pieceKey } from './anchor.ts'
import { originOf, PERSON } from './origins.ts'
import type { Proposal } from './suggestion.ts'

/** Two proposals that share any of these keys are the same suggestion. */
export function identityKeys({ op, seen, source, reason, headline }: Proposal): string[] {
  if (headline && op.kind !== 'remark' && (op.kind !== 'text' || op.paragraph)) {
    // A formatting fix is still the same one after the text under it has been edited.
    const first = op.kind === 'format' ? op.anchor.covered[0] : undefined
    const what = 'anchor' in op ? { ...op, anchor: [op.anchor.block, first?.source, first?.start] } : op
    return [JSON.stringify([source, headline.en, what])]
  }
  if (op.kind !== 'text' && op.kind !== 'remark') return []
  // What a person typed and took back must not silence a finding.
  if (source === PERSON) return []
  const { block, covered, before } = op.anchor
  const characters = `${block} ${covered.length > 0 ? pieceKey(covered) : `after ${pieceKey(before ? [before] : [])}`}`
  // A rule's wording may hold counts that change; a model's remark is its wording.
  if (op.kind === 'remark')
    return [`${characters} ${source} ${originOf({ source }).isCostly ? inLanguage(reason, 'en') : ''}`]

  // Either 的 of 的的 can be the one that goes, so also compare what the edit does to the text.
  const { text } = seen
  const { replacement } = op
  const shift = replacement.length - (seen.end - seen.start)
  // The fixed text is never built, since a paragraph may be long and have thousands of fixes.
  const fixedAt = (at: number): string | undefined =>
    at < seen.start ? text[at] : (replacement[at - seen.start] ?? text[at - shift])
  let start = seen.start
  while (start < text.length + Math.min(0, shift) && text[start] === fixedAt(start)) start++
  let end = Math.max(seen.end, start, start - shift)
  while (Math.min(end, end + shift) > start && text[end - 1] === fixedAt(end - 1 + shift)) end--
  const written = Array.from({ length: end + shift - start }, (_, i) => fixedAt(start + i)).join('')
  const effect = JSON.stringify([block, text.length, start, text.slice(start, end), written])
  return [`${characters} = ${op.replacement}`, effect]
}

/**
 * What a suggestion becomes when it is found again; null if it stays as it is.
 * The result does not depend on whether the model or the rule was first.
 */
export function merge<Known extends Proposal>(known: Known, found: Proposal): Known | null {
  if (found.heldBack) return null
  if (known.heldBack) return { ...known, unverified: undefined, heldBack: undefined, ...found }
  const [knownIsCostly, foundIsCostly] = [originOf(known).isCostly, originOf(found).isCostly]
  if (knownIsCostly && foundIsCostly) {
    return known.unverified && !found.unverified ? { ...known, unverified: undefined } : null
  }
  if (foundIsCostly) return { ...known, ...found, confirmedBy: known.source }
  return knownIsCostly && !known.confirmedBy ? { ...known, confirmedBy: found.source } : null
}
