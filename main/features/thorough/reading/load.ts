import { messageOf, StetError } from '../../../core/errors.ts'
import type { Language } from '../../../core/wording.ts'
import { readResource } from '../../../platform/paths.ts'
import type { Grammar } from './faults.ts'
import type { MaskedModel } from './model.ts'
import { Reader, type Weights } from './reader.ts'

/** Imported at first use: each language's dictionaries take time and memory to load. */
export const GRAMMARS: Record<Language, () => Promise<Grammar>> = {
  zh: async () => (await import('./chinese.ts')).chinese,
  en: async () => (await import('./english.ts')).english,
}

export async function loadModel(language: Language, folder: string, threads: number): Promise<MaskedModel> {
  const { MaskedModel } = await import('./model.ts').catch((error: unknown) => {
    const [system, cause] = [`${process.platform} ${process.arch}`, messageOf(error).split('\n')[0]]
    throw new StetError('runtime-missing', {
      en: `The thorough check cannot run on this computer (${system}): ${cause}`,
      zh: `这台电脑（${system}）无法运行精细检查：${cause}`,
    })
  })
  return MaskedModel.load(language, folder, threads).catch((error: unknown) => {
    const wording = {
      en: `The model in ${folder} is damaged. Remove it in Settings or with “stet models --remove”, and try again.`,
      zh: `${folder} 中的模型已损坏。请在设置中（或用“stet models --remove”）将其删除后重试。`,
    }
    throw new StetError('model-damaged', wording, { cause: error })
  })
}

export async function readerOf(language: Language, model: MaskedModel): Promise<Reader> {
  const weights = JSON.parse(readResource('thorough', `${language}-weights.json`)) as Weights
  return new Reader(language, await GRAMMARS[language](), model, weights)
}
