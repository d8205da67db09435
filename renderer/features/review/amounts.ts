import type { Cost } from '../../../main/features/model-review/run.ts'

/** A sign goes before the amount, and a word after it: "¥11.80", "11.80 元". */
export function formatCost({ amount, currency }: Cost): string {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: amount < 0.1 ? 4 : 2 }
  const figure = amount.toLocaleString('en', digits)
  return /\p{Sc}$/u.test(currency) ? currency + figure : `${figure} ${currency}`.trim()
}

/** An estimate, with no more digits than it can vouch for: "3.8M", "380万". */
export function roughly(amount: number, language: string): string {
  return amount.toLocaleString(language, { notation: 'compact', maximumSignificantDigits: 2 })
}
