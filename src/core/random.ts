import { createHash } from "node:crypto";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { sum } from "./groups.js";

/** Gives the next number in [0, 1). */
export type Random = () => number;

/** A stream that depends only on the seed and the labels, such as a step's id. */
export function seeded(seed: number, ...labels: readonly string[]): Random {
  const digest = createHash("sha256")
    .update(JSON.stringify([seed, ...labels]))
    .digest();
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32LE(offset)));
  return () => uniformFloat64(generator);
}

/** Draws one item of a non-empty list, in proportion to its weight. */
export function sample<T>(random: Random, items: readonly T[], weight: (item: T) => number = () => 1): T {
  const weights = items.map(weight);
  let left = random() * sum(weights);
  const index = weights.findIndex((each) => {
    left -= each;
    return left < 0;
  });
  const item = items[Math.max(index, 0)];
  if (item === undefined) throw new RangeError("Cannot sample from an empty list.");
  return item;
}

export function shuffled<T>(random: Random, items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
