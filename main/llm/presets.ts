export type Api = 'chat' | 'responses' | 'anthropic'

/** Ways to get a structured answer, in the order of fallback: a forced call, a JSON schema, JSON in plain text. */
export const ANSWER_FORMS = ['tool', 'schema', 'text'] as const
export type AnswerForm = (typeof ANSWER_FORMS)[number]

/** What is known about a provider before the first request. Whatever else it refuses is learned from its answers. */
export interface Preset {
  label: string
  /** Empty where each customer has their own. */
  baseUrl: string
  /** Recognises the provider from the host of a bare base URL. */
  host?: RegExp
  needsKey: boolean
  api: Api
  form: AnswerForm
  concurrency: number
  /** Questions are streamed too, so that a model that thinks for long is not taken for a silent one. */
  streams: boolean
  /** Turns schemas into grammars, as llama.cpp does. */
  usesGrammars?: boolean
  /** Body fields of a streamed request. */
  whenStreaming?: Record<string, unknown>
  maxTokensField?: 'max_completion_tokens'
  /** Body fields that turn thinking off, sent unless the user set a reasoning effort. */
  noThinking?: Record<string, unknown>
  /** The same, only for models of the Qwen family. */
  qwenNoThinking?: Record<string, unknown>
  /** Sent where the user set none, because the API demands one. */
  tokenLimit?: number
  /** Takes no temperature or top-p. */
  noSampling?: boolean
  /** Wants `reasoning_content` in every earlier assistant message, even when it is empty. */
  echoesReasoning?: boolean
  /** Its 429 `insufficient_quota` is a token-rate limit and not an empty balance. */
  quotaMeansThrottling?: boolean
}

const HOSTED = { needsKey: true, api: 'chat', form: 'tool', concurrency: 8, streams: true } as const
/** These ignore or refuse a named `tool_choice`, but hold the model to a schema. */
const LOCAL = {
  needsKey: false,
  api: 'chat',
  form: 'schema',
  concurrency: 1,
  streams: true,
  usesGrammars: true,
} as const
const TEMPLATE_NO_THINKING = { chat_template_kwargs: { enable_thinking: false } }

const presets = {
  openai: {
    ...HOSTED,
    label: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    host: /(^|\.)api\.openai\.com$/,
    api: 'responses',
  },
  anthropic: {
    ...HOSTED,
    label: 'Anthropic',
    baseUrl: 'https://api.anthropic.com',
    host: /^api\.anthropic\.com$/,
    api: 'anthropic',
    tokenLimit: 16_384,
    noSampling: true,
  },
  qwen: {
    ...HOSTED,
    label: 'Alibaba Qwen',
    baseUrl: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    host: /(^dashscope[\w-]*|\.maas)\.aliyuncs\.com$/,
    noThinking: { enable_thinking: false },
    quotaMeansThrottling: true,
  },
  deepseek: {
    ...HOSTED,
    label: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com',
    host: /^api\.deepseek\.com$/,
    noThinking: { thinking: { type: 'disabled' } },
    echoesReasoning: true,
  },
  zhipu: {
    ...HOSTED,
    label: 'Zhipu GLM',
    baseUrl: 'https://open.bigmodel.cn/api/paas/v4',
    host: /^(open\.bigmodel\.cn|api\.z\.ai)$/,
    noThinking: { thinking: { type: 'disabled' } },
  },
  moonshot: {
    ...HOSTED,
    label: 'Moonshot Kimi',
    baseUrl: 'https://api.moonshot.cn/v1',
    host: /^api\.moonshot\.(cn|ai)$/,
    noThinking: { thinking: { type: 'disabled' } },
  },
  azure: {
    ...HOSTED,
    label: 'Azure OpenAI',
    baseUrl: '',
    host: /\.openai\.azure\.com$/,
    maxTokensField: 'max_completion_tokens',
  },
  openrouter: { ...HOSTED, label: 'OpenRouter', baseUrl: 'https://openrouter.ai/api/v1', host: /^openrouter\.ai$/ },
  gemini: {
    ...HOSTED,
    label: 'Google Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai/',
    host: /^generativelanguage\.googleapis\.com$/,
  },
  ollama: {
    ...LOCAL,
    label: 'Ollama',
    baseUrl: 'http://localhost:11434/v1',
    host: /:11434$/,
    qwenNoThinking: { reasoning_effort: 'none' },
  },
  lmstudio: { ...LOCAL, label: 'LM Studio', baseUrl: 'http://localhost:1234/v1' },
  llamacpp: {
    ...LOCAL,
    label: 'llama.cpp',
    baseUrl: 'http://localhost:8080/v1',
    qwenNoThinking: TEMPLATE_NO_THINKING,
    // It is otherwise silent while it reads the prompt, which takes minutes on a CPU.
    whenStreaming: { return_progress: true },
  },
  custom: {
    ...HOSTED,
    label: 'OpenAI-compatible',
    baseUrl: '',
    needsKey: false,
    streams: false,
    qwenNoThinking: { enable_thinking: false, ...TEMPLATE_NO_THINKING },
  },
} satisfies Record<string, Preset>

export type PresetId = keyof typeof presets
export const PRESETS: Record<PresetId, Preset> = presets
export const PRESET_IDS = Object.keys(presets) as PresetId[]

export function presetForUrl(baseUrl: string): PresetId {
  const { host } = new URL(baseUrl)
  return PRESET_IDS.find((id) => PRESETS[id].host?.test(host)) ?? 'custom'
}

/** Takes a name as people type it: `LM Studio`, `lm-studio`, `llama.cpp`. */
export function presetNamed(name: string): PresetId | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '')
  return PRESET_IDS.find((id) => [id, bare(PRESETS[id].label)].includes(bare(name)))
}
