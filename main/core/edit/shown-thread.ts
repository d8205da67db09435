import type { Post } from '../thread.ts'
import type { Op } from './op.ts'

export type ThreadOp = Extract<Op, { kind: 'comment' | 'thread' }>

/** A comment as a card shows it. One made in this review has the `source` that made it, and no author yet. */
export type ShownPost = Partial<Post> & { text: string; source?: string }

export interface ShownThread {
  /** The comment, then its replies. */
  posts: ShownPost[]
  resolved: boolean
}

export function showThread(op: ThreadOp): ShownThread {
  const {
    author,
    date,
    text,
    replies = [],
  } = op.kind === 'thread' ? op.thread : ({} as Partial<Post> & { replies?: [] })
  const earlier = text === undefined ? [] : [{ author, date, text }, ...replies]
  return { posts: [...earlier, ...op.posts], resolved: op.resolved }
}
