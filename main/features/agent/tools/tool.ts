import { z } from 'zod'
import type { Review } from '../../../core/edit/review.ts'
import type { Proposal, Suggestion } from '../../../core/edit/suggestion.ts'
import type { Tool } from '../../../service/tools/tool.ts'
import type { TaskFolder } from '../task-folder.ts'

/** What an edit tool says about a change; who made it, and in which turn, is added by the caller. */
export type Change = Pick<Proposal, 'op' | 'seen' | 'category' | 'reason' | 'changesFact'>

export interface DocumentContext {
  review: Review
  folder: TaskFolder
  /** How much of a long result fits in one answer. */
  maxTokens: number
  /** The changes take effect at once, unreviewed. */
  apply(changes: readonly Change[]): Suggestion[]
}

export function documentTool<Schema extends z.ZodObject>(tool: Tool<DocumentContext, Schema>): Tool<DocumentContext> {
  return tool
}

export const story = z
  .enum(['body', 'header', 'footer', 'footnotes', 'endnotes'])
  .default('body')
  .describe('Each part counts its own paraIndex')

export const reason = z
  .string()
  .max(2000)
  .nullish()
  .describe('Why, in a few words, for the person who reviews the change')
