import type { Contribution } from '../../app/contribution.ts'
import { StyleDialog } from './StyleDialog.tsx'
import { StylePicker } from './StylePicker.tsx'

export const houseStyle: Contribution = { aboveSuggestions: [StylePicker], overlays: [StyleDialog] }
