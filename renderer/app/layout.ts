import { create } from 'zustand'
import { persist } from 'zustand/middleware'

interface Layout {
  /** The side panel's tab. */
  tab: string
  offeredTabs: string[]
  outlineOpen: boolean
  /** A narrow window has no room for the outline unless it is asked for there. Null in a wide one. */
  outlineOpenWhileNarrow: boolean | null
  panelWidth: number
  /** A view that takes the whole window, such as practice. */
  fullView: string | null
  dialog: 'settings' | 'save' | 'keys' | 'forget' | 'about' | null
  settingsSection: string
}

const narrow = matchMedia('(width < 900px)')
const fitWidth = (): Pick<Layout, 'outlineOpenWhileNarrow'> => ({
  outlineOpenWhileNarrow: narrow.matches ? false : null,
})

export const useLayout = create<Layout>()(
  persist(
    (): Layout => ({
      tab: 'suggestions',
      offeredTabs: [],
      outlineOpen: true,
      ...fitWidth(),
      panelWidth: 380,
      fullView: null,
      dialog: null,
      settingsSection: 'general',
    }),
    { name: 'layout', partialize: ({ outlineOpen, panelWidth }) => ({ outlineOpen, panelWidth }) },
  ),
)

narrow.addEventListener('change', () => useLayout.setState(fitWidth()))

export function useOutlineOpen(): boolean {
  return useLayout((state) => state.outlineOpenWhileNarrow ?? state.outlineOpen)
}

export function toggleOutline(): void {
  useLayout.setState(({ outlineOpen, outlineOpenWhileNarrow: whileNarrow }) =>
    whileNarrow === null ? { outlineOpen: !outlineOpen } : { outlineOpenWhileNarrow: !whileNarrow },
  )
}

export function showTab(tab: string): void {
  useLayout.setState({ tab })
}

export function offerTab(id: string, isOffered: boolean): void {
  useLayout.setState(({ tab, offeredTabs }) => ({
    tab: tab === id && !isOffered ? 'suggestions' : tab,
    offeredTabs: [...offeredTabs.filter((other) => other !== id), ...(isOffered ? [id] : [])],
  }))
}

export function showFullView(fullView: string | null): void {
  useLayout.setState({ fullView })
}

export function showDialog(dialog: Layout['dialog']): void {
  useLayout.setState({ dialog })
}

export function closeDialog(): void {
  showDialog(null)
}

export function openSettings(settingsSection = 'general'): void {
  useLayout.setState({ dialog: 'settings', settingsSection })
}
