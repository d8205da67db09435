import { join, resolve } from 'node:path'
import type { Language } from '../../../core/wording.ts'
import { MODELS } from './catalogue.ts'

export function modelsHome(dataHome: string): string {
  const { STET_MODELS } = process.env
  return STET_MODELS ? resolve(STET_MODELS) : join(dataHome, 'models')
}

export function modelName(language: Language): string {
  return MODELS[language].repository.split('/')[1]!
}

/** Named with the commit, so that Stet takes over no folder that the user made. */
export function modelFolder(home: string, language: Language): string {
  return join(home, `${modelName(language)}-${MODELS[language].commit.slice(0, 8)}`)
}
