import type { Contribution } from '../app/contribution.ts'
import { askAboutSelection } from './ask/contribution.ts'
import { assistant } from './assistant/contribution.ts'
import { checks } from './checks/contribution.ts'
import { compare } from './compare/contribution.ts'
import { exam } from './exam/contribution.ts'
import { facts } from './facts/contribution.ts'
import { houseStyle } from './house-style/contribution.ts'
import { providers } from './providers/contribution.ts'
import { review } from './review/contribution.ts'
import { revisions } from './revisions/contribution.ts'
import { scrub } from './scrub/contribution.ts'
import { settings } from './settings/contribution.ts'
import { suggestions } from './suggestions/contribution.ts'
import { tests } from './tests/contribution.ts'
import { thorough } from './thorough/contribution.ts'
import { typing } from './typing/contribution.ts'

/** The list of features. Where several add to one place, they stand in this order. */
export const CONTRIBUTIONS: Contribution[] = [
  suggestions,
  typing,
  revisions,
  compare,
  scrub,
  settings,
  providers,
  exam,
  checks,
  houseStyle,
  thorough,
  review,
  askAboutSelection,
  facts,
  assistant,
  tests,
]
