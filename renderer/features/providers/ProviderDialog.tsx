import { useId, useRef, useState, type FormEvent, type ReactNode } from 'react'
import { isCloudModel, OLLAMA_CLOUD } from '../../../main/core/destination.ts'
import { call } from '../../api/index.ts'
import { useMessages } from '../../i18n/index.ts'
import { Button } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { Field } from '../../ui/Field.tsx'
import { commonMessages } from '../../ui/messages.ts'
import { Select } from '../../ui/Select.tsx'
import { KeyField, keyStateAt, NumberField, useFormWork, type KeyDraft } from './fields.tsx'
import { messages } from './messages.ts'
import { isSameModel, loadProviders, useProviders, type Editing, type PresetView } from './store.ts'

type Words = (typeof messages)['en']

const URL_EXAMPLES: Partial<Record<PresetView['id'], string>> = {
  azure: 'https://NAME.openai.azure.com/openai/v1',
  custom: 'https://example.com/v1',
}

function destinationOf(baseUrl: string, model: string, t: Words): string | undefined {
  const url = URL.parse(baseUrl)
  if (!url?.host) return undefined
  if (isCloudModel(model)) return t.goesTo(OLLAMA_CLOUD)
  if (['localhost', '127.0.0.1', '[::1]'].includes(url.hostname)) return t.staysHere
  return url.protocol === 'http:' ? t.unencrypted(url.host) : t.goesTo(url.host)
}

/** The preset's name or the server's, with a number if that is taken. */
function freeName(preset: PresetView, baseUrl: string): string {
  const base = preset.id === 'custom' ? (URL.parse(baseUrl)?.host ?? '') : preset.label
  const taken = useProviders.getState().providers.map(({ name }) => name.toLowerCase())
  let name = base
  for (let number = 2; taken.includes(name.toLowerCase()); number++) name = `${base} ${number}`
  return name
}

function ProviderForm({ editing }: { editing: Editing }): ReactNode {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const presets = useProviders((state) => state.presets)
  const { provider, isWanted } = editing
  const [fields, setFields] = useState({
    preset: provider?.preset ?? presets[0]!.id,
    baseUrl: provider?.baseUrl ?? presets[0]!.baseUrl,
    name: provider?.name ?? '',
    concurrency: provider?.concurrency,
    timeoutSeconds: provider?.timeoutSeconds,
  })
  const [key, setKey] = useState<KeyDraft>({})
  const [model, setModel] = useState(editing.model ?? '')
  const [listed, setListed] = useState(provider?.models.map(({ name }) => name) ?? [])
  // Listing may fill in the model, which is no change of the user's.
  const [modelEdits, setModelEdits] = useState(0)
  const { busy, banner, run } = useFormWork([fields, key, modelEdits])
  const form = useRef<HTMLFormElement>(null)
  const id = useId()
  const presetOf = (wanted: PresetView['id']): PresetView => presets.find((each) => each.id === wanted)!
  const preset = presetOf(fields.preset)
  const draft = { ...fields, ...key, id: provider?.id }
  const change = (patch: Partial<typeof fields>): void => setFields({ ...fields, ...patch })

  const changePreset = (chosen: PresetView['id']): void => {
    change({ preset: chosen, baseUrl: presetOf(chosen).baseUrl })
    // What was typed for one service must not go to another.
    setKey({})
    setListed([])
  }
  const list = async (): Promise<string> => {
    const names = await call('providers.listModels', draft)
    setListed(names)
    if (names.length === 1 && !model) setModel(names[0]!)
    return t.listed(names.length)
  }
  const test = async (): Promise<string> => {
    const { milliseconds, contextTokens } = await call('providers.test', { ...draft, model })
    return t.works((milliseconds / 1000).toFixed(1)) + (contextTokens ? t.context(contextTokens) : '')
  }
  const save = async (): Promise<void> => {
    const saved = await call('providers.save', {
      ...draft,
      name: fields.name.trim() || freeName(preset, fields.baseUrl),
    })
    const choice = { provider: saved.id, model: model.trim() }
    const { chosen } = useProviders.getState()
    const isNew = !provider?.models.some(({ name }) => name === choice.model)
    const old = provider && editing.model ? { provider: provider.id, model: editing.model } : null
    const wasInUse = !!old && isSameModel(old, chosen)
    if (isWanted || wasInUse || (!provider && !chosen)) await call('models.choose', choice)
    else if (isNew) await call('models.save', choice)
    // Editing the field replaces the model. Another one is added under the provider's models.
    if (old && isNew && !isWanted) await call('models.remove', old)
    await loadProviders()
    editing.close(choice)
  }
  const submit = (event: FormEvent): void => {
    event.preventDefault()
    run(save)
  }

  const labels: Partial<Record<PresetView['id'], string>> = {
    custom: t.other,
    qwen: t.qwen,
    zhipu: t.zhipu,
    moonshot: t.moonshot,
  }
  const actions = (
    <>
      <Button className="provider-test" disabled={busy} onClick={() => form.current?.reportValidity() && run(test)}>
        {t.test}
      </Button>
      <Button onClick={() => editing.close(null)}>{common.cancel}</Button>
      <Button variant="primary" type="submit" form={id} disabled={busy}>
        {isWanted ? t.use : t.save}
      </Button>
    </>
  )
  return (
    <Dialog
      title={isWanted ? t.chooseModel : provider ? t.editProvider : t.addProvider}
      onClose={() => editing.close(null)}
      actions={actions}
    >
      <form ref={form} id={id} className="stack" onSubmit={submit}>
        {isWanted && <p className="muted">{t.intro}</p>}
        <Field label={t.provider}>
          <Select
            data-autofocus
            value={fields.preset}
            options={presets.map((each) => [each.id, labels[each.id] ?? each.label])}
            onChange={changePreset}
          />
        </Field>
        <Field label={t.baseUrl} hint={destinationOf(fields.baseUrl, model, t)}>
          <input
            type="url"
            required
            placeholder={URL_EXAMPLES[preset.id]}
            value={fields.baseUrl}
            onChange={({ target }) => change({ baseUrl: target.value })}
          />
        </Field>
        <KeyField
          stored={keyStateAt(fields.baseUrl, provider?.baseUrl, provider?.key)}
          required={preset.needsKey}
          draft={key}
          onChange={setKey}
        />
        <div className="row field-with-button">
          <Field label={t.model}>
            <input
              required
              pattern=".*\S.*"
              spellCheck={false}
              list={`${id}-models`}
              placeholder={preset.id === 'azure' ? t.deployment : ''}
              value={model}
              onChange={({ target }) => {
                setModel(target.value)
                setModelEdits(modelEdits + 1)
              }}
            />
          </Field>
          <Button disabled={busy || !fields.baseUrl} onClick={() => run(list)}>
            {t.listModels}
          </Button>
          <datalist id={`${id}-models`}>
            {listed.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </datalist>
        </div>
        <details onInvalid={({ currentTarget }) => (currentTarget.open = true)}>
          <summary>{t.advanced}</summary>
          <div className="field-grid">
            <Field label={t.name}>
              <input
                maxLength={100}
                placeholder={freeName(preset, fields.baseUrl)}
                value={fields.name}
                onChange={({ target }) => change({ name: target.value })}
              />
            </Field>
            <NumberField
              label={t.concurrency}
              min={1}
              max={256}
              placeholder={String(preset.concurrency)}
              value={fields.concurrency}
              onChange={(concurrency) => change({ concurrency })}
            />
            <NumberField
              label={t.timeout}
              min={1}
              max={86_400}
              placeholder="300"
              value={fields.timeoutSeconds}
              onChange={(timeoutSeconds) => change({ timeoutSeconds })}
            />
          </div>
        </details>
        {banner}
      </form>
    </Dialog>
  )
}

export function ProviderDialog(): ReactNode {
  const editing = useProviders((state) => state.editing)
  return editing && <ProviderForm editing={editing} />
}
