import type { ReactNode } from 'react'
import type { TestTally } from '../../../main/features/writing-tests/store.ts'
import { currentLanguage, useMessages } from '../../i18n/index.ts'
import { messages } from './messages.ts'

/** With more bars than this, their numbers no longer fit. */
const MOST_LABELS = 16

/** A bar for each run. Tests that did not run are stacked on the failures, so that an outage is no improvement. */
export function History({ history }: { history: TestTally[] }): ReactNode {
  const t = useMessages(messages)
  const highest = Math.max(1, ...history.map(({ fail, error, skipped }) => fail + error + skipped))
  const height = (amount: number): object => ({ height: `${(amount / highest) * 40}px` })
  return (
    <figure className="test-history">
      <figcaption className="row wrap small">
        <strong className="grow">{t.history}</strong>
        <span className="swatch failed" /> {t.fail}
        <span className="swatch not-run" /> {t.skipped}
      </figcaption>
      <div className="bars">
        {history.map(({ at, fail, error, skipped }, index) => {
          const label = t.bar(new Date(at).toLocaleString(currentLanguage()), fail, error + skipped)
          return (
            <div key={index} className="bar" role="img" aria-label={label} title={label}>
              <div className="not-run" style={height(error + skipped)} />
              <div className="failed" style={height(fail)} />
              <span className="muted small">{history.length <= MOST_LABELS && fail}</span>
            </div>
          )
        })}
      </div>
    </figure>
  )
}
