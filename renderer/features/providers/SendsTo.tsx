import { useEffect, useState, type ReactNode } from 'react'
import type { Destination } from '../../../main/core/destination.ts'
import type { ModelChoice } from '../../../main/llm/choice.ts'
import { call } from '../../api/index.ts'
import { useMessages } from '../../i18n/index.ts'
import { messages } from './messages.ts'
import { isSameModel, useProviders } from './store.ts'

export function Destinations({ destinations }: { destinations: readonly Destination[] }): ReactNode {
  const t = useMessages(messages)
  return (
    <p className="sends-to muted small">
      {destinations.map(({ model, host }, i) => (i === 0 ? t.sendsTo : t.verifiedBy)(model, host)).join('') ||
        t.sendsNothing}
    </p>
  )
}

/** Stands beside whatever sends text, and names the model and the host that would get it now. */
export function SendsTo({ verifier }: { verifier?: ModelChoice | null }): ReactNode {
  const { chosen, providers } = useProviders()
  const [answer, setAnswer] = useState<{ key: string; destinations: Destination[] }>()
  const isStored = providers.some(({ id, models }) =>
    models.some(({ name }) => isSameModel({ provider: id, model: name }, verifier ?? null)),
  )
  const choices = chosen ? [chosen, ...(verifier && isStored ? [verifier] : [])] : []
  const key = JSON.stringify([choices, providers.map(({ baseUrl, preset }) => [baseUrl, preset])])
  useEffect(() => {
    let isCurrent = true
    const [asked] = JSON.parse(key) as [ModelChoice[]]
    Promise.all(asked.map((choice) => call('models.destination', choice))).then(
      (destinations) => isCurrent && setAnswer({ key, destinations }),
      // A provider was removed meanwhile, and its event asks again.
      () => undefined,
    )
    return () => void (isCurrent = false)
  }, [key])
  return answer?.key === key && <Destinations destinations={answer.destinations} />
}
