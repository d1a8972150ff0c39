import { Float16Array } from "@petamoriken/float16";

/** The layouts are ggml's: each block of 32 weights is a half-precision scale and then its integers. */
export const BLOCK = 32;

export const ENCODINGS = {
  F32: { id: 0, blockBytes: 4 * BLOCK },
  Q4_0: { id: 2, blockBytes: 2 + BLOCK / 2 },
  Q8_0: { id: 8, blockBytes: 2 + BLOCK },
} as const;

export type Encoding = keyof typeof ENCODINGS;

export function encodedSize(weights: number, encoding: Encoding): number {
  return (weights / BLOCK) * ENCODINGS[encoding].blockBytes;
}

export function encode(weights: Float32Array, encoding: Encoding): Uint8Array {
  if (encoding === "F32") return new Uint8Array(weights.buffer, weights.byteOffset, weights.byteLength);
  const bytes = new Uint8Array(encodedSize(weights.length, encoding));
  const scales = new Float32Array(weights.length / BLOCK);
  const { blockBytes } = ENCODINGS[encoding];
  const fill = encoding === "Q4_0" ? fillQ4 : fillQ8;
  for (let i = 0; i < scales.length; i++) scales[i] = fill(weights, i * BLOCK, bytes, i * blockBytes + 2);
  // Rounding the scales together is several times faster than rounding each.
  const halves = new Uint16Array(new Float16Array(scales).buffer);
  const words = new Uint16Array(bytes.buffer);
  for (let i = 0; i < halves.length; i++) words[(i * blockBytes) / 2] = halves[i] as number;
  return bytes;
}

function fillQ4(weights: Float32Array, from: number, bytes: Uint8Array, to: number): number {
  const scale = findExtreme(weights, from) / -8;
  const inverse = scale === 0 ? 0 : 1 / scale;
  for (let i = 0; i < BLOCK / 2; i++) {
    const low = Math.min(15, ((weights[from + i] as number) * inverse + 8.5) | 0);
    const high = Math.min(15, ((weights[from + i + BLOCK / 2] as number) * inverse + 8.5) | 0);
    bytes[to + i] = low | (high << 4);
  }
  return scale;
}

function fillQ8(weights: Float32Array, from: number, bytes: Uint8Array, to: number): number {
  const scale = Math.abs(findExtreme(weights, from)) / 127;
  const inverse = scale === 0 ? 0 : 1 / scale;
  for (let i = 0; i < BLOCK; i++) bytes[to + i] = (((weights[from + i] as number) * inverse + 128.5) | 0) - 128;
  return scale;
}

/** The block's weight of greatest magnitude, with its sign. */
function findExtreme(weights: Float32Array, from: number): number {
  let found = 0;
  for (let i = from; i < from + BLOCK; i++) {
    const weight = weights[i] as number;
    if (Math.abs(weight) > Math.abs(found)) found = weight;
  }
  return found;
}
