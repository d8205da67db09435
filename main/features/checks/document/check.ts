import { touchesLocked, type Place } from '../../../core/block.ts'
import type { DocumentSource } from '../../../core/document.ts'
import { narrow } from '../../../core/edit/narrow.ts'
import type { Category, Finding } from '../../../core/edit/suggestion.ts'
import { visibleDocument } from '../../../core/text/visible-document.ts'
import type { Bilingual } from '../../../core/wording.ts'
import type { DocumentCheckOptions } from './options.ts'

export interface DocumentCheck {
  /** Also the `source` of its findings. */
  id: string
  title: Bilingual
  run(document: DocumentSource, options: DocumentCheckOptions): Finding[]
}

/** What a rule sees wrong. */
export interface Fault {
  at: Place
  reason: Bilingual
  /** The right text for `at`, only where it is certain. */
  fix?: string
  related?: readonly Place[]
  /** These two where they differ from the rule's own. `style` is reported only at the expert level. */
  category?: Category
  important?: boolean
}

interface Rule extends Omit<DocumentCheck, 'run'> {
  category: Category
  important?: boolean
  /** Reads what the reader sees. */
  find?(document: DocumentSource, options: DocumentCheckOptions): Iterable<Fault>
  /** Reads hidden and struck-through text too, since a name leaks from there as well. */
  findInAllText?(document: DocumentSource, options: DocumentCheckOptions): Iterable<Fault>
}

/** Keeps the output in proportion to the document when many findings point at one long list. */
const MOST_RELATED = 1000

export function barePlace({ block, start, end }: Place): Place {
  return { block, start, end }
}

export function defineCheck(rule: Rule): DocumentCheck {
  const toFinding = (
    document: DocumentSource,
    { at, fix, reason, related, category, important = rule.important }: Fault,
  ): Finding => {
    const block = document.block(at.block)!
    const edit = fix === undefined ? null : narrow(block.text, { start: at.start, end: at.end, replacement: fix })
    return {
      ...barePlace(at),
      replacement: null,
      ...(edit &&
        !touchesLocked(block, edit) && {
          ...edit,
          word: { start: Math.min(at.start, edit.start), end: Math.max(at.end, edit.end) },
        }),
      category: category ?? rule.category,
      reason,
      source: rule.id,
      ...(related?.length && { related: related.slice(0, MOST_RELATED).map(barePlace) }),
      ...(important && { important: true }),
    }
  }
  return {
    id: rule.id,
    title: rule.title,
    run(document, options) {
      const visible = visibleDocument(document)
      return [
        ...Array.from(rule.findInAllText?.(visible.whole, options) ?? [], (fault) => toFinding(visible.whole, fault)),
        ...Array.from(rule.find?.(visible, options) ?? [], (fault) => visible.findingBack(toFinding(visible, fault))),
      ]
    },
  }
}
