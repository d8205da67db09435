import type { ReactNode } from 'react'
import { CAUTIONS, type Caution } from '../../../main/core/scrub.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { messages } from './messages.ts'

const MOST_NAMED = 6

export function Cautions({ cautions }: { cautions: readonly Caution[] }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  if (cautions.length === 0) return null
  const named = ({ kind, part, text }: Caution): string => {
    const file = part.split('/').at(-1)!
    return text === undefined ? file : kind.endsWith('elsewhere') ? `“${text.slice(0, 60)}” (${file})` : `“${text}”`
  }
  return (
    <section className="stack scrub-cautions">
      <h3>{t.cannot}</h3>
      {[...Map.groupBy(cautions, ({ kind }) => kind)].map(([kind, alike]) => {
        const names = [...new Set(alike.map(named))]
        return (
          <Banner key={kind} tone="warning">
            {word(CAUTIONS[kind])}
            {kind !== 'cropped' && (
              <span className="small scrub-places">
                {names.slice(0, MOST_NAMED).join(t.separator)}{' '}
                {names.length > MOST_NAMED && t.more(names.length - MOST_NAMED)}
              </span>
            )}
          </Banner>
        )
      })}
    </section>
  )
}
