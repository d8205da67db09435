import { useEffect, useState, type FormEvent, type ReactNode } from 'react'
import type { TraceSettings as Settings } from '../../../main/features/providers/tracing.ts'
import { call, type Output } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Checkbox, Field } from '../../ui/Field.tsx'
import { Select } from '../../ui/Select.tsx'
import { KeyField, keyStateAt, useFormWork, type KeyDraft } from './fields.tsx'
import { messages } from './messages.ts'
import { TraceLog } from './TraceLog.tsx'

type Stored = Output<'traces.settings'>

const DEFAULT_URLS = {
  off: '',
  langsmith: 'https://api.smith.langchain.com/otel/v1/traces',
  otlp: 'http://localhost:4318/v1/traces',
}

function TraceForm({ stored, reload }: { stored: Stored; reload: () => Promise<void> }): ReactNode {
  const t = useMessages(messages)
  const word = useWording()
  const [draft, setDraft] = useState(stored.settings)
  const [key, setKey] = useState<KeyDraft>({})
  const { busy, banner, run } = useFormWork()
  const { exportTo } = draft
  const change = (patch: Partial<Settings>): void => setDraft({ ...draft, ...patch })

  /** For what needs no address, and so takes effect at once. */
  const apply = (patch: Partial<Settings>): void => {
    change(patch)
    attempt(call('traces.configure', { settings: { ...stored.settings, ...patch } }).then(reload))
  }
  const changeTarget = (target: Settings['exportTo']): void => {
    setKey({})
    if (target === 'off') apply({ exportTo: target })
    else change({ exportTo: target, url: DEFAULT_URLS[target] })
  }
  const save = (event: FormEvent): void => {
    event.preventDefault()
    run(async () => {
      await call('traces.configure', { settings: draft, ...key })
      setKey({})
      await reload()
      await call('traces.test', {})
      return t.traceSent
    })
  }

  const extra = exportTo === 'langsmith' ? 'project' : 'keyHeader'
  return (
    <form className="stack" onSubmit={save}>
      <Checkbox label={t.log} hint={t.logHint} checked={draft.log} onChange={(log) => apply({ log })} />
      <Field label={t.exportTo}>
        <Select
          value={exportTo}
          options={[
            ['off', t.nowhere],
            ['langsmith', 'LangSmith'],
            ['otlp', t.otlp],
          ]}
          onChange={changeTarget}
        />
      </Field>
      {exportTo !== 'off' && (
        <>
          <Field label={t.traceUrl}>
            <input type="url" required value={draft.url} onChange={({ target }) => change({ url: target.value })} />
          </Field>
          <Field label={t[extra]}>
            <input
              required
              pattern={extra === 'project' ? '[ -~]+' : '[\\w\\-]+'}
              value={draft[extra]}
              onChange={({ target }) => change({ [extra]: target.value })}
            />
          </Field>
          <KeyField
            stored={keyStateAt(draft.url, stored.settings.url, stored.key)}
            required={exportTo === 'langsmith'}
            draft={key}
            onChange={setKey}
          />
          <Checkbox
            label={t.includeText}
            hint={t.includeTextHint}
            checked={draft.includeText}
            onChange={(includeText) => (includeText ? change : apply)({ includeText })}
          />
          <div>
            <Button type="submit" disabled={busy}>
              {t.saveAndTest}
            </Button>
          </div>
          {banner}
          {stored.trouble && (
            <Banner tone="warning">{word(stored.trouble.problem.message) + t.tracesLost(stored.trouble.lost)}</Banner>
          )}
        </>
      )}
    </form>
  )
}

export function TraceSettings(): ReactNode {
  const [stored, setStored] = useState<Stored>()
  useEffect(() => attempt(call('traces.settings', {}).then(setStored)), [])
  return (
    <>
      {stored && <TraceForm stored={stored} reload={() => call('traces.settings', {}).then(setStored)} />}
      <TraceLog />
    </>
  )
}
