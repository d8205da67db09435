import type { ReactNode } from 'react'
import type { BankView, Passage, ScanStatus } from '../../../main/features/exam/bank.ts'
import { call } from '../../api/index.ts'
import { reveal } from '../../app/focus.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { SendsTo } from '../providers/index.ts'
import { messages } from './messages.ts'
import { offerScan, resumeScan } from './ScanDialog.tsx'
import { selectQuestion } from './store.ts'

const MOST_LINKS = 100

interface Link {
  text: string
  follow: () => void
}

function Links({ summary, links, children }: { summary: string; links: Link[]; children?: ReactNode }): ReactNode {
  const t = useMessages(messages)
  if (links.length === 0) return null
  return (
    <details className="exam-links">
      <summary>{summary}</summary>
      <div>
        {links.slice(0, MOST_LINKS).map(({ text, follow }, at) => (
          <button key={at} type="button" className="link ellipsis" onClick={follow}>
            {text}
          </button>
        ))}
        {links.length > MOST_LINKS && <span className="muted">{t.andMore(links.length - MOST_LINKS)}</span>}
      </div>
      {children}
    </details>
  )
}

function linesIn(passages: Passage[]): number {
  return passages.reduce((sum, { lines }) => sum + lines, 0)
}

function linksTo(passages: Passage[]): Link[] {
  return passages.map(({ excerpt, place }) => ({ text: excerpt, follow: () => reveal(place) }))
}

function ScanState({ scan: { state, scope, total, left, failed, usage } }: { scan: ScanStatus }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const resume = (): void => attempt(resumeScan(scope))
  const done = total === 0 ? 1 : 1 - left / total
  if (state === 'running')
    return (
      <div className="row">
        <div className="field grow">
          <span className="muted small">
            {t.scanProgress(Math.floor(done * 100), usage.inputTokens + usage.outputTokens)}
          </span>
          <progress aria-label={t.scanning} value={done} />
        </div>
        <Button onClick={() => attempt(call('exam.stopScan', { session: sessionId() }))}>{t.stop}</Button>
      </div>
    )
  return (
    <>
      {state === 'stopped' && (
        <Banner tone="warning" actions={<Button onClick={resume}>{t.resume}</Button>}>
          {t.stopped(left)}
        </Banner>
      )}
      {failed.map(({ problem, passages }) => (
        <Banner key={problem.code} tone="danger" actions={<Button onClick={resume}>{common.retry}</Button>}>
          <Links summary={t.failed(linesIn(passages))} links={linksTo(passages)} />
          {word(problem.message)}
        </Banner>
      ))}
      {(state === 'stopped' || failed.length > 0) && <SendsTo />}
    </>
  )
}

/** What may be missing from the list: gaps in the numbering, and text that nobody has accounted for. */
export function Coverage({ bank: { questions, gaps, unread, unreadable, scan } }: { bank: BankView }): ReactNode {
  const t = useMessages(messages)
  const gapLinks = gaps.map(({ from, to, before }) => ({
    text: t.missing(from === to ? `${from}` : `${from}–${to}`),
    follow: () => selectQuestion(before),
  }))
  if (scan?.state === 'running') return <ScanState scan={scan} />
  return (
    <>
      {unreadable.length > 0 && <Banner tone="warning">{t.unreadable(unreadable.length)}</Banner>}
      {scan && <ScanState scan={scan} />}
      <Links summary={t.gaps(gaps.length)} links={gapLinks} />
      {!scan && questions.length > 0 && (
        <Links summary={t.unread(linesIn(unread))} links={linksTo(unread)}>
          <Button onClick={offerScan}>{t.scan}</Button>
        </Links>
      )}
    </>
  )
}
