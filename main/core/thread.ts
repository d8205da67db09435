import type { Place } from './block.ts'

/** One comment of a thread. */
export interface Post {
  author: string
  /** ISO 8601, in the author's local time, as Word keeps it. */
  date?: string
  text: string
}

/** A comment that was already in the file, with its replies. */
export interface Thread extends Post {
  /** The comment's id in the file. */
  id: string
  /** None where nothing in the text refers to it. */
  place?: Place
  resolved: boolean
  replies: (Post & { id: string })[]
}

/** A comment made in this review. With no author it stands under the name that the copy is saved with. */
export type NewPost = Partial<Post> & Pick<Post, 'text'>

/** What this review does to a thread. */
export interface ThreadChange {
  resolved: boolean
  replies: NewPost[]
}

/** Word labels the clock on the wall as UTC, and shows it unconverted. */
export function wallTime(now = new Date()): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().replace(/\.\d+Z$/, 'Z')
}
