import { useMemo, type ReactNode } from 'react'
import type { Layout } from '../../../main/docx/preview/types.ts'
import { useSession } from '../../app/session.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { coverageBands, type Band } from './coverage-bands.ts'
import { messages } from './messages.ts'
import { goToPage } from './store.ts'

/** The whole document beside the scrollbar: by the most thorough checker that has been asked. */
export function CoverageStrip({ layout }: { layout: Layout }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const coverage = useSession((state) => state.coverage?.at(-1))
  const bands = useMemo(() => coverageBands(coverage?.states ?? [], layout), [coverage, layout])
  const counts = (['checked', 'failed', 'skipped', 'unread'] as const).map(
    (state) => `${t[state]} ${coverage?.counts[state] ?? 0}`,
  )
  const explain = ({ state }: Band): string =>
    [
      t[state],
      ...(coverage?.causes ?? []).filter((cause) => cause.state === state).map(({ message }) => word(message)),
    ].join('\n')
  return (
    <div className="coverage-strip" role="img" aria-label={`${t.coverage}: ${counts.join(', ')}`}>
      {bands.map((band) => (
        <div
          key={band.from}
          data-state={band.state}
          title={explain(band)}
          style={{ top: `${band.from * 100}%`, height: `${(band.to - band.from) * 100}%` }}
          onClick={() => goToPage(band.page)}
        />
      ))}
    </div>
  )
}
