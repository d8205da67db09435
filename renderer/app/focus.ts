import { create } from 'zustand'
import type { Place } from '../../main/core/block.ts'
import { onSessionChange } from './session.ts'

/** Where the reader is in the pages. Places count in the original's text. */
interface Focus {
  /** The place to scroll to and highlight. It is a new object at every request, even for the same place. */
  revealed: Place | null
  /** The text that the person has selected in the pages, one place for each paragraph. */
  selection: Place[]
  /** The index of the block at the top of the viewport. */
  topIndex: number
}

const NOWHERE: Focus = { revealed: null, selection: [], topIndex: 0 }

export const useFocus = create<Focus>(() => NOWHERE)

export function reveal(place: Place): void {
  useFocus.setState({ revealed: { ...place } })
}

onSessionChange(() => useFocus.setState(NOWHERE))

/** The reader's place is some way down the viewport, and what is above it is in view too. */
const BLOCKS_ABOVE = 10

/** The index of a block at or a little above the top of the viewport. */
export function firstInView(): number {
  return Math.max(0, useFocus.getState().topIndex - BLOCKS_ABOVE)
}
