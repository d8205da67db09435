import type { Contribution } from '../../app/contribution.ts'
import { GeneralSettings } from './GeneralSettings.tsx'

export const settings: Contribution = {
  settings: [{ id: 'general', label: { en: 'General', zh: '通用' }, order: 10, View: GeneralSettings }],
}
