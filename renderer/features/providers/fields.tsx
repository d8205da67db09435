import { useState, type ComponentProps, type ReactNode } from 'react'
import type { Wording } from '../../../main/core/wording.ts'
import type { SecretState } from '../../../main/features/providers/secrets.ts'
import { call, problemOf } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages, useWording } from '../../i18n/index.ts'
import { Banner, type Tone } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Checkbox, Field } from '../../ui/Field.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { messages } from './messages.ts'

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' })
}

/** Runs what a form's buttons ask for, and gives a banner that says how the last of them went, until `values` change. */
export function useFormWork(values?: unknown): {
  busy: boolean
  banner: ReactNode
  run(work: () => Promise<string | void>): void
} {
  const word = useWording()
  const t = useMessages(messages)
  const [busy, setBusy] = useState(false)
  const [said, setSaid] = useState<{ tone: Tone; text: Wording; about: string } | null>(null)
  const about = JSON.stringify(values ?? null)
  const run = (work: () => Promise<string | void>): void => {
    setBusy(true)
    void work()
      .then(
        (text) => setSaid(text ? { tone: 'success', text, about } : null),
        (error: unknown) => setSaid({ tone: 'danger', text: problemOf(error).message, about }),
      )
      .finally(() => setBusy(false))
  }
  const shown = busy ? { tone: 'info' as const, text: t.working } : said?.about === about && said
  return {
    busy,
    run,
    banner: shown && (
      <div key={shown.tone} ref={bringIntoView}>
        <Banner tone={shown.tone}>{word(shown.text)}</Banner>
      </div>
    ),
  }
}

/** Asks first, by turning into `question`. The second half of a double click is no answer. */
export function RemoveButton({ question, onRemove }: { question: string; onRemove: () => void }): ReactNode {
  const common = useMessages(commonMessages)
  const [isAsking, setIsAsking] = useState(false)
  return (
    <Button
      variant={isAsking ? 'danger' : 'quiet'}
      onBlur={() => setIsAsking(false)}
      once={isAsking}
      onClick={() => (isAsking ? onRemove() : setIsAsking(true))}
    >
      {isAsking ? question : common.remove}
    </Button>
  )
}

interface NumberFieldProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  label: string
  value: number | null | undefined
  onChange: (value: number | undefined) => void
}

export function NumberField({ label, value, onChange, ...limits }: NumberFieldProps): ReactNode {
  return (
    <Field label={label}>
      <input
        type="number"
        defaultValue={value ?? ''}
        onChange={({ target }) => onChange(target.value === '' ? undefined : target.valueAsNumber)}
        {...limits}
      />
    </Field>
  )
}

/** With `key` unset the stored one stays; an empty one removes it. */
export interface KeyDraft {
  key?: string
  storeKeyUnprotected?: boolean
}

interface KeyFieldProps {
  stored: SecretState
  required: boolean
  draft: KeyDraft
  onChange: (draft: KeyDraft) => void
}

export function KeyField({ stored, required, draft, onChange }: KeyFieldProps): ReactNode {
  const t = useMessages(messages)
  const [hasKeyring, setHasKeyring] = useState<boolean>()
  const isKept = stored !== 'none' && stored !== 'lost' && draft.key !== ''
  const type = (key: string): void => {
    if (hasKeyring === undefined) attempt(call('secrets.hasKeyring', {}).then(setHasKeyring))
    onChange({ ...draft, key: key || undefined })
  }
  return (
    <>
      <div className="row field-with-button">
        <Field label={t.key}>
          <input
            type="password"
            autoComplete="off"
            required={!isKept && (required || (stored === 'lost' && draft.key !== ''))}
            placeholder={isKept ? t.keyKept : stored === 'lost' ? t.keyLost : required ? '' : t.keyOptional}
            value={draft.key ?? ''}
            onChange={({ target }) => type(target.value)}
          />
        </Field>
        {stored !== 'none' && !required && draft.key === undefined && (
          <button type="button" className="button" onClick={() => onChange({ key: '' })}>
            {t.removeKey}
          </button>
        )}
      </div>
      {draft.key && hasKeyring === false && (
        <Checkbox
          label={t.storeUnprotected}
          hint={t.noKeyring}
          checked={draft.storeKeyUnprotected ?? false}
          onChange={(storeKeyUnprotected) => onChange({ ...draft, storeKeyUnprotected })}
        />
      )}
    </>
  )
}

/** A stored key stays with its server. */
export function keyStateAt(url: string, storedUrl: string | undefined, state: SecretState = 'none'): SecretState {
  return URL.parse(url)?.origin === URL.parse(storedUrl ?? '')?.origin ? state : 'none'
}
