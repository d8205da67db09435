/** Where a model's text ends up, as shown to the user. */
export interface Destination {
  model: string
  host: string
}

export const OLLAMA_CLOUD = 'ollama.com'

/** Ollama serves such a model from this computer, but passes its text on. */
export function isCloudModel(name: string): boolean {
  return /:(?:.*-)?cloud$/i.test(name.trim())
}
