import type { Contribution } from '../../app/contribution.ts'
import { ScrubDialog } from './ScrubDialog.tsx'
import { openScrub } from './store.ts'

export const scrub: Contribution = { overlays: [ScrubDialog], actions: { scrub: openScrub } }
