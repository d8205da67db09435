import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { StetError } from '../../core/errors.ts'
import { concurrencySchema, modelChoiceSchema, timeoutSchema } from '../../llm/choice.ts'
import { normalizeBaseUrl, normalizeKey, parametersSchema, type Endpoint } from '../../llm/config.ts'
import { createModel } from '../../llm/model.ts'
import { PRESET_IDS, PRESETS } from '../../llm/presets.ts'
import { listModels, testModel } from '../../llm/probe.ts'
import { command, noInput } from '../../service/command.ts'
import type { Workspace } from '../../service/workspace.ts'
import { keyNameOf, modelSettings, type Models } from './models.ts'
import type { SecretState } from './secrets.ts'
import { ProviderStore, type Provider, type StoredModel } from './store.ts'

export interface ProviderView extends Provider {
  key: SecretState
  models: StoredModel[]
}

/** A provider as it stands in the form, saved or not. With no `key`, the stored one stays; an empty one removes it. */
const draft = z.object({
  id: z.string().optional(),
  preset: z.enum(PRESET_IDS),
  baseUrl: z.string(),
  key: z.string().optional(),
  timeoutSeconds: timeoutSchema.nullable().default(null),
})
const modelName = z.string().trim().min(1).max(300)
const ofModel = z.object({ provider: z.string(), model: modelName })
const rates = z.object({ input: z.number().min(0), output: z.number().min(0), currency: z.string().trim().max(8) })

const storeOf = (workspace: Workspace): ProviderStore => new ProviderStore(workspace.database)

function find(workspace: Workspace, id: string | undefined): Provider | undefined {
  return storeOf(workspace)
    .all()
    .find((provider) => provider.id === id)
}

function change(workspace: Workspace, provider: string, write: (store: ProviderStore) => void): void {
  if (!find(workspace, provider))
    throw new StetError('unknown-provider', { en: 'That provider was removed.', zh: '该服务商已被删除。' })
  write(storeOf(workspace))
  workspace.emit({ type: 'providers' })
}

async function endpointOf(input: z.output<typeof draft>, workspace: Workspace, models: Models): Promise<Endpoint> {
  const baseUrl = normalizeBaseUrl(input.baseUrl)
  return {
    baseUrl,
    preset: input.preset,
    apiKey: input.key ?? (await models.storedKey(find(workspace, input.id), baseUrl)),
    timeoutSeconds: input.timeoutSeconds ?? undefined,
    fetch: workspace.fetch,
  }
}

export const providerCommands = (models: Models) => ({
  'providers.list': command('person-only', noInput, (_input, workspace) => {
    const store = storeOf(workspace)
    const providers = store.all().map((provider): ProviderView => {
      const key = models.secrets.stateOf(keyNameOf(provider.id))
      return { ...provider, key, models: store.models(provider.id) }
    })
    const presets = PRESET_IDS.map((id) => {
      const { label, baseUrl, needsKey, concurrency, tokenLimit, noSampling = false } = PRESETS[id]
      return { id, label, baseUrl, needsKey, concurrency, tokenLimit, noSampling }
    })
    return { providers, presets, chosen: models.chosen() }
  }),

  /** Apart from the list, because asking may make the system prompt for its keyring. */
  'secrets.hasKeyring': command('person-only', noInput, () => models.secrets.hasKeyring()),

  'providers.save': command(
    'person-only',
    draft.extend({
      name: z.string().trim().min(1).max(100),
      concurrency: concurrencySchema.nullable().default(null),
      storeKeyUnprotected: z.boolean().default(false),
    }),
    async ({ id = randomUUID(), key, storeKeyUnprotected, ...fields }, workspace) => {
      const store = storeOf(workspace)
      const provider = { ...fields, id, baseUrl: normalizeBaseUrl(fields.baseUrl) }
      if (store.all().some((other) => other.id !== id && other.name.toLowerCase() === provider.name.toLowerCase())) {
        throw new StetError('name-taken', {
          en: `There is already a provider named “${provider.name}”.`,
          zh: `已有名为“${provider.name}”的服务商。`,
        })
      }
      const before = find(workspace, id)
      const hasMoved = before && new URL(before.baseUrl).origin !== new URL(provider.baseUrl).origin
      if (key !== undefined || hasMoved)
        await models.secrets.put(keyNameOf(id), normalizeKey(key ?? ''), storeKeyUnprotected)
      store.save(provider)
      workspace.emit({ type: 'providers' })
      return { id }
    },
  ),

  'providers.remove': command('person-only', z.object({ id: z.string() }), async ({ id }, workspace) => {
    await models.secrets.put(keyNameOf(id), '')
    change(workspace, id, (store) => store.remove(id))
  }),

  'providers.listModels': command('person-only', draft, async (input, workspace) =>
    listModels(await endpointOf(input, workspace, models)),
  ),

  'providers.test': command('person-only', draft.extend({ model: modelName }), async (input, workspace) => {
    const stored = storeOf(workspace)
      .models(input.id ?? '')
      .find(({ name }) => name === input.model)
    const endpoint = await endpointOf(input, workspace, models)
    return testModel(createModel({ ...endpoint, model: input.model, parameters: stored?.parameters }))
  }),

  'models.save': command(
    'person-only',
    ofModel.extend({ parameters: parametersSchema.default({}), rates: rates.optional() }),
    ({ provider, model, ...settings }, workspace) =>
      change(workspace, provider, (store) => store.saveModel(provider, { name: model, ...settings })),
  ),

  'models.destination': command('person-only', modelChoiceSchema, (choice) => models.destinationOf(choice)),

  'models.remove': command('person-only', ofModel, ({ provider, model }, workspace) =>
    change(workspace, provider, (store) => store.removeModel(provider, model)),
  ),

  /** Adds the model to its provider if it is new. Null is no model: nothing is sent. */
  'models.choose': command('person-only', ofModel.nullable(), (chosen, workspace) => {
    workspace.settings.write(modelSettings, { chosen })
    if (!chosen) return workspace.emit({ type: 'providers' })
    change(workspace, chosen.provider, (store) => {
      if (!store.models(chosen.provider).some(({ name }) => name === chosen.model))
        store.saveModel(chosen.provider, { name: chosen.model, parameters: {} })
    })
  }),
})
