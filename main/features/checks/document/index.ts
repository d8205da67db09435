import { abbreviations } from './abbreviations.ts'
import { amountWords } from './amount-words.ts'
import { blindBid } from './blind-bid.ts'
import { capitalsLists } from './capitals-lists.ts'
import { captions } from './captions.ts'
import type { DocumentCheck } from './check.ts'
import { chinesePunctuation } from './chinese-punctuation.ts'
import { citations } from './citations.ts'
import { contentsList } from './contents-list.ts'
import { crossReferences } from './cross-references.ts'
import { datesIdentifiers } from './dates-identifiers.ts'
import { definedTerms } from './defined-terms.ts'
import { keyFacts } from './key-facts.ts'
import { leftoverNames } from './leftover-names.ts'
import { numbering } from './numbering.ts'
import { pairs } from './pairs.ts'
import { placeholders } from './placeholders.ts'
import { rangesUnits } from './ranges-units.ts'
import { repeatedText } from './repeated-text.ts'
import { sharesTax } from './shares-tax.ts'
import { tableSums } from './table-sums.ts'
import { variants } from './variants.ts'

export type { DocumentCheck } from './check.ts'
export { documentCheckSettings, type DocumentCheckOptions } from './options.ts'

/** In the order to run them: amounts and facts first. */
export const DOCUMENT_CHECKS: readonly DocumentCheck[] = [
  amountWords,
  tableSums,
  sharesTax,
  keyFacts,
  leftoverNames,
  datesIdentifiers,
  blindBid,
  crossReferences,
  numbering,
  placeholders,
  captions,
  contentsList,
  definedTerms,
  abbreviations,
  citations,
  variants,
  capitalsLists,
  pairs,
  chinesePunctuation,
  rangesUnits,
  repeatedText,
]
