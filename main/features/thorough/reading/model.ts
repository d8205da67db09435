import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Tokenizer } from '@huggingface/tokenizers'
import { InferenceSession, Tensor } from 'onnxruntime-node'
import type { Language } from '../../../core/wording.ts'
import { CONVERTED, MODELS, type PublishedModel } from '../models/catalogue.ts'

/** One run of the model over `ids`, which guesses at the positions `wanted`. */
export interface Pass {
  ids: number[]
  wanted: number[]
  /** For each wanted position, the token whose likelihood is asked for by name. */
  written: number[]
}

/** Each array holds its positions one after another. Likelihoods are natural logarithms. */
export interface Answer {
  /** Of every token. */
  states: Int8Array
  /** The likeliest tokens of each wanted position, best first. */
  guesses: Int32Array
  likelihoods: Float32Array
  own: Float32Array
}

const PIECES_KEPT = 50_000

/** A converted masked language model, with its tokenizer. */
export class MaskedModel {
  readonly tokens: PublishedModel['tokens']
  private readonly session: InferenceSession
  private readonly tokenizer: Tokenizer
  private readonly idsByPiece = new Map<string, number[]>()
  private readonly piecesById: string[] = []

  private constructor(language: Language, session: InferenceSession, tokenizer: Tokenizer) {
    this.tokens = MODELS[language].tokens
    this.session = session
    this.tokenizer = tokenizer
  }

  static async load(language: Language, folder: string, threads: number): Promise<MaskedModel> {
    const session = await InferenceSession.create(join(folder, CONVERTED.graph), { intraOpNumThreads: threads })
    const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(folder, CONVERTED.tokenizer), 'utf8')) as object, {})
    return new MaskedModel(language, session, tokenizer)
  }

  encode(piece: string): number[] {
    if (this.idsByPiece.size > PIECES_KEPT) this.idsByPiece.clear()
    const ids = this.idsByPiece.get(piece) ?? this.tokenizer.encode(piece, { add_special_tokens: false }).ids
    this.idsByPiece.set(piece, ids)
    return ids
  }

  decode(id: number): string {
    return (this.piecesById[id] ??= this.tokenizer.decode([id], { clean_up_tokenization_spaces: false }))
  }

  async run({ ids, wanted, written }: Pass): Promise<Answer> {
    const tensor = (values: Iterable<number>, ...dims: number[]): Tensor => new Tensor(Int32Array.from(values), dims)
    const { states, guesses, likelihoods, own } = await this.session.run({
      ids: tensor(ids, 1, ids.length),
      positions: tensor(ids.keys(), ids.length),
      wanted: tensor(wanted, wanted.length),
      written: tensor(written, 1, written.length, 1),
    })
    return {
      states: states!.data as Int8Array,
      guesses: Int32Array.from(guesses!.data as BigInt64Array, Number),
      likelihoods: likelihoods!.data as Float32Array,
      own: own!.data as Float32Array,
    }
  }

  release(): Promise<void> {
    return this.session.release()
  }
}
