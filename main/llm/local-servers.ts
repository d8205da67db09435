import { isCloudModel, OLLAMA_CLOUD } from '../core/destination.ts'
import type { Connection } from './apis/adapter.ts'
import type { PresetId } from './presets.ts'

/** What Ollama and LM Studio give a model unless told otherwise. */
const SMALL_DEFAULT = 4096
/** Long enough to load a model. */
const PROBE_MILLISECONDS = 120_000
const LOOK_UP_MILLISECONDS = 5000

/** Undefined where the server has no such page. */
type Read = <Body>(path: string, body?: object) => Promise<Body | undefined>

interface OllamaModel {
  parameters?: string
  remote_host?: string
  model_info?: Record<string, unknown>
}

interface LlamaProps {
  default_generation_settings?: { n_ctx?: number }
  chat_template_caps?: { supports_tools?: boolean; supports_tool_calls?: boolean }
}

/** A router describes no model unless it is told which is meant. */
function llamaProps(read: Read, model: string): Promise<LlamaProps | undefined> {
  return read(`/props?model=${encodeURIComponent(model)}`)
}

const PROBES: Partial<Record<PresetId, (read: Read, model: string) => Promise<number | undefined>>> = {
  async ollama(read, model) {
    const shown = await read<OllamaModel>('/api/show', { model })
    // A cloud model runs at its full context.
    if (shown?.remote_host || isCloudModel(model))
      return Number(Object.entries(shown?.model_info ?? {}).find(([key]) => key.endsWith('.context_length'))?.[1])
    // A request with no prompt loads the model, and only a loaded model tells its context.
    await read('/api/generate', { model })
    const running = await read<{ models?: { name: string; context_length?: number }[] }>('/api/ps')
    const loaded = running?.models?.find(({ name }) => name === model || name === `${model}:latest`)
    return loaded?.context_length || Number(shown?.parameters?.match(/num_ctx\s+(\d+)/)?.[1] ?? SMALL_DEFAULT)
  },
  async lmstudio(read, model) {
    const find = async (): Promise<{ loaded_context_length?: number } | undefined> =>
      (await read<{ data?: { id: string }[] }>('/api/v0/models'))?.data?.find(({ id }) => id === model) as object
    const listed = await find()
    if (!listed || listed.loaded_context_length) return listed?.loaded_context_length ?? SMALL_DEFAULT
    // Its first request loads a model, with the context that the user set for it.
    await read('/v1/chat/completions', { model, messages: [{ role: 'user', content: 'Hi' }], max_tokens: 1 })
    return (await find())?.loaded_context_length ?? SMALL_DEFAULT
  },
  async llamacpp(read, model) {
    return (await llamaProps(read, model))?.default_generation_settings?.n_ctx
  },
}

function readerOf(connection: Connection, milliseconds: number): Read {
  return async <Body>(path: string, body?: object) => {
    try {
      const response = await connection.fetch(connection.baseUrl.replace(/\/v1$/, '') + path, {
        signal: AbortSignal.timeout(milliseconds),
        ...(body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
      })
      return (await response.json()) as Body
    } catch {
      return undefined
    }
  }
}

/** The context that a local server really gives the model, which is seldom the model's own maximum. */
export async function probeContextSize(connection: Connection, model: string): Promise<number | undefined> {
  return (await PROBES[connection.presetId]?.(readerOf(connection, PROBE_MILLISECONDS), model)) || undefined
}

/** Where the model's chat template has no place for tools, llama.cpp leaves them out and says nothing. */
export async function probeLacksTools(connection: Connection, model: string): Promise<boolean> {
  if (connection.presetId !== 'llamacpp') return false
  const template = (await llamaProps(readerOf(connection, PROBE_MILLISECONDS), model))?.chat_template_caps
  return template?.supports_tools === false || template?.supports_tool_calls === false
}

/** The host that reads a model's text: the server's own, unless that passes it on. */
export async function probeFinalHost(connection: Connection, model: string): Promise<string> {
  if (isCloudModel(model))
    return connection.host === OLLAMA_CLOUD ? OLLAMA_CLOUD : `${connection.host} → ${OLLAMA_CLOUD}`
  if (connection.presetId !== 'ollama') return connection.host
  // A copy of a cloud model may have any name.
  const shown = await readerOf(connection, LOOK_UP_MILLISECONDS)<OllamaModel>('/api/show', { model })
  if (!shown?.remote_host) return connection.host
  return `${connection.host} → ${URL.parse(shown.remote_host)?.host || shown.remote_host}`
}
