import type { Contribution } from '../../app/contribution.ts'
import { ChecksSettings } from './ChecksSettings.tsx'
import { ChecksStatus } from './ChecksStatus.tsx'

export const checks: Contribution = {
  settings: [{ id: 'checks', label: { en: 'Built-in checks', zh: '内置检查' }, order: 40, View: ChecksSettings }],
  aboveSuggestions: [ChecksStatus],
}
