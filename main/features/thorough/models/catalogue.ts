import type { Language } from '../../../core/wording.ts'

export interface PublishedFile {
  name: string
  bytes: number
  sha256: string
}

/** A masked language model of BERT's base size, as its publisher released it. */
export interface PublishedModel {
  repository: string
  commit: string
  licence: string
  weights: PublishedFile
  tokenizer: PublishedFile
  /** Where BERT and RoBERTa differ. */
  layout: { body: string; head: [dense: string, norm: string, bias: string]; firstPosition: number; epsilon: number }
  tokens: { open: number[]; close: number; mask: number }
}

export const MODELS: Record<Language, PublishedModel> = {
  zh: {
    repository: 'google-bert/bert-base-chinese',
    commit: '8f23c25b06e129b6c986331a13d8d025a92cf0ea',
    licence: 'Apache-2.0',
    weights: {
      name: 'model.safetensors',
      bytes: 411_553_788,
      sha256: '3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3',
    },
    tokenizer: {
      name: 'tokenizer.json',
      bytes: 268_943,
      sha256: '55c5edcfb8936895e019b2d8f97dcb547734f25b29f95009155f4c8c15649aae',
    },
    layout: {
      body: 'bert',
      head: ['cls.predictions.transform.dense', 'cls.predictions.transform.LayerNorm', 'cls.predictions.bias'],
      firstPosition: 0,
      epsilon: 1e-12,
    },
    // Given no full stop, this model takes the first character for one, and cannot judge it. 511 is 。
    tokens: { open: [101, 511], close: 102, mask: 103 },
  },
  en: {
    repository: 'FacebookAI/roberta-base',
    commit: 'e2da8e2f811d1448a5b465c236feacd80ffbac7b',
    licence: 'MIT',
    weights: {
      name: 'model.safetensors',
      bytes: 498_818_054,
      sha256: '5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81',
    },
    tokenizer: {
      name: 'tokenizer.json',
      bytes: 1_355_863,
      sha256: '847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e',
    },
    layout: {
      body: 'roberta',
      head: ['lm_head.dense', 'lm_head.layer_norm', 'lm_head.bias'],
      firstPosition: 2,
      epsilon: 1e-5,
    },
    tokens: { open: [0], close: 2, mask: 50_264 },
  },
}

export const LANGUAGES = ['zh', 'en'] as const

/** The files of a converted model. The graph is written last, so a folder that has it is whole. */
export const CONVERTED = { weights: 'weights.bin', tokenizer: 'tokenizer.json', graph: 'graph-1.onnx' }

export function downloadBytes(language: Language): number {
  return MODELS[language].weights.bytes + MODELS[language].tokenizer.bytes
}
