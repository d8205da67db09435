import { create } from 'zustand'
import { onSessionChange, sessionId } from '../../app/session.ts'

export const useScrub = create<{ isOpen: boolean }>(() => ({ isOpen: false }))

export const openScrub = (): void => useScrub.setState({ isOpen: !!sessionId() })
export const closeScrub = (): void => useScrub.setState({ isOpen: false })

onSessionChange(closeScrub)
