import { closeSync, fsyncSync, openSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import protobuf from 'protobufjs'

/** The fields of onnx.proto that Stet writes, with their numbers there. */
const SCHEMA = `syntax = "proto2";
message Entry { optional string key = 1; optional string value = 2; }
message Tensor {
  repeated int64 dims = 1; optional int32 type = 2; optional string name = 8; optional bytes raw = 9;
  repeated Entry external = 13; optional int32 location = 14;
}
message Attribute { optional string name = 1; optional float f = 2; optional int64 i = 3; optional int32 type = 20; }
message Node {
  repeated string inputs = 1; repeated string outputs = 2; optional string op = 4; repeated Attribute attributes = 5;
  optional string domain = 7;
}
message TensorType { optional int32 element = 1; }
message Type { optional TensorType tensor = 1; }
message Value { optional string name = 1; optional Type type = 2; }
message Graph {
  repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5; repeated Value inputs = 11;
  repeated Value outputs = 12;
}
message Operators { optional string domain = 1; optional int64 version = 2; }
message Model { optional int64 version = 1; optional Graph graph = 7; repeated Operators operators = 8; }`

export const TYPES = { float: 1, uint8: 2, int8: 3, int32: 6, int64: 7 }
type Values = Float32Array | Uint8Array | Int8Array | BigInt64Array

const RUNTIME = 'com.microsoft'
const ALIGNMENT = 4096

function typeOf(values: Values): number {
  if (values instanceof Float32Array) return TYPES.float
  if (values instanceof BigInt64Array) return TYPES.int64
  return values instanceof Int8Array ? TYPES.int8 : TYPES.uint8
}

/** Builds an ONNX graph, whose values are known by name. Large constants go straight to a file beside it. */
export class GraphWriter {
  private readonly nodes: object[] = []
  private readonly constants: object[] = []
  private readonly weightsName: string
  private readonly weights: number
  private written = 0

  constructor(weightsPath: string) {
    this.weightsName = basename(weightsPath)
    this.weights = openSync(weightsPath, 'w')
  }

  constant(values: Values, dims = [values.length]): string {
    const name = `c${this.constants.length}`
    const raw = new Uint8Array(values.buffer, values.byteOffset, values.byteLength)
    const tensor = { name, dims, type: typeOf(values) }
    if (raw.length <= ALIGNMENT) {
      this.constants.push({ ...tensor, raw })
      return name
    }
    const place = { location: this.weightsName, offset: this.written, length: raw.length }
    const external = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }))
    this.constants.push({ ...tensor, external, location: 1 })
    const padding = new Uint8Array((ALIGNMENT - (raw.length % ALIGNMENT)) % ALIGNMENT)
    for (const bytes of [raw, padding]) writeFileSync(this.weights, bytes)
    this.written += raw.length + padding.length
    return name
  }

  /** An operator whose name starts with a dot is ONNX Runtime's own. Returns the name of its first output. */
  op(op: string, inputs: string[], settings: Record<string, number> = {}, outputs = [`n${this.nodes.length}`]): string {
    const attributes = Object.entries(settings).map(([name, value]) =>
      Number.isInteger(value) ? { name, i: value, type: 2 } : { name, f: value, type: 1 },
    )
    this.nodes.push({ op: op.replace('.', ''), domain: op.startsWith('.') ? RUNTIME : '', inputs, outputs, attributes })
    return outputs[0]!
  }

  /** The graph's bytes. `inputs` and `outputs` give each name its type. */
  encode(inputs: Record<string, number>, outputs: Record<string, number>): Uint8Array {
    fsyncSync(this.weights)
    const values = (types: Record<string, number>): object[] =>
      Object.entries(types).map(([name, element]) => ({ name, type: { tensor: { element } } }))
    const { nodes, constants } = this
    const graph = { name: 'stet', nodes, constants, inputs: values(inputs), outputs: values(outputs) }
    const operators = [
      { domain: '', version: 18 },
      { domain: RUNTIME, version: 1 },
    ]
    return protobuf.parse(SCHEMA).root.lookupType('Model').encode({ version: 9, graph, operators }).finish()
  }

  close(): void {
    closeSync(this.weights)
  }
}
