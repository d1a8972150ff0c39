import { getFloat16 } from "@petamoriken/float16";
import { expect, it } from "vitest";
import { encode } from "./quantize.js";

// The second block is all zeros, and the third has its greatest weight on the other side.
const weights = Float32Array.from({ length: 96 }, (_, i) => (i >> 5 === 1 ? 0 : Math.sin(i * i) + (48 - i) / 100));

it.each([
  ["Q8_0", 34, 0.007, (view: DataView, at: number, i: number) => view.getInt8(at + i)],
  [
    "Q4_0",
    18,
    0.1,
    (view: DataView, at: number, i: number) => ((view.getUint8(at + (i % 16)) >> (4 * (i >> 4))) & 15) - 8,
  ],
] as const)("%s reads back, by ggml's layout, within half a step", (encoding, blockBytes, tolerance, integer) => {
  const view = new DataView(encode(weights, encoding).buffer);
  expect(view.byteLength).toBe(3 * blockBytes);
  for (const [index, weight] of weights.entries()) {
    const block = (index >> 5) * blockBytes;
    const read = getFloat16(view, block, true) * integer(view, block + 2, index % 32);
    expect(Math.abs(read - weight)).toBeLessThan(tolerance);
  }
});
