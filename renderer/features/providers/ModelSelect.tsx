import type { ReactNode } from 'react'
import type { ModelChoice } from '../../../main/llm/choice.ts'
import { call } from '../../api/index.ts'
import { openSettings } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages } from '../../i18n/index.ts'
import { messages } from './messages.ts'
import './providers.css'
import { editProvider, isSameModel, useChosenModel, useProviders, type ChosenModel } from './store.ts'

interface ModelSelectProps {
  value: ModelChoice | null
  onChange: (choice: ChosenModel | null) => void
  /** What null means here. */
  noneLabel?: string
  /** Offered after the models, by label. */
  actions?: Record<string, () => void>
  id?: string
  className?: string
  'aria-label'?: string
  'aria-describedby'?: string
}

/** One of the stored models, or none. */
export function ModelSelect({ value, onChange, noneLabel, actions = {}, ...rest }: ModelSelectProps): ReactNode {
  const t = useMessages(messages)
  const providers = useProviders((state) => state.providers)
  const choices = providers.flatMap(({ id, models }) => models.map(({ name }) => ({ provider: id, model: name })))
  const indexOf = (choice: ModelChoice | null): number => choices.findIndex((each) => isSameModel(each, choice))
  const pick = (picked: string): void =>
    picked in actions ? actions[picked]!() : onChange(choices[Number(picked)] ?? null)
  return (
    <select value={indexOf(value)} onChange={(event) => pick(event.target.value)} {...rest}>
      <option value={-1}>{noneLabel ?? t.noModel}</option>
      {providers.map(({ id, name, models }) => (
        <optgroup key={id} label={name}>
          {models.map((model) => (
            <option key={model.name} value={indexOf({ provider: id, model: model.name })}>
              {model.name}
            </option>
          ))}
        </optgroup>
      ))}
      {Object.keys(actions).map((label) => (
        <option key={label}>{label}</option>
      ))}
    </select>
  )
}

export function ModelPicker(): ReactNode {
  const t = useMessages(messages)
  const hasProviders = useProviders((state) => state.providers.length > 0)
  const actions = {
    [t.addProviderMore]: () => void editProvider({ isWanted: true }),
    ...(hasProviders && { [t.manage]: () => openSettings('providers') }),
  }
  return (
    <ModelSelect
      className="model-picker"
      aria-label={t.model}
      value={useChosenModel()}
      actions={actions}
      onChange={(choice) => attempt(call('models.choose', choice))}
    />
  )
}
