import { useEffect, useState, type FormEvent, type ReactNode } from 'react'
import type { StoredModel } from '../../../main/features/providers/store.ts'
import type { Rates } from '../../../main/llm/choice.ts'
import type { ModelParameters } from '../../../main/llm/config.ts'
import { call } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages } from '../../i18n/index.ts'
import { Badge } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { Field } from '../../ui/Field.tsx'
import { Select } from '../../ui/Select.tsx'
import { NumberField, RemoveButton, useFormWork } from './fields.tsx'
import { messages } from './messages.ts'
import { isSameModel, useChosenModel, useProviders } from './store.ts'

const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const

export function ModelSettings({ provider, model }: { provider: string; model: StoredModel }): ReactNode {
  const t = useMessages(messages)
  const choice = { provider, model: model.name }
  const isChosen = isSameModel(useChosenModel(), choice)
  const [parameters, setParameters] = useState(model.parameters)
  const [rates, setRates] = useState<Partial<Rates>>(model.rates ?? {})
  const [startsOpen] = useState(isChosen && useProviders.getState().wantsRates)
  useEffect(() => useProviders.setState({ wantsRates: false }), [])
  const { banner, run } = useFormWork([parameters, rates])
  const preset = useProviders(({ providers, presets }) =>
    presets.find(({ id }) => id === providers.find((each) => each.id === provider)?.preset),
  )
  const sampling = preset?.noSampling && { disabled: true, placeholder: t.notTaken, value: undefined }
  const { input, output, currency = t.defaultCurrency } = rates

  const number = (name: Exclude<keyof ModelParameters, 'reasoningEffort'>, limits: object): ReactNode => (
    <NumberField
      label={t[name]}
      placeholder={t.unset}
      value={parameters[name]}
      onChange={(value) => setParameters({ ...parameters, [name]: value })}
      {...limits}
    />
  )
  const save = (event: FormEvent): void => {
    event.preventDefault()
    const priced = input !== undefined && output !== undefined ? { input, output, currency } : undefined
    run(() => call('models.save', { ...choice, parameters, rates: priced }).then(() => t.saved))
  }

  return (
    <details className="model-settings" open={startsOpen}>
      <summary>
        {model.name} {isChosen && <Badge tone="info">{t.inUse}</Badge>}
      </summary>
      <form className="stack" onSubmit={save}>
        <div className="field-grid">
          {number('temperature', { min: 0, max: 2, step: 'any', ...sampling })}
          {number('topP', { min: 0, max: 1, step: 'any', ...sampling })}
          {number('maxTokens', { min: 1, placeholder: String(preset?.tokenLimit ?? t.unset) })}
          <Field label={t.reasoningEffort}>
            <Select
              value={parameters.reasoningEffort ?? ''}
              options={[['', t.unset], ...EFFORTS.map((effort) => [effort, effort] as const)]}
              onChange={(effort) => setParameters({ ...parameters, reasoningEffort: effort || undefined })}
            />
          </Field>
          {number('contextTokens', { min: 512, placeholder: t.automatic })}
          <NumberField
            label={t.inputRate}
            min={0}
            step="any"
            required={output !== undefined}
            value={input}
            onChange={(value) => setRates({ ...rates, input: value })}
          />
          <NumberField
            label={t.outputRate}
            min={0}
            step="any"
            required={input !== undefined}
            value={output}
            onChange={(value) => setRates({ ...rates, output: value })}
          />
          <Field label={t.currency}>
            <input
              maxLength={8}
              value={currency}
              onChange={({ target }) => setRates({ ...rates, currency: target.value })}
            />
          </Field>
        </div>
        <p className="muted small">{t.parametersHint}</p>
        <div className="row wrap">
          <Button type="submit">{t.save}</Button>
          {!isChosen && <Button onClick={() => attempt(call('models.choose', choice))}>{t.use}</Button>}
          <RemoveButton question={t.reallyRemoveModel} onRemove={() => attempt(call('models.remove', choice))} />
        </div>
        {banner}
      </form>
    </details>
  )
}
