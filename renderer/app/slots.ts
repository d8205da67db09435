import { CONTRIBUTIONS } from '../features/index.ts'
import type { Slot } from './contribution.ts'

const byOrder = (a: Slot, b: Slot): number => a.order - b.order

export const PANEL_TABS = CONTRIBUTIONS.flatMap(({ tabs = [] }) => tabs).sort(byOrder)
export const SETTINGS_SECTIONS = CONTRIBUTIONS.flatMap(({ settings = [] }) => settings).sort(byOrder)
export const TOP_BAR = CONTRIBUTIONS.flatMap(({ topBar = [] }) => topBar)
export const ABOVE_SUGGESTIONS = CONTRIBUTIONS.flatMap(({ aboveSuggestions = [] }) => aboveSuggestions)
export const FULL_VIEWS = Object.fromEntries(CONTRIBUTIONS.flatMap(({ fullViews = {} }) => Object.entries(fullViews)))
export const OVERLAYS = CONTRIBUTIONS.flatMap(({ overlays = [] }) => overlays)
export const INDICATORS = CONTRIBUTIONS.flatMap(({ indicators = [] }) => indicators)
export const ACTIONS = CONTRIBUTIONS.flatMap(({ actions = {} }) => Object.entries(actions))
export const KEY_GROUPS = CONTRIBUTIONS.flatMap(({ keys = [] }) => keys)
export const MENU_SECTIONS = CONTRIBUTIONS.flatMap(({ contextMenu }) => contextMenu ?? [])
