import type { PublishedModel } from './catalogue.ts'
import { TYPES, type GraphWriter } from './onnx.ts'
import type { Safetensors, Tensor } from './safetensors.ts'

const LAYERS = 12
const HEADS = 12
/** The layers whose states the probes read, counted from 1. */
const TAPS = [6, 9, 11]
/** States leave the graph as bytes, in steps of this size. */
export const STATE_STEP = 1 / 40
const GUESSES = 48

interface Scaled {
  bytes: string
  scale: string
}

function quantised({ values }: Tensor, block: number): { bytes: Int8Array; scales: Float32Array } {
  const bytes = new Int8Array(values.length)
  const scales = new Float32Array(values.length / block)
  for (let b = 0, from = 0; b < scales.length; b++, from += block) {
    let most = 1e-12
    for (let i = from; i < from + block; i++) most = Math.max(most, Math.abs(values[i]!))
    const scale = (scales[b] = most / 127)
    for (let i = from; i < from + block; i++) bytes[i] = Math.round(values[i]! / scale)
  }
  return { bytes, scales }
}

export function buildGraph({ layout }: PublishedModel, file: Safetensors, graph: GraphWriter): Uint8Array {
  const vector = (name: string): string => graph.constant(file.tensor(name).values)
  const [step, middle] = [graph.constant(Float32Array.of(1 / 127), []), graph.constant(Uint8Array.of(128), [])]
  const inBytes = (x: string): Scaled => {
    const scale = graph.op('ReduceMax', [graph.op('Abs', [x]), graph.constant(BigInt64Array.of(-1n))])
    return { scale, bytes: graph.op('QuantizeLinear', [graph.op('Div', [x, scale]), step, middle]) }
  }
  const linear = (x: Scaled, weights: Tensor, bias: string): string => {
    const [N = 0, K = 0] = weights.shape
    const { bytes, scales } = quantised(weights, K)
    const transposed = new Int8Array(bytes.length)
    for (let n = 0; n < N; n++) for (let k = 0; k < K; k++) transposed[k * N + n] = bytes[n * K + k]!
    const product = [x.bytes, graph.constant(transposed, [K, N]), step, graph.constant(scales), middle]
    return graph.op('Add', [graph.op('Mul', [graph.op('.MatMulIntegerToFloat', product), x.scale]), vector(bias)])
  }
  const dense = (x: Scaled, name: string): string => linear(x, file.tensor(`${name}.weight`), `${name}.bias`)
  const norm = (x: string, name: string): string =>
    graph.op('LayerNormalization', [x, vector(`${name}.weight`), vector(`${name}.bias`)], { epsilon: layout.epsilon })

  const embedding = (name: string): Tensor => file.tensor(`${layout.body}.embeddings.${name}_embeddings.weight`)
  const words = embedding('word')
  const [vocabulary = 0, width = 0] = words.shape
  const table = quantised(words, width)
  const looked = graph.op('Mul', [
    graph.op('Cast', [graph.op('Gather', [graph.constant(table.bytes, words.shape), 'ids'])], { to: TYPES.float }),
    graph.op('Gather', [graph.constant(table.scales, [vocabulary, 1]), 'ids']),
  ])
  const segment = embedding('token_type').values
  const positions = embedding('position')
    .values.slice(layout.firstPosition * width)
    .map((value, i) => value + segment[i % width]!)
  const placed = graph.op('Gather', [graph.constant(positions, [positions.length / width, width]), 'positions'])
  let x = norm(graph.op('Add', [looked, placed]), `${layout.body}.embeddings.LayerNorm`)

  const taps: string[] = []
  for (let layer = 0; layer < LAYERS; layer++) {
    const name = `${layout.body}.encoder.layer.${layer}`
    const input = inBytes(x)
    const projected = ['query', 'key', 'value'].map((part) => dense(input, `${name}.attention.self.${part}`))
    const attended = graph.op('.MultiHeadAttention', projected, { num_heads: HEADS })
    x = graph.op('Add', [dense(inBytes(attended), `${name}.attention.output.dense`), x])
    if (layer === LAYERS - 1) x = graph.op('Gather', [x, 'wanted'], { axis: 1 })
    x = norm(x, `${name}.attention.output.LayerNorm`)
    const widened = graph.op('.Gelu', [dense(inBytes(x), `${name}.intermediate.dense`)])
    x = norm(graph.op('Add', [dense(inBytes(widened), `${name}.output.dense`), x]), `${name}.output.LayerNorm`)
    if (TAPS.includes(layer + 1)) taps.push(x)
  }
  const inSteps = [graph.constant(Float32Array.of(STATE_STEP), []), graph.constant(Int8Array.of(0), [])]
  graph.op('QuantizeLinear', [graph.op('Concat', taps, { axis: 2 }), ...inSteps], {}, ['states'])

  const [headDense, headNorm, headBias] = layout.head
  const logits = linear(inBytes(norm(graph.op('.Gelu', [dense(inBytes(x), headDense)]), headNorm)), words, headBias)
  const likelihoods = graph.op('LogSoftmax', [logits], { axis: -1 })
  graph.op('TopK', [likelihoods, graph.constant(BigInt64Array.of(BigInt(GUESSES)))], {}, ['likelihoods', 'guesses'])
  graph.op('GatherElements', [likelihoods, 'written'], { axis: 2 }, ['own'])
  const { float, int8, int32, int64 } = TYPES
  return graph.encode(
    { ids: int32, positions: int32, wanted: int32, written: int32 },
    { states: int8, likelihoods: float, guesses: int64, own: float },
  )
}
