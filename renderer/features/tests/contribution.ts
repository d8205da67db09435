import type { Contribution } from '../../app/contribution.ts'
import { Tests } from './Tests.tsx'

export const tests: Contribution = {
  tabs: [{ id: 'tests', label: { en: 'Tests', zh: '测试' }, order: 30, View: Tests }],
}
