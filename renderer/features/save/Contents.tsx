import type { ReactNode } from 'react'
import type { Card } from '../../../main/service/cards.ts'
import type { Coverage } from '../../../main/service/coverage.ts'
import { useSession } from '../../app/session.ts'
import { useSettings } from '../../app/settings.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { useSuggestions } from '../suggestions/store.ts'
import { messages } from './messages.ts'
import type { SaveChoices } from './save.ts'

type Part = 'accepted' | 'unreviewed' | 'remarks' | 'open' | 'openRemarks' | 'rejected' | 'verdicts' | 'threads'

function partOf({ state, kind, unreviewed, revision, thread }: Card): Part | null {
  if (revision) return state === 'pending' ? null : 'verdicts'
  if (thread) return state !== 'rejected' && thread.posts.some(({ source }) => source) ? 'threads' : null
  if (state === 'pending') return kind === 'remark' ? 'openRemarks' : 'open'
  if (state !== 'accepted') return state === 'rejected' ? 'rejected' : null
  return kind === 'remark' ? 'remarks' : unreviewed ? 'unreviewed' : 'accepted'
}

/** Whose tracked changes and comments stay in every copy, a clean one too. */
function earlierAuthors(cards: readonly Card[]): string[] {
  const authors = cards.flatMap(({ revision, thread, state }) =>
    revision && state === 'pending' ? revision.author : (thread?.posts.flatMap(({ author }) => author ?? []) ?? []),
  )
  return [...new Set(authors)]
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
  const authors = earlierAuthors(cards)
  const parts = Map.groupBy(cards, partOf)
  const withOpen = undecided && kind === 'tracked'
  const goesIn: Record<Part, boolean> = {
    accepted: true,
    unreviewed: true,
    verdicts: true,
    threads: kind === 'tracked',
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
