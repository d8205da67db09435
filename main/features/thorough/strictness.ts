import type { Level } from '../../core/edit/suggestion.ts'
import type { Language } from '../../core/wording.ts'
import type { Fault } from './reading/faults.ts'
import type { Fix } from './reading/reader.ts'
import { categoryOf } from './reasons.ts'

/**
 * The least log-odds that an editor's fix needs in a careful document. The weights were fitted on text with a fault
 * in most sentences, so even odds there are poor odds here.
 */
const CUTS: Record<Language, Partial<Record<Fault, number>> & { other: number }> = {
  zh: { other: 2.1, particle: 1.6, missing: 2.3, surplus: 2.6 },
  en: { other: 2, misspelt: 1.5, missing: 3, number: 3, confused: 3 },
}

const CAUTION: Record<Level, number> = { intern: 1, editor: 0, expert: -1 }

/** How much of a document was read in one language, and how many faults that held, by the model's own odds. */
export type Tally = Record<Language, { characters: number; faults: number; leniency?: number }>

/** How many characters of a careful document hold one fault, by the same count. */
const CAREFUL: Record<Language, number> = { zh: 1500, en: 6000 }
/** A document counts as careful until it has shown otherwise over more than this many faults' worth of text. */
const PRESUMED_FAULTS = 3
const MOST_LENIENCY: Record<Language, number> = { zh: 0.5, en: 0.7 }

export function newTally(): Tally {
  return { zh: { characters: 0, faults: 0 }, en: { characters: 0, faults: 0 } }
}

export function addToTally(tally: Tally, language: Language, text: string, fixes: readonly Fix[]): void {
  const part = tally[language]
  if (part.leniency !== undefined) return
  part.characters += text.length
  for (const fix of fixes) part.faults += 1 / (1 + Math.exp(baseCut(fix, language) - fix.score))
}

/** In a document that is full of faults, a doubtful place is likelier to be one. Known once all of it has been read. */
export function leniencyOf(tally: Tally, language: Language): number {
  const { characters, faults } = tally[language]
  const times = (faults + PRESUMED_FAULTS) / (characters / CAREFUL[language] + PRESUMED_FAULTS)
  return Math.min(MOST_LENIENCY[language], Math.max(0, Math.log(times)))
}

function baseCut({ fault }: Fix, language: Language): number {
  return CUTS[language][fault] ?? CUTS[language].other
}

/** As with the quick checks, an intern reports spelling alone. */
export function cutFor(fix: Fix, language: Language, level: Level, tally: Tally): number {
  if (level === 'intern' && categoryOf(fix) !== 'spell') return Infinity
  return baseCut(fix, language) + CAUTION[level] - (tally[language].leniency ?? 0)
}
