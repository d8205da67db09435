import { create } from 'zustand'
import type { ProviderView } from '../../../main/features/providers/commands.ts'
import type { ModelChoice } from '../../../main/llm/choice.ts'
import { call, onEvent, type Output } from '../../api/index.ts'
import { openSettings } from '../../app/layout.ts'
import { attempt } from '../../app/notices.ts'

export type ChosenModel = NonNullable<Output<'providers.list'>['chosen']>
export type PresetView = Output<'providers.list'>['presets'][number]

/** The provider dialog while it is open: for a new provider, or for a stored one. */
export interface Editing {
  provider?: ProviderView
  model?: string
  /** Someone is waiting for a model, so the one entered becomes the chosen one. */
  isWanted: boolean
  close(chosen: ChosenModel | null): void
}

export const useProviders = create<Output<'providers.list'> & { editing: Editing | null; wantsRates: boolean }>(() => ({
  providers: [],
  presets: [],
  chosen: null,
  editing: null,
  wantsRates: false,
}))

export async function loadProviders(): Promise<void> {
  useProviders.setState(await call('providers.list', {}))
}

export function useChosenModel(): ChosenModel | null {
  return useProviders((state) => state.chosen)
}

export function isSameModel(a: ModelChoice | null, b: ModelChoice | null): boolean {
  return a?.provider === b?.provider && a?.model === b?.model
}

export function editProvider(editing: Omit<Editing, 'close'>): Promise<ChosenModel | null> {
  useProviders.getState().editing?.close(null)
  return new Promise((resolve) => {
    const close = (chosen: ChosenModel | null): void => {
      useProviders.setState({ editing: null })
      resolve(chosen)
    }
    useProviders.setState({ editing: { ...editing, close } })
  })
}

/** The chosen model. Asks for one, or for a key that was only kept in memory. Null if the person cancels. */
export async function ensureModel(): Promise<ChosenModel | null> {
  await loadProviders()
  const { chosen, providers } = useProviders.getState()
  const provider = providers.find(({ id }) => id === chosen?.provider)
  if (chosen && provider?.key !== 'lost') return chosen
  const offered = provider ?? providers[0]
  return editProvider({ provider: offered, model: chosen?.model ?? offered?.models[0]?.name, isWanted: true })
}

/** Opens the settings with the chosen model's rates in view. */
export function openRates(): void {
  useProviders.setState({ wantsRates: true })
  openSettings('providers')
}

onEvent('providers', () => attempt(loadProviders()))
attempt(loadProviders())
