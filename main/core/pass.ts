import type { Category } from './edit/suggestion.ts'

/** One reading of the text with one prompt: a proofreading, or one dimension of one round of a deep review. */
export interface Pass {
  system: string
  /** Marks its suggestions. */
  tag: { run: string; round?: number; dimension?: string }
  /** In place of the type that the model gives. */
  category?: Category
  /** Whether awkward phrasing counts as a fault, and so whether a long change may pass. */
  judgesStyle: boolean
  allowsRemarks: boolean
  /** The model is told each paragraph's formatting, and makes only remarks. */
  readsFormatting?: boolean
}
