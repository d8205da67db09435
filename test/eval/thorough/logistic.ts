import type { Evidence } from '../../../main/features/thorough/reading/faults.ts'
import type { Scorer } from '../../../main/features/thorough/reading/reader.ts'
import type { Random } from './plant.ts'

export interface Labelled<Input> {
  input: Input
  isRight: boolean
}

const sigmoid = (logOdds: number) => 1 / (1 + Math.exp(-logOdds))
const rounded = (value: number) => Number(value.toPrecision(4))

/** Gaussian elimination, for a positive definite matrix whose last column is the right-hand side. */
function solve(rows: Float64Array[]) {
  for (const [i, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[i]! / pivot[i]!
      for (let j = i; j < row.length; j++) row[j]! -= factor * pivot[j]!
    }
  }
  return rows.map((row, i) => row.at(-1)! / row[i]!)
}

/** Logistic regression by Newton's method. `share` is the share of the wrong examples that were kept. */
export function fitScorer(examples: Labelled<Evidence>[], share = 1): Scorer {
  const names = ['bias', ...new Set(examples.flatMap(({ input }) => Object.keys(input)))]
  const rows = examples.map(({ input }) => Float64Array.from(names, (name, i) => (i ? Number(input[name] ?? 0) : 1)))
  // The penalty is on a weight's effect, so a fact of wide range is held as firmly as a yes or no.
  const penalties = names.map((_, i) => {
    const mean = rows.reduce((sum, row) => sum + row[i]!, 0) / rows.length
    return i ? 1.5 * Math.max(1, rows.reduce((sum, row) => sum + (row[i]! - mean) ** 2, 0) / rows.length) : 1e-3
  })
  const { length } = names
  let weights = names.map(() => 0)
  for (let round = 0; round < 10; round++) {
    const system = names.map(() => new Float64Array(length + 1))
    for (const [n, row] of rows.entries()) {
      const chance = sigmoid(row.reduce((sum, value, i) => sum + value * weights[i]!, 0))
      for (let i = 0; i < length; i++) {
        if (row[i] === 0) continue
        const [line, curve] = [system[i]!, row[i]! * chance * (1 - chance)]
        for (let j = 0; j < length; j++) line[j]! += curve * row[j]!
        line[length]! += row[i]! * (Number(examples[n]!.isRight) - chance)
      }
    }
    for (const [i, line] of system.entries()) {
      line[i]! += penalties[i]!
      line[length]! -= penalties[i]! * weights[i]!
    }
    const steps = solve(system)
    weights = weights.map((weight, i) => weight + steps[i]!)
  }
  weights[0]! += Math.log(share)
  return Object.fromEntries(names.map((name, i) => [name, rounded(weights[i]!)]))
}

const EPOCHS = 5
const RATE = 0.001
const DECAY = 0.02

/** Logistic regression on thousands of inputs, by averaged gradient descent on standardised values. */
export function fitProbe(examples: Labelled<Int8Array>[], share: number, random: Random) {
  const { length } = examples[0]!.input
  const [means, scales] = [new Float32Array(length), new Float32Array(length)]
  const sample = examples.filter((_, n) => n % 8 === 0)
  for (const { input } of sample) for (let i = 0; i < length; i++) means[i]! += input[i]! / sample.length
  for (const { input } of sample)
    for (let i = 0; i < length; i++) scales[i]! += (input[i]! - means[i]!) ** 2 / sample.length
  for (let i = 0; i < length; i++) scales[i] = 1 / Math.sqrt(scales[i]! + 25)

  const [weights, averaged, values] = [new Float32Array(length), new Float32Array(length), new Float32Array(length)]
  let [bias, averagedBias, counted] = [-2, 0, 0]
  const steps = EPOCHS * examples.length
  for (let step = 0; step < steps; step++) {
    const { input, isRight } = examples[Math.floor(random() * examples.length)]!
    let logOdds = bias
    for (let i = 0; i < length; i++) logOdds += weights[i]! * (values[i] = (input[i]! - means[i]!) * scales[i]!)
    const rate = RATE * (1 - step / steps)
    const [push, keep] = [rate * (Number(isRight) - sigmoid(logOdds)), 1 - rate * DECAY]
    for (let i = 0; i < length; i++) weights[i] = weights[i]! * keep + push * values[i]!
    bias += push * 10
    if (step < steps / 2 || step % 200 > 0) continue
    for (let i = 0; i < length; i++) averaged[i]! += weights[i]!
    averagedBias += bias
    counted++
  }
  const plain = Array.from(averaged, (weight, i) => Number(((weight / counted) * scales[i]!).toFixed(6)))
  const offset = plain.reduce((sum, weight, i) => sum + weight * means[i]!, 0)
  return { bias: rounded(averagedBias / counted - offset + Math.log(share)), weights: plain }
}
