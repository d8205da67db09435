import type { Review } from '../../core/edit/review.ts'
import type { Proposal } from '../../core/edit/suggestion.ts'
import type { WordDocument } from '../../docx/document.ts'
import { misplacedCaptions } from './captions.ts'
import type { Context } from './context.ts'
import { emptyParagraphs } from './empty-paragraphs.ts'
import { ownExpectations, statedExpectations } from './expectations.ts'
import { headingFaults, needsRestyling } from './heading-faults.ts'
import { pageFaults, pagesOf } from './page.ts'
import { paragraphStrays } from './paragraph-strays.ts'
import { referenceFaults } from './references.ts'
import { readRoles } from './roles.ts'
import { isStyled, type StyleChoice } from './style.ts'
import { textStrays } from './text-strays.ts'

/** Holds the document, as it reads with what was accepted, to a style. */
export function* checkStyle(document: WordDocument, review: Review, choice: StyleChoice): Generator<Proposal> {
  const reading = readRoles(review)
  const context: Context =
    choice === 'own'
      ? { ...reading, expected: ownExpectations(reading) }
      : { ...reading, style: choice, expected: statedExpectations(reading, choice) }
  yield* pageFaults(context, pagesOf(document, review))
  yield* headingFaults(context, (name) => document.styles.idOf(name) !== undefined)
  for (const paragraph of reading.paragraphs) {
    if (!isStyled(paragraph.role) || needsRestyling(context, paragraph)) continue
    yield* textStrays(context, paragraph)
    yield* paragraphStrays(context, paragraph)
  }
  yield* emptyParagraphs(context)
  yield* misplacedCaptions(context)
  yield* referenceFaults(context)
}
