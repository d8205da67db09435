import { z } from 'zod'
import { isThread } from '../../core/edit/others.ts'
import { PERSON } from '../../core/edit/origins.ts'
import { findQuote } from '../../core/edit/quote.ts'
import type { Suggestion } from '../../core/edit/suggestion.ts'
import { inLanguage } from '../../core/wording.ts'
import type { Session } from '../../service/session.ts'
import { sessionFor } from '../../service/tools/caller.ts'
import { paraIdIn, requireParagraph } from '../../service/tools/para-id.ts'
import { refusal } from '../../service/tools/refusal.ts'
import { inDocument, integer, serviceTool, takeWithin } from '../../service/tools/tool.ts'
import { othersIn } from './cards.ts'
import { addComment, reply } from './comments.ts'

const paged = inDocument.extend({ offset: integer.nullish().describe('nextOffset of the previous call') })

function page<Item>(
  items: Item[],
  offset: number | null | undefined,
  maxTokens: number,
): { taken: Item[]; total: number; nextOffset?: number } {
  const from = Math.max(0, offset ?? 0)
  const taken = takeWithin(items.slice(from), maxTokens)
  return { taken, total: items.length, ...(from + taken.length < items.length && { nextOffset: from + taken.length }) }
}

function threadsIn(session: Session): Suggestion[] {
  return [...othersIn(session), ...session.review.suggestions()].filter(
    ({ op, decision }) => isThread(op) && decision !== 'rejected',
  )
}

export const revisionTools = {
  list_revisions: serviceTool({
    access: 'read',
    description:
      'Lists the tracked changes that the file came with. The document reads as if all were accepted, whatever their state. Only the user can accept or reject one.',
    input: paged.extend({ author: z.string().nullish() }),
    run({ docId, offset, author: wanted }, context): object {
      const session = sessionFor(context, docId)
      const all = othersIn(session).flatMap((suggestion) => {
        const { op, decision, reason } = suggestion
        if (op.kind !== 'resolve' || (wanted && op.revision.author !== wanted)) return []
        const { kind, author, date, deleted, inserted } = op.revision
        const paraID = paraIdIn(session.review, session.review.placeOf(suggestion).block)
        return { paraID, kind, author, date, deleted, inserted, description: inLanguage(reason, 'en'), state: decision }
      })
      const { taken: revisions, ...rest } = page(all, offset, context.caller.maxTokens)
      return { revisions, ...rest }
    },
  }),

  list_comments: serviceTool({
    access: 'read',
    description: 'Lists the comment threads: what each is about, who said what, and whether it is resolved.',
    input: paged,
    run({ docId, offset }, context): object {
      const session = sessionFor(context, docId)
      const cards = threadsIn(session).map((suggestion) => session.card(suggestion))
      const all = cards
        .sort((a, b) => a.index - b.index || a.place.start - b.place.start)
        .map(({ id, place, original, thread }) => ({
          threadId: id,
          paraID: paraIdIn(session.review, place.block),
          quote: original,
          resolved: thread!.resolved,
          comments: thread!.posts.map(({ author, source, date, text }) => ({
            author: author ?? (source === PERSON ? 'the user' : source),
            date,
            text,
          })),
        }))
      const { taken: threads, ...rest } = page(all, offset, context.caller.maxTokens)
      return { threads, ...rest }
    },
  }),

  add_comment: serviceTool({
    access: 'edit',
    description: 'Adds a Word comment to a paragraph (paraID), or replies to a thread (threadId). It changes no text.',
    input: inDocument.extend({
      text: z.string(),
      paraID: integer.nullish(),
      quote: z.string().nullish().describe('The words it is about, exactly as in the paragraph. Absent: all of it'),
      threadId: integer.nullish().describe('From list_comments'),
    }),
    run({ docId, text, paraID, quote, threadId }, context): object {
      const session = sessionFor(context, docId)
      const speaker = { source: context.caller.source, run: context.caller.run }
      if (threadId) {
        if (!threadsIn(session).some(({ id }) => id === threadId))
          throw refusal('thread-missing', `No thread has threadId ${threadId}. Take one from list_comments.`)
        return { success: true, threadId: reply(session, threadId, text, speaker, false).id }
      }
      if (typeof paraID !== 'number')
        throw refusal('bad-input', 'Give paraID for a new comment, or threadId for a reply.')
      const block = requireParagraph(session.review, paraID)
      const spans = quote ? findQuote(block.text, quote) : [{ start: 0, end: block.text.length }]
      if (spans.length !== 1)
        throw refusal(
          spans.length === 0 ? 'quote-missing' : 'quote-ambiguous',
          `The quote stands ${spans.length} times in that paragraph. Send words that stand in it exactly once.`,
        )
      return {
        success: true,
        threadId: addComment(session, [{ block: block.id, ...spans[0]! }], () => block, text, speaker).id,
      }
    },
  }),
}
