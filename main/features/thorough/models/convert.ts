import { copyFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Language } from '../../../core/wording.ts'
import { fileError, writeFileAtomically } from '../../../platform/files.ts'
import { CONVERTED, MODELS } from './catalogue.ts'
import { buildGraph } from './graph.ts'
import { GraphWriter } from './onnx.ts'
import { Safetensors } from './safetensors.ts'

export interface Conversion {
  language: Language
  /** The publisher's two files, whose hashes have been checked. */
  weights: string
  tokenizer: string
  folder: string
}

export async function convert({ language, weights, tokenizer, folder }: Conversion): Promise<void> {
  const published = new Safetensors(weights)
  let writer: GraphWriter | undefined
  let graph: Uint8Array
  try {
    writer = new GraphWriter(join(folder, CONVERTED.weights))
    graph = buildGraph(MODELS[language], published, writer)
    await copyFile(tokenizer, join(folder, CONVERTED.tokenizer))
  } catch (error) {
    throw fileError('write', folder, error)
  } finally {
    published.close()
    writer?.close()
  }
  await writeFileAtomically(join(folder, CONVERTED.graph), graph)
}
