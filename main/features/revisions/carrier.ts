import type { Op } from '../../core/edit/op.ts'
import type { Suggestion } from '../../core/edit/suggestion.ts'
import type { Carrier } from '../../service/carrier.ts'
import type { Workspace } from '../../service/workspace.ts'
import { ReviewStore } from '../../store/review.ts'
import { othersIn } from './cards.ts'

/** What a revision or a thread says, and where. Ids and positions change whenever Word saves. */
function saying({ op }: { op: Op }, block: (id: string) => string | undefined): string | undefined {
  if (op.kind === 'thread') return JSON.stringify([op.thread.author, op.thread.date, op.thread.text])
  if (op.kind !== 'resolve') return undefined
  const { kind, author, date, deleted, inserted, properties, places } = op.revision
  return JSON.stringify([
    kind,
    author,
    date,
    deleted,
    inserted,
    properties,
    places[0] && (block(places[0].block) ?? ''),
  ])
}

/** Verdicts, replies and resolved threads go to the next draft wherever it still has the same revision or comment. */
export function othersCarrier(workspace: Workspace): Carrier {
  return {
    carry({ from, session, drafts }): void {
      const earlier = Map.groupBy(new ReviewStore(workspace.database, from).suggestions(), (each) =>
        saying(each, (id) => drafts.pairs.get(id)?.id),
      )
      earlier.delete(undefined)
      if (!earlier.values().some((alike) => alike.some(({ decision }) => decision !== 'pending'))) return
      const twins = new Map<number, Suggestion>()
      for (const [said, alike] of Map.groupBy(othersIn(session), (each) => saying(each, (id) => id))) {
        const before = earlier.get(said)
        if (before?.length === alike.length) alike.forEach(({ id }, i) => twins.set(id, before[i]!))
      }
      session.decisions.step([...twins.keys()], (suggestion) => {
        const { decision, op: was } = twins.get(suggestion.id)!
        const { op } = suggestion
        if (decision === 'pending' || suggestion.decision !== 'pending') return null
        if (op.kind !== 'thread' || was.kind !== 'thread') return { ...suggestion, decision }
        const posts = was.posts.filter(({ text }) => !op.thread.replies.some((saved) => saved.text === text))
        const resolved = was.resolved === was.thread.resolved ? op.resolved : was.resolved
        return { ...suggestion, decision, op: { ...op, posts, resolved } }
      })
    },
  }
}
