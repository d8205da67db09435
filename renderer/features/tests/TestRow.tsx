import { ChevronRight, CircleCheck, CircleDashed, CircleX, TriangleAlert } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ShownFinding, ShownResult } from '../../../main/features/writing-tests/live.ts'
import { call, type Output } from '../../api/index.ts'
import { reveal } from '../../app/focus.ts'
import { openSettings, showTab } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { sessionId } from '../../app/session.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Badge, Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { Select } from '../../ui/Select.tsx'
import { ensureModel, FIXED_IN_SETTINGS } from '../providers/index.ts'
import { messages } from './messages.ts'

const LOOKS = {
  pass: { Icon: CircleCheck, tone: 'success' },
  fail: { Icon: CircleX, tone: 'danger' },
  error: { Icon: TriangleAlert, tone: 'warning' },
  skipped: { Icon: CircleDashed, tone: undefined },
} as const
const REPEATS = ['3', '5', '10', '20']
const FINDINGS_AT_FIRST = 5

function Finding({ finding }: { finding: ShownFinding }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const { place, quote, section, reason, remedy } = finding
  const content = (
    <>
      {section && <span className="muted small ellipsis">{section}</span>}
      {quote && <mark>{quote}</mark>}
      <span>
        {word(reason)} {remedy && <Badge tone="info">{t[remedy]}</Badge>}
      </span>
    </>
  )
  if (!place) return <div className="test-finding">{content}</div>
  return (
    <button type="button" className="test-finding" onClick={() => reveal(place)}>
      {content}
    </button>
  )
}

function Repeat({ name }: { name: string }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const [times, setTimes] = useState('5')
  const [busy, setBusy] = useState(false)
  const [outcome, setOutcome] = useState<Output<'tests.repeat'>>(null)
  const repeat = async (): Promise<void> => {
    const model = await ensureModel()
    if (!model) return
    setBusy(true)
    setOutcome(
      await call('tests.repeat', { session: sessionId(), name, times: Number(times), model }).finally(() =>
        setBusy(false),
      ),
    )
  }
  return (
    <>
      <div className="row wrap">
        <Button disabled={busy} onClick={() => attempt(repeat())}>
          {busy ? t.repeating : t.repeat}
        </Button>
        {busy ? (
          <Button onClick={() => attempt(call('tests.stop', { session: sessionId() }))}>{t.stop}</Button>
        ) : (
          <Select
            aria-label={t.runs}
            value={times}
            options={REPEATS.map((each) => [each, t.times(Number(each))])}
            onChange={setTimes}
          />
        )}
      </div>
      {outcome && !busy && (
        <Banner tone={outcome.agreement === 1 && !outcome.problem ? 'info' : 'warning'}>
          {word(outcome.summary)} {outcome.problem && word(outcome.problem.message)}
        </Banner>
      )}
    </>
  )
}

export function TestRow({ result, reviewing }: { result: ShownResult; reviewing: boolean }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const word = useWording()
  const [showsAll, setShowsAll] = useState(false)
  const { name, kind, status, findings, findingCount, problem, notes } = result
  const { Icon, tone } = LOOKS[status]
  const isAwaited = reviewing && status === 'skipped'
  const shown = showsAll ? findings : findings.slice(0, FINDINGS_AT_FIRST)
  const hasCaveat = kind === 'reviewer' && notes.length > 0
  return (
    <details
      className={`test-row ${tone ? `tone-${tone}` : ''}`}
      open={status === 'fail' || status === 'error' || hasCaveat}
    >
      <summary className="row">
        <Icon size={16} aria-hidden />
        <span className="grow">{name}</span>
        <Badge tone={tone}>{isAwaited ? t.reviewing : t[status]}</Badge>
        <ChevronRight size={14} aria-hidden />
      </summary>
      <div className="stack">
        {problem && !isAwaited && (
          <p>
            {word(problem.message)}{' '}
            {FIXED_IN_SETTINGS.includes(problem.code) && (
              <button type="button" className="link" onClick={() => openSettings('providers')}>
                {common.openSettings}
              </button>
            )}
          </p>
        )}
        {shown.map((finding, index) => (
          <Finding key={index} finding={finding} />
        ))}
        {findingCount > shown.length && (
          <button type="button" className="link" disabled={showsAll} onClick={() => setShowsAll(true)}>
            {t.andMore(findingCount - shown.length)}
          </button>
        )}
        {findings.some(({ replacement }) => replacement !== undefined) && (
          <button type="button" className="link" onClick={() => showTab('suggestions')}>
            {t.inSuggestions}
          </button>
        )}
        <p className="muted small">
          {[t.line(result.line), ...(kind === 'reviewer' ? [t.byModel] : []), ...notes.map(word)].join(' · ')}
        </p>
        {kind === 'reviewer' && <Repeat name={name} />}
      </div>
    </details>
  )
}
