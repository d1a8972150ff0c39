import { open } from "node:fs/promises";
import { type GGUFTypedMetadata, GGUFValueType, serializeGgufMetadata } from "@huggingface/gguf";
import { ENCODINGS, type Encoding, encodedSize } from "./quantize.js";

const ALIGNMENT = 32;

export type Metadata = Record<
  string,
  { value: string | number | boolean | string[] | number[]; type: GGUFValueType; subType?: GGUFValueType }
>;

export interface Tensor {
  readonly name: string;
  /** Rows first, as in safetensors. */
  readonly shape: readonly number[];
  readonly encoding: Encoding;
  /** The encoded weights in order, a few whole rows at a time. */
  chunks(): AsyncIterable<Uint8Array>;
}

export const text = (value: string): Metadata[string] => ({ value, type: GGUFValueType.STRING });
export const whole = (value: number): Metadata[string] => ({ value, type: GGUFValueType.UINT32 });
export const real = (value: number): Metadata[string] => ({ value, type: GGUFValueType.FLOAT32 });
export const flag = (value: boolean): Metadata[string] => ({ value, type: GGUFValueType.BOOL });

export function weightCount(shape: readonly number[]): number {
  return shape.reduce((product, size) => product * size, 1);
}

/** Holds one chunk in memory at a time. `onWeights` is told how many weights have been written so far. */
export async function writeGguf(
  path: string,
  metadata: Metadata,
  tensors: readonly Tensor[],
  onWeights?: (done: number) => void,
): Promise<void> {
  const file = await open(path, "w");
  try {
    const header = describe(metadata, tensors);
    await file.appendFile(Buffer.concat([header, createPadding(header.length)]));
    let done = 0;
    for (const tensor of tensors) {
      for await (const chunk of tensor.chunks()) await file.appendFile(chunk);
      await file.appendFile(createPadding(countBytes(tensor)));
      done += weightCount(tensor.shape);
      onWeights?.(done);
    }
    await file.sync();
  } finally {
    await file.close();
  }
}

/** The library writes the metadata, but not the table of tensors that follows it without padding. */
function describe(metadata: Metadata, tensors: readonly Tensor[]): Buffer {
  const counts = {
    version: whole(3),
    tensor_count: { value: BigInt(tensors.length), type: GGUFValueType.UINT64 },
    kv_count: { value: BigInt(Object.keys(metadata).length), type: GGUFValueType.UINT64 },
  };
  const parts = [serializeGgufMetadata({ ...counts, ...metadata } as GGUFTypedMetadata, { alignment: 1 })];
  let offset = 0;
  for (const tensor of tensors) {
    const name = Buffer.from(tensor.name);
    parts.push(encodeUint(name.length, 8), name, encodeUint(tensor.shape.length, 4));
    parts.push(...tensor.shape.toReversed().map((size) => encodeUint(size, 8)));
    parts.push(encodeUint(ENCODINGS[tensor.encoding].id, 4), encodeUint(offset, 8));
    offset += countBytes(tensor) + createPadding(countBytes(tensor)).length;
  }
  return Buffer.concat(parts);
}

export function countBytes({ shape, encoding }: Tensor): number {
  return encodedSize(weightCount(shape), encoding);
}

function createPadding(length: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);
}

export function encodeUint(value: number, bytes: 4 | 8): Buffer {
  const buffer = Buffer.alloc(8);
  buffer.writeBigUInt64LE(BigInt(value));
  return buffer.subarray(0, bytes);
}
