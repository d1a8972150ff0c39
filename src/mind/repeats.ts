import { tally } from "../core/groups.js";
import { listPhrases } from "./word-counts.js";

/** The text at index `at` nearly repeats the earlier one at `of`. */
export interface Repeat {
  readonly at: number;
  readonly of: number;
  readonly similarity: number;
}

/** Finds the texts whose pairs of neighbouring words overlap an earlier text's by `threshold` (Jaccard) or more. */
export function findNearRepeats(texts: readonly (readonly string[])[], threshold = 0.6): Repeat[] {
  const sets = texts.map((words) => new Set(words.length > 1 ? listPhrases(words, 2) : words));
  const holders = new Map<string, number[]>();
  const repeats: Repeat[] = [];
  for (const [at, pairs] of sets.entries()) {
    let best = { at, of: -1, similarity: 0 };
    for (const [of, shared] of tally([...pairs].flatMap((pair) => holders.get(pair) ?? []))) {
      const similarity = shared / (pairs.size + (sets[of]?.size ?? 0) - shared);
      if (similarity > best.similarity) best = { at, of, similarity };
    }
    if (best.of >= 0 && best.similarity >= threshold) repeats.push(best);
    // An exact copy can match nothing that its original does not, and a stuck model makes thousands.
    if (best.similarity === 1) continue;
    for (const pair of pairs) {
      const earlier = holders.get(pair);
      if (earlier) earlier.push(at);
      else holders.set(pair, [at]);
    }
  }
  return repeats;
}
