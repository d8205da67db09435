import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { useMessages } from '../i18n/index.ts'
import { commonMessages } from './messages.ts'

/** What was proved of a copy by reading it back. */
export function ReceiptChecks({ checks }: { checks: string[] }): ReactNode {
  const common = useMessages(commonMessages)
  return (
    <section className="receipt">
      <h3>{common.receipt}</h3>
      {checks.map((check) => (
        <p key={check} className="row">
          <Check size={15} aria-hidden />
          {check}
        </p>
      ))}
    </section>
  )
}
