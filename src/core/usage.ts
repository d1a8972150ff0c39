/** What requests consumed. `inputTokens` includes `cachedTokens`; `cost` is in US dollars, or null when unknown. */
export interface Usage {
  readonly requests: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly cachedTokens: number;
  /** The input tokens that were written to a provider's cache, at a price of their own. Missing if there were none. */
  readonly cacheWriteTokens?: number;
  readonly cost: number | null;
  /** Some of the tokens were estimated, because a provider did not report them. */
  readonly estimated?: boolean;
}

export const NO_USAGE: Usage = { requests: 0, inputTokens: 0, outputTokens: 0, cachedTokens: 0, cost: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  const cacheWriteTokens = (a.cacheWriteTokens ?? 0) + (b.cacheWriteTokens ?? 0);
  return {
    requests: a.requests + b.requests,
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cachedTokens: a.cachedTokens + b.cachedTokens,
    ...(cacheWriteTokens > 0 && { cacheWriteTokens }),
    cost: a.cost === null || b.cost === null ? null : a.cost + b.cost,
    ...(a.estimated || b.estimated ? { estimated: true } : {}),
  };
}

/** Follows a count of tokens, as in "900 tokens (700 read from a cache, 100 written to it)". Empty if no cache was used. */
export function describeCaching({
  cachedTokens,
  cacheWriteTokens,
}: Pick<Usage, "cachedTokens" | "cacheWriteTokens">): string {
  if (!cachedTokens && !cacheWriteTokens) return "";
  const written = cacheWriteTokens ? `, ${cacheWriteTokens.toLocaleString("en-US")} written to it` : "";
  return ` (${cachedTokens.toLocaleString("en-US")} read from a cache${written})`;
}

/** The most that a run may consume in all, over every resumption. */
export interface Budget {
  readonly maxRequests?: number;
  readonly maxTokens?: number;
  readonly maxCost?: number;
}

/** A cautious count without a tokenizer: three bytes a token overestimates English and suits other scripts. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}
