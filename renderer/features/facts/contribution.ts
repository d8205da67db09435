import type { Contribution } from '../../app/contribution.ts'
import { DocumentCheckSettings } from './DocumentCheckSettings.tsx'
import { Facts } from './Facts.tsx'

export const facts: Contribution = {
  tabs: [{ id: 'facts', label: { en: 'Facts', zh: '要点' }, order: 40, View: Facts }],
  settings: [
    {
      id: 'document-checks',
      label: { en: 'Names and blind bids', zh: '名单与暗标' },
      order: 50,
      View: DocumentCheckSettings,
    },
  ],
}
