import { narrow } from '../../main/core/edit/narrow.ts'
import { proposalFrom, type Proposal } from '../../main/core/edit/suggestion.ts'
import type { Session } from '../../main/service/session.ts'

/** A model's fix in every paragraph that holds `quote`. */
export function fixes(session: Session, quote: string, replacement: string, extra: Partial<Proposal> = {}) {
  return session.review
    .blocks()
    .filter(({ text }) => text.includes(quote))
    .map((block): Proposal => {
      const start = block.text.indexOf(quote)
      const edit = narrow(block.text, { start, end: start + quote.length, replacement })!
      return {
        ...proposalFrom(block, { ...edit, block: block.id, category: 'spell', reason: 'A typo.', source: 'model' }),
        ...extra,
      }
    })
}
