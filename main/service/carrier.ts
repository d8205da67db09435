import type { Drafts } from '../core/edit/drafts.ts'
import type { Session } from './session.ts'

export interface Carrying {
  /** The id of the earlier draft's session. It is not open, but what was stored for it is still there. */
  from: string
  session: Session
  drafts: Drafts
}

/** A feature's part in taking work on to the next draft. */
export interface Carrier {
  /**
   * For rules that find the same again. Resolves once they have read the new draft, to the ids of those that
   * looked: an accepted finding that they no longer report has gone. `sources` are those of the accepted findings.
   */
  findAgain?(session: Session, sources: ReadonlySet<string>): Promise<string[]>
  /** How many things a person did in a session that `carry` would bring. Any at all make an offer. */
  count?(session: string): number
  /** Brings the feature's own data, after the decisions. It is not called where only decisions are wanted. */
  carry?(carrying: Carrying): void | Promise<void>
}
