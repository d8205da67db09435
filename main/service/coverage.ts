import type { Block, BlockId } from '../core/block.ts'
import type { Outcome } from '../core/outcome.ts'
import type { Bilingual } from '../core/wording.ts'
import type { Usage } from '../llm/types.ts'
import type { Session } from './session.ts'

/** Something that reads paragraphs, and records an outcome for each with `session.record`. */
export interface Checker {
  /** Stored with its outcomes. */
  id: string
  /** Its name in the report's `coverage`. */
  key: string
  title: Bilingual
  /** It misses much, so its silence is no clean bill. */
  isQuick?: boolean
  /** Its outcomes are costly, and hold in the next draft for paragraphs that have not changed. */
  carriesOver?: boolean
  /** Once it is asked, whatever it has not answered for is unchecked, even if it answered for nothing. */
  isAsked(session: Session): boolean
  usage?(session: Session): Usage | undefined
}

export type CoverageState = Outcome['state'] | 'unread' | 'empty'

/** How far one checker has come. */
export interface Coverage extends Pick<Checker, 'id' | 'title' | 'isQuick'> {
  /** The state of each block, by its index. */
  states: CoverageState[]
  counts: Record<CoverageState, number>
  causes: { state: 'failed' | 'skipped'; code: string; message: Bilingual; blocks: BlockId[] }[]
}

/** By each checker's key, quickest first; null for one that has not been asked. */
export type Coverages = Record<string, Coverage | null>

function coverageOf(session: Session, checker: Checker): Coverage {
  const outcomes = session.outcomes(checker.id)
  const counts = { checked: 0, failed: 0, skipped: 0, unread: 0, empty: 0 }
  const causes = new Map<string, Coverage['causes'][number]>()
  const states = session.document.blocks.map(({ id, text }): CoverageState => {
    const outcome = outcomes.get(id)
    const state = text.trim() === '' ? 'empty' : (outcome?.state ?? 'unread')
    counts[state]++
    if (outcome && outcome.state !== 'checked' && state !== 'empty') {
      const key = `${outcome.state} ${outcome.code}`
      if (!causes.has(key)) causes.set(key, { ...outcome, blocks: [] })
      causes.get(key)?.blocks.push(id)
    }
    return state
  })
  return {
    id: checker.id,
    title: checker.title,
    isQuick: checker.isQuick,
    states,
    counts,
    causes: [...causes.values()],
  }
}

/** `promised` names checkers that count as asked, though they have not begun. */
export function coveragesOf(
  session: Session,
  checkers: readonly Checker[],
  promised: readonly string[] = [],
): Coverages {
  const counts = (checker: Checker): boolean =>
    promised.includes(checker.id) || checker.isAsked(session) || session.outcomes(checker.id).size > 0
  return Object.fromEntries(
    checkers.map((checker) => [checker.key, counts(checker) ? coverageOf(session, checker) : null]),
  )
}

/** The paragraphs that one of the checkers failed on, or has yet to read. */
export function uncheckedIn(blocks: readonly Block[], coverages: Coverages): BlockId[] {
  const asked = Object.values(coverages).filter((coverage) => coverage !== null)
  const isOpen = (state?: CoverageState): boolean => state === 'failed' || state === 'unread'
  return blocks.filter(({ index }) => asked.some(({ states }) => isOpen(states[index]))).map(({ id }) => id)
}
