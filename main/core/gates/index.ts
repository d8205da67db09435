import type { Block } from '../block.ts'
import type { Review } from '../edit/review.ts'
import type { Finding, Proposal } from '../edit/suggestion.ts'
import { inLanguage, type Bilingual } from '../wording.ts'
import { factChange } from './facts.ts'
import { claimIn, misreadFormatting, type FormatClaim } from './formatting.ts'
import type { Lexicon } from './lexicon.ts'
import { reopens, repeatsRemark } from './repeats.ts'
import { isRewrite, offLimits, voiceChange, type Voice } from './voice.ts'

export type Hold = NonNullable<Proposal['heldBack']>

export interface Gates {
  review: Review
  lexicon: Lexicon
  voice: Voice
  /** The user asked for advice on phrasing, so a long change is no fault. */
  allowRewrites: boolean
}

const REWRITE = { en: 'Rewrites the passage instead of mending an error.', zh: '这是改写，而不是纠错。' }

/** The first gate that keeps a model's finding out of the list, with its reason; null if all let it pass. */
export function holdOf(block: Block, finding: Finding, gates: Gates, claim?: FormatClaim): Hold | null {
  const { review, lexicon, voice } = gates
  const held = (gate: string, reason: Bilingual | null): Hold | null => reason && { gate, reason }
  const { replacement } = finding
  const { id, text, styleName } = block
  if (replacement === null) {
    const stated = claim ?? (finding.category === 'format' ? claimIn(inLanguage(finding.reason, 'en')) : undefined)
    const misread = stated && misreadFormatting(stated, finding, review.textRuns(id), review.paragraphFormat(id))
    return held('source', misread ?? null) ?? held('repeats', repeatsRemark(review, block, finding))
  }
  const edit = { ...finding, replacement }
  // The formatting is that of the text as it is now, which a decision may have changed since it was read.
  const textRuns = review.block(id)?.text === text ? review.textRuns(id) : []
  return (
    held('repeats', reopens(review, block, edit)) ??
    held('voice', offLimits({ text, styleName, textRuns }, edit, lexicon)) ??
    held('facts', factChange(text, edit, lexicon)) ??
    held('voice', voiceChange(text, edit, voice, lexicon)) ??
    held('voice', !gates.allowRewrites && isRewrite(text, edit, lexicon) ? REWRITE : null)
  )
}
