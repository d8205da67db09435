import type { Contribution } from '../../app/contribution.ts'
import { ModelPicker } from './ModelSelect.tsx'
import { ProviderDialog } from './ProviderDialog.tsx'
import { ProviderSettings } from './ProviderSettings.tsx'
import { TraceSettings } from './TraceSettings.tsx'

export const providers: Contribution = {
  settings: [
    { id: 'providers', label: { en: 'Providers', zh: '模型服务' }, order: 20, View: ProviderSettings },
    { id: 'tracing', label: { en: 'Tracing', zh: '追踪' }, order: 90, View: TraceSettings },
  ],
  topBar: [ModelPicker],
  overlays: [ProviderDialog],
}
