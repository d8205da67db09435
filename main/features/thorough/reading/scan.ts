import type { Span } from '../../../core/block.ts'
import type { Answer, MaskedModel } from './model.ts'

/** A Chinese character, a word or a mark: the least that an edit changes. */
export interface Unit extends Span {
  text: string
  /** As the model is given it: in English, with the space before it. */
  piece: string
  /** In the language being read, and so open to correction. */
  isWord: boolean
}

/** What the model would write in one place, by piece, as logarithms of likelihood. */
export interface Guesses {
  likelihoods: Map<string, number>
  /** That of what is written there. */
  own: number
  /** No piece that is not listed is likelier than this. */
  floor: number
}

export const PROBES = ['wrong', 'surplus', 'missing'] as const
export type Probe = (typeof PROBES)[number]

/** Linear functions of the model's inner states. Each gives the log-odds of one kind of fault at a unit. */
export type Probes = Record<Probe, { bias: number; weights: ArrayLike<number> }>

/** A hash or a path tells the model nothing more after this many tokens. */
const MOST_TOKENS_A_UNIT = 6
const MOST_TOKENS = 500

function tokensOf(model: MaskedModel, units: readonly Unit[]): number[][] {
  const tokens = units.map(({ piece }) => model.encode(piece).slice(0, MOST_TOKENS_A_UNIT))
  return tokens.flat().length > MOST_TOKENS ? tokens.map((ids) => ids.slice(0, 1)) : tokens
}

function guessesIn(model: MaskedModel, { guesses, likelihoods, own }: Answer, nth: number): Guesses {
  const count = guesses.length / own.length
  const listed = new Map<string, number>()
  for (let i = nth * count; i < (nth + 1) * count; i++) listed.set(model.decode(guesses[i]!), likelihoods[i]!)
  return { likelihoods: listed, own: own[nth]!, floor: likelihoods[(nth + 1) * count - 1]! }
}

/** The model's guesses with `count` units from `at` hidden or, where `count` is 0, with a gap opened before `at`. */
export async function guessHidden(
  model: MaskedModel,
  units: readonly Unit[],
  { at, count }: { at: number; count: number },
  reach: number,
): Promise<Guesses[]> {
  const { open, close, mask } = model.tokens
  const before = [...open, ...tokensOf(model, units.slice(Math.max(0, at - reach), at)).flat()]
  const after = [...tokensOf(model, units.slice(at + count, at + count + reach)).flat(), close]
  const written = count > 0 ? units.slice(at, at + count).map(({ piece }) => model.encode(piece)[0] ?? mask) : [mask]
  const wanted = written.map((_, i) => before.length + i)
  const answer = await model.run({ ids: [...before, ...written.map(() => mask), ...after], wanted, written })
  return wanted.map((_, nth) => guessesIn(model, answer, nth))
}

/** One pass of the model over some units, with nothing hidden. */
export class Scan {
  readonly units: readonly Unit[]
  private readonly model: MaskedModel
  private readonly answer: Answer
  /** Where each unit's first token stands in the pass; the last entry is the closing token's. */
  private readonly firsts: number[]
  /** The units that were guessed at, in order. */
  private readonly guessed: number[]

  private constructor(model: MaskedModel, units: readonly Unit[], answer: Answer, firsts: number[], guessed: number[]) {
    this.model = model
    this.units = units
    this.answer = answer
    this.firsts = firsts
    this.guessed = guessed
  }

  /** Guessing costs about as much as three layers, so it is done only for the units that are `wanted`. */
  static async of(model: MaskedModel, units: readonly Unit[], wanted: (at: number) => boolean): Promise<Scan> {
    const tokens = tokensOf(model, units)
    const ids = [...model.tokens.open, ...tokens.flat(), model.tokens.close]
    const firsts = [model.tokens.open.length]
    for (const { length } of tokens) firsts.push(firsts.at(-1)! + length)
    const guessed = [...units.keys()].filter(wanted)
    const positions = guessed.length > 0 ? guessed.map((at) => firsts[at]!) : [0]
    const answer = await model.run({ ids, wanted: positions, written: positions.map((position) => ids[position]!) })
    return new Scan(model, units, answer, firsts, guessed)
  }

  guesses(at: number): Guesses {
    return guessesIn(this.model, this.answer, this.guessed.indexOf(at))
  }

  /** Zero for a unit that was not guessed at. */
  own(at: number): number {
    return this.answer.own[this.guessed.indexOf(at)] ?? 0
  }

  /** What a probe reads: the unit's first token, and for a gap before the unit, the token before it too. */
  states(probe: Probe, at: number): Int8Array {
    const { states } = this.answer
    const width = states.length / (this.firsts.at(-1)! + 1)
    const first = this.firsts[at]!
    return states.subarray((probe === 'missing' ? first - 1 : first) * width, (first + 1) * width)
  }
}

export function logOddsOf({ bias, weights }: Probes[Probe], states: Int8Array): number {
  let sum = bias
  for (let i = 0; i < states.length; i++) sum += weights[i]! * states[i]!
  return sum
}
