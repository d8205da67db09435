import { closeSync, openSync, readSync } from 'node:fs'

interface Entry {
  shape: number[]
  data_offsets: [number, number]
}

export interface Tensor {
  shape: number[]
  values: Float32Array
}

/** Reads a file of 32-bit tensors one at a time, so that half a gigabyte is never in memory at once. */
export class Safetensors {
  private readonly file: number
  private readonly entries: Map<string, Entry>
  private readonly dataStart: number

  constructor(path: string) {
    this.file = openSync(path, 'r')
    const headerBytes = Number(this.read(0, 8).readBigUInt64LE())
    const header = JSON.parse(this.read(8, headerBytes).toString()) as Record<string, Entry>
    // BERT's checkpoints keep TensorFlow's names for a normalisation's two vectors.
    const renamed = (name: string): string => name.replace(/gamma$/, 'weight').replace(/beta$/, 'bias')
    this.entries = new Map(Object.entries(header).map(([name, entry]) => [renamed(name), entry]))
    this.dataStart = 8 + headerBytes
  }

  private read(from: number, length: number): Buffer {
    const bytes = Buffer.alloc(length)
    readSync(this.file, bytes, 0, length, from)
    return bytes
  }

  tensor(name: string): Tensor {
    const { shape, data_offsets: offsets } = this.entries.get(name)!
    return { shape, values: new Float32Array(this.read(this.dataStart + offsets[0], offsets[1] - offsets[0]).buffer) }
  }

  close(): void {
    closeSync(this.file)
  }
}
