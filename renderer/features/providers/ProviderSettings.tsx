import { Plus } from 'lucide-react'
import { useId, useState, type FormEvent, type ReactNode } from 'react'
import type { ProviderView } from '../../../main/features/providers/commands.ts'
import { call } from '../../api/index.ts'
import { attempt } from '../../app/notices.ts'
import { useMessages } from '../../i18n/index.ts'
import { Badge } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { RemoveButton, useFormWork } from './fields.tsx'
import { messages } from './messages.ts'
import { ModelSettings } from './ModelSettings.tsx'
import { editProvider, useChosenModel, useProviders } from './store.ts'

function AddModel({ provider }: { provider: ProviderView }): ReactNode {
  const t = useMessages(messages)
  const id = useId()
  const [name, setName] = useState('')
  const [listed, setListed] = useState<string[]>([])
  const { busy, banner, run } = useFormWork()
  const list = async (): Promise<string> => {
    const names = await call('providers.listModels', {
      id: provider.id,
      preset: provider.preset,
      baseUrl: provider.baseUrl,
    })
    setListed(names)
    return t.listed(names.length)
  }
  const add = (event: FormEvent): void => {
    event.preventDefault()
    const isNew = !provider.models.some((model) => model.name === name.trim())
    if (isNew) run(() => call('models.save', { provider: provider.id, model: name }))
    setName('')
  }
  return (
    <>
      <form className="row wrap" onSubmit={add}>
        <input
          className="grow"
          aria-label={t.modelName}
          placeholder={t.modelName}
          list={id}
          spellCheck={false}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <datalist id={id}>
          {listed.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </datalist>
        <Button type="submit" disabled={!name.trim()}>
          {t.addModel}
        </Button>
        <Button variant="quiet" disabled={busy} onClick={() => run(list)}>
          {t.listModels}
        </Button>
      </form>
      {banner}
    </>
  )
}

function ProviderCard({ provider }: { provider: ProviderView }): ReactNode {
  const t = useMessages(messages)
  const { id, name, baseUrl, key, models } = provider
  const chosen = useChosenModel()
  const shown = chosen?.provider === id ? chosen.model : models[0]?.name
  return (
    <section className="provider stack" aria-label={name}>
      <div className="row wrap">
        <div className="grow">
          <h3 className="ellipsis">{name}</h3>
          <p className="muted small ellipsis">{baseUrl}</p>
        </div>
        {key !== 'none' && <Badge tone={key === 'keyring' ? undefined : 'warning'}>{t[key]}</Badge>}
        <Button onClick={() => void editProvider({ provider, model: shown, isWanted: false })}>{t.edit}</Button>
        <RemoveButton question={t.reallyRemove} onRemove={() => attempt(call('providers.remove', { id }))} />
      </div>
      {models.map((model) => (
        <ModelSettings key={model.name} provider={id} model={model} />
      ))}
      <AddModel provider={provider} />
    </section>
  )
}

export function ProviderSettings(): ReactNode {
  const t = useMessages(messages)
  const providers = useProviders((state) => state.providers)
  return (
    <>
      <p className="muted">{t.intro}</p>
      {providers.map((provider) => (
        <ProviderCard key={provider.id} provider={provider} />
      ))}
      <div>
        <Button icon={Plus} onClick={() => void editProvider({ isWanted: false })}>
          {t.addProvider}
        </Button>
      </div>
    </>
  )
}
