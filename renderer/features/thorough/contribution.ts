import type { Contribution } from '../../app/contribution.ts'
import { ThoroughProgress } from './ThoroughProgress.tsx'
import { ThoroughSettings } from './ThoroughSettings.tsx'

export const thorough: Contribution = {
  settings: [{ id: 'thorough', label: { en: 'Thorough check', zh: '精细检查' }, order: 42, View: ThoroughSettings }],
  aboveSuggestions: [ThoroughProgress],
}
