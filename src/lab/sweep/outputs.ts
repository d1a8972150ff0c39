import { splitIntoGroups, sum } from "../../core/groups.js";
import type { Observation } from "../../core/lens.js";
import { contentWords } from "../../mind/text.js";

/** The words of one actor in one run. */
export type Output = ReadonlySet<string>;

export function listOutputs({ speeches }: Observation): Output[] {
  const spoken = speeches.filter(({ actor }) => actor !== null);
  return splitIntoGroups(spoken, ({ actor }) => actor)
    .map((own) => contentWords(own.map(({ text }) => text).join(" ")))
    .filter(({ size }) => size > 0);
}

/** The cosine of each pair. */
function listSimilarities(outputs: readonly Output[]): number[] {
  return outputs.flatMap((a, at) =>
    outputs.slice(at + 1).map((b) => [...a].filter((word) => b.has(word)).length / Math.sqrt(a.size * b.size)),
  );
}

/** The mean similarity of two outputs (Kim et al., arXiv 2512.08296). Null for fewer than two. */
export function computeRedundancy(outputs: readonly Output[]): number | null {
  const pairs = listSimilarities(outputs);
  return pairs.length === 0 ? null : sum(pairs) / pairs.length;
}

/** The Vendi score of order 2, n² / ΣK²: 1 for copies, and n for outputs that share no word. Noise scores high too. */
export function countVoices(outputs: readonly Output[]): number {
  const { length } = outputs;
  return length === 0 ? 0 : length ** 2 / (length + 2 * sum(listSimilarities(outputs).map((each) => each ** 2)));
}
