import type { BlockId } from '../core/block.ts'
import type { Problem } from '../core/errors.ts'
import type { GeneralSettings } from '../core/settings.ts'
import type { Slice } from '../docx/preview/types.ts'
import type { Card } from './cards.ts'

/** Everything that the service reports unasked, by type. A feature declares its own into this interface. */
export interface Events {
  suggestions: {
    session: string
    /** New ones, and those whose state changed. */
    cards: Card[]
    removed: number[]
    /** Blocks whose accepted changes differ now. */
    blocks: BlockId[]
    /** Blocks were inserted or deleted, or the margins changed. */
    reshaped: boolean
    /** They were typed, and the window has drawn them ahead of this. */
    drawn?: boolean
    canUndo: boolean
    canRedo: boolean
  }
  coverage: { session: string }
  /** The first page of a long file that is being opened. */
  beginning: { slice: Slice }
  opened: { session: string }
  settings: { general: GeneralSettings }
  notice: { notice: Problem }
}

export type ServiceEvent = { [Type in keyof Events]: { type: Type } & Events[Type] }[keyof Events]
