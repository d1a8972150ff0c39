import { contentWords, overlap } from "../../mind/text.js";
import type { Chain } from "../explain/causes.js";
import { rankByCount } from "../findings/estimates.js";

/** People's own reasons, beside the causes that removal found in the simulation. */
export interface Reasons {
  /** How many runs had a decision explained. */
  readonly explained: number;
  /** Each cause, with the reason that shares most words with it, if any shares two. */
  readonly causes: readonly { readonly move: string; readonly cause: string; readonly nearest: string | null }[];
  /** The commonest reasons that no cause is near. */
  readonly unmatched: readonly string[];
}

const MOST_UNMATCHED = 10;

export function matchReasons(chains: readonly Chain[], given: readonly string[]): Reasons {
  const reasons = rankByCount(given.filter(Boolean)).map(([text]) => ({ text, words: contentWords(text) }));
  const found = chains.flatMap(({ links }) =>
    links.flatMap(({ move, tested }) => tested.filter(({ cause }) => cause).map(({ text }) => [text, move] as const)),
  );
  const causes = [...new Map(found)].map(([cause, move]) => {
    const words = contentWords(cause);
    const [nearest] = reasons
      .map(({ text, words: own }) => ({ text, shared: Math.round(overlap(own, words) * own.size) }))
      .filter(({ shared }) => shared >= 2)
      .sort((a, b) => b.shared - a.shared);
    return { move, cause, nearest: nearest?.text ?? null };
  });
  const unmatched = reasons.map(({ text }) => text).filter((text) => causes.every(({ nearest }) => nearest !== text));
  return { explained: chains.length, causes, unmatched: unmatched.slice(0, MOST_UNMATCHED) };
}
