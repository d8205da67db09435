import { defineCheck } from './check.ts'
import { shareFaults } from './shares.ts'
import { taxFaults } from './tax.ts'

export const sharesTax = defineCheck({
  id: 'shares-tax',
  title: { en: 'Shares and tax', zh: '比例与税额' },
  category: 'consistency',
  important: true,
  find: (document) => [...shareFaults(document), ...taxFaults(document)],
})
