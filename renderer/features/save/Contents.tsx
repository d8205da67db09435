import { useEffect, useState, type ReactNode } from 'react'
import type { Card } from '../../../main/service/cards.ts'
import type { Coverage } from '../../../main/service/coverage.ts'
import { call } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { useSession, useSessionId } from '../../app/session.ts'
import { useSettings } from '../../app/settings.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { useSuggestions } from '../suggestions/store.ts'
import { messages } from './messages.ts'
import type { SaveChoices } from './save.ts'

type Part = 'accepted' | 'unreviewed' | 'remarks' | 'open' | 'openRemarks' | 'rejected'

function partOf({ state, kind, unreviewed }: Card): Part | null {
  if (state === 'pending') return kind === 'remark' ? 'openRemarks' : 'open'
  if (state !== 'accepted') return state === 'rejected' ? 'rejected' : null
  return kind === 'remark' ? 'remarks' : unreviewed ? 'unreviewed' : 'accepted'
}

function useEarlierAuthors(): string[] {
  const session = useSessionId()
  const [authors, setAuthors] = useState<string[]>([])
  useEffect(() => attempt(call('save.earlierAuthors', { session }).then(setAuthors)), [session])
  return authors
}

export function Unchecked(): ReactNode {
  const t = useMessages(messages)
  const coverage = useSession((state) => state.coverage)
  const word = useWording()
  const left = ({ counts }: Coverage): number => counts.failed + counts.unread
  const worst = coverage?.toSorted((a, b) => left(b) - left(a))[0]
  if (!worst || left(worst) === 0) return null
  return (
    <Banner tone="warning">
      {worst.isQuick ? t.unchecked(left(worst)) : t.uncheckedBy(left(worst), word(worst.title))}
    </Banner>
  )
}

/** What a copy will hold and what it will not, said before it is written. */
export function Contents({ kind, undecided }: SaveChoices): ReactNode {
  const t = useMessages(messages)
  const cards = useSuggestions((state) => state.cards)
  const comments = useSettings((settings) => settings.reasonsAsComments) && kind === 'tracked'
  const authors = useEarlierAuthors()
  const parts = Map.groupBy(cards, partOf)
  const withOpen = undecided && kind === 'tracked'
  const goesIn: Record<Part, boolean> = {
    accepted: true,
    unreviewed: true,
    remarks: comments,
    open: withOpen,
    openRemarks: withOpen && comments,
    rejected: false,
  }
  const list = (included: boolean): string =>
    (Object.keys(goesIn) as Part[])
      .filter((part) => goesIn[part] === included && parts.has(part))
      .map((part) => t[part](parts.get(part)!.length))
      .join(t.separator) || t.nothing

  return (
    <>
      <dl className="save-contents">
        <dt>{t.goesIn}</dt>
        <dd>{list(true)}</dd>
        <dt>{t.staysOut}</dt>
        <dd>{list(false)}</dd>
      </dl>
      {authors.length > 0 && (
        <Banner tone={kind === 'clean' ? 'warning' : 'info'}>
          {t.earlierMarks(authors.filter(Boolean).join(t.separator))}
        </Banner>
      )}
    </>
  )
}
