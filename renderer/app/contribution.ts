import type { ComponentType } from 'react'
import type { Place } from '../../main/core/block.ts'
import type { Bilingual } from '../../main/core/wording.ts'
import type { Action } from '../../main/hosts/electron/menu.ts'

export interface Slot {
  id: string
  label: Bilingual
  /** The lowest comes first. */
  order: number
  View: ComponentType
  /** A tab that only some documents need. It shows after `offerTab`. */
  whenOffered?: boolean
}

/** A section of the list of keyboard shortcuts. */
export interface KeyGroup {
  title: Bilingual
  rows: [meaning: Bilingual, ...keys: string[]][]
}

/** What the context menu of the pages was opened on. With a caret alone, each list holds one empty place. */
export interface MenuTarget {
  /** One place for each paragraph, in the original's offsets. */
  original: Place[]
  /** The same in the text as it reads now. Empty in the Original view, where nothing can be changed. */
  current: Place[]
  /** The selected text as it reads. */
  text: string
}

export interface MenuEntry {
  label: Bilingual
  /** Its keys, as shown. */
  keys?: string
  disabled?: boolean
  /** Small print under the entry. */
  Note?: ComponentType
  onSelect: () => void
}

/** All that a feature adds to the window. Only settings, overlays and indicators mount with no document open. */
export interface Contribution {
  /** A tab mounts when it is first shown, and stays mounted until the document changes. */
  tabs?: Slot[]
  settings?: Slot[]
  /** Between the strictness and the Save button. */
  topBar?: ComponentType[]
  /** Progress and failures, above the list of suggestions. */
  aboveSuggestions?: ComponentType[]
  /** By the id given to `showFullView`. */
  fullViews?: Record<string, ComponentType>
  /** Always mounted: a feature's dialogs. */
  overlays?: ComponentType[]
  /** At the end of the top bar: what must stay visible in every view. */
  indicators?: ComponentType[]
  /** What menu items do. One that needs a mounted view uses `onAction` there instead. */
  actions?: Partial<Record<Action, () => void>>
  keys?: KeyGroup[]
  /** Its section of the pages' context menu. */
  contextMenu?: (target: MenuTarget) => MenuEntry[]
}
