import type { Block, Span } from '../../core/block.ts'
import type { Outcome } from '../../core/outcome.ts'
import { visibleDocument } from '../../core/text/visible-document.ts'
import { visibleText, type VisibleText } from '../../core/text/visible.ts'
import type { Session } from '../../service/session.ts'
import { PersonalDictionary } from './dictionary.ts'
import { ProseReader, SKIP_REASONS, type Prose } from './prose.ts'

/** The built-in checks' idea of what is prose and what is right as it stands, for another checker to share. */
export interface ProseAccess {
  /** The personal dictionary. */
  words: readonly string[]
  isInDictionary(text: string, span: Span): boolean
  read(block: Block): (Prose & { visible: VisibleText }) | Outcome
}

export function proseAccess({ document, review }: Session, words: readonly string[]): ProseAccess {
  const reader = new ProseReader(visibleDocument(document))
  const dictionary = new PersonalDictionary(words)
  return {
    words,
    isInDictionary: (text, span) => dictionary.covers(text, span),
    read(block) {
      const visible = visibleText(review, block)
      const prose = reader.read(visible)
      if (!('skip' in prose)) return { ...prose, visible }
      return { state: 'skipped', code: prose.skip, message: SKIP_REASONS[prose.skip] }
    },
  }
}
