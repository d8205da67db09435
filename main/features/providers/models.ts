import { z } from 'zod'
import type { Destination } from '../../core/destination.ts'
import { StetError } from '../../core/errors.ts'
import { connect } from '../../llm/apis/adapter.ts'
import type { ModelChoice, Rates } from '../../llm/choice.ts'
import { normalizeBaseUrl } from '../../llm/config.ts'
import { probeFinalHost } from '../../llm/local-servers.ts'
import { createModel } from '../../llm/model.ts'
import { PRESET_IDS, PRESETS, presetForUrl, presetNamed, type PresetId } from '../../llm/presets.ts'
import type { Model } from '../../llm/types.ts'
import type { Workspace } from '../../service/workspace.ts'
import { Secrets } from './secrets.ts'
import { ProviderStore, type Provider, type StoredModel } from './store.ts'
import { Tracing } from './tracing.ts'

export const modelSettings = {
  name: 'models',
  schema: z.object({ chosen: z.object({ provider: z.string(), model: z.string() }).nullable().default(null) }),
}

export function keyNameOf(provider: string): string {
  return `provider:${provider}`
}

interface Resolved {
  baseUrl: string
  preset: PresetId
  provider?: Provider
  model?: StoredModel
}

function resolve(store: ProviderStore, choice: ModelChoice): Resolved {
  const providers = store.all()
  const givenUrl = choice.baseUrl === undefined ? undefined : normalizeBaseUrl(choice.baseUrl)
  const wanted = choice.provider
  const provider = providers.find(({ id, name, baseUrl }) =>
    wanted === undefined ? baseUrl === givenUrl : id === wanted || name.toLowerCase() === wanted.toLowerCase(),
  )
  const preset =
    provider?.preset ?? (wanted === undefined && givenUrl ? presetForUrl(givenUrl) : presetNamed(wanted ?? ''))
  if (!preset) {
    const known = [...providers.map(({ name }) => name), ...PRESET_IDS].join(', ')
    throw new StetError('unknown-provider', {
      en: `There is no provider “${wanted ?? ''}”. Choose one of: ${known}.`,
      zh: `没有名为“${wanted ?? ''}”的服务商。可选：${known}。`,
    })
  }
  const baseUrl = givenUrl ?? provider?.baseUrl ?? PRESETS[preset].baseUrl
  if (!baseUrl) {
    throw new StetError('url-missing', {
      en: `${PRESETS[preset].label} has no standard address. Give yours with --base-url.`,
      zh: `${PRESETS[preset].label} 没有统一的地址，请用 --base-url 指定。`,
    })
  }
  return {
    baseUrl,
    preset,
    provider,
    model: provider && store.models(provider.id).find(({ name }) => name === choice.model),
  }
}

function keyFromEnvironment({ baseUrl, preset }: Resolved): string | undefined {
  const key = process.env.STET_API_KEY
  // With no key, the text would be sent only to be turned away.
  if (key?.trim() || !PRESETS[preset].needsKey || presetForUrl(baseUrl) !== preset) return key
  throw new StetError('key-missing', {
    en: `${PRESETS[preset].label} needs an API key. Put it in STET_API_KEY: the command line cannot read stored keys.`,
    zh: `${PRESETS[preset].label} 需要 API 密钥。命令行无法读取已保存的密钥，请将其设置到环境变量 STET_API_KEY。`,
  })
}

/** Turns a choice of model into one that can be asked. */
export class Models {
  readonly secrets: Secrets
  readonly tracing: Tracing
  private readonly workspace: Workspace

  constructor(workspace: Workspace) {
    this.workspace = workspace
    this.secrets = new Secrets(workspace)
    this.tracing = new Tracing(workspace, this.secrets)
  }

  private get store(): ProviderStore {
    return new ProviderStore(this.workspace.database)
  }

  /** The model picked in the window. */
  chosen(): { provider: string; model: string } | null {
    return this.ifStored(this.workspace.settings.read(modelSettings).chosen)
  }

  /** Null once the model or its provider has been removed, so that a setting cannot go on sending text to it. */
  ifStored<Choice extends { provider: string; model: string }>(choice: Choice | null): Choice | null {
    return choice && this.store.models(choice.provider).some(({ name }) => name === choice.model) ? choice : null
  }

  /** The model with which work begun with `earlier` goes on. In the window, that is the one in the top bar. */
  toGoOn(earlier: ModelChoice): ModelChoice {
    if (!this.workspace.host.window || earlier.baseUrl !== undefined) return earlier
    const chosen = this.chosen()
    if (chosen) return chosen
    throw new StetError('no-model', {
      en: 'No model is chosen, so nothing was sent. Choose one in the top bar.',
      zh: '尚未选择模型，因此没有发送任何内容。请在顶栏选择模型。',
    })
  }

  /** Sends no text, and reads no key. */
  async destinationOf(choice: ModelChoice): Promise<Destination> {
    const { baseUrl, preset } = resolve(this.store, choice)
    const connection = connect({ baseUrl, preset, fetch: this.workspace.fetch })
    return { model: choice.model, host: await probeFinalHost(connection, choice.model) }
  }

  /** A stored key goes only to the server that it was entered for. */
  async storedKey(provider: Provider | undefined, baseUrl: string): Promise<string | undefined> {
    if (!provider || new URL(provider.baseUrl).origin !== new URL(baseUrl).origin) return undefined
    return this.secrets.get(keyNameOf(provider.id))
  }

  /** A model for one run. `session` lets the local log keep the text of its calls, and forget it with the document. */
  async create(choice: ModelChoice, session?: string): Promise<Model> {
    const { store, workspace } = this
    const resolved = resolve(store, choice)
    const { baseUrl, preset, provider, model } = resolved
    return createModel({
      baseUrl,
      preset,
      model: choice.model,
      apiKey: workspace.host.window ? await this.storedKey(provider, baseUrl) : keyFromEnvironment(resolved),
      parameters: model?.parameters,
      concurrency: choice.concurrency ?? provider?.concurrency ?? undefined,
      timeoutSeconds: choice.timeoutSeconds ?? provider?.timeoutSeconds ?? undefined,
      fetch: workspace.fetch,
      memory: { read: (key) => store.lessons(key), write: (key, lessons) => store.saveLessons(key, lessons) },
      trace: this.tracing.sinkFor(session),
    })
  }

  ratesFor(choice: ModelChoice): Rates | undefined {
    return resolve(this.store, choice).model?.rates
  }
}
