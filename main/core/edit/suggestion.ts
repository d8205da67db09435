import type { Block, Place, Span } from '../block.ts'
import type { Bilingual, Wording } from '../wording.ts'
import { anchorAt } from './anchor.ts'
import type { Seen } from './op-table.ts'
import type { Op } from './op.ts'

export const CATEGORIES = [
  'consistency',
  'logic',
  'spell',
  'grammar',
  'punctuation',
  'terminology',
  'style',
  'format',
] as const
export type Category = (typeof CATEGORIES)[number]

export const LEVELS = ['intern', 'editor', 'expert'] as const
export type Level = (typeof LEVELS)[number]

/** What a check found, in the offsets of the block that it read. */
export interface Finding extends Place {
  /** Null for a remark with no fix. */
  replacement: string | null
  category: Category
  reason: Wording
  /** The id of an origin, or of a built-in rule. */
  source: string
  /** The other places in a conflict. */
  related?: Place[]
  /** Ranked first: a conflict of amounts or facts. */
  important?: boolean
  /** The whole word around the change, where the check knows it: 帐号 for 帐 → 账. */
  word?: Span
}

/** A suggestion before it has joined a review. */
export interface Proposal {
  op: Op
  category: Category
  reason: Wording
  source: string
  seen: Seen
  /** What is wrong, in words that hold wherever it is wrong. Those that share it make one card. */
  headline?: Bilingual
  related?: Place[]
  important?: boolean
  /** In the offsets of `seen.text`. */
  word?: Span
  /** The built-in rule that found the same fix as the model. */
  confirmedBy?: string
  /** Set by the gate that kept it out of the list. */
  heldBack?: { gate: string; reason: Wording }
  /** The verifier could not run. */
  unverified?: boolean
  /** An agent's edit that changes a number, a name, a negation or the like. */
  changesFact?: Wording
  /** Written by an agent or an MCP client and in effect, but not yet kept by a person. */
  unreviewed?: boolean
  /** The run, round or agent turn that made it; undone together. */
  run?: string
  /** Where a deep review found it. */
  round?: number
  dimension?: string
}

export type Decision = 'pending' | 'accepted' | 'rejected'

export const REJECTION_REASONS = ['not-an-error', 'changes-meaning', 'changes-voice', 'misreads-source'] as const
export type RejectionReason = (typeof REJECTION_REASONS)[number]

export interface Suggestion extends Proposal {
  /** From 1, within a session. */
  id: number
  decision: Decision
  /** Position in the order of acceptance, which is the order of replay. */
  acceptedAt?: number
  rejectedBecause?: RejectionReason
  /** What its check proposed, while a person's own wording stands in its place. */
  proposed?: Pick<Proposal, 'op' | 'reason'>
}

/** `outdated` is computed: an accepted edit has broken the suggestion's guard. */
export type State = Decision | 'outdated' | 'held'

/** `block` is the one that the finding's offsets count in. */
export function proposalFrom(block: Block, finding: Finding): Proposal {
  const { block: _id, start, end, replacement, ...description } = finding
  const anchor = anchorAt(block, finding)
  return {
    ...description,
    op: replacement === null ? { kind: 'remark', anchor } : { kind: 'text', anchor, replacement },
    seen: { text: block.text, start, end },
  }
}
