import { open, readdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { getFloat16 } from "@petamoriken/float16";
import { z } from "zod";
import { countBytes, encodeUint, type Tensor, weightCount } from "./gguf.js";
import { unreadable, unsupported } from "./refusals.js";

export const WEIGHTS = /^model(-\d+-of-\d+)?\.safetensors$/;

export interface StoredTensor {
  readonly path: string;
  readonly dtype: string;
  readonly shape: readonly number[];
  /** Where its bytes start in the file. */
  readonly start: number;
  readonly end: number;
}

const Header = z.record(
  z.string(),
  z.object({ dtype: z.string(), shape: z.array(z.number()), data_offsets: z.tuple([z.number(), z.number()]) }),
);

/** Our own dtype, for a tensor that is already as GGUF holds it. */
export const CONVERTED = "converted";

/** The format's own limit. */
const LARGEST_HEADER = 100e6;

/** Every tensor in a folder's shards, by name. */
export async function listTensors(folder: string): Promise<Map<string, StoredTensor>> {
  const tensors = new Map<string, StoredTensor>();
  for (const name of (await readdir(folder)).filter((name) => WEIGHTS.test(name)).sort()) {
    const path = join(folder, name);
    const entries = await readHeader(path).catch((cause: unknown) => Promise.reject(unreadable(path, cause)));
    for (const [key, tensor] of entries) tensors.set(key, tensor);
  }
  return tensors;
}

async function readHeader(path: string): Promise<[string, StoredTensor][]> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const length = Number((await file.read(Buffer.alloc(8), 0, 8, 0)).buffer.readBigUInt64LE());
    if (length > Math.min(size, LARGEST_HEADER)) throw new Error("it is not a safetensors file.");
    const { buffer } = await file.read(Buffer.alloc(length), 0, length, 8);
    const { __metadata__, ...header } = JSON.parse(buffer.toString());
    return Object.entries(Header.parse(header)).map(([name, { dtype, shape, data_offsets }]) => {
      if (8 + length + data_offsets[1] > size) throw new Error("it ends early.");
      return [name, { path, dtype, shape, start: 8 + length + data_offsets[0], end: 8 + length + data_offsets[1] }];
    });
  } finally {
    await file.close();
  }
}

/** Replaces a shard with its converted tensors, in one step, so that an interruption leaves one or the other. */
export async function replaceShard(path: string, tensors: ReadonlyMap<string, Tensor>): Promise<void> {
  let end = 0;
  const entries = [...tensors].map(([name, tensor]) => {
    end += countBytes(tensor);
    return [name, { dtype: CONVERTED, shape: tensor.shape, data_offsets: [end - countBytes(tensor), end] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  async function* listChunks(): AsyncGenerator<Uint8Array> {
    yield* [encodeUint(header.length, 8), header];
    for (const tensor of tensors.values()) yield* tensor.chunks();
  }
  await writeFile(`${path}.converted`, listChunks(), { flush: true });
  await rename(`${path}.converted`, path);
}

/** Yields the tensor's weights, at most `count` at a time. */
export async function* readWeights(tensor: StoredTensor, count: number): AsyncGenerator<Float32Array> {
  const { dtype } = tensor;
  if (!["F32", "F16", "BF16"].includes(dtype)) throw unsupported(`${dtype} weights`);
  const width = dtype === "F32" ? 4 : 2;
  const total = weightCount(tensor.shape);
  const file = await open(tensor.path);
  try {
    for (let done = 0; done < total; done += count) {
      const bytes = new Uint8Array(Math.min(count, total - done) * width);
      await file.read(bytes, 0, bytes.length, tensor.start + done * width);
      if (dtype === "F32") yield new Float32Array(bytes.buffer);
      else yield dtype === "F16" ? fromHalves(bytes.buffer) : fromBrainFloats(bytes.buffer);
    }
  } finally {
    await file.close();
  }
}

function fromHalves(buffer: ArrayBuffer): Float32Array {
  const view = new DataView(buffer);
  const weights = new Float32Array(buffer.byteLength / 2);
  for (let i = 0; i < weights.length; i++) weights[i] = getFloat16(view, 2 * i, true);
  return weights;
}

/** A BF16 number is the upper half of an F32. */
function fromBrainFloats(buffer: ArrayBuffer): Float32Array {
  const halves = new Uint16Array(buffer);
  const bits = new Uint32Array(halves.length);
  for (let i = 0; i < bits.length; i++) bits[i] = (halves[i] as number) << 16;
  return new Float32Array(bits.buffer);
}
